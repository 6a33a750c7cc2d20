//! Type. One typeface is built in, so that pictures are the same on every machine. A figure may
//! put another before it, and turns to the system's for the characters that both lack.

mod coverage;
mod face;
mod shaping;
mod system;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

pub use face::Face;
pub use shaping::{Glyph, ShapedLine};

use shaping::Shaper;

use crate::core::base::Result;

pub const FAMILY: &str = "DejaVu Sans";
/// The height of digits and capitals, in ems.
pub const CAP_HEIGHT: f32 = 0.729;

static BUILT_IN: LazyLock<Font> = LazyLock::new(|| Font::of(&[Face::built_in()]));

/// Some faces, with the built-in one among them.
#[derive(Clone)]
pub struct Font(Arc<Shaper>);

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}

impl Default for Font {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl Font {
    /// A font that starts with the face in `file`, and has as many of the characters of `words` as
    /// the system can supply.
    pub fn for_words(words: &str, file: Option<&Path>) -> Result<Self> {
        let mut faces = Vec::from_iter(file.map(Face::read).transpose()?);
        faces.push(Face::built_in());
        faces.extend(system::faces_for(Self::of(&faces).missing(words)));
        Ok(Self::of(&faces))
    }

    fn of(faces: &[Face]) -> Self {
        Self(Shaper::new(faces).into())
    }

    /// The glyphs of one line of `text`, from left to right.
    pub fn shape(&self, text: &str) -> ShapedLine {
        self.0.shape(text)
    }

    /// The width of `text` in pixels, when an em is `size` pixels.
    pub fn width(&self, text: &str, size: f32) -> f32 {
        self.shape(text).width * size
    }

    /// The characters of `text` that would be drawn as empty boxes.
    pub fn missing(&self, text: &str) -> String {
        let mut missing = String::new();
        for line in text.lines() {
            let glyphs = self.shape(line).glyphs.into_iter();
            missing.extend(
                glyphs
                    .filter(Glyph::is_missing)
                    .filter_map(|glyph| glyph.text.chars().next()),
            );
        }
        missing
    }

    /// `text` as lines that are no wider than `room`. Its own line ends and runs of spaces are
    /// kept.
    pub fn wrap(&self, text: &str, size: f32, room: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            // Most are labels, which are measured far sooner than they are broken.
            if self.width(paragraph.trim_end(), size) <= room {
                lines.push(paragraph.to_owned());
            } else {
                let broken = self.0.break_lines(paragraph, room / size).into_iter();
                lines.extend(broken.map(|line| line.trim_end().to_owned()));
            }
        }
        lines
    }
}

/// [`Font::width`] in the built-in font.
pub fn width(text: &str, size: f32) -> f32 {
    BUILT_IN.width(text, size)
}

/// [`Font::wrap`] in the built-in font.
pub fn wrap(text: &str, size: f32, room: f32) -> Vec<String> {
    BUILT_IN.wrap(text, size, room)
}

/// `text`, or as much of it as fits in `room` with an ellipsis.
pub fn cut_to_fit(text: &str, size: f32, room: f32) -> String {
    if width(text, size) <= room {
        return text.to_owned();
    }
    let mut used = width("…", size);
    let fits = |character: &&str| {
        used += width(character, size);
        used <= room
    };
    let characters = text.split_inclusive(|_| true);
    characters.take_while(fits).chain(["…"]).collect()
}
