//! The words of a PDF, as glyphs that can be searched and copied.

use krilla::geom::Point;
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};

use super::shapes::use_brush;
use crate::core::render::Text;
use crate::core::render::font::{Face, Glyph};

/// The faces that have been met so far.
#[derive(Default)]
pub struct Fonts(Vec<(Face, Option<Font>)>);

impl Fonts {
    fn get(&mut self, face: &Face) -> Option<Font> {
        if let Some((_, font)) = self.0.iter().find(|(known, _)| known == face) {
            return font.clone();
        }
        let font = Font::new(face.bytes().to_vec().into(), face.index());
        self.0.push((face.clone(), font.clone()));
        font
    }
}

/// Whether any of its glyphs has to be drawn as a shape, so that the words must be given apart.
pub fn has_shapes(text: &Text) -> bool {
    text.font.shape(&text.words).glyphs.iter().any(is_a_shape)
}

/// PDF/UA allows no text to be an empty box, or to stand for a byte order mark.
fn is_a_shape(glyph: &Glyph) -> bool {
    glyph.is_missing() || glyph.text.contains(['\u{feff}', '\u{fffe}'])
}

pub fn draw(surface: &mut Surface, fonts: &mut Fonts, text: &Text) {
    let mut line = text.font.shape(&text.words);
    // With no space at its end, a line would be read as one word with the next.
    let space = text.font.shape(" ").glyphs.into_iter();
    line.glyphs.extend(space.map(|glyph| Glyph {
        x: line.width,
        ..glyph
    }));
    let left = text.left();
    use_brush(surface, text.color);
    let go_together = |a: &Glyph, b: &Glyph| a.face == b.face && is_a_shape(a) == is_a_shape(b);
    for run in line.glyphs.chunk_by(go_together) {
        let first = &run[0];
        let start = Point::from_xy(left + first.x * text.size, text.anchor[1]);
        let (glyphs, words) = positioned(run);
        let is_outlined = is_a_shape(first) || first.text.is_empty();
        if let Some(font) = fonts.get(&first.face) {
            surface.draw_glyphs(start, &glyphs, font, &words, text.size, is_outlined);
        }
    }
}

/// The glyphs of a `run`, each with its part of the text that they stand for.
fn positioned(run: &[Glyph]) -> (Vec<KrillaGlyph>, String) {
    let mut glyphs = Vec::new();
    let mut words = String::new();
    let mut cluster = 0..0;
    for (index, glyph) in run.iter().enumerate() {
        if !glyph.text.is_empty() {
            cluster = words.len()..words.len() + glyph.text.len();
            words += &glyph.text;
        }
        glyphs.push(KrillaGlyph {
            glyph_id: GlyphId::new(glyph.id.into()),
            text_range: cluster.clone(),
            x_advance: run.get(index + 1).map_or(0.0, |next| next.x - glyph.x),
            y_advance: 0.0,
            x_offset: 0.0,
            y_offset: glyph.rise,
            location: None,
        });
    }
    (glyphs, words)
}
