//! One typeface, held as the bytes of its file.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use parley::FontData;
use parley::fontique::Blob;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathStyle;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::core::base::words::as_memory;
use crate::core::base::{Error, Result, fail, limits};

static BUILT_IN: LazyLock<Face> = LazyLock::new(|| {
    Face(FontData::new(
        Blob::new(Arc::new(dejavu::sans::regular())),
        0,
    ))
});

/// Its measures are in its own units, with y upwards.
#[derive(Clone)]
pub struct Face(pub(super) FontData);

impl Face {
    pub(super) fn built_in() -> Self {
        BUILT_IN.clone()
    }

    /// Gives `None` unless the face has outlines that every format can hold.
    pub(super) fn new(bytes: &[u8], index: u32) -> Option<Self> {
        let tables = FontRef::from_index(bytes, index).ok()?;
        has_outlines(&tables).then(|| Self(FontData::new(bytes.to_vec().into(), index)))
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
        self.0 == BUILT_IN.0
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.data.data()
    }

    /// Which face this is, in a file that holds several.
    pub fn index(&self) -> u32 {
        self.0.index
    }

    /// This only finds where each table starts, and so is quick.
    pub fn tables(&self) -> FontRef<'_> {
        FontRef::from_index(self.bytes(), self.index()).expect("a face is checked when it is made")
    }

    pub fn units_per_em(&self) -> f32 {
        self.tables()
            .head()
            .map_or(1, |head| head.units_per_em())
            .into()
    }

    pub fn advance(&self, glyph: u16) -> f32 {
        let metrics = self
            .tables()
            .glyph_metrics(Size::unscaled(), LocationRef::default());
        metrics.advance_width(glyph.into()).unwrap_or(0.0)
    }

    /// It is empty for a blank glyph, or a damaged one.
    pub fn outline<P: OutlinePen + Default>(&self, glyph: u16) -> P {
        let mut path = P::default();
        // This style keeps the points that lie halfway between two units.
        let settings = DrawSettings::from(Size::unscaled()).with_path_style(PathStyle::HarfBuzz);
        let outline = self.tables().outline_glyphs().get(GlyphId::from(glyph));
        let is_drawn = outline.is_some_and(|outline| outline.draw(settings, &mut path).is_ok());
        if is_drawn { path } else { P::default() }
    }
}

pub(super) fn has_outlines(tables: &FontRef) -> bool {
    let has_a_size = tables.head().is_ok_and(|head| head.units_per_em() > 0);
    has_a_size && (tables.glyf().is_ok() || tables.cff().is_ok())
}

/// One file may be read for several figures.
impl PartialEq for Face {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || (self.index(), self.bytes()) == (other.index(), other.bytes())
    }
}
