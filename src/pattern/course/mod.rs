//! The files that courses hand out: a grid or a list of pairs, perhaps under a name and a header
//! that gives the size. Plaintext is the simplest of them.
//!
//! None has a signature, so the readings are tried from the most exacting to the least.

mod header;
mod pairs;

use super::grid::{self, Kind, Layout, Sorter};
use super::lines::{after, before, non_blank_lines, strip_label};
use super::numbers::Numbers;
use super::{Pattern, printout};
use crate::automaton::{Rule, Run, State, Surface, World};
use crate::base::words::excerpt;
use crate::base::{Error, Point, Raster, Result};

pub(super) use pairs::ROW_FIRST;

/// A file, cut where its numbers or its cells begin.
#[derive(Clone, Copy)]
struct Parts<'a> {
    text: &'a str,
    sorter: Sorter,
    /// The comments and any name.
    preamble: &'a str,
    body: &'a str,
}

pub fn read(text: &str, pattern: &mut Pattern) -> Result<()> {
    for line in text.lines() {
        if let Some(name) = strip_label(line, "!Name:") {
            pattern.adopt_name(name);
        } else if let Some(rule) = strip_label(line, "!Rule:") {
            pattern.adopt_rule(text, rule)?;
        }
    }
    let parts = Parts::of(text, pattern.states())?;
    if header::read_grid(parts, pattern)? || pairs::read(parts, pattern)? {
        if let Some(name) = parts
            .words_above()
            .filter(|words| !words.contains([':', ',', '=']))
        {
            pattern.adopt_name(name);
        }
        return Ok(());
    }
    header::check_for_a_misfit(parts, pattern)?;
    read_bare_grid(parts, pattern)
}

impl<'a> Parts<'a> {
    fn of(text: &'a str, states: usize) -> Result<Self> {
        let sorter = Sorter::of(text, states);
        let mut body = text;
        for line in text.lines() {
            match sorter.kind(line) {
                Kind::Blank => {}
                Kind::Comment | Kind::Words => body = after(text, line),
                Kind::Row => {
                    return Ok(Self {
                        text,
                        sorter,
                        preamble: before(text, body),
                        body,
                    });
                }
            }
        }
        let words = text.lines().find(|line| sorter.kind(line) == Kind::Words);
        Err(match words {
            Some(words) => not_a_pattern(text, words),
            None => {
                let message =
                    "there are comments here but no pattern; the file may have been cut short";
                Error::new(message).at_part(text, non_blank_lines(text).next().unwrap_or(text))
            }
        })
    }

    fn words_in(self, part: &'a str) -> impl Iterator<Item = &'a str> {
        let lines = part.lines();
        lines.filter(move |line| self.sorter.kind(line) == Kind::Words)
    }

    fn words_above(self) -> Option<&'a str> {
        self.words_in(self.preamble).next()
    }
}

fn not_a_pattern(text: &str, words: &str) -> Error {
    let message = format!(
        "expected a row of cells such as ..O. or 0 0 1 0, not '{}'; \
         start a comment with #, or give a pattern file",
        excerpt(words.trim())
    );
    Error::new(message).at_part(text, words)
}

fn read_bare_grid(parts: Parts, pattern: &mut Pattern) -> Result<()> {
    let mut as_one = pattern.clone();
    let outcome = read_as_one_grid(parts, &mut as_one);
    let boards = printout::generations(parts.text, pattern.rule.as_ref());
    let rule = pattern.rule.clone().unwrap_or_default();
    // Two blocks may be the halves of one pattern, around a dead row that was left blank.
    let are_halves = |boards: &[Raster<State>]| match boards {
        [first, second] => outcome.is_ok() && !follows(second, first, &rule),
        _ => false,
    };
    match boards.filter(|boards| !are_halves(boards)) {
        Some(boards) => {
            pattern.draw(&boards[0])?;
            pattern.note_generations(boards.len());
        }
        None => {
            outcome?;
            *pattern = as_one;
        }
    }
    Ok(())
}

