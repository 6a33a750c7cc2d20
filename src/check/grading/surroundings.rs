//! What a printout says around its boards: their headings, and any crash at its end.

use std::ops::Range;

use crate::core::base::words::{excerpt, shortened};

/// What the usual languages and shells print when a program dies.
const CRASH_SIGNS: [&str; 15] = [
    "Traceback (most recent call last)",
    "Exception in thread",
    "Unhandled exception",
    "Unhandled Exception",
    "Segmentation fault",
    "core dumped",
    "Bus error",
    "Floating point exception",
    "Abort trap",
    "stack smashing detected",
    "terminate called",
    "Sanitizer:",
    "panicked at",
    "panic: ",
    "Fatal error",
];
const MAX_QUOTED: usize = 100;

/// The line that best says why the program died, if `text` tells of that from the line `from` on.
pub fn crash(text: &str, from: usize) -> Option<String> {
    let lines = text.lines().skip(from);
    // Most languages name the fault at the start of a line, as in `IndexError: list index`.
    let names_a_fault = |line: &&str| {
        let name = line.split_once(": ").map_or("", |(name, _)| name);
        let is_named = |kind| {
            name.strip_suffix(kind)
                .is_some_and(|start: &str| !start.is_empty())
        };
        !name.contains(' ') && ["Error", "Exception"].into_iter().any(is_named)
    };
    let has_a_sign = |line: &&str| CRASH_SIGNS.iter().any(|sign| line.contains(sign));
    let line = lines
        .clone()
        .find(names_a_fault)
        .or(lines.clone().find(has_a_sign))?;
    Some(shortened(line.trim(), MAX_QUOTED))
}

/// The heading of the board at `index`, if it numbers that board, but not as `generation`. The
/// `boards` are given by their lines, and this one comes after `steps` steps.
pub fn heading(
    text: &str,
    boards: &[Range<usize>],
    index: usize,
    [steps, generation]: [u64; 2],
) -> Option<String> {
    let lines = Vec::from_iter(text.lines());
    let numbers = |line: &str| -> Vec<u64> {
        line.split(|mark: char| !mark.is_ascii_digit())
            .flat_map(str::parse)
            .collect()
    };
    let is_a_heading = |line: &&&str| {
        let numbers = numbers(line);
        numbers.len() <= 3
            && numbers
                .first()
                .is_some_and(|&number| number == steps || number == steps + 1)
    };
    let from = index
        .checked_sub(1)
        .map_or(0, |earlier| boards[earlier].end);
    let line = lines
        .get(from..boards[index].start)?
        .iter()
        .rfind(is_a_heading)?;

    // A prompt, or a caption below each board, may have the same number by chance.
    let words = |line: &str| String::from_iter(line.chars().filter(|mark| mark.is_alphabetic()));
    let count_alike = |lines: &[&str]| {
        lines
            .iter()
            .filter(|other| words(other) == words(line) && !numbers(other).is_empty())
            .count()
    };
    let below_the_last = lines.get(boards.last()?.end..).unwrap_or_default();
    let is_a_caption = count_alike(below_the_last) > count_alike(&lines[..boards[0].start]);
    let is_one_of_a_kind = count_alike(&lines) == 1 && numbers(line).len() > 1;
    (!is_a_caption && !is_one_of_a_kind && numbers(line)[0] != generation)
        .then(|| excerpt(line.trim()))
}
