//! How the rows of a grid are cut into cells, as judged from all of them together.

use std::collections::BTreeSet;

use super::alphabet::DEAD_MARKS;

pub const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// What a frame has down its sides.
const BARS: [char; 2] = ['|', '│'];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Spacing {
    Delimited(char),
    /// Cells such as `true` are split by white space.
    Words,
    /// A row with spaces is split at them, and any other has a cell for each character.
    Characters,
    /// Spaces are dead cells. There is a cell every `stride` characters.
    Columns {
        stride: usize,
    },
}

impl Spacing {
    pub fn of<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Self {
        let rows = rows.map(unframed);
        let seen = Characters::of(rows.clone());
        let has_dead_marks = DEAD_MARKS.chars().any(|mark| seen.has(mark));
        // Leading tabs are a spreadsheet's empty cells, unless dead cells have a mark of their own.
        let is_tabbed = !has_dead_marks && rows.clone().any(|row| row.starts_with('\t'));
        let delimiter = DELIMITERS.into_iter().find(|&mark| seen.has(mark));
        if let Some(delimiter) = delimiter.or(is_tabbed.then_some('\t')) {
            return Self::Delimited(delimiter);
        }
        let is_shouted = |row: &str| row.contains("TRUE") || row.contains("FALSE");
        if seen.has('e') || seen.has('E') && rows.clone().any(is_shouted) {
            return Self::Words;
        }
        if seen.has('0') && seen.kinds() == 1 && is_drawn_on_spaces(rows.clone()) {
            return Self::Columns { stride: 1 };
        }
        let is_numeric = ('1'..='9').any(|digit| seen.has(digit));
        // Several marks that are evenly spaced, as in `X O X`, have no need of spaces for cells.
        if has_dead_marks || is_numeric || seen.kinds() > 1 && is_evenly_spaced(rows) {
            Self::Characters
        } else {
            Self::Columns { stride: 1 }
        }
    }

    pub fn has_spaces_for_cells(self) -> bool {
        matches!(self, Self::Columns { .. })
    }

    /// The spacing in which `rows` are no more than `width` cells wide, if a space may be a gap as
    /// well as a cell.
    pub fn narrowed<'a>(
        self,
        mut rows: impl Iterator<Item = &'a str> + Clone,
        width: usize,
    ) -> Self {
        let has_gaps = |row: &str| {
            unframed(row)
                .chars()
                .skip(1)
                .step_by(2)
                .all(|gap| gap == ' ')
        };
        let is_too_wide = rows.clone().any(|row| self.width(row.trim_end()) > width);
        if self.has_spaces_for_cells() && is_too_wide && rows.all(has_gaps) {
            return Self::Columns { stride: 2 };
        }
        self
    }

    /// The text of each cell in a row.
    pub fn marks(self, line: &str) -> Marks<'_> {
        let line = unframed(line);
        let row = line.trim();
        let (rest, spacing) = match self {
            Self::Delimited(_) | Self::Columns { .. } => (line, self),
            Self::Characters if !row.contains(' ') => (row, Self::Columns { stride: 1 }),
            Self::Characters | Self::Words => (row, Self::Words),
        };
        Marks {
            rest: Some(rest),
            spacing,
        }
    }

    pub fn width(self, line: &str) -> usize {
        self.marks(line).count()
    }

    /// Whether a row has `width` cells. Programs often print a delimiter after the last one too.
    pub fn has_width(self, line: &str, width: usize) -> bool {
        let own = self.width(line);
        own == width || own == width + 1 && self.marks(line).last() == Some("")
    }
}

#[derive(Clone)]
pub struct Marks<'a> {
    rest: Option<&'a str>,
    spacing: Spacing,
}

impl<'a> Iterator for Marks<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest?;
        match self.spacing {
            Spacing::Delimited(delimiter) => {
                let split = rest.split_once(delimiter);
                self.rest = split.map(|(_, after)| after);
                let field = split.map_or(rest, |(field, _)| field);
                Some(field.trim().trim_matches('"').trim())
            }
            Spacing::Columns { stride } => {
                let mut characters = rest.chars();
                let mark = &rest[..characters.next()?.len_utf8()];
                for _ in 1..stride {
                    characters.next();
                }
                self.rest = Some(characters.as_str());
                Some(mark)
            }
            Spacing::Characters | Spacing::Words => {
                let word = rest.split_whitespace().next()?;
                self.rest = Some(rest[word.len()..].trim_start());
                Some(word)
            }
        }
    }
}

/// A row without the bars of a frame at its two ends.
pub fn unframed(line: &str) -> &str {
    let inside = line.trim().strip_prefix(BARS);
    inside
        .and_then(|row| row.strip_suffix(BARS))
        .unwrap_or(line)
}

/// Whether rows of nothing but zeros are spaced too unevenly to be an empty board.
fn is_drawn_on_spaces<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let spacing = |row: &str| {
        let indent = row.len() - row.trim_start().len();
        (
            indent,
            ["00", "0 0", "  "].map(|part| row.trim().contains(part)),
        )
    };
    let mut rows = rows.filter(|row| !row.is_empty());
    let top = rows.clone().next().unwrap_or_default();
    if top.contains("0 0") && rows.clone().all(|row| row.trim() == top.trim()) {
        return false;
    }
    let first = spacing(top);
    rows.clone().any(|row| row.trim_end().contains(' ')) && rows.any(|row| spacing(row) != first)
}

fn is_evenly_spaced<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let shape = |row: &str| {
        let indent = row.len() - row.trim_start().len();
        (indent, row.split_whitespace().count())
    };
    let first = rows.clone().next().map(shape);
    let has_only_cells = |row: &str| row.split_whitespace().all(|word| word.chars().count() == 1);
    rows.all(|row| Some(shape(row)) == first && has_only_cells(row))
}

/// The characters that some rows hold, but for the white space around each row.
struct Characters {
    ascii: [bool; 128],
    others: BTreeSet<char>,
}

impl Characters {
    fn of<'a>(rows: impl Iterator<Item = &'a str>) -> Self {
        let mut seen = Self {
            ascii: [false; 128],
            others: BTreeSet::new(),
        };
        for character in rows.flat_map(|row| row.trim().chars()) {
            if character.is_ascii() {
                seen.ascii[character as usize] = true;
            } else {
                seen.others.insert(character);
            }
        }
        seen
    }

    fn has(&self, character: char) -> bool {
        let is_seen = self.ascii.get(character as usize).copied();
        is_seen.unwrap_or_else(|| self.others.contains(&character))
    }

    /// How many different ones there are, not counting the space.
    fn kinds(&self) -> usize {
        ('!'..='~').filter(|&mark| self.has(mark)).count() + self.others.len()
    }
}
