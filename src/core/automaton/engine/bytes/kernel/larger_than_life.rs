//! The kernel for Larger than Life: every cell ages, and then those with the right counts live.

use std::iter::zip;
use std::ops::Range;

use super::counter::{Count, Counter};
use super::simd::vectorized;
use super::transition::Transition;
use super::{Buffer, Kernel};
use crate::core::automaton::State;
use crate::core::automaton::rule::LargerThanLife;
use crate::core::base::Size;

/// Each transition takes a pass. Past this many, it is quicker to ask the rule about each cell.
const MAX_TRANSITIONS: usize = 64;

pub struct Compiled<C> {
    rule: LargerThanLife,
    counter: Counter<C>,
    /// There is one for each interval of counts that gives birth or survival.
    transitions: Vec<Transition<C>>,
}

impl<C: Count> Compiled<C> {
    pub fn new(rule: &LargerThanLife) -> Self {
        // The counter takes in the cell itself, which adds one for a live cell.
        let to_life = |from: State, counts: &Range<usize>| Transition {
            from,
            to: 1,
            least: C::of(counts.start + usize::from(from)),
            most: C::of(counts.end - 1 + usize::from(from)),
        };
        let births = rule
            .birth
            .intervals()
            .iter()
            .map(|counts| to_life(0, counts));
        let survivals = rule
            .survival
            .intervals()
            .iter()
            .map(|counts| to_life(1, counts));
        Self {
            rule: rule.clone(),
            counter: Counter::new(&rule.neighbourhood),
            transitions: births.chain(survivals).collect(),
        }
    }
}

impl<C: Count> Kernel for Compiled<C> {
    fn step(&mut self, buffer: &Buffer, next: &mut [State]) {
        let cells = buffer.inner();
        let counts = self.counter.count(buffer, 1);
        if self.transitions.len() > MAX_TRANSITIONS {
            for (next, (&cell, &count)) in zip(next, zip(cells, counts)) {
                let live = count.into() - u32::from(cell == 1);
                *next = self.rule.next_with(cell, live as usize);
            }
            return;
        }
        let oldest = (self.rule.states - 1) as State;
        // Most rules have one interval for birth and one for survival, and need only one pass.
        if let [first, second] = self.transitions[..] {
            return vectorized!(
                for (next, (&cell, &count)) in zip(next, zip(cells, counts)) {
                    let so_far = first.next(cell, count, aged(cell, oldest));
                    *next = second.next(cell, count, so_far);
                }
            );
        }
        age(cells, oldest, next);
        for transition in &self.transitions {
            transition.apply(cells, counts, next);
        }
    }

    fn cost_a_cell(&self) -> u64 {
        let passes = self.transitions.len().min(MAX_TRANSITIONS);
        self.counter.cost_a_cell() + 2 + passes as u64 / 2
    }

    fn tile_size(&self) -> Size {
        self.counter.tile_size()
    }
}

fn age(cells: &[State], oldest: State, next: &mut [State]) {
    vectorized!(for (next, &cell) in zip(next, cells) {
        *next = aged(cell, oldest);
    })
}

/// The state that a cell takes if it is not born and does not survive.
#[inline(always)]
fn aged(cell: State, oldest: State) -> State {
    let is_gone = (cell == 0) | (cell == oldest);
    if is_gone { 0 } else { cell.wrapping_add(1) }
}
