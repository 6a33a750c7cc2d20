//! A copy of some cells and all that they can see, in one piece, for a kernel to step.
//!
//! # Layout
//!
//! The rows lie end to end, so a neighbour is always the same distance away in memory. A kernel can
//! therefore take the whole buffer as one long row. It gives a result for each of the
//! [`inner`](Buffer::inner) cells, and those that fall in the margins are thrown away.

use crate::core::automaton::State;

#[derive(Default)]
pub struct Buffer {
    pub cells: Vec<State>,
    /// The length of a row, with its margins.
    pub stride: usize,
    /// How many cells wide the margin is.
    pub range: usize,
}

impl Buffer {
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
