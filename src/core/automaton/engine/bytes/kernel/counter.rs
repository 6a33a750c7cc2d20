//! Counting the cells of one state in every neighbourhood of a buffer at once.
//!
//! Each pass adds up a few shifted copies of the buffer, which vectorises well. Sums along a line
//! double in length with each pass, so a shape that is made of lines takes about `log(range)` of
//! them. A round shape takes a pass for each of its columns.
//!
//! In every buffer, a sum is stored at the place of the first cell that goes into it.

use std::iter::zip;
use std::mem::swap;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::simd::vectorized;
use crate::core::automaton::State;
use crate::core::automaton::engine::bytes::buffer::Buffer;
use crate::core::automaton::engine::bytes::scratch::Scratch;
use crate::core::automaton::rule::{Neighbourhood, Shape};
use crate::core::base::Size;

/// An integer that can hold the size of a neighbourhood. Sums on the way there may wrap.
pub trait Count:
    Copy + Default + Ord + From<bool> + Into<u32> + Send + Sync + UnwindSafe + RefUnwindSafe + 'static
{
    /// The caller must know that `count` fits.
    fn of(count: usize) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! impl_count {
    ($($integer:ty),*) => {$(
        impl Count for $integer {
            fn of(count: usize) -> Self {
                count as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}

impl_count!(u8, u16, u32);

pub struct Counter<C> {
    neighbourhood: Neighbourhood,
    /// It is 1 wherever a cell has the state that is being counted.
    marks: Scratch<C>,
    /// A shape is the sums along one line, summed along another or added to those along another.
    first: Lines<C>,
    second: Lines<C>,
    counts: Scratch<C>,
}

impl<C: Count> Counter<C> {
    pub fn new(neighbourhood: &Neighbourhood) -> Self {
        Self {
            neighbourhood: neighbourhood.clone(),
            marks: Scratch::default(),
            first: Lines::default(),
            second: Lines::default(),
            counts: Scratch::default(),
        }
    }

    /// Long rows suit vectors, and a tile must not be outweighed by the margin around it.
    pub fn tile_size(&self) -> Size {
        let margins = 2 * self.neighbourhood.range();
        Size::new(256, 32).max(Size::new(margins, margins))
    }

    /// Roughly what one count costs for each cell, in tenths of a nanosecond.
    pub fn cost_a_cell(&self) -> u64 {
        const PASSES_PER_UNIT: usize = 3;
        let side = 2 * self.neighbourhood.range() + 1;
        let passes_a_line = side.ilog2() as usize;
        let passes = match self.neighbourhood.shape() {
            Shape::Moore | Shape::Cross | Shape::Saltire => 2 * passes_a_line,
            Shape::VonNeumann => 4 * passes_a_line,
            Shape::Circular | Shape::Euclidean => side,
        };
        (passes * size_of::<C>()).div_ceil(PASSES_PER_UNIT) as u64
    }

    /// For each of the buffer's inner cells, how many of it and its neighbours have `state`.
    pub fn count(&mut self, buffer: &Buffer, state: State) -> &[C] {
        let marks = self.marks.room(buffer.cells.len());
        mark(marks, &buffer.cells, state);
        let len = buffer.inner().len();
        let range = buffer.range;
        let side = 2 * range + 1;
        let south = buffer.stride;
        let south_east = south + 1;
        let south_west = south - 1;
        match self.neighbourhood.shape() {
            Shape::Moore => self.second.sum(self.first.sum(marks, south, side), 1, side),
            Shape::VonNeumann => {
                // Its cells of each colour of a chessboard make a square that stands on its corner.
                let counts = self.counts.room(len);
                counts.fill(C::default());
                for (top, side) in [(range, range + 1), (range + south, range)] {
                    let diagonals = self.first.sum(&marks[top..], south_east, side);
                    add(counts, self.second.sum(diagonals, south_west, side));
                }
                counts
            }
            shape @ (Shape::Cross | Shape::Saltire) => {
                let arms = match shape {
                    Shape::Cross => [(range, south), (range * south, 1)],
                    _ => [(0, south_east), (2 * range, south_west)],
                };
                let [(start, step), (other_start, other_step)] = arms;
                let counts = self.counts.room(len);
                let one = self.first.sum(&marks[start..], step, side);
                let other = self.second.sum(&marks[other_start..], other_step, side);
                counts.copy_from_slice(&one[..len]);
                add_difference(counts, other, &marks[buffer.centre()..]);
                counts
            }
            Shape::Circular | Shape::Euclidean => {
                let above = self.first.running_totals(marks, south);
                let counts = self.counts.room(len);
                add_up_columns(counts, above, south, &self.neighbourhood);
                counts
            }
        }
    }
}

/// Counts a shape column by column, given how many marks lie `above` each place.
fn add_up_columns<C: Count>(counts: &mut [C], above: &[C], stride: usize, shape: &Neighbourhood) {
    /// This many counts stay in the processor's first cache from one pass to the next.
    const BATCH: usize = 4096;
    let range = shape.range();
    for (batch, counts) in counts.chunks_mut(BATCH).enumerate() {
        counts.fill(C::default());
        for col in 0..=2 * range {
            let reach = shape.reach(col.abs_diff(range));
            let from_row = |row: usize| &above[batch * BATCH + row * stride + col..];
            add_difference(counts, from_row(range + reach + 1), from_row(range - reach));
        }
    }
}

/// The memory for summing along lines.
#[derive(Default)]
struct Lines<C> {
    sums: Scratch<C>,
    spare: Scratch<C>,
}

impl<C: Count> Lines<C> {
    /// The sums of `length` values that lie `step` apart, from every start that leaves room.
    fn sum<'a>(&'a mut self, values: &'a [C], step: usize, length: usize) -> &'a [C] {
        let starts = |length: usize| values.len() - (length - 1) * step;
        if length == 1 {
            return values;
        }
        // Each binary digit of the length doubles the sums, and adds one more value if it is 1.
        for digit in (0..length.ilog2()).rev() {
            let half = length >> (digit + 1);
            let whole = length >> digit;
            let halves = if half == 1 {
                values
            } else {
                self.sums.written()
            };
            let later = &halves[half * step..];
            let sums = self.spare.room(starts(whole));
            match whole % 2 {
                0 => sum_of_two(sums, halves, later),
                _ => sum_of_three(sums, halves, later, &values[2 * half * step..]),
            }
            swap(&mut self.sums, &mut self.spare);
        }
        &self.sums.written()[..starts(length)]
    }

    /// For each place, and for one more row, the sum of the values above it.
    fn running_totals(&mut self, values: &[C], stride: usize) -> &[C] {
        let totals = self.sums.room(values.len() + stride);
        totals[..stride].fill(C::default());
        for start in (0..values.len()).step_by(stride) {
            let (above, below) = totals[start..].split_at_mut(stride);
            sum_of_two(&mut below[..stride], above, &values[start..]);
        }
        totals
    }
}

fn mark<C: Count>(marks: &mut [C], cells: &[State], state: State) {
    vectorized!(for (mark, &cell) in zip(marks, cells) {
        *mark = C::from(cell == state);
    })
}

fn sum_of_two<C: Count>(sums: &mut [C], a: &[C], b: &[C]) {
    vectorized!(for (sum, (&a, &b)) in zip(sums, zip(a, b)) {
        *sum = a.plus(b);
    })
}

fn sum_of_three<C: Count>(sums: &mut [C], a: &[C], b: &[C], c: &[C]) {
    vectorized!(for ((sum, &a), (&b, &c)) in zip(zip(sums, a), zip(b, c)) {
        *sum = a.plus(b).plus(c);
    })
}

fn add<C: Count>(sums: &mut [C], more: &[C]) {
    vectorized!(for (sum, &more) in zip(sums, more) {
        *sum = sum.plus(more);
    })
}

fn add_difference<C: Count>(sums: &mut [C], more: &[C], less: &[C]) {
    vectorized!(for (sum, (&more, &less)) in zip(sums, zip(more, less)) {
        *sum = sum.plus(more).minus(less);
    })
}
