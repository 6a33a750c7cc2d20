//! The original rock-paper-scissors rule, once its board is full.
//!
//! With no empty cells, a cell changes only when it has three or more neighbours of the colour that
//! beats it, and all three counters fit in registers.
//!
//! The general kernel takes about twice as long, which misses the benchmark's goal.

use fearless_simd::{Simd, prelude::*};

use super::counter::{Counter, Tally, full_add};
use super::{Groups, Lanes, Sink, Strip};

// Each colour has a plane of its own.
const PINK: usize = 0;
const YELLOW: usize = 1;
const BLUE: usize = 2;

/// Whether the strip has no empty cell.
#[inline(always)]
pub fn is_full<S: Simd>(simd: S, words: &[u64], strip: Strip) -> bool {
    let cells = Groups::of(words, strip);
    let mut taken = Lanes::splat(simd, u64::MAX);
    for group in 0..strip.groups {
        let pink = cells.load(simd, PINK, group);
        let yellow = cells.load(simd, YELLOW, group);
        let blue = cells.load(simd, BLUE, group);
        taken &= pink | yellow | blue;
    }
    taken.simd_eq(u64::MAX).all_true()
}

#[inline(always)]
pub fn step<S: Simd>(simd: S, words: &[u64], strip: Strip, sink: &mut impl Sink<S>) {
    let cells = Groups::of(words, strip);
    let mut pinks = Counter::new(simd, words, strip, PINK);
    let mut yellows = Counter::new(simd, words, strip, YELLOW);
    let mut blues = Counter::new(simd, words, strip, BLUE);
    for group in 0..strip.groups {
        let pink = cells.load(simd, PINK, group);
        let yellow = cells.load(simd, YELLOW, group);
        let blue = cells.load(simd, BLUE, group);
        let turns_pink = blue & three_or_more(pinks.tally(group));
        let turns_yellow = pink & three_or_more(yellows.tally(group));
        let turns_blue = yellow & three_or_more(blues.tally(group));
        sink.put(PINK, group, pink ^ turns_yellow ^ turns_pink);
        sink.put(YELLOW, group, yellow ^ turns_blue ^ turns_yellow);
        sink.put(BLUE, group, blue ^ turns_pink ^ turns_blue);
    }
}

#[inline(always)]
fn three_or_more<S: Simd>(tally: Tally<S>) -> Lanes<S> {
    // Any two of these three bits are worth at least three together.
    let [_, any_two] = full_add(tally.ones, tally.twos[0], tally.twos[1]);
    tally.fours | any_two
}
