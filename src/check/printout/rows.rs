//! The lines of a printout, each read as a row in one style if it can be.

use std::ops::Range;
use std::rc::Rc;

use super::marks::{BLANK, Mark, Split};
use super::style::{Kind, PrintStyle};
use super::{Board, MIN_SIDE};
use crate::core::base::Size;

pub struct Rows {
    pub split: Rc<Split>,
    pub style: Rc<PrintStyle>,
    kinds: Vec<Kind>,
    /// The cells of every line, which mean something only where it is a row.
    cells: Board,
}

impl Rows {
    /// Reads the first `lines` lines.
    pub fn new(split: &Rc<Split>, style: &Rc<PrintStyle>, lines: usize) -> Self {
        let width = style.columns.count;
        let mut cells = Board::filled(Size::new(width, lines), 0);
        let rows = split.lines.iter().zip(cells.values_mut().chunks_mut(width));
        Self {
            kinds: Vec::from_iter(rows.map(|(line, cells)| style.read(line, split, cells))),
            split: split.clone(),
            style: style.clone(),
            cells,
        }
    }

    /// Whether there are enough of them for a board of `min_height`, and they are not just a part
    /// of wider ones.
    pub fn could_be_boards(&self, min_height: usize) -> bool {
        let rows = (0..self.len()).filter(|&line| self.is_a_row(line));
        let goes_on_at = |at: usize| {
            let mark = |row| self.line(row).get(at).filter(|&&mark| mark != BLANK);
            let mut beside = rows.clone().map(|row| self.style.state(*mark(row)?));
            beside.clone().all(|state| state.is_some()) && beside.any(|state| state == Some(0))
        };
        let columns = self.style.columns;
        let sides = [columns.first.checked_sub(columns.step), Some(columns.end())];
        // A first row may follow a prompt, and the last blank ones may be missing.
        let are_enough = rows.clone().count() + 1 >= min_height || self.style.has_empty_rows();
        are_enough && !sides.into_iter().flatten().any(goes_on_at)
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn width(&self) -> usize {
        self.style.columns.count
    }

    pub fn line(&self, index: usize) -> &[Mark] {
        self.split.lines.get(index).map_or(&[], Vec::as_slice)
    }

    /// Empty lines at the end of a file are often cut off, so they may be rows past its end too.
    pub fn is_a_row(&self, line: usize) -> bool {
        let kind = self.kinds.get(line);
        kind.map_or(self.style.has_empty_rows(), |&kind| kind != Kind::Other)
    }

    pub fn is_surely_a_row(&self, line: usize) -> bool {
        self.kinds.get(line) == Some(&Kind::Row)
    }

    /// How many rows follow the line `top`, up to `limit`. With a `pitch` of 2, they have a blank
    /// line or a ruled one between them.
    pub fn count_below(&self, top: usize, pitch: usize, limit: usize) -> usize {
        let is_ruled = |line| !self.is_surely_a_row(line) && self.line(line) == self.line(top + 1);
        let follows = |&row: &usize| self.is_a_row(row) && (pitch == 1 || is_ruled(row - 1));
        let rows = (top + pitch..).step_by(pitch).take(limit);
        rows.take_while(follows).count()
    }

    pub fn board_at(&self, top: usize, height: usize, pitch: usize) -> Board {
        let mut board = Board::filled(Size::new(self.width(), height), 0);
        let rows = self.cells.rows().skip(top).step_by(pitch);
        for (cells, row) in board.values_mut().chunks_mut(self.width()).zip(rows) {
            cells.copy_from_slice(row);
        }
        board
    }

    /// The first of several `lines` together that may be a board in other marks.
    pub fn first_garbled(&self, lines: Range<usize>) -> Option<usize> {
        let is_garbled =
            |at| !self.is_a_row(at) && self.style.is_garbled(self.line(at), &self.split);
        let mut tops = lines.start..(lines.end + 1).saturating_sub(MIN_SIDE);
        tops.find(|&top| (top..top + MIN_SIDE).all(is_garbled))
    }
}
