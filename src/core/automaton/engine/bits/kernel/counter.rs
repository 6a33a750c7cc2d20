//! Counting neighbours with logic gates, 256 cells at a time.
//!
//! A number is *sliced*: one vector holds the lowest bit of every cell's number, the next vector
//! the next bit. Each row's sum of three cells is worked out once and serves the three rows that
//! see it, by sliding the lanes. The count therefore includes the cell itself, and runs from
//! 0 to 9.

use fearless_simd::{Simd, prelude::*};

use super::{LANES, Lanes, Strip};

/// Adds three bits, giving the sum's low bit and its carry.
#[inline(always)]
pub fn full_add<S: Simd>(a: Lanes<S>, b: Lanes<S>, c: Lanes<S>) -> [Lanes<S>; 2] {
    let odd = a ^ b;
    [odd ^ c, (a & b) | (odd & c)]
}

/// `then` where `condition` is set, and `otherwise` elsewhere.
#[inline(always)]
pub fn choose<S: Simd>(condition: Lanes<S>, then: Lanes<S>, otherwise: Lanes<S>) -> Lanes<S> {
    otherwise ^ (condition & (then ^ otherwise))
}

/// The cells in each 3x3 block, as `ones + 2 * (twos[0] + twos[1]) + 4 * fours`.
#[derive(Clone, Copy)]
pub struct Tally<S: Simd> {
    pub ones: Lanes<S>,
    pub twos: [Lanes<S>; 2],
    pub fours: Lanes<S>,
}

impl<S: Simd> Tally<S> {
    /// The count as four sliced bits, lowest first.
    #[inline(always)]
    pub fn binary(self) -> [Lanes<S>; 4] {
        let carry = self.twos[0] & self.twos[1];
        [
            self.ones,
            self.twos[0] ^ self.twos[1],
            self.fours ^ carry,
            self.fours & carry,
        ]
    }
}

/// A counter that moves down one plane of a strip, keeping the sums that the next rows need.
#[derive(Clone, Copy)]
pub struct Counter<'a, S: Simd> {
    simd: S,
    /// The columns to the west, in the centre and to the east.
    columns: [&'a [[u64; LANES]]; 3],
    /// The row sums of the last four rows read, the first of which lies above the next tally.
    sums: [Lanes<S>; 2],
}

impl<'a, S: Simd> Counter<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, words: &'a [u64], strip: Strip, plane: usize) -> Self {
        let column = |start: usize| {
            let (groups, _) = words[start + plane * strip.plane_stride..].as_chunks();
            // One more group is needed for the rows below the last.
            groups.split_at(strip.groups + 1).0
        };
        let columns = [column(strip.west), column(strip.centre), column(strip.east)];
        Self {
            simd,
            columns,
            sums: row_sums(simd, columns, 0),
        }
    }

    /// The tally for a group of four rows. Call it for each group in turn.
    #[inline(always)]
    pub fn tally(&mut self, group: usize) -> Tally<S> {
        let [low, high] = self.sums;
        self.sums = row_sums(self.simd, self.columns, group + 1);
        let [next_low, next_high] = self.sums;
        let [ones, carried] = full_add(low, low.slide::<1>(next_low), low.slide::<2>(next_low));
        let [twos, fours] = full_add(high, high.slide::<1>(next_high), high.slide::<2>(next_high));
        Tally {
            ones,
            twos: [carried, twos],
            fours,
        }
    }
}

/// Adds each cell of a group to its neighbours on either side, giving the low and the high bit.
#[inline(always)]
fn row_sums<S: Simd>(simd: S, columns: [&[[u64; LANES]]; 3], group: usize) -> [Lanes<S>; 2] {
    let [west, centre, east] = beside(simd, columns, group);
    full_add(west, centre, east)
}

/// For each cell of a group: its neighbour to the west, itself, and its neighbour to the east.
#[inline(always)]
pub fn beside<S: Simd>(
    simd: S,
    [west, centre, east]: [&[[u64; LANES]]; 3],
    group: usize,
) -> [Lanes<S>; 3] {
    let west = Lanes::load_array_ref(simd, &west[group]);
    let centre = Lanes::load_array_ref(simd, &centre[group]);
    let east = Lanes::load_array_ref(simd, &east[group]);
    let west_neighbours = (centre << 1) | (west >> 63);
    let east_neighbours = (centre >> 1) | (east << 63);
    [west_neighbours, centre, east_neighbours]
}
