//! The inputs of a circuit, for one batch of rows.
//!
//! # Layout
//!
//! The signals lie in short columns of words. Three columns hold the cells: as they are, and moved
//! one place to either side. They include the rows above and below the batch, so any cell of the
//! 3x3 block is one of them, read from the first, second or third word. Three more hold their
//! opposites. The count of neighbours is split into its remainder and its quotient by four, with a
//! column for each value of each, so that two signals pick out any count.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};

use super::super::counter::{Tally, beside, full_add};
use super::super::{LANES, Lanes, SLACK, Strip};
use super::LONG_BATCH;
use crate::core::base::Point;

const COLUMN_WORDS: usize = LONG_BATCH * LANES + SLACK;

// These are the first columns of each kind.
const ALIVE: usize = 0;
const NOT_ALIVE: usize = ALIVE + 3;
const REMAINDER: usize = NOT_ALIVE + 3;
const QUOTIENT: usize = REMAINDER + 4;
const ZEROS: usize = QUOTIENT + 3;
const COLUMNS: usize = ZEROS + 1;

/// Something that is true or false of each cell. It is named by the index of its first word.
#[derive(Debug, Clone, Copy)]
pub struct Signal(u16);

impl Signal {
    pub const NEVER: Self = Self::at(ZEROS, 0);

    const fn at(column: usize, row: usize) -> Self {
        Self((column * COLUMN_WORDS + row) as u16)
    }

    /// Whether the cell at `offset` within the 3x3 block is as `is_alive` says.
    pub fn cell(offset: Point, is_alive: bool) -> Self {
        let first = if is_alive { ALIVE } else { NOT_ALIVE };
        Self::at(first + (offset.col + 1) as usize, (offset.row + 1) as usize)
    }

    /// Both of these hold where a cell has `count` live neighbours.
    pub fn count(count: usize) -> [Self; 2] {
        [REMAINDER + count % 4, QUOTIENT + count / 4].map(|column| Self::at(column, 0))
    }
}

/// The alignment keeps a vector from lying across two cache lines more often than it must.
#[repr(align(32))]
pub struct Signals([u64; COLUMNS * COLUMN_WORDS]);

impl Signals {
    #[inline(always)]
    pub fn new() -> Self {
        Self([0; _])
    }

    /// Fills in the cells for some `groups` of a strip.
    #[inline(always)]
    pub fn read_cells<S: Simd>(
        &mut self,
        simd: S,
        words: &[u64],
        strip: Strip,
        groups: Range<usize>,
    ) {
        // One more group is needed for the rows below the last.
        let len = groups.len().min(LONG_BATCH) + 1;
        let column = |start: usize| &words[start..].as_chunks().0[groups.start..][..len];
        let columns = [column(strip.west), column(strip.centre), column(strip.east)];
        for group in 0..len {
            for (side, cells) in beside(simd, columns, group).into_iter().enumerate() {
                self.store(ALIVE + side, group, cells);
                self.store(NOT_ALIVE + side, group, !cells);
            }
        }
    }

    /// Fills in how many of the `counted` signals hold, for the first `groups` groups.
    #[inline(always)]
    pub fn count<S: Simd>(&mut self, simd: S, counted: [Signal; 8], groups: usize) {
        for group in 0..groups.min(LONG_BATCH) {
            let mut cells = [Lanes::splat(simd, 0); 8];
            for (cells, signal) in cells.iter_mut().zip(counted) {
                *cells = Lanes::load_array_ref(simd, &self.groups::<LONG_BATCH>(signal)[group]);
            }
            let [ones, twos, fours, eights] = sum(cells);
            self.store(REMAINDER, group, !(twos | ones));
            self.store(REMAINDER + 1, group, !twos & ones);
            self.store(REMAINDER + 2, group, twos & !ones);
            self.store(REMAINDER + 3, group, twos & ones);
            self.store(QUOTIENT, group, !(eights | fours));
            self.store(QUOTIENT + 1, group, fours);
            self.store(QUOTIENT + 2, group, eights);
        }
    }

    /// Adds to `cells` those for which all the `factors` hold.
    #[inline(always)]
    pub fn add_where_all<S: Simd, const FACTORS: usize, const BATCH: usize>(
        &self,
        simd: S,
        factors: [Signal; FACTORS],
        cells: &mut [Lanes<S>; BATCH],
    ) {
        let factors = factors.map(|signal| self.groups::<BATCH>(signal));
        for (group, cells) in cells.iter_mut().enumerate() {
            let mut all = Lanes::splat(simd, u64::MAX);
            for factor in factors {
                all &= Lanes::load_array_ref(simd, &factor[group]);
            }
            *cells |= all;
        }
    }

    #[inline(always)]
    fn groups<const BATCH: usize>(&self, signal: Signal) -> &[[u64; LANES]] {
        let start = usize::from(signal.0);
        self.0[start..start + BATCH * LANES].as_chunks().0
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, column: usize, group: usize, cells: Lanes<S>) {
        let (groups, _) = self.0[column * COLUMN_WORDS..].as_chunks_mut();
        cells.store_array(&mut groups[group]);
    }
}

/// Adds eight bits, giving four sliced bits, lowest first.
#[inline(always)]
fn sum<S: Simd>([a, b, c, d, e, f, g, h]: [Lanes<S>; 8]) -> [Lanes<S>; 4] {
    let [first_low, first_high] = full_add(a, b, c);
    let [second_low, second_high] = full_add(d, e, f);
    let [ones, carried] = full_add(first_low, second_low, g ^ h);
    let [twos, fours] = full_add(first_high, second_high, g & h);
    let tally = Tally {
        ones,
        twos: [carried, twos],
        fours,
    };
    tally.binary()
}