/// Whether `next` is the generation after `board`, with either kind of edge.
fn follows(next: &Raster<State>, board: &Raster<State>, rule: &Rule) -> bool {
    let cell = |at: Point| Run::new(at, 1, board[at]);
    let live_cells = board.rect().points().map(cell).filter(|run| run.state > 0);
    [Surface::Torus, Surface::Walled].iter().any(|surface| {
        let world = World::new(rule, surface(board.size()), live_cells.clone());
        let later = world.and_then(|world| world.after(1));
        later.is_ok_and(|later| later.sample(board.rect(), 1) == *next)
    })
}

fn read_as_one_grid(parts: Parts, pattern: &mut Pattern) -> Result<()> {
    let Parts { text, sorter, .. } = parts;
    let words_below = parts.words_in(parts.body).next();
    let body = words_below.map_or(parts.body, |words| before(parts.body, words));
    let is_a_row = |line: &&str| sorter.kind(line) == Kind::Row;
    // Words are passed over only around a grid that outweighs them, or any page of prose with a
    // line of dashes in it would be a pattern.
    if let Some(words) = words_below.or(parts.words_above()) {
        let has_rows_below = parts.body[body.len()..].lines().any(|line| is_a_row(&line));
        if has_rows_below || body.lines().filter(is_a_row).count() <= parts.words_in(text).count() {
            return Err(not_a_pattern(text, words));
        }
        let note = format!("'{}' is read as a comment", excerpt(words.trim()));
        pattern.note(text, words, note);
    }
    // Blank lines only set the grid apart, unless it is drawn on a ground of spaces.
    let rows = sorter.lines(body.trim_matches('\n'));
    let is_padded = |row: &str| row.ends_with(' ') && row.trim().contains(' ');
    if rows.clone().any(is_padded) && Layout::of(rows.clone()).has_spaces_for_cells() {
        return grid::read_rows(text, rows, pattern);
    }
    let rows = sorter.lines(body.trim_end());
    let mut rows = Vec::from_iter(rows.skip_while(|line| !is_a_row(line)));
    drop_an_end_mark(text, &mut rows, pattern);
    check_for_numbers(text, &rows, pattern)?;
    grid::read_rows(text, rows.into_iter(), pattern)
}

/// A last line such as `-1` is no row, unless the grid draws its dead cells with dashes.
fn drop_an_end_mark(text: &str, rows: &mut Vec<&str>, pattern: &mut Pattern) {
    let is_negative = |numbers: Numbers| numbers.iter().all(|&number| number < 0);
    if let [others @ .., last] = &rows[..]
        && Numbers::of(last).is_some_and(is_negative)
        && !others.is_empty()
        && !others.iter().any(|row| row.contains('-'))
    {
        pattern.note(text, last, "this is read as an end mark, not as cells");
        rows.pop();
    }
}

/// Looks for a row that may be a size or a count of steps, since its digits would become cells.
fn check_for_numbers(text: &str, rows: &[&str], pattern: &mut Pattern) -> Result<()> {
    let is_a_number = |row: &str| Numbers::of(row).is_some_and(|numbers| numbers.len() == 1);
    let is_a_side = |row: &str| is_a_number(row) && matches!(row.trim().len(), 2 | 3);
    match *rows {
        [first, second] if is_a_side(first) && is_a_side(second) => {
            let note = "these two lines are read as cells; \
                        if they are a size, put the grid or the pairs below them";
            pattern.note(text, first, note);
        }
        [first, _, .., last] if is_a_number(first) || is_a_number(last) => {
            let layout = Layout::of(rows.iter().copied());
            let width = layout.width(rows[rows.len() / 2]);
            let is_odd = |row: &&str| layout.width(row) != width;
            let stands_out = |row: &&str| is_a_number(row) && is_odd(row);
            let numbers = Vec::from_iter([first, last].into_iter().filter(stands_out));
            let odd_rows = rows.iter().copied().filter(is_odd).count();
            if let Some(number) = numbers.first()
                && odd_rows == numbers.len()
                && rows.len() - odd_rows >= 2
            {
                let message = "this is not as wide as the other rows; remove it if it is a count \
                               or an end mark, or else make it as wide as they are";
                return Err(Error::new(message).at_part(text, number));
            }
        }
        _ => {}
    }
    Ok(())
}
