//! From characters to glyphs: put in the order in which they are seen, joined, and each taken from
//! a face that has it.

use std::ops::Range;
use std::sync::LazyLock;

use rustybuzz::ttf_parser;
use rustybuzz::{Direction, UnicodeBuffer};
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

use super::Face;

/// A face maps every character that it lacks to this glyph.
const MISSING_GLYPH: u16 = 0;

/// The glyph and the advance of each ASCII character in the built-in face.
static ASCII: LazyLock<Vec<(u16, f32)>> = LazyLock::new(|| {
    let face = Face::built_in();
    let tables = face.tables();
    let measure = |character| {
        let glyph = tables.glyph_index(character).unwrap_or_default();
        let advance = tables.glyph_hor_advance(glyph).unwrap_or(0);
        (
            glyph.0,
            f32::from(advance) / f32::from(tables.units_per_em()),
        )
    };
    ('\0'..='\x7f').map(measure).collect()
});

/// All lengths here are in ems.
#[derive(Default)]
pub struct Line {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    pub reads_right_to_left: bool,
}

pub struct Glyph {
    /// Which of the font's faces it is from.
    pub face: usize,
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

/// A stretch of text in one face and one script, which can be shaped as a whole.
struct Run {
    bytes: Range<usize>,
    face: usize,
    script: Option<Script>,
}

pub fn shape(text: &str, faces: &[Face]) -> Line {
    // Windows and axes set many short labels in every frame, and these need no shaping.
    if text.is_empty() || text.is_ascii() && faces[0].is_built_in() {
        return set_ascii(text);
    }
    let bidi = ParagraphBidiInfo::new(text, None);
    let mut line = Line {
        reads_right_to_left: bidi.paragraph_level.is_rtl(),
        ..Line::default()
    };
    let (levels, stretches) = bidi.visual_runs(0..text.len());
    for stretch in stretches {
        let is_right_to_left = levels[stretch.start].is_rtl();
        let text = &text[stretch];
        let mut runs = runs(text, faces);
        let mut direction = Direction::LeftToRight;
        if is_right_to_left {
            runs.reverse();
            direction = Direction::RightToLeft;
        }
        for run in runs {
            line.append(&text[run.bytes], faces, run.face, direction);
        }
    }
    line
}

fn set_ascii(text: &str) -> Line {
    let mut line = Line::default();
    for character in text.chars() {
        let (id, advance) = ASCII[character as usize];
        line.glyphs.push(Glyph {
            face: 0,
            id,
            x: line.width,
            rise: 0.0,
            text: character.into(),
        });
        line.width += advance;
    }
    line
}

fn runs(text: &str, faces: &[Face]) -> Vec<Run> {
    let tables: Vec<ttf_parser::Face> = faces.iter().map(Face::tables).collect();
    let built_in = faces.iter().position(Face::is_built_in).unwrap_or(0);
    let mut runs: Vec<Run> = Vec::new();
    for (start, character) in text.char_indices() {
        let end = start + character.len_utf8();
        let has_it = |face: &usize| tables[*face].glyph_index(character).is_some();
        let script = character.script();
        // An accent or a joiner can only be placed by the face of its letter.
        let letters_face = runs.last().map(|run| run.face);
        let letters_face = letters_face.filter(|_| script == Script::Inherited);
        let mut candidates = letters_face.into_iter().chain(0..faces.len());
        let face = candidates.find(has_it).or(letters_face).unwrap_or(built_in);
        let script = (!matches!(script, Script::Common | Script::Inherited)).then_some(script);
        match runs.last_mut() {
            Some(run) if run.face == face && run.script.or(script) == script.or(run.script) => {
                run.bytes.end = end;
                run.script = run.script.or(script);
            }
            _ => runs.push(Run {
                bytes: start..end,
                face,
                script,
            }),
        }
    }
    runs
}

impl Line {
    fn append(&mut self, text: &str, faces: &[Face], face: usize, direction: Direction) {
        let shaper = rustybuzz::Face::from_face(faces[face].tables());
        let ems = |units: i32| units as f32 / shaper.units_per_em() as f32;
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        let shaped = rustybuzz::shape(&shaper, &[], buffer);

        // A cluster is named by its first byte, and its text runs up to the next one's.
        let infos = shaped.glyph_infos();
        let mut starts: Vec<usize> = infos.iter().map(|info| info.cluster as usize).collect();
        starts.sort_unstable();
        let mut last_start = None;
        for (info, position) in infos.iter().zip(shaped.glyph_positions()) {
            let start = info.cluster as usize;
            let next = starts.get(starts.partition_point(|&other| other <= start));
            let mut cluster = &text[start..*next.unwrap_or(&text.len())];
            if last_start.replace(start) == Some(start) {
                cluster = "";
            }
            self.glyphs.push(Glyph {
                face,
                id: info.glyph_id as u16,
                x: self.width + ems(position.x_offset),
                rise: ems(position.y_offset),
                text: cluster.to_owned(),
            });
            self.width += ems(position.x_advance);
        }
    }
}
