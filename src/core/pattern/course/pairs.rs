//! A pair of numbers for each live cell.

use super::reader::{LayoutReader, MISFIT};
use crate::core::base::words::{counted, excerpt};
use crate::core::base::{Point, Result};
use crate::core::pattern::Anchor;
use crate::core::pattern::layout::Body;
use crate::core::pattern::lines::strip_label;
use crate::core::pattern::numbers::{numbers_on, values_on, whole_number};

/// A grid would not write `10` in one row and `1 0` in the next.
const TWO_DIGITS: usize = 10;

pub fn read<'a>(reader: &mut LayoutReader<'a>, lines: &[&'a str]) -> Result<()> {
    // A spreadsheet saves an empty row as its delimiters.
    let lines = lines
        .iter()
        .copied()
        .filter(|line| values_on(line).next().is_some());
    check_lines(reader, lines.clone())?;
    let text = reader.file.text;
    if let Some(rule) = text.lines().find_map(|line| strip_label(line, "#R "))
        && rule.contains('/')
    {
        reader.pattern.adopt_rule(text, rule)?;
    }

    let count = reader.header.count;
    let mut values = lines.flat_map(values_on);
    let mut found = 0;
    while let Some(first) = values.next() {
        if count == Some(found) {
            let message = format!(
                "the header counts {found} cells, but more follows them; correct one of them"
            );
            // A small count with no size above it fits the start of almost any file.
            let flaw = if reader.header.size.is_some() {
                LayoutReader::flaw
            } else {
                LayoutReader::misfit
            };
            flaw(reader, first, message)?;
            break;
        }
        let number =
            |value| whole_number(value).ok_or_else(|| reader.file.error(value, not_a_pair(value)));
        let second = values
            .next()
            .ok_or_else(|| reader.file.error(first, not_a_pair(first)))?;
        let pair = Point::new(number(first)?, number(second)?);
        let placed = (reader.layout).place(pair, reader.header.size, &mut reader.pattern.cells);
        placed.map_err(|error| reader.file.error(first, error))?;
        found += 1;
    }
    if let Some(count) = count.filter(|&count| count > found) {
        let found = counted(found as u64, "pair");
        let message = format!(
            "the header counts {count} cells, but is followed by {found}; correct one of them"
        );
        return Err(reader.file.error(reader.file.top(), message));
    }
    if let Some(board) = reader.header.size {
        reader.pattern.bound(board);
    }
    reader.pattern.anchor = Anchor::Corner;
    Ok(())
}

fn not_a_pair(found: &str) -> String {
    let found = excerpt(found.trim());
    format!("expected a cell's row and column, such as 4 3, not '{found}'")
}

fn is_a_pair(line: &str) -> bool {
    !line.contains(['x', '×']) && numbers_on(line).is_some_and(|numbers| numbers.len() == 2)
}

/// Looks for signs that the file is something else, or that its pairs are in another order.
fn check_lines<'a>(
    reader: &mut LayoutReader<'a>,
    lines: impl Iterator<Item = &'a str> + Clone,
) -> Result<()> {
    let (file, layout, top) = (reader.file, reader.layout, reader.file.top());
    let has_pairs = lines.clone().take(MISFIT).any(is_a_pair);
    if !has_pairs && (reader.header.count != Some(0) || reader.header.size.is_none()) {
        reader.misfit(top, not_a_pair(top))?;
    }
    let counted = lines
        .clone()
        .take(reader.header.count.unwrap_or(usize::MAX));
    for line in counted.filter(|line| !is_a_pair(line)).take(MISFIT) {
        reader.flaw(line, not_a_pair(line))?;
    }

    let header = reader.header.lines.clone();
    let could_be_a_grid = file.order.is_none()
        && file.labelled_size.is_none()
        && reader
            .header
            .size
            .is_none_or(|size| size.shorter_side() < TWO_DIGITS)
        && header
            .iter()
            .copied()
            .chain(lines.clone())
            .all(|line| reader.could_be_cells(line));
    if could_be_a_grid || file.order.is_some_and(|order| Some(order) != layout.body) {
        reader.misfit(top, "these lines can be read more simply")?;
    }

    // A header may end in what looks like a pair only if all of it does, and the rest needs no
    // turning.
    let is_plain = layout.body == Some(Body::RowColumn) && !layout.counts_from_one;
    let is_simple = is_plain && file.order.is_none() && header.iter().all(|line| is_a_pair(line));
    let has_a_doubtful_header = header.last().is_some_and(|line| is_a_pair(line)) && !is_simple;
    let lacks_one = layout.header.is_empty() && file.order.is_none() && opens_with_a_size(lines);
    if has_a_doubtful_header || lacks_one {
        reader.flaw(
            top,
            "this line may be a live cell, or may give the size of the board",
        )?;
    }
    Ok(())
}

/// Whether the first pair is out of order, and could be the sides of a board that holds several
/// others, or else one side and another value.
fn opens_with_a_size<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut pairs = lines.filter_map(numbers_on);
    let (Some(first), Some(second)) = (pairs.next(), pairs.clone().next()) else {
        return false;
    };
    let [least, most] = [first.iter().min(), first.iter().max()].map(|side| *side.unwrap_or(&0));
    let fits = |pair: Vec<i64>| {
        let is_within = |limit| move |number: &i64| (0..=limit).contains(number);
        let on_a_rectangle = pair.iter().all(is_within(most)) && pair.iter().any(is_within(least));
        on_a_rectangle || pair.iter().all(is_within(first[0] - 1))
    };
    first > second && least > 0 && pairs.clone().nth(2).is_some() && pairs.all(fits)
}
