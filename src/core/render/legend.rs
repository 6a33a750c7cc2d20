//! The key to a figure's colours and marks.

use super::explain::draw_mark;
use super::font::Font;
use super::{Align, Annotations, Drawing, Role, Shading, Words, numbered};
use crate::core::automaton::{Explanation, Reason, Rule, State, StateKind};
use crate::core::base::{Point, Rect, Size};

// These lengths are in ems.
const TYPE: f32 = 0.85;
const SAMPLE: f32 = 1.2;
const RIBBON: f32 = 14.0;
const GAP_WITHIN: f32 = 0.45;
const GAP_BETWEEN: f32 = 1.3;
const ROW: f32 = 1.7;

/// A rule with more states than this has them in one ribbon, since a list would dwarf the figure.
const MAX_LISTED: usize = 32;

/// A sample and its meaning.
#[derive(Clone, PartialEq)]
pub struct LegendEntry {
    sample: Swatch,
    words: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Swatch {
    Cell(State),
    Marked(State, Explanation),
    /// A stripe for each live state up to this one.
    Ribbon(State),
}

impl Swatch {
    /// Its width in ems.
    fn width(self) -> f32 {
        match self {
            Self::Cell(_) | Self::Marked(..) => SAMPLE,
            Self::Ribbon(_) => RIBBON,
        }
    }

    fn draw(self, drawing: &mut Drawing, place: Rect, shading: &Shading) {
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

/// Entries in centred rows.
pub struct Legend {
    rows: Vec<Vec<LegendEntry>>,
    font: Font,
    em: f32,
}

impl Legend {
    /// Each of the `groups` starts a new row, and no row is wider than `room` if that can be
    /// helped.
    pub fn new(groups: &[Vec<LegendEntry>], font: &Font, em: f32, room: f32) -> Self {
        let mut legend = Self {
            rows: Vec::new(),
            font: font.clone(),
            em,
        };
        for group in groups {
            let rows = group.chunks(legend.entries_a_row(group, room));
            legend.rows.extend(rows.map(<[LegendEntry]>::to_vec));
        }
        legend
    }

    /// The entries that `annotations` call for, in groups.
    pub fn entries(
        rule: &Rule,
        shading: &Shading,
        annotations: &Annotations,
    ) -> Vec<Vec<LegendEntry>> {
        let mut groups = Vec::new();
        if annotations.legend {
            groups.push(state_entries(rule, shading, annotations));
        }
        if annotations.legend && annotations.explain {
            groups.push(mark_entries(rule, shading, &annotations.words));
        }
        groups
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
        let width = widths.fold(0.0, f32::max);
        let height = self.rows.len() as f32 * ROW * self.em;
        Size::new(width.ceil() as usize, height as usize)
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
                drawing.fill(place.grown(border), ink);
                entry.sample.draw(drawing, place, shading);
                let at = [x + (width + GAP_WITHIN) * self.em, place.middle()[1]];
                drawing.tag(Role::Paragraph, |drawing| {
                    drawing.text(&entry.words, at, Align::Left, TYPE * self.em, ink);
                });
                x += self.entry_width(entry) + GAP_BETWEEN * self.em;
            }
        }
    }
}

/// An entry for each state, unless the states are only alive and dead, which need no key.
fn state_entries(rule: &Rule, shading: &Shading, annotations: &Annotations) -> Vec<LegendEntry> {
    let words = &annotations.words;
    let entry = |state| LegendEntry {
        sample: Swatch::Cell(state),
        words: words.state(shading.name(state)),
    };
    // Marks give a table's states by number, so the key has to as well.
    let with_number = |state| {
        let mut entry = entry(state);
        if !entry.words.ends_with(&format!(" {state}")) {
            entry.words += &format!(" ({state})");
        }
        entry
    };
    match rule.state_kind() {
        StateKind::Ages => Vec::new(),
        StateKind::Roles if rule.states() > MAX_LISTED => {
            let last = *rule.live_states().end();
            let ribbon = LegendEntry {
                sample: Swatch::Ribbon(last),
                words: numbered(words.get("states"), last),
            };
            vec![ribbon, entry(0)]
        }
        StateKind::Roles if annotations.explain => rule.listed_states().map(with_number).collect(),
        StateKind::Colors | StateKind::Roles => rule.listed_states().map(entry).collect(),
    }
}

/// An entry for each mark that can arise under `rule`.
fn mark_entries(rule: &Rule, shading: &Shading, words: &Words) -> Vec<LegendEntry> {
    let counted = |reason: Reason| {
        let counts = rule.counts_for(reason);
        let neighbours = *counts.first()?;
        let state = State::from(reason != Reason::Born);
        let mut words = words.get(reason.name()).to_owned();
        // Where it matters how the neighbours lie, a list of counts would only mislead.
        if rule.only_counts() {
            words += &format!(" ({})", as_ranges(&counts));
        }
        Some(LegendEntry {
            sample: Swatch::Marked(state, Explanation::Counted { reason, neighbours }),
            words,
        })
    };
    let taken = |by| LegendEntry {
        sample: Swatch::Marked(0, Explanation::Taken { by }),
        words: words.mark(Explanation::Taken { by }, shading),
    };
    let reasons: Vec<LegendEntry> = Reason::ALL.into_iter().filter_map(counted).collect();
    if rule.state_kind() == StateKind::Roles {
        let words = words.get("next-state").to_owned();
        vec![LegendEntry { words, ..taken(1) }]
    } else if reasons.is_empty() {
        rule.live_states().map(taken).collect()
    } else {
        reasons
    }
}

/// Rising numbers as a person would write them, such as `0–2, 5`.
pub fn as_ranges(numbers: &[usize]) -> String {
    let spell = |range: &[usize]| match range {
        [first, .., last] => format!("{first}–{last}"),
        _ => range[0].to_string(),
    };
    let ranges: Vec<String> = numbers.chunk_by(|a, b| a + 1 == *b).map(spell).collect();
    ranges.join(", ")
}
