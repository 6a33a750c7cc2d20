//! The kernels that need nothing from a rule but its definition.

use super::{Kernel, Window};
use crate::core::automaton::engine::lookup::Lookup;
use crate::core::automaton::{Rule, State};
use crate::core::base::Point;

impl Kernel for Lookup {
    fn step(&mut self, window: &Window, next: &mut [State]) {
        for (row, next) in next.chunks_mut(window.stride).enumerate() {
            let rows = [0, 1, 2].map(|down| &window.cells[(row + down) * window.stride..]);
            self.step_row(rows, &mut next[..window.width()]);
        }
    }

    fn cost_a_cell(&self) -> u64 {
        30
    }
}

/// Asks the rule about every cell.
pub struct ByDefinition(pub Rule);

impl Kernel for ByDefinition {
    fn step(&mut self, window: &Window, next: &mut [State]) {
        let Self(rule) = self;
        let distance = |offset: &Point| (offset.row * window.stride as i64 + offset.col) as isize;
        let distances: Vec<isize> = rule.neighbourhood().iter().map(distance).collect();
        let mut neighbours = vec![0; distances.len()];
        for (row, next) in next.chunks_mut(window.stride).enumerate() {
            let start = window.centre() + row * window.stride;
            for (cell, next) in (start..).zip(&mut next[..window.width()]) {
                for (neighbour, &distance) in neighbours.iter_mut().zip(&distances) {
                    *neighbour = window.cells[cell.wrapping_add_signed(distance)];
                }
                *next = rule.next(window.cells[cell], &neighbours);
            }
        }
    }

    fn cost_a_cell(&self) -> u64 {
        const COST_A_CALL: u64 = 50;
        const COST_A_NEIGHBOUR: u64 = 15;
        COST_A_CALL + COST_A_NEIGHBOUR * self.0.neighbourhood().len() as u64
    }
}
