//! A grid with no header to give its size. Plaintext is the commonest kind.

use super::file::{has_digits, without_blank_ends};
use super::numbering::without_numbering;
use super::reader::LayoutReader;
use super::sized::single_spaced;
use crate::core::automaton::{Surface, World};
use crate::core::base::words::excerpt;
use crate::core::base::{Result, Size};
use crate::core::pattern::Pattern;
use crate::core::pattern::grid::{self, DEAD_MARKS, Spacing, is_a_rule};
use crate::core::pattern::lines::is_blank;
use crate::core::pattern::numbers::{is_a_number, numbers_on};

/// Smaller blocks with blank lines between them are more likely the parts of one pattern.
const MIN_BOARD: Size = Size::new(3, 3);
/// A line of this many characters is cells, even if they could be read as numbers.
const MIN_LONG_ROW: usize = 24;
/// The rows, the columns, the steps and a count may each have a line.
const MAX_VALUE_LINES: usize = 4;

pub fn read<'a>(reader: &mut LayoutReader<'a>, lines: &[&'a str]) -> Result<()> {
    if let Some((pattern, count)) = first_generation(reader, lines) {
        reader.pattern = pattern;
        reader.pattern.note_generations(count);
        return Ok(());
    }
    let rows = without_words(reader, lines)?;
    let rows = without_numbering(rows, reader.pattern.states());
    let size = reader.pattern.hints.size;
    let spaced = size.and_then(|size| single_spaced(&rows, size.height));
    let rows = spaced.unwrap_or(rows);
    let rows = without_margins(&rows);
    check_for_values(reader, rows)?;
    check_for_gaps(reader, rows)?;
    reader.pattern = cells_of(reader, rows)?;
    Ok(())
}

fn cells_of(reader: &LayoutReader, rows: &[&str]) -> Result<Pattern> {
    let mut pattern = reader.pattern.clone();
    let (text, alive) = (reader.file.text, reader.header.alive);
    grid::read_rows(text, rows.iter().copied(), alive, &mut pattern)?;
    Ok(pattern)
}

/// Words are passed over only around a grid that outweighs them, or any page of prose with a line
/// of dashes in it would be a pattern.
fn without_words<'l, 'a>(
    reader: &mut LayoutReader<'a>,
    lines: &'l [&'a str],
) -> Result<&'l [&'a str]> {
    let file = reader.file;
    let has_words = |line: &&str| reader.has_words(line);
    let (rows, below) = lines.split_at(lines.iter().position(has_words).unwrap_or(lines.len()));
    let count = |lines: &[&str]| lines.iter().filter(|line| file.is_a_row(line)).count();
    if let Some(words) = below.first().or(file.words.first()) {
        let lines_of_words = file.words.len() + without_blank_ends(below).len();
        if count(below) > 0 || count(rows) <= lines_of_words {
            return Err(file.not_a_row(words));
        }
        let note = format!("'{}' is read as a comment", excerpt(words.trim()));
        reader.note(words, note);
    }
    Ok(rows)
}

/// Blank lines only set a grid apart, unless it is drawn on a rectangle of spaces.
fn without_margins<'l, 'a>(rows: &'l [&'a str]) -> &'l [&'a str] {
    let is_filled = |row: &&str| !row.is_empty();
    let bottom = rows.iter().rposition(is_filled).map_or(0, |last| last + 1);
    let filled = &rows[rows.iter().position(is_filled).unwrap_or(0)..bottom];
    if grid::is_padded(filled.iter().copied()) {
        filled
    } else {
        without_blank_ends(rows)
    }
}

