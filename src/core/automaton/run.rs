//! Runs of cells, in which every pattern passes between files and engines.

use super::State;
use crate::core::base::{Point, Rect, Size};

/// Cells of one state, side by side in a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Run {
    row: i64,
    col: i64,
    len: u32,
    pub state: State,
}

impl Run {
    /// No run has more cells than this.
    pub const MAX_LEN: usize = u32::MAX as usize;

    /// The caller must know that the run is not too long, and lies within the limit on coordinates.
    pub fn new(start: Point, len: usize, state: State) -> Self {
        Self {
            row: start.row,
            col: start.col,
            len: len as u32,
            state,
        }
    }

    pub fn start(self) -> Point {
        Point::new(self.row, self.col)
    }

    /// The place just after the last cell.
    pub fn end(self) -> Point {
        self.start() + Point::new(0, self.len.into())
    }

    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn rect(self) -> Rect {
        Rect::new(self.start(), Size::new(self.len(), 1))
    }

    pub(super) fn lies_on(self, board: Size) -> bool {
        self.row >= 0
            && self.col >= 0
            && (self.row as usize) < board.height
            && self.end().col as usize <= board.width
    }

    /// The part of the run that lies within `area`, if any does.
    pub fn within(self, area: Rect) -> Option<Self> {
        let cells = self.rect().intersection(area);
        (!cells.is_empty()).then(|| Self::new(cells.corner(), cells.size().width, self.state))
    }

    pub fn moved(self, by: Point) -> Self {
        Self::new(self.start() + by, self.len(), self.state)
    }

    /// Makes one run of any `runs` that carry straight on from each other.
    #[inline]
    pub(super) fn joined(runs: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut joined: Vec<Self> = Vec::new();
        // Nested iterators are several times as fast when they drive the loop themselves.
        runs.for_each(|run| {
            if !joined.last_mut().is_some_and(|last| last.absorb(run)) {
                joined.push(run);
            }
        });
        joined
    }

    /// Extends this run by `next` if that carries straight on from it, and returns whether it did.
    pub(super) fn absorb(&mut self, next: Self) -> bool {
        let joins = self.end() == next.start()
            && self.state == next.state
            && self.len.checked_add(next.len).is_some();
        if joins {
            self.len += next.len;
        }
        joins
    }

    /// The run cut at every 64th column: where each word starts, and its bits in that word.
    #[inline(always)]
    pub(super) fn words(self) -> impl Iterator<Item = (Point, u64)> {
        let Rect {
            top, left, right, ..
        } = self.rect();
        let first_word = left >> 6;
        let end_word = (right + 63) >> 6;
        (first_word..end_word).map(move |word| {
            let col = word << 6;
            let from_left = u64::MAX << (left - col).max(0);
            let up_to_right = u64::MAX >> (col + 64 - right).max(0);
            let bits = from_left & up_to_right;
            (Point::new(top, col), bits)
        })
    }
}
