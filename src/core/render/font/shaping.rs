//! From characters to glyphs and lines. `parley` puts them in the order in which they are seen,
//! joins them, takes each from a face that has it, and knows where a line may break.

use std::cell::RefCell;
use std::sync::LazyLock;

use parley::fontique::{Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{
    FontContext, FontFamily, FontFamilyName, FontFeatures, Layout, LayoutContext, OverflowWrap,
    StyleProperty,
};
use skrifa::MetadataProvider;

use super::Face;

/// A face maps every character that it lacks to this glyph.
const MISSING_GLYPH: u16 = 0;
/// Text is laid out with this many units to the em. A power of two loses nothing in the scaling.
const EM: f32 = 2048.0;
/// Under its own name, the built-in face would be one family with a `--font` that is its bold.
const BUILT_IN_FAMILY: &str = "built-in";

/// The glyph and the advance of each ASCII character in the built-in face.
static ASCII: LazyLock<Vec<(u16, f32)>> = LazyLock::new(|| {
    let face = Face::built_in();
    let glyphs = face.tables().charmap();
    let measure = |character: char| {
        let glyph = glyphs.map(character).unwrap_or_default().to_u32() as u16;
        (glyph, face.advance(glyph) / face.units_per_em())
    };
    ('\0'..='\x7f').map(measure).collect()
});

thread_local! {
    static SCRATCH: RefCell<LayoutContext> = RefCell::default();
}

/// One line of text. All lengths here are in ems.
#[derive(Default)]
pub struct ShapedLine {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    pub reads_right_to_left: bool,
}

pub struct Glyph {
    pub face: Face,
    pub id: u16,
    /// How far it lies from the left end of the line.
    pub x: f32,
    /// How far it lies above the baseline.
    pub rise: f32,
    /// The characters that it stands for. Where they make several glyphs, the first has them all.
    pub text: String,
}

impl Glyph {
    pub fn is_missing(&self) -> bool {
        self.id == MISSING_GLYPH
    }
}

/// Sets text in some faces, which are asked for each character in order.
pub struct Shaper {
    collection: Collection,
    families: Vec<FontFamilyName<'static>>,
    starts_built_in: bool,
}

impl Shaper {
    pub fn new(faces: &[Face]) -> Self {
        let mut collection = Collection::new(CollectionOptions {
            shared: false,
            system_fonts: false,
        });
        let register = |face: &Face| {
            let renamed = FontInfoOverride {
                family_name: face.is_built_in().then_some(BUILT_IN_FAMILY),
                ..FontInfoOverride::default()
            };
            let families = collection.register_fonts(face.0.data.clone(), Some(renamed));
            let (family, _) = families
                .iter()
                .find(|(_, members)| members.iter().any(|member| member.index() == face.index()))?;
            Some(FontFamilyName::Named(
                collection.family_name(*family)?.to_owned().into(),
            ))
        };
        Self {
            families: faces.iter().filter_map(register).collect(),
            collection,
            starts_built_in: faces[0].is_built_in(),
        }
    }

    /// Windows and axes set many short labels in every frame, and these are set with no shaping.
    fn is_plain(&self, text: &str) -> bool {
        text.is_empty() || text.is_ascii() && self.starts_built_in
    }

    pub fn shape(&self, text: &str) -> ShapedLine {
        if self.is_plain(text) {
            return set_ascii(text);
        }
        let layout = self.lay_out(text, true, None);
        let mut line = ShapedLine {
            reads_right_to_left: layout.is_rtl(),
            ..ShapedLine::default()
        };
        for run in layout.lines().flat_map(|own| own.runs()) {
            for cluster in run.visual_clusters() {
                let mut bytes = cluster.text_range();
                let rest =
                    std::iter::successors(cluster.next_logical(), |next| next.next_logical());
                let ligature = rest.take_while(|next| next.is_ligature_continuation());
                bytes.end = ligature
                    .last()
                    .map_or(bytes.end, |last| last.text_range().end);
                let mut characters = text[bytes].to_owned();
                for glyph in cluster.glyphs() {
                    line.glyphs.push(Glyph {
                        face: Face(run.font().clone()),
                        id: glyph.id as u16,
                        x: line.width + glyph.x / EM,
                        rise: -glyph.y / EM,
                        text: std::mem::take(&mut characters),
                    });
                    line.width += glyph.advance / EM;
                }
            }
        }
        line
    }

    /// The lines of one `paragraph`, in `room` ems. Each keeps the spaces at its end.
    pub fn break_lines<'a>(&self, paragraph: &'a str, room: f32) -> Vec<&'a str> {
        // Any of the lines may come out as plain ASCII, which is set with no kerning.
        let layout = self.lay_out(paragraph, !self.starts_built_in, Some(room * EM));
        layout
            .lines()
            .filter_map(|line| paragraph.get(line.text_range()))
            .collect()
    }

    fn lay_out(&self, text: &str, is_kerned: bool, room: Option<f32>) -> Layout<[u8; 4]> {
        let mut fonts = FontContext {
            collection: self.collection.clone(),
            source_cache: SourceCache::default(),
        };
        let mut layout = SCRATCH.with_borrow_mut(|scratch| {
            let mut builder = scratch.ranged_builder(&mut fonts, text, 1.0, false);
            builder.push_default(FontFamily::List(self.families.as_slice().into()));
            builder.push_default(StyleProperty::FontSize(EM));
            builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::Anywhere));
            if !is_kerned {
                builder.push_default(FontFeatures::from("'kern' off, 'liga' off"));
            }
            builder.build(text)
        });
        layout.break_all_lines(room);
        layout
    }
}

fn set_ascii(text: &str) -> ShapedLine {
    let mut line = ShapedLine::default();
    for character in text.chars() {
        let (id, advance) = ASCII[character as usize];
        line.glyphs.push(Glyph {
            face: Face::built_in(),
            id,
            x: line.width,
            rise: 0.0,
            text: character.into(),
        });
        line.width += advance;
    }
    line
}
