//! Turning counts into states, a whole buffer at a time.

use std::iter::zip;

use super::Count;
use super::simd::vectorized;
use crate::core::automaton::State;

/// Some cells that take a new state if their count is right.
#[derive(Clone, Copy)]
pub struct Transition<C> {
    pub from: State,
    pub to: State,
    pub least: C,
    pub most: C,
}

impl<C: Count> Transition<C> {
    /// The state that `cell` takes if this transition applies to it, and `otherwise` if not.
    #[inline(always)]
    pub fn next(self, cell: State, count: C, otherwise: State) -> State {
        // There is no `&&` and no `if`, since a branch would keep a loop from vectorising.
        let applies = (cell == self.from) & (self.least <= count) & (count <= self.most);
        let mask = State::from(applies).wrapping_neg();
        self.to & mask | otherwise & !mask
    }

    /// Leaves the `next` state of every other cell as it is.
    pub fn apply(self, cells: &[State], counts: &[C], next: &mut [State]) {
        vectorized!(
            for (next, (&cell, &count)) in zip(next, zip(cells, counts)) {
                *next = self.next(cell, count, *next);
            }
        )
    }
}
