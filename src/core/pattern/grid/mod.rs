//! Boards drawn cell by cell: plaintext, lifereel's own text, and the grids of courses and
//! spreadsheets. This is what all of them share, whatever stands around the rows.

mod alphabet;
mod sorter;
mod spacing;
mod writer;

use alphabet::Alphabet;
pub use alphabet::{DEAD_MARKS, is_a_word_for_a_cell, usual_state};
pub use sorter::{Kind, RULE_MARKS, Sorter, is_a_rule};
pub use spacing::{DELIMITERS, Spacing};
pub use writer::{Header, TextStyle, each_row};

use super::lines::is_blank;
use super::{Anchor, Pattern};
use crate::core::automaton::Rule;
use crate::core::base::{Error, Point, Result, Size};

pub(super) const BLANK_LINE: &str = "a blank line may be a dead row or only a gap; \
                                     fill it with dead cells, remove it, or give the board's --size";

/// Reads a preset's picture. Its blank lines are dead rows even at the top, where they move the
/// cells down the board.
pub fn read_picture(text: &str, rule: &Rule) -> Result<Pattern> {
    let mut pattern = Pattern::under(Some(rule));
    let sorter = Sorter::of(text, rule.states());
    let lines = text.trim_end().lines();
    let rows = lines.filter(|line| !sorter.is_comment(line));
    read_rows(text, rows, None, &mut pattern)?;
    Ok(pattern)
}

/// Reads `rows`, which are slices of `text` and have no header to say their shape.
pub(super) fn read_rows<'a>(
    text: &str,
    rows: impl Iterator<Item = &'a str> + Clone,
    alive: Option<&'a str>,
    pattern: &mut Pattern,
) -> Result<()> {
    let mut spacing = Spacing::of(rows.clone());
    if spacing.has_spaces_for_cells() {
        match first_row_with_a_space(rows.clone()) {
            Some(row) => pattern.note(text, row, "each space is read as a dead cell"),
            None if is_padded(rows.clone()) => {}
            None => spacing = Spacing::Characters,
        }
    }
    let is_numeric = |row: &str| row.contains(|mark| ('1'..='9').contains(&mark));
    if let Some(blank) = rows.clone().find(|row| is_blank(row))
        && rows.clone().any(is_numeric)
    {
        return Err(Error::new(BLANK_LINE).at_part(text, blank));
    }
    // A delimiter after every last cell makes no cell more, where no other is empty.
    let is_closed =
        |row| spacing.marks(row).position(str::is_empty) == spacing.width(row).checked_sub(1);
    let are_closed = matches!(spacing, Spacing::Delimited(_)) && rows.clone().all(is_closed);
    let marks = |row| {
        spacing
            .marks(row)
            .filter(move |mark| !are_closed || !mark.is_empty())
    };
    fill(text, rows.map(marks), alive, pattern)?;
    Ok(())
}

/// Whether `rows` are drawn on a ground of spaces, which shows where the board's sides are.
pub(super) fn is_padded<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let length = |row: &str| row.chars().count();
    let first = rows.clone().next().map(length);
    let is_a_rectangle = || rows.clone().all(|row| Some(length(row)) == first);
    let has_an_inner_space = |row: &str| row.trim().contains(' ');
    let has_margins = rows
        .clone()
        .any(|row| row.ends_with(' ') && has_an_inner_space(row))
        || rows.clone().any(|row| row.ends_with(' ')) && is_a_rectangle();
    has_margins && Spacing::of(rows).has_spaces_for_cells()
}

/// An indent that all the rows share is no part of the drawing.
fn first_row_with_a_space<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let mut rows = rows.filter(|row| !row.trim().is_empty());
    let indents = rows.clone().map(|row| row.len() - row.trim_start().len());
    let indent = indents.min().unwrap_or(0);
    rows.find(|row| row.trim_end().get(indent..).unwrap_or(row).contains(' '))
}

/// Gives `pattern` the cells of `rows`, whose marks are slices of `text`. If the `alive` mark is
/// known, every other is dead.
pub(super) fn fill<'a>(
    text: &str,
    rows: impl Iterator<Item = impl Iterator<Item = &'a str>> + Clone,
    alive: Option<&'a str>,
    pattern: &mut Pattern,
) -> Result<()> {
    let alphabet = match alive {
        Some(mark) => Alphabet::of_live_mark(mark),
        None => Alphabet::of(text, rows.clone().flatten(), pattern)?,
    };
    let mut size = Size::default();
    for row in rows {
        let mut at = Point::new(size.height as i64, 0);
        for mark in row {
            let added = pattern.cells.add(at, 1, alphabet.state(mark));
            added.map_err(|error| error.at_part(text, mark))?;
            at.col += 1;
        }
        size.width = size.width.max(at.col as usize);
        size.height += 1;
    }
    pattern.anchor = Anchor::Drawn(size);
    Ok(())
}
