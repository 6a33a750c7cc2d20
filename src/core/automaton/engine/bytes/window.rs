//! A copy of some cells and all that they can see, in one piece, for a kernel to step.
//!
//! # Layout
//!
//! The rows lie end to end, so a neighbour is always the same distance away in memory. A kernel can
//! therefore take the whole window as one long row. It gives a result for each of the
//! [`inner`](Window::inner) cells, and those that fall in the margins are thrown away.

use super::board::Board;
use crate::core::automaton::State;
use crate::core::base::Rect;

#[derive(Default)]
pub struct Window {
    pub cells: Vec<State>,
    /// The length of a row, with its margins.
    pub stride: usize,
    /// How many cells wide the margin is.
    pub range: usize,
}

impl Window {
    /// Copies `area`, and the cells within `range` of it.
    pub fn load(&mut self, board: &Board, area: Rect, range: i64) {
        let seen = area.grown(range);
        self.stride = seen.size().width;
        self.range = range as usize;
        self.cells.clear();
        self.cells.resize(seen.size().area(), 0);
        board.tiling().pieces(seen).for_each(|piece| {
            let Some(tile) = board.tile(piece.tile) else {
                return;
            };
            let offset = piece.unwrapped - seen.corner();
            let mut start = offset.row as usize * self.stride + offset.col as usize;
            for row in tile.rows(piece.cells) {
                self.cells[start..][..row.len()].copy_from_slice(row);
                start += self.stride;
            }
        });
    }

    /// How far a cell lies in memory from the top left corner of the square that it can see.
    pub fn centre(&self) -> usize {
        self.range * self.stride + self.range
    }

    /// Everything from the first cell that is to be stepped to the last.
    pub fn inner(&self) -> &[State] {
        &self.cells[self.centre()..self.cells.len() - self.centre()]
    }

    /// The length of a row, without its margins.
    pub fn width(&self) -> usize {
        self.stride - 2 * self.range
    }
}