/// Looks for a size or a number of steps at the top or the bottom, whose digits would become cells.
fn check_for_values(reader: &mut LayoutReader, rows: &[&str]) -> Result<()> {
    let is_of_numbers = |row: &str| {
        row.len() < MIN_LONG_ROW && (numbers_on(row).is_some() || is_a_number(row.trim()))
    };
    let filled = Vec::from_iter(rows.iter().filter(|row| !is_blank(row)));
    let sure_rows = filled.iter().filter(|row| !is_of_numbers(row));
    let longest = sure_rows.max_by_key(|row| row.len());
    let Some(&&model) = longest.or(filled.get(filled.len() / 2)) else {
        return Ok(());
    };
    if rows.len() == 2 && rows.iter().all(|row| row.len() > 1 && is_a_number(row)) {
        let note = "these two lines are read as cells; if they are a size, put the grid below them";
        reader.note(rows[0], note);
    }
    let spacing = Spacing::of([model].into_iter());
    let width = spacing.width(model);
    let is_odd = |row: &str| !is_blank(row) && !spacing.has_width(row, width);
    let is_a_value = |row: &&&str| is_of_numbers(row) && (is_odd(row) || !has_digits(model));
    let above = rows.iter().take_while(is_a_value).count();
    let below = rows.iter().rev().take_while(is_a_value).count();
    // Rows of digits may differ in length too, so there only a plain rectangle shows a value up.
    let grid = &rows[above..rows.len() - below];
    let is_plain =
        (grid.len() > 1 || width >= MIN_BOARD.area()) && !grid.iter().any(|row| is_odd(row));
    if (1..=MAX_VALUE_LINES).contains(&(above + below)) && (is_plain || !has_digits(model)) {
        let value = rows[if above > 0 { 0 } else { rows.len() - below }];
        let message = "this is not like the rows of the grid; \
                       remove it if it is a size or a count, or else make it as wide as they are";
        reader.flaw(value, message)?;
    }
    Ok(())
}

/// Where dead rows are written out, a blank line below every row is not one of them.
fn check_for_gaps(reader: &mut LayoutReader, rows: &[&str]) -> Result<()> {
    let is_a_dead_mark = |mark| mark == ' ' || DEAD_MARKS.contains(mark);
    let is_dead = |row: &&str| row.len() > 1 && row.chars().all(is_a_dead_mark);
    let single = single_spaced(rows, rows.len().div_ceil(2)).unwrap_or_default();
    if single.len() >= MIN_BOARD.height && single.iter().any(is_dead) {
        reader.flaw(rows[1], grid::BLANK_LINE)?;
    }
    Ok(())
}

/// The first board of a file that holds several of one size, and how many it holds.
fn first_generation(reader: &LayoutReader, lines: &[&str]) -> Option<(Pattern, usize)> {
    let file = reader.file;
    let first = *lines.iter().find(|line| !line.is_empty())?;
    let is_foreign = |line: &str| {
        let is_a_stroke = |mark| "-=~".contains(mark) && !first.contains(mark);
        let is_a_heading = is_a_number(line.trim()) && line.len() < first.len();
        is_a_heading || is_a_rule(line) && line.contains(is_a_stroke)
    };
    let is_a_break = |line: &&str| line.is_empty() || file.has_words(line) || is_foreign(line);
    let blocks = Vec::from_iter(lines.split(is_a_break).filter(|block| !block.is_empty()));
    let [first, second, others @ ..] = &blocks[..] else {
        return None;
    };
    let board =
        |block: &[&str]| cells_of(reader, &without_numbering(block, reader.pattern.states())).ok();
    let [start, next] = [board(first)?, board(second)?];
    let size = start.drawn_size().filter(|size| size.holds(MIN_BOARD))?;
    // Two blocks may be the halves of one pattern, around a dead row that was left blank.
    let could_be_one = others.is_empty() && cells_of(reader, lines).is_ok();
    let follows = |surface: &fn(Size) -> Surface| {
        let rule = start.rule.clone().unwrap_or_default();
        let later =
            World::new(&rule, surface(size), start.cells.runs()).and_then(|world| world.after(1));
        later.is_ok_and(|later| later.runs().eq(next.cells.runs()))
    };
    let spacing = Spacing::of(first.iter().copied());
    let is_alike = |block: &&[&str]| {
        let fits = |(own, model): (&&str, &&str)| spacing.width(own) == spacing.width(model);
        block.len() == first.len() && block.iter().zip(*first).all(fits)
    };
    let are_generations = blocks.iter().all(is_alike)
        && (!could_be_one || [Surface::Torus, Surface::Walled].iter().any(follows));
    are_generations.then_some((start, blocks.len()))
}
