//! Lists of places as a lab handout gives them: `[2][4], cell [3][4] and cell[4][4]`.

use super::lines::{coordinate, is_comment, strip_label};
use super::{Anchor, Pattern};
use crate::core::base::words::excerpt;
use crate::core::base::{Error, Point, Result};

pub fn detect(text: &str) -> bool {
    let first = uncommented_lines(text).find(|line| !line.trim().is_empty());
    first.is_some_and(|line| place(skip_name(skip_separators(line))).is_some())
}

/// Places are often copied from a program, where `//` starts a comment anywhere on a line.
fn uncommented_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().filter(|line| !is_comment(line));
    lines.map(|line| line.split_once("//").map_or(line, |(code, _)| code))
}

pub fn parse(text: &str) -> Result<Pattern> {
    let mut pattern = Pattern::default();
    read(text, &mut pattern)?;
    Ok(pattern)
}

pub fn read(text: &str, pattern: &mut Pattern) -> Result<()> {
    pattern.anchor = Anchor::Corner;
    for line in uncommented_lines(text) {
        let mut rest = skip_separators(line);
        while !rest.is_empty() {
            let locate = |error: Error| error.at_part(text, rest);
            let Some((cell, after)) = place(skip_name(rest)) else {
                let found = excerpt(rest);
                let message = format!("expected a place such as [2][4], row first, not '{found}'");
                return Err(locate(Error::new(message)));
            };
            pattern.cells.add(cell, 1, 1).map_err(locate)?;
            rest = skip_separators(skip_assignment(after));
        }
    }
    Ok(())
}

/// The place at the start of `text`, and what follows it.
pub fn place(text: &str) -> Option<(Point, &str)> {
    let (row, rest) = bracketed(text)?;
    let (col, rest) = bracketed(rest)?;
    Some((Point::new(row, col), rest))
}

/// The number in brackets at the start of `text`, and what follows it.
fn bracketed(text: &str) -> Option<(i64, &str)> {
    let inside = text.trim_start().strip_prefix('[')?;
    let (number, rest) = inside.split_once(']')?;
    Some((coordinate(number)?, rest))
}

/// Skips the name of an array, such as `cell` or `board`.
fn skip_name(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_alphabetic() || c == '_')
}

/// Skips the `= 1` or `= true` with which a program brings a cell to life.
fn skip_assignment(text: &str) -> &str {
    let value = text.trim_start().strip_prefix('=').unwrap_or_default();
    let mut rests = ["1", "true"]
        .into_iter()
        .filter_map(|alive| strip_label(value, alive));
    rests.next().unwrap_or(text)
}

/// Skips the spaces, the punctuation and the word "and" that may stand between two places.
fn skip_separators(text: &str) -> &str {
    let is_separator = |c: char| c.is_whitespace() || ",;.&\"".contains(c);
    let text = text.trim_start_matches(is_separator);
    let text = strip_label(text, "and").unwrap_or(text);
    text.trim_start_matches(is_separator)
}
