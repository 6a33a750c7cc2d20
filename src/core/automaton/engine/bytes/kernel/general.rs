//! The kernels that need nothing from a rule but its definition.

use super::{Buffer, Kernel};
use crate::core::automaton::engine::lookup::Lookup;
use crate::core::automaton::{Rule, State};
use crate::core::base::Point;

impl Kernel for Lookup {
    fn step(&mut self, buffer: &Buffer, next: &mut [State]) {
        for (row, next) in next.chunks_mut(buffer.stride).enumerate() {
            let rows = [0, 1, 2].map(|down| &buffer.cells[(row + down) * buffer.stride..]);
            self.step_row(rows, &mut next[..buffer.width()]);
        }
    }

    fn cost_a_cell(&self) -> u64 {
        30
    }
}

/// Asks the rule about every cell.
pub struct ByDefinition(pub Rule);

impl Kernel for ByDefinition {
    fn step(&mut self, buffer: &Buffer, next: &mut [State]) {
        let Self(rule) = self;
        let distance = |offset: &Point| (offset.row * buffer.stride as i64 + offset.col) as isize;
        let distances: Vec<isize> = rule.neighbourhood().iter().map(distance).collect();
        let mut neighbours = vec![0; distances.len()];
        for (row, next) in next.chunks_mut(buffer.stride).enumerate() {
            let start = buffer.centre() + row * buffer.stride;
            for (cell, next) in (start..).zip(&mut next[..buffer.width()]) {
                for (neighbour, &distance) in neighbours.iter_mut().zip(&distances) {
                    *neighbour = buffer.cells[cell.wrapping_add_signed(distance)];
                }
                *next = rule.next(buffer.cells[cell], &neighbours);
            }
        }
    }

    fn cost_a_cell(&self) -> u64 {
        const COST_PER_CALL: u64 = 50;
        const COST_PER_NEIGHBOUR: u64 = 15;
        COST_PER_CALL + COST_PER_NEIGHBOUR * self.0.neighbourhood().len() as u64
    }
}
