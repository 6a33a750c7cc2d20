//! Life 1.05 and 1.06: blocks of `.` and `*`, each placed by a `#P` line, and the column and row of
//! single cells. Golly takes both kinds of line under either version.

use super::lines::{has_opening_label, non_blank_lines, numbers, rule_after, strip_label};
use super::{Anchor, Pattern};
use crate::core::automaton::{Cells, Rule};
use crate::core::base::{Error, Point, Result};

pub fn detect(text: &str) -> bool {
    has_opening_label(text, "#Life 1.0")
}

/// Looks for a position or a rule line. RLE has such lines too, so it must be ruled out first.
pub fn detect_headerless(text: &str) -> bool {
    let is_a_rule = |words: &str| words.contains('/') || words.parse::<Rule>().is_ok();
    let is_a_position = |words: &str| numbers::<2>(text, words, "").is_ok();
    let mut comments = non_blank_lines(text).take_while(|line| line.starts_with('#'));
    comments.any(|line| {
        strip_label(line, "#P ").is_some_and(is_a_position)
            || strip_label(line, "#R ").is_some_and(is_a_rule)
    })
}

pub fn read(text: &str, pattern: &mut Pattern) -> Result<()> {
    let mut rule = None;
    let mut row_start = Point::ORIGIN;
    for line in non_blank_lines(text) {
        if let Some(position) = position_on(line) {
            let [col, row] = numbers(text, position, "a block's column and row, such as #P -3 5")?;
            row_start = Point::new(row, col);
        } else if let Some(named) = rule_after(line, "#R") {
            rule = Some(named);
        } else if line.starts_with("#N") {
            // This asks for the normal rules, even where it was meant to give a name.
            if let Some(earlier) = rule.take() {
                pattern.warn(
                    text,
                    earlier,
                    "a #N line below this rule puts Life back, as it does in Golly",
                );
            }
        } else if line.starts_with('#') {
            pattern.warn_if_a_rule(text, line, "#r", "#R");
        } else if line.starts_with(|first: char| first.is_ascii_digit() || "-+".contains(first)) {
            let [col, row] = numbers(text, line, "a cell's column and row, such as -3 5")?;
            let added = pattern.cells.add(Point::new(row, col), 1, 1);
            added.map_err(|error| error.at_part(text, line))?;
            pattern.anchor = Anchor::Listed;
        } else {
            read_row(text, line, row_start, &mut pattern.cells)?;
            row_start.row += 1;
        }
    }
    if let Some(rule) = rule {
        pattern.adopt_golly_rule(text, rule)?;
    }
    if let Some(board) = pattern.board_size() {
        pattern.place_as_golly(board.centre(), pattern.cells.bounds());
    }
    Ok(())
}

/// What follows `#P`, unless that is only the start of a word in a comment.
fn position_on(line: &str) -> Option<&str> {
    let rest = strip_label(line, "#P")?;
    rest.starts_with(|next: char| !next.is_alphabetic())
        .then_some(rest)
}

/// Reads `line`, a slice of `text`, whose first cell lies at `start`.
fn read_row(text: &str, line: &str, start: Point, cells: &mut Cells) -> Result<()> {
    for (index, mark) in line.char_indices() {
        let locate = |error: Error| error.at_part(text, &line[index..]);
        match mark {
            '.' => {}
            '*' | 'O' | 'o' => {
                let cell = start + Point::new(0, index as i64);
                cells.add(cell, 1, 1).map_err(locate)?;
            }
            _ => {
                let message = format!("unexpected '{mark}'; a Life 1.05 row holds . and *");
                return Err(locate(Error::new(message)));
            }
        }
    }
    Ok(())
}
