//! The ways to step a buffer of bytes, and the choice between them.

mod counter;
mod general;
mod larger_than_life;
mod matrix;
mod simd;
mod transition;

use std::panic::{RefUnwindSafe, UnwindSafe};

use counter::Count;

use super::buffer::Buffer;
use crate::core::automaton::engine::lookup::Lookup;
use crate::core::automaton::rule::LargerThanLife;
use crate::core::automaton::{Matrix, Rule, State};
use crate::core::base::Size;

/// A rule made ready to run, with the memory that one thread needs to run it.
pub trait Kernel: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Gives the `next` state for each of the buffer's inner cells.
    fn step(&mut self, buffer: &Buffer, next: &mut [State]);

    /// Roughly what it costs to step one cell of a buffer, in tenths of a nanosecond.
    fn cost_a_cell(&self) -> u64;

    /// Where cells are stepped singly, small tiles pay because they keep dirty rectangles tight.
    fn tile_size(&self) -> Size {
        Size::new(32, 32)
    }
}

pub fn for_rule(rule: &Rule) -> Box<dyn Kernel> {
    let wide = rule
        .as_family::<LargerThanLife>()
        .map(|rule| &rule.neighbourhood);
    let wide = wide.or(rule.as_family::<Matrix>().map(|rule| &rule.neighbourhood));
    // The narrower a count, the more of them fit in a vector. It takes in the middle cell too.
    match wide.map(|neighbourhood| neighbourhood.size() + 1) {
        Some(..=0xff) => counting_in::<u8>(rule),
        Some(..=0xffff) => counting_in::<u16>(rule),
        _ => counting_in::<u32>(rule),
    }
}

/// The kernel for `rule`, which holds its counts in `C` if it counts at all.
fn counting_in<C: Count>(rule: &Rule) -> Box<dyn Kernel> {
    if let Some(rule) = rule.as_family::<LargerThanLife>() {
        Box::new(larger_than_life::Compiled::<C>::new(rule))
    } else if let Some(matrix) = rule.as_family::<Matrix>() {
        Box::new(matrix::Compiled::<C>::new(matrix))
    } else if rule.range() <= 1 {
        Box::new(Lookup::new(rule))
    } else {
        Box::new(general::ByDefinition(rule.clone()))
    }
}
