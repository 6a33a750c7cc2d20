//! Helpers for the labels, comments and numbers that the formats have in common.

use std::num::IntErrorKind;

use crate::core::base::words::excerpt;
use crate::core::base::{Error, Result, limits};

/// Larger numbers are read as this one. It is past the limit on coordinates even when another
/// coordinate is taken from it, yet small enough that a sum of three cannot overflow.
const MAX_NUMBER: i64 = limits::COORDINATE * 5 / 2;

/// What follows `label` at the start of `line`, in any letter case.
pub fn strip_label<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    let (start, rest) = line.trim_start().split_at_checked(label.len())?;
    start.eq_ignore_ascii_case(label).then_some(rest)
}

/// The rule on a line that starts with `label`, whose letter case matters. As in Golly, it need not
/// be set off by a space.
pub fn rule_after<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    let rest = line.trim_start().strip_prefix(label)?;
    let first_word = rest.split_whitespace().next()?;
    (rest.starts_with(char::is_whitespace) || first_word.contains('/')).then_some(rest)
}

/// The part of `text` that comes before `part`, which is a slice of it.
pub fn before<'a>(text: &'a str, part: &str) -> &'a str {
    &text[..part.as_ptr().addr() - text.as_ptr().addr()]
}

/// The lines of `text` that follow `line`, which is one of them.
pub fn after<'a>(text: &'a str, line: &str) -> &'a str {
    let rest = &text[before(text, line).len() + line.len()..];
    rest.strip_prefix('\n').unwrap_or(rest)
}

/// Whether a grid's `line` is blank. One of tabs is not, since it is a spreadsheet's row of empty
/// cells.
pub fn is_blank(line: &str) -> bool {
    line.trim_matches(' ').is_empty()
}

/// The lines of `text` that are not blank, trimmed.
pub fn non_blank_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// The lines of `text` that are neither blank nor comments, trimmed.
pub fn content_lines(text: &str) -> impl Iterator<Item = &str> {
    non_blank_lines(text).filter(|line| !is_comment(line))
}

/// Whether `line` starts with `#` or `!`, as a comment does in most formats.
pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '!'])
}

/// Whether one of the `#` lines at the top of `text` starts with `label`.
pub fn has_opening_label(text: &str, label: &str) -> bool {
    non_blank_lines(text)
        .take_while(|line| line.starts_with('#'))
        .any(|line| strip_label(line, label).is_some())
}

/// Reads the `N` whole numbers that make up `line`, a slice of `text`. If the line holds anything
/// else, the error says that it `expected` them.
pub fn numbers<const N: usize>(text: &str, line: &str, expected: &str) -> Result<[i64; N]> {
    let refusal = || {
        let found = excerpt(line.trim());
        Error::new(format!("expected {expected}, not '{found}'")).at_part(text, line)
    };
    let mut words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = words.next().and_then(coordinate).ok_or_else(refusal)?;
    }
    if words.next().is_some() {
        return Err(refusal());
    }
    Ok(numbers)
}

/// Reads a whole number. A huge one is capped rather than rejected, so that the user hears about
/// the limit on coordinates and not about a syntax error.
pub fn coordinate(word: &str) -> Option<i64> {
    match word.trim().parse::<i64>() {
        Ok(number) => Some(number.clamp(-MAX_NUMBER, MAX_NUMBER)),
        Err(error) => match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => Some(MAX_NUMBER),
            _ => None,
        },
    }
}
