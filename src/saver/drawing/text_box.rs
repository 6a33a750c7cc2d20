//! Words set in a box.

use crate::core::base::{Color, Raster, Size};
use crate::core::preset::Preset;
use crate::core::render::{Align, Item, Text, Theme, TrueColor, font, paint};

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
const PADDING: [f32; 2] = [1.1, 0.7];
const GUTTER: f32 = 1.5;

/// A description that takes more lines than this is cut short.
const MAX_LINES: usize = 5;

/// What a text box says.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct CaptionText {
    pub title: Option<String>,
    pub description: Option<String>,
    pub credit: Option<String>,
    /// Keys, and what they do.
    pub table: &'static [(&'static str, &'static str)],
}

impl CaptionText {
    pub fn about(preset: &Preset) -> Self {
        Self {
            title: Some(preset.name.clone()),
            description: preset.description.clone(),
            credit: preset.discoverer.clone(),
            table: &[],
        }
    }

    pub fn table(title: &str, table: &'static [(&str, &str)]) -> Self {
        Self {
            title: Some(title.to_owned()),
            table,
            ..Self::default()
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
            backing: page.mix(words, 0.04),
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

/// Sets the `words` in type of `em` pixels, on a backing that is at most `width` pixels wide.
pub fn set(words: &CaptionText, inks: TextColors, em: f32, width: f32) -> Raster<Color> {
    let [side, top] = PADDING.map(|ems| (ems * em).round());
    let mut column = TextLines {
        left: side,
        bottom: top,
        room: width - 2.0 * side,
        texts: Vec::new(),
    };
    let faint = inks.backing.mix(inks.words, 0.65);
    let plain = inks.backing.mix(inks.words, 0.88);
    for (text, size, color) in [
        (&words.title, TITLE * em, inks.title),
        (&words.description, em, plain),
        (&words.credit, CREDIT * em, faint),
    ] {
        column.add_paragraph(text.as_deref().unwrap_or_default(), size, color);
    }
    let widths = words.table.iter().map(|(key, _)| font::width(key, em));
    let indent = widths.fold(0.0, f32::max) + GUTTER * em;
    for (key, meaning) in words.table {
        column.add(key, 0.0, em, plain);
        column.add(meaning, indent, em, faint);
        column.bottom += LEADING * em;
    }

    let right = |text: &Text| text.left() + font::width(&text.words, text.size);
    let width = column.texts.iter().map(right).fold(0.0, f32::max) + side;
    let size = Size::new(width as usize, (column.bottom + top) as usize);
    let mut backing = Raster::filled(size, inks.backing);
    let items = Vec::from_iter(column.texts.into_iter().map(Item::Text));
    paint(&mut backing.canvas(), &mut TrueColor, &items);
    backing
}

/// Lines of type, one below another.
struct TextLines {
    left: f32,
    bottom: f32,
    room: f32,
    texts: Vec<Text>,
}

impl TextLines {
    fn add_paragraph(&mut self, text: &str, size: f32, color: Color) {
        let mut lines = font::wrap(text, size, self.room);
        if lines.len() > MAX_LINES {
            let rest = lines.split_off(MAX_LINES - 1).concat();
            lines.push(rest);
        }
        for line in lines {
            let line = font::cut_to_fit(line.trim_end(), size, self.room);
            self.add(&line, 0.0, size, color);
            self.bottom += LEADING * size;
        }
    }

    fn add(&mut self, words: &str, indent: f32, size: f32, color: Color) {
        let at = [self.left + indent, self.bottom + LEADING * size / 2.0];
        self.texts
            .push(Text::new(words, at, Align::Left, size, color));
    }
}
