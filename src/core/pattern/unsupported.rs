//! Files that people mistake for patterns that lifereel reads.
//!
//! Each check fails on one kind of file and says what to do instead. Without them such a file
//! would be read as a grid, and the error would only name a stray character.

use super::lines::{content_lines, non_blank_lines};
use crate::core::base::{Error, Result};

pub fn web_page(text: &str) -> Result<()> {
    let first = non_blank_lines(text).next();
    refuse_if_found(
        text,
        first.filter(|line| line.starts_with('<')),
        "this is a web page, not a pattern; download the pattern file itself",
    )
}

pub fn rule_table(text: &str) -> Result<()> {
    let first = content_lines(text).next();
    let opens_a_table = |line: &&str| {
        ["@RULE", "@TABLE", "@TREE"]
            .iter()
            .any(|title| line.starts_with(title))
    };
    refuse_if_found(
        text,
        first.filter(opens_a_table),
        "this is a rule table, which has no cells; open a pattern that names it, \
         or draw one with `lifereel preview --rule FILE.rule`",
    )
}

pub fn three_dimensions(text: &str) -> Result<()> {
    let first = non_blank_lines(text).next();
    refuse_if_found(
        text,
        first.filter(|line| line.starts_with("3D version=")),
        "this pattern has three dimensions, and lifereel has two; open it with Golly's 3D.lua",
    )
}

/// Refuses a file whose first line after the comments is in the dblife format.
pub fn dblife_opening(text: &str) -> Result<()> {
    let first = content_lines(text).next();
    refuse_if_found(
        text,
        first.filter(|line| is_dblife(line)),
        "this is David Bell's dblife format, which lifereel does not read; \
         save it as RLE with Golly",
    )
}

/// Refuses a file with a dblife row anywhere, since its first rows may look like plaintext.
pub fn dblife_rows(text: &str) -> Result<()> {
    refuse_if_found(
        text,
        content_lines(text).find(|line| is_dblife(line)),
        "counts among dots are the dblife format, which lifereel does not read; \
         save it as RLE with Golly",
    )
}

/// Refuses a list or an object in which no board was found.
pub fn json(text: &str) -> Result<()> {
    let first = content_lines(text).next();
    refuse_if_found(
        text,
        first.filter(|line| line.starts_with(['[', '{'])),
        "there is no board here; write it as a list of rows, such as [[0, 1, 0], [0, 1, 0]], \
         or as places, such as [2][4] [3][4]",
    )
}

/// Fails with `message` at `line`, a slice of `text`, if there is such a line.
fn refuse_if_found(text: &str, line: Option<&str>, message: &str) -> Result<()> {
    match line {
        Some(line) => Err(Error::new(message).at_part(text, line)),
        None => Ok(()),
    }
}

/// Whether `line` is dblife's opening move, such as `5k12h@!`, or a row such as `10.2O3.O`.
fn is_dblife(line: &str) -> bool {
    if let Some(moves) = line.strip_suffix("@!") {
        return has_only_digits_and(moves, b"khjl -");
    }
    let has_count = line.contains(|c: char| ('1'..='9').contains(&c));
    let has_live_and_dead_cells = line.contains(['O', 'o']) && line.contains('.');
    has_count && has_live_and_dead_cells && has_only_digits_and(line, b".Oo")
}

fn has_only_digits_and(text: &str, marks: &[u8]) -> bool {
    text.bytes()
        .all(|byte| byte.is_ascii_digit() || marks.contains(&byte))
}
