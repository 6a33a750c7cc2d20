//! One typeface, held as the bytes of its file.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use ab_glyph::FontRef;
use rustybuzz::ttf_parser;

use crate::core::base::words::as_memory;
use crate::core::base::{Error, Result, fail, limits};

const CHECKED: &str = "a face is checked when it is made";

#[derive(Clone, PartialEq, Eq)]
pub struct Face {
    /// The built-in face has none of its own.
    bytes: Option<Arc<[u8]>>,
    /// Which face this is, in a file that holds several.
    index: u32,
}

impl Face {
    pub(super) fn built_in() -> Self {
        Self {
            bytes: None,
            index: 0,
        }
    }

    /// Gives `None` unless the face has outlines that every format can hold.
    pub(super) fn new(bytes: &[u8], index: u32) -> Option<Self> {
        let parsed = ttf_parser::Face::parse(bytes, index).ok()?;
        has_outlines(&parsed).then(|| Self {
            bytes: Some(bytes.into()),
            index,
        })
    }

    pub(super) fn read(path: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            let most = limits::FONT_BYTES;
            File::open(path)?
                .take(most as u64)
                .read_to_end(&mut bytes)?;
            match Self::new(&bytes, 0) {
                Some(face) if bytes.len() < most => Ok(face),
                _ => fail!(
                    "this is no font that can be used; give --font a .ttf, .otf or .ttc file \
                     with outlines, of under {}",
                    as_memory(most)
                ),
            }
        };
        read().map_err(|error: Error| error.in_file(path.display()))
    }

    pub fn is_built_in(&self) -> bool {
        self.bytes.is_none()
    }

    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_deref().unwrap_or(dejavu::sans::regular())
    }

    pub fn index(&self) -> u32 {
        self.index
    }

    /// The face's tables. This only finds where each one starts, and so is quick.
    pub fn tables(&self) -> ttf_parser::Face<'_> {
        ttf_parser::Face::parse(self.bytes(), self.index).expect(CHECKED)
    }

    pub fn rasterizer(&self) -> FontRef<'_> {
        FontRef::try_from_slice_and_index(self.bytes(), self.index).expect(CHECKED)
    }
}

pub(super) fn has_outlines(face: &ttf_parser::Face) -> bool {
    face.tables().glyf.is_some() || face.tables().cff.is_some()
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a face of {} bytes", self.bytes().len())
    }
}
