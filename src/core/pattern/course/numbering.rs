//! The numbers that a spreadsheet or a handout puts beside the rows and above the columns.

use super::file::without_blank_ends;
use crate::core::pattern::grid::Spacing;
use crate::core::pattern::lines::before;

/// `lines` without the numbering of the rows at their top. Numbers that could all be cells, under a
/// rule with these `states`, count only if both the rows and the columns have them.
pub fn without_numbering<'a>(lines: &[&'a str], states: usize) -> Vec<&'a str> {
    let filled = without_blank_ends(lines);
    let columns = filled.first().and_then(|line| count_of_columns(line));
    let below = &filled[usize::from(columns.is_some())..];
    let is_a_stroke = |line: &&&str| line.chars().all(|mark| "-+=_| ".contains(mark));
    let underlines = below.iter().take(1).take_while(is_a_stroke).count();
    let (rows, last_number) = numbered_rows(&below[underlines..]);
    let spacing = Spacing::of(rows.iter().copied());
    let is_whole = below
        .get(underlines + rows.len())
        .is_none_or(|line| is_a_stroke(&line));
    // Spaces after a number may be a gap or dead cells, so only a bar shows where those begin.
    let has_a_clear_start =
        !spacing.has_spaces_for_cells() || filled.iter().any(|line| line.contains('|'));
    if rows.len() > 1
        && is_whole
        && has_a_clear_start
        && (columns.is_some() || last_number >= states)
    {
        let rest = below[underlines + rows.len()..].iter();
        let is_a_border = |line: &&&str| !line.is_empty() && is_a_stroke(line);
        return rows
            .iter()
            .chain(rest.skip_while(is_a_border))
            .copied()
            .collect();
    }
    let spacing = Spacing::of(below.iter().copied());
    match (columns, below.first()) {
        (Some(count), Some(row)) if count > states && spacing.has_width(row, count) => {
            below.to_vec()
        }
        _ => lines.to_vec(),
    }
}

/// The rows that count up from 0 or 1, without their numbers, and the last of those.
fn numbered_rows<'a>(lines: &[&'a str]) -> (Vec<&'a str>, usize) {
    let mut rows = Vec::new();
    let mut last = 0;
    for (number, row) in lines.iter().map_while(|line| split_off_number(line)) {
        if number != last + 1 && !(rows.is_empty() && number == 0) {
            break;
        }
        last = number;
        rows.push(row);
    }
    (rows, last)
}

fn split_off_number(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start_matches([' ', '"']);
    let rest = line.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let number = before(line, rest).parse().ok()?;
    let rest = rest.trim_start_matches(['"', ':', ')']);
    let row = rest.trim_start_matches(' ');
    let is_framed = row.len() > 1 && row.trim_end().ends_with('|');
    match row.strip_prefix([',', ';', '\t', '|']) {
        Some(cells) if !is_framed => Some((number, cells)),
        _ => (is_framed || rest.starts_with(' ')).then_some((number, row)),
    }
}

/// How many columns `line` numbers or letters, if that is all that it does.
fn count_of_columns(line: &str) -> Option<usize> {
    let words = line
        .split([' ', '\t', ',', ';', '|', '"'])
        .filter(|word| !word.is_empty());
    let labels = match Vec::from_iter(words) {
        words if words.len() == 1 => words[0].split_inclusive(|_| true).collect(),
        words => words,
    };
    let last_digit = |label: &str| Some(label.chars().last()?.to_digit(10)? as usize);
    let counts_from = |first: usize| {
        (first..)
            .zip(&labels)
            .all(|(number, label)| last_digit(label) == Some(number % 10))
    };
    let is_lettered = ('A'..='Z')
        .zip(&labels)
        .all(|(letter, label)| label.chars().eq([letter]));
    (labels.len() > 2 && (counts_from(0) || counts_from(1) || is_lettered)).then_some(labels.len())
}
