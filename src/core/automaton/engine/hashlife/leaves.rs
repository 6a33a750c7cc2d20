//! The two ways in which HashLife steps its smallest squares.

use crate::core::automaton::engine::bits::{Kernel, step_leaves};
use crate::core::automaton::engine::lookup::Lookup;
use crate::core::automaton::tree::{Bitmap, Leaf, Square};

// These are the costs of stepping four leaves, in the units of a budget.
const COST_OF_LIFE: u64 = 2_000;
const COST_OF_LOOKUPS: u64 = 2_000;

/// A rule made ready to step leaves. A list of them is used in turn.
pub trait LeafRule: Clone {
    type Leaf: Leaf;

    /// What it costs to step four leaves as far as they can go.
    fn cost(&self) -> u64;

    /// The middles of some `squares` of four leaves after `steps` steps, which are at most half a
    /// leaf's side.
    fn step(phases: &mut [Self], squares: &[[Self::Leaf; 4]], steps: usize) -> Vec<Self::Leaf>;
}

/// Two states are stepped many cells at a time, so large leaves cost little.
impl LeafRule for Kernel {
    type Leaf = Bitmap;

    fn cost(&self) -> u64 {
        COST_OF_LIFE * self.slowness()
    }

    fn step(phases: &mut [Self], squares: &[[Bitmap; 4]], steps: usize) -> Vec<Bitmap> {
        step_leaves(phases, squares, steps)
    }
}

/// More states are stepped a cell at a time, so it pays to remember smaller squares.
impl LeafRule for Lookup {
    type Leaf = Square<4>;

    fn cost(&self) -> u64 {
        COST_OF_LOOKUPS
    }

    fn step(phases: &mut [Self], squares: &[[Square<4>; 4]], steps: usize) -> Vec<Square<4>> {
        squares
            .iter()
            .map(|leaves| look_up(phases, leaves, steps))
            .collect()
    }
}

fn look_up(phases: &mut [Lookup], leaves: &[Square<4>; 4], steps: usize) -> Square<4> {
    const SIDE: usize = Square::<4>::SIDE;
    let mut now = [[0; 2 * SIDE]; 2 * SIDE];
    for (index, leaf) in leaves.iter().enumerate() {
        for (row, states) in now[index / 2 * SIDE..].iter_mut().zip(&leaf.0) {
            row[index % 2 * SIDE..][..SIDE].copy_from_slice(states);
        }
    }
    for step in 0..steps {
        // Only the cells that can still affect the middle are worked out.
        let first = SIDE / 2 + step + 1 - steps;
        let end = 2 * SIDE - first;
        let lookup = &mut phases[step % phases.len()];
        let mut next = now;
        for (row, states) in (first..end).zip(&mut next[first..]) {
            let rows = [row - 1, row, row + 1].map(|row| &now[row][first - 1..]);
            lookup.step_row(rows, &mut states[first..end]);
        }
        now = next;
    }
    let mut middle = Square::EMPTY;
    for (row, states) in middle.0.iter_mut().zip(&now[SIDE / 2..]) {
        row.copy_from_slice(&states[SIDE / 2..][..SIDE]);
    }
    middle
}
