//! Words set over the cells. They have no box, but the cells around them are shaded, by so soft an
//! edge that it is not noticed.

use crate::core::base::{Color, Raster, Rect, Size};
use crate::core::preset::Preset;
use crate::core::render::lanes::Weighted;
use crate::core::render::{Align, Text, Theme, font};

/// The size of plain type, as a share of the screen's shorter side.
const TYPE: f32 = 1.0 / 54.0;
/// Type is never smaller than this many pixels.
const MIN_TYPE: f32 = 11.0;
/// A screen whose shorter side is under this has no room for words.
const MIN_SCREEN: usize = 330;

// These are in ems of plain type.
const TITLE: f32 = 1.5;
const CREDIT: f32 = 0.9;
const LEADING: f32 = 1.4;
const GUTTER: f32 = 1.5;
/// A line is no longer than this.
pub const MAX_LINE: f32 = 64.0;
/// The shade fades away over this distance from the words.
pub const FEATHER: f32 = 4.0;

/// How much of what lies behind the words the shade hides.
const SHADE: f32 = 0.8;

/// A description that takes more lines than this is cut short.
const MAX_LINES: usize = 5;

/// What a text box says.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct CaptionText {
    pub title: Option<String>,
    pub description: Option<String>,
    pub credit: Option<String>,
    /// A last line, about the keys.
    pub hint: Option<&'static str>,
    /// The description is kept to what one line holds, on a wide screen.
    is_brief: bool,
}

impl CaptionText {
    pub fn about(preset: &Preset) -> Self {
        Self {
            title: Some(preset.name.clone()),
            description: preset.description.clone(),
            credit: preset.discoverer.clone(),
            ..Self::default()
        }
    }

    pub fn in_brief(self) -> Self {
        Self {
            is_brief: true,
            ..self
        }
    }

    pub fn notice(message: &str) -> Self {
        Self {
            description: Some(message.to_owned()),
            ..Self::default()
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct TextColors {
    backing: Color,
    words: Color,
    title: Color,
}

impl TextColors {
    /// For a text box on a `page` of this `theme`, with a share of its `brightness`.
    pub fn new(page: Color, theme: Theme, brightness: f32) -> Self {
        let dimmed = |color| Color::BLACK.mix(color, brightness);
        let words = dimmed(page.ink());
        let young = dimmed(Color::along(theme.alive, 0.25));
        Self {
            backing: page,
            words,
            title: if young.contrast(page) > 3.0 {
                young
            } else {
                words
            },
        }
    }
}

/// The size of plain type on `screen`, if it has room for any.
pub fn type_size(screen: Size) -> Option<f32> {
    let side = screen.shorter_side();
    (side >= MIN_SCREEN).then(|| (TYPE * side as f32).round().max(MIN_TYPE))
}

/// Sets the `words` in type of `em` pixels, in lines of at most `width` pixels. Their shade reaches
/// [`FEATHER`] further on each side.
pub fn set(words: &CaptionText, inks: TextColors, em: f32, width: f32) -> Raster<Weighted> {
    let feather = (FEATHER * em).round();
    let mut column = TextLines {
        left: feather,
        bottom: feather,
        room: width,
        texts: Vec::new(),
        areas: Vec::new(),
    };
    let faint = inks.backing.mix(inks.words, 0.68);
    let plain = inks.backing.mix(inks.words, 0.88);
    let [title, description, credit] = [&words.title, &words.description, &words.credit]
        .map(|text| text.as_deref().unwrap_or_default());
    if words.is_brief {
        let indent = font::width(title, TITLE * em) + GUTTER * em / 2.0;
        column.add_paragraph(title, TITLE * em, inks.title, 1);
        if indent + font::width(credit, CREDIT * em) <= width {
            column.add_beside(credit, indent, CREDIT * em, faint);
        }
        let lines = (MAX_LINE * em / width).ceil() as usize;
        column.add_paragraph(description, em, plain, lines.min(MAX_LINES));
    } else {
        column.add_paragraph(title, TITLE * em, inks.title, MAX_LINES);
        column.add_paragraph(description, em, plain, MAX_LINES);
        column.add_paragraph(credit, CREDIT * em, faint, MAX_LINES);
    }
    column.add_paragraph(words.hint.unwrap_or_default(), em, inks.title, MAX_LINES);
    column.shaded(inks.backing, feather)
}

/// Lines of type, one below another.
struct TextLines {
    left: f32,
    bottom: f32,
    room: f32,
    texts: Vec<Text>,
    /// The pixels of each line.
    areas: Vec<Rect>,
}

impl TextLines {
    fn add_paragraph(&mut self, text: &str, size: f32, color: Color, max_lines: usize) {
        let mut lines = font::wrap(text, size, self.room);
        if lines.len() > max_lines {
            let rest = lines.split_off(max_lines - 1).concat();
            lines.push(rest);
        }
        for line in lines {
            let line = font::cut_to_fit(line.trim_end(), size, self.room);
            let top = self.bottom;
            self.bottom += LEADING * size;
            let right = self.left + font::width(&line, size);
            self.areas.push(Rect::spanning(
                top as i64..self.bottom as i64,
                self.left as i64..right as i64,
            ));
            self.texts.push(Text::new(
                line,
                [self.left, (top + self.bottom) / 2.0],
                Align::Left,
                size,
                color,
            ));
        }
    }

    /// Adds to the last line.
    fn add_beside(&mut self, words: &str, indent: f32, size: f32, color: Color) {
        if let (Some(last), Some(area), false) =
            (self.texts.last(), self.areas.last_mut(), words.is_empty())
        {
            let anchor = [self.left + indent, last.anchor[1]];
            area.right = (anchor[0] + font::width(words, size)) as i64;
            self.texts.push(Text {
                anchor,
                ..Text::new(words, anchor, Align::Left, size, color)
            });
        }
    }

    /// The words, and a shade of this `color` that fades away over `feather` pixels. A pixel's
    /// weight is how much it hides.
    fn shaded(&self, color: Color, feather: f32) -> Raster<Weighted> {
        let all = self
            .areas
            .iter()
            .copied()
            .fold(Rect::default(), Rect::union);
        let size =
            Size::new(all.right as usize, all.bottom as usize).map(|side| side + feather as usize);
        let at_squared_distance = |squared: usize| {
            let nearness = 1.0 - (squared as f32).sqrt() / feather;
            Weighted::new(
                color,
                (255.0 * SHADE * nearness * nearness * (3.0 - 2.0 * nearness)) as u8,
            )
        };
        let shades = Vec::from_iter((0..=feather.powi(2) as usize).map(at_squared_distance));
        let mut distances = Raster::filled(size, shades.len() - 1);
        let beyond = |at: i64, from: i64, to: i64| (from - at).max(at - to).max(0).pow(2) as usize;
        for area in &self.areas {
            let near = area.grown(feather as i64).intersection(size.into());
            for row in near.rows() {
                let down = beyond(row, area.top, area.bottom);
                for (col, distance) in near.cols().zip(distances.row_within_mut(row, near)) {
                    *distance = (down + beyond(col, area.left, area.right)).min(*distance);
                }
            }
        }
        let mut pixels = distances.map(|distance| shades[distance]);
        for text in &self.texts {
            text.coverage(|pixel, coverage| {
                if let Some(under) = pixels.get(pixel) {
                    let weight = f32::from(under.weight());
                    let weight = weight + coverage.min(1.0) * (255.0 - weight);
                    pixels[pixel] =
                        Weighted::new(under.color().mix(text.color, coverage), weight as u8);
                }
            });
        }
        pixels
    }
}
