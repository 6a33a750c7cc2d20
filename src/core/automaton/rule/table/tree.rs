//! A rule as a decision tree, which asks about each neighbour in turn and last about the cell.

use super::symmetry::{E, N, NE, NW, S, SE, SW, W};
use crate::core::automaton::State;
use crate::core::base::Point;

#[derive(Debug)]
pub struct Tree {
    pub states: usize,
    /// The neighbours in the order in which they are asked about.
    pub neighbourhood: &'static [Point],
    /// The nodes one after another, each with a branch for each state, and the root last. A branch
    /// is the number of a node, or on the lowest level the next state.
    pub branches: Vec<u32>,
}

impl Tree {
    /// The neighbourhood of a tree that asks about the given number of neighbours.
    pub fn neighbourhood_of(neighbours: usize) -> Option<&'static [Point]> {
        match neighbours {
            4 => Some(&[N, W, E, S]),
            8 => Some(&[NW, NE, SW, SE, N, W, E, S]),
            _ => None,
        }
    }

    pub(super) fn next(&self, cell: State, neighbours: &[State]) -> State {
        let root = self.branches.len() / self.states - 1;
        let follow = |node: usize, &state: &State| {
            self.branches[node * self.states + usize::from(state)] as usize
        };
        let lowest = neighbours.iter().fold(root, follow);
        follow(lowest, &cell) as State
    }
}
