//! A board as a list of lists, in JSON or in a program's source, and the JSON that lifereel writes.

mod keys;
mod scanner;

use keys::Keys;
use scanner::{NestedList, tables};

use super::grid;
use super::layout::Body;
use super::numbers::whole_number;
use super::{Anchor, Layout, Pattern};
use crate::core::automaton::{Edges, Surface};
use crate::core::base::words::counted;
use crate::core::base::{Error, Point, Result, Size};

/// A table that stands below numbers alone is a list of pairs under its header, which is read as
/// other courses' pairs are.
pub fn detect(text: &str) -> bool {
    let starts_with_a_number = text
        .trim_start()
        .starts_with(|first: char| first.is_ascii_digit());
    !starts_with_a_number && are_in(text)
}

/// Lists have no values above them, so a layout can only say what their rows are.
pub fn can_follow(layout: &Layout) -> bool {
    layout.header.is_empty() && layout.body != Some(Body::Flat)
}

fn are_in(text: &str) -> bool {
    if !text.contains(['[', '{', '(']) {
        return false;
    }
    let (tables, unclosed) = tables(text);
    !tables.is_empty() || unclosed.is_some()
}

pub fn read(text: &str, pattern: &mut Pattern) -> Result<()> {
    let tables = whole_tables(text)?;
    let Keys { size: board, edges } = Keys::read(text, pattern)?;
    let surface = |size| Surface::new(edges.unwrap_or(Edges::Wrap), size);
    pattern.surface = board.map(surface).or(pattern.surface);
    let [first, others @ ..] = &tables[..] else {
        return Ok(());
    };
    let size = size_of(text, first)?;
    let is_another =
        |table: &&NestedList| table.is_named || size_of(text, table).ok() != Some(size);
    if let Some(other) = others.iter().find(is_another) {
        let message = "this is a second list of lists, and either may be the board; keep only one";
        return Err(Error::new(message).at_part(text, other.rows[0]));
    }
    if !others.is_empty() {
        pattern.note_generations(tables.len());
    }
    let is_a_state = |mark| {
        whole_number(mark).is_none_or(|number| (0..pattern.states() as i64).contains(&number))
    };
    let has_pairs = pattern.hints.text_layout().map(Layout::has_pairs);
    let may_be_pairs = has_pairs.is_none() && size.width == 2 && board != Some(size);
    if has_pairs == Some(true)
        || may_be_pairs && (board.is_some() || !first.marks().flatten().all(is_a_state))
    {
        if board.is_none() && edges.is_some_and(|edges| edges != Edges::Open) {
            let note = "with no `rows` and `columns`, the `edges` have no effect";
            pattern.warn(text, first.rows[0], note);
        }
        return read_pairs(text, first, board, pattern);
    }
    if may_be_pairs
        && first
            .marks()
            .flatten()
            .all(|mark| whole_number(mark).is_some())
    {
        let note = "these are read as rows of two cells; as places, write them [0][1] [1][1]";
        pattern.note(text, first.rows[0], note);
    }
    grid::fill(text, first.marks(), None, pattern)?;
    if let Some(board) = board.filter(|&board| board != size) {
        let warning =
            format!("the keys give a board of {board}, but these lists make one of {size}");
        pattern.warn(text, first.rows[0], warning);
    }
    if edges.is_some() || board.is_some() {
        pattern.surface = (edges.is_some() || board == Some(size)).then(|| surface(size));
    }
    Ok(())
}

/// Each table in `text`, as rows of the marks of its cells.
pub fn marks_in(text: &str) -> Vec<Vec<Vec<&str>>> {
    let tables = tables(text).0.into_iter();
    tables
        .map(|table| table.marks().map(Iterator::collect).collect())
        .collect()
}

fn whole_tables(text: &str) -> Result<Vec<NestedList<'_>>> {
    match tables(text) {
        (tables, None) => Ok(tables),
        (_, Some(bracket)) => {
            let message = "this bracket is never closed; the file may have been cut short";
            Err(Error::new(message).at_part(text, bracket))
        }
    }
}

fn size_of(text: &str, table: &NestedList) -> Result<Size> {
    let mut widths = table.marks().map(Iterator::count).zip(&table.rows);
    let width = widths.next().map_or(0, |(width, _)| width);
    if let Some((other, row)) = widths.find(|&(other, _)| other != width) {
        let cells = counted(other as u64, "cell");
        let message =
            format!("this row has {cells}, and the first has {width}; give them all as many");
        return Err(Error::new(message).at_part(text, row));
    }
    Ok(Size::new(width, table.rows.len()))
}

fn read_pairs(
    text: &str,
    table: &NestedList,
    board: Option<Size>,
    pattern: &mut Pattern,
) -> Result<()> {
    let given = pattern.hints.text_layout().cloned();
    let layout = given.unwrap_or_else(|| {
        let note = "each pair is read as the row and then the column of a live cell; \
                    --layout column-row reads it the other way";
        pattern.note(text, table.rows[0], note);
        Layout::default()
    });
    pattern.anchor = Anchor::Corner;
    for (marks, row) in table.marks().zip(&table.rows) {
        let locate = |error: Error| error.at_part(text, row);
        let [Some(row), Some(col)] = Vec::from_iter(marks.map(whole_number))[..] else {
            return Err(locate(Error::new(
                "expected a cell's row and column, such as [4, 3]",
            )));
        };
        let placed = layout.place(Point::new(row, col), board, &mut pattern.cells);
        placed.map_err(locate)?;
    }
    Ok(())
}
