//! The key to a figure's colours and marks.

mod entries;

pub use entries::{LegendEntry, Swatch, as_ranges, counted_marks, marks_note, state_entries};

use entries::mark_entries;

use super::explain::draw_mark;
use super::font::Font;
use super::{Align, Annotations, Drawing, Paragraph, Role, Shading};
use crate::core::automaton::{Rule, State};
use crate::core::base::{Point, Rect, Size};

// These lengths are in ems.
const TYPE: f32 = 0.85;
const SAMPLE: f32 = 1.2;
const RIBBON: f32 = 14.0;
const GAP_WITHIN: f32 = 0.45;
const GAP_BETWEEN: f32 = 1.3;
const ROW: f32 = 1.7;
const NOTE_GAP: f32 = 0.6;

/// Entries that start a row, and any words to go under the legend.
#[derive(Clone, PartialEq)]
pub struct LegendGroup {
    entries: Vec<LegendEntry>,
    note: Option<String>,
}

impl Swatch {
    /// Its width in ems.
    pub fn width(self) -> f32 {
        match self {
            Self::Cell(_) | Self::Marked(..) => SAMPLE,
            Self::Ribbon(_) => RIBBON,
        }
    }

    pub fn draw(self, drawing: &mut Drawing, place: Rect, shading: &Shading) {
        match self {
            Self::Cell(state) => drawing.fill(place, shading.color(state)),
            Self::Marked(state, mark) => {
                let color = shading.color(state);
                drawing.fill(place, color);
                draw_mark(&mut drawing.items, mark, place, color, shading);
            }
            Self::Ribbon(last) => {
                let width = place.size().width as i64;
                let edge = |state: State| place.left + width * i64::from(state) / i64::from(last);
                for state in 1..=last {
                    let stripe = place.with_cols(edge(state - 1)..edge(state));
                    drawing.fill(stripe, shading.color(state));
                }
            }
        }
    }
}

/// Entries in centred rows, and a note under them.
pub struct Legend {
    rows: Vec<Vec<LegendEntry>>,
    note: Paragraph,
    font: Font,
    em: f32,
}

impl Legend {
    /// Each of the `groups` starts a new row, and no row is wider than `room` if that can be
    /// helped.
    pub fn new(groups: &[LegendGroup], font: &Font, em: f32, room: f32) -> Self {
        let notes = Vec::from_iter(groups.iter().filter_map(|group| group.note.as_deref()));
        let mut legend = Self {
            rows: Vec::new(),
            note: Paragraph::new(&notes.join("\n"), font, TYPE * em, room),
            font: font.clone(),
            em,
        };
        for LegendGroup { entries, .. } in groups {
            let rows = entries.chunks(legend.entries_a_row(entries, room));
            legend.rows.extend(rows.map(<[LegendEntry]>::to_vec));
        }
        legend
    }

    /// The groups that `annotations` call for.
    pub fn groups(rule: &Rule, shading: &Shading, annotations: &Annotations) -> Vec<LegendGroup> {
        let &Annotations {
            legend,
            explain,
            ref words,
            ..
        } = annotations;
        let states = || LegendGroup {
            entries: state_entries(rule, shading, words, explain),
            note: None,
        };
        let marks = || LegendGroup {
            entries: mark_entries(rule, shading, words),
            note: Some(marks_note(rule, shading, words)),
        };
        legend
            .then(states)
            .into_iter()
            .chain((legend && explain).then(marks))
            .collect()
    }

    /// The legend as a drawing of its own.
    pub fn drawing(&self, shading: &Shading) -> Drawing {
        // The outline of a sample stands out a little beyond it.
        let outline = (self.em / 4.0) as usize * usize::from(!self.rows.is_empty());
        let mut drawing = Drawing::clear(self.size().map(|side| side + outline));
        self.draw(&mut drawing, 0, shading);
        drawing.set_font(&self.font);
        drawing
    }

    /// The number that gives the fewest rows that fit, as even as they can be.
    fn entries_a_row(&self, group: &[LegendEntry], room: f32) -> usize {
        let fits = |&count: &usize| group.chunks(count).all(|row| self.row_width(row) <= room);
        let mut counts = (1..=group.len()).map(|rows| group.len().div_ceil(rows));
        counts.find(fits).unwrap_or(1)
    }

    fn entry_width(&self, entry: &LegendEntry) -> f32 {
        let words = self.font.width(&entry.words, TYPE * self.em);
        (entry.sample.width() + GAP_WITHIN) * self.em + words
    }

    fn row_width(&self, row: &[LegendEntry]) -> f32 {
        let gap = GAP_BETWEEN * self.em;
        let with_gaps: f32 = row.iter().map(|entry| self.entry_width(entry) + gap).sum();
        with_gaps - gap
    }

    pub fn size(&self) -> Size {
        let widths = self.rows.iter().map(|row| self.row_width(row));
        let width = widths.fold(0.0, f32::max).ceil() as usize;
        Size::new(
            width.max(self.note.size.width),
            self.note_top() + self.note.size.height,
        )
    }

    fn note_top(&self) -> usize {
        let gap = if self.note.size.height > 0 {
            NOTE_GAP
        } else {
            0.0
        };
        (self.rows.len() as f32 * ROW * self.em + gap * self.em) as usize
    }

    /// Draws the legend centred on the page, from the height `top`.
    pub fn draw(&self, drawing: &mut Drawing, top: i64, shading: &Shading) {
        let side = (SAMPLE * self.em) as usize;
        let border = (self.em / 24.0).max(1.0) as i64;
        let ink = shading.page.ink();
        for (index, row) in self.rows.iter().enumerate() {
            let mut x = (drawing.size.width as f32 - self.row_width(row)) / 2.0;
            let y = top as f32 + ((index + 1) as f32 * ROW - SAMPLE) * self.em;
            for entry in row {
                let width = entry.sample.width();
                let size = Size::new((width * self.em) as usize, side);
                let place = Rect::new(Point::new(y as i64, x as i64), size);
                entry.sample.draw(drawing, place, shading);
                drawing.outline(place.grown(border), border, ink);
                let at = [x + (width + GAP_WITHIN) * self.em, place.middle()[1]];
                drawing.tag(Role::Paragraph, |drawing| {
                    drawing.text(&entry.words, at, Align::Left, TYPE * self.em, ink);
                });
                x += self.entry_width(entry) + GAP_BETWEEN * self.em;
            }
        }
        self.note.draw(drawing, top as usize + self.note_top(), ink);
    }
}
