//! Type. One typeface is built in, so that pictures are the same on every machine. A figure may
//! put another before it, and turns to the system's for the characters that both lack.

mod face;
mod shaping;
mod system;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::{Arc, LazyLock};

pub use face::Face;
pub use shaping::{Glyph, Line};

use crate::core::base::Result;

pub const FAMILY: &str = "DejaVu Sans";
/// The height of digits and capitals, in ems.
pub const CAP_HEIGHT: f32 = 0.729;

static BUILT_IN: LazyLock<Font> = LazyLock::new(|| Font {
    faces: [Face::built_in()].into(),
});

/// Faces in the order in which they are asked for a character. The built-in one is among them.
#[derive(Debug, Clone)]
pub struct Font {
    faces: Arc<[Face]>,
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
        let at_hand = Self {
            faces: faces.as_slice().into(),
        };
        faces.extend(system::faces_for(at_hand.missing(words)));
        Ok(Self {
            faces: faces.into(),
        })
    }

    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// The glyphs of one line of `text`, from left to right.
    pub fn shape(&self, text: &str) -> Line {
        shaping::shape(text, &self.faces)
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
            let mut line = String::new();
            let mut used = 0.0;
            for piece in self.unbreakable_pieces(paragraph, size, room) {
                let needed = self.width(piece.trim_end(), size);
                if needed > 0.0 && used > 0.0 && used + needed > room {
                    lines.push(line.trim_end().to_owned());
                    line.clear();
                    used = 0.0;
                }
                line.push_str(piece);
                used += self.width(piece, size);
            }
            lines.push(line);
        }
        lines
    }

    /// The words of `text`. One that is wider than `room`, as a sentence in Chinese may be, is
    /// given a character at a time.
    fn unbreakable_pieces<'a>(&self, text: &'a str, size: f32, room: f32) -> Vec<&'a str> {
        let mut pieces = Vec::new();
        for word in text.split_inclusive([' ', '/', '\\']) {
            if self.width(word.trim_end(), size) <= room {
                pieces.push(word);
            } else {
                pieces.extend(word.split_inclusive(|_| true));
            }
        }
        pieces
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
