//! The kernels for Life, Life-like and Generations rules.

use fearless_simd::{Simd, prelude::*};

use super::ageing::Ageing;
use super::counter::{Counter, Tally, choose};
use super::{Groups, Lanes, Sink, Strip};
use crate::core::automaton::rule::LifeLike;

/// A cell is alive next if its 3x3 block holds three, or holds four and the cell is one of them.
#[inline(always)]
pub fn step_conway<S: Simd>(simd: S, words: &[u64], strip: Strip, sink: &mut impl Sink<S>) {
    let mut counter = Counter::new(simd, words, strip, 0);
    let cells = Groups::of(words, strip);
    for group in 0..strip.groups {
        let Tally {
            ones,
            twos: [a, b],
            fours,
        } = counter.tally(group);
        let exactly_one_two = a ^ b;
        let three = ones & exactly_one_two & !fours;
        let four = (a ^ fours) & !(ones | exactly_one_two);
        let alive = cells.load(simd, 0, group);
        sink.put(0, group, three | (four & alive));
    }
}

/// Any other rule, as a table that is looked up with the bits of the count.
#[derive(Debug, Clone)]
pub struct CountLookup {
    /// The outcome for each count of a 3x3 block, from 0 to 9.
    outcomes: [Outcome; 10],
    pub ageing: Ageing,
}

/// What one count does to a cell. Each word is all ones for yes, or all zeros for no.
#[derive(Debug, Clone, Copy)]
struct Outcome {
    is_born: u64,
    survives: u64,
}

impl Outcome {
    /// The cells that are alive next, if they all have this count.
    #[inline(always)]
    fn apply<S: Simd>(self, simd: S, alive: Lanes<S>) -> Lanes<S> {
        let survives = Lanes::splat(simd, self.survives);
        let is_born = Lanes::splat(simd, self.is_born);
        choose(alive, survives, is_born)
    }
}

impl CountLookup {
    pub fn new(rule: &LifeLike) -> Self {
        let mask = |set: bool| if set { u64::MAX } else { 0 };
        let outcome = |count: usize| Outcome {
            is_born: mask(rule.birth.contains(count)),
            // A live cell is part of its own block, so it has one neighbour fewer than the count.
            survives: mask(count > 0 && rule.survival.contains(count - 1)),
        };
        Self {
            outcomes: std::array::from_fn(outcome),
            ageing: Ageing::new(rule.states),
        }
    }

    #[inline(always)]
    pub fn step<S: Simd>(&self, simd: S, words: &[u64], strip: Strip, sink: &mut impl Sink<S>) {
        let mut counter = Counter::new(simd, words, strip, 0);
        let cells = Groups::of(words, strip);
        for group in 0..strip.groups {
            let alive = cells.load(simd, 0, group);
            let may_live = self.look_up(simd, counter.tally(group).binary(), alive);
            self.ageing.put(&cells, group, may_live, sink);
        }
    }

    /// Picks each cell's outcome with a tree of two-way choices, a level for each bit of its count.
    #[inline(always)]
    fn look_up<S: Simd>(
        &self,
        simd: S,
        [ones, twos, fours, eights]: [Lanes<S>; 4],
        alive: Lanes<S>,
    ) -> Lanes<S> {
        let mut pairs = [alive; 5];
        for (pair, outcomes) in pairs.iter_mut().zip(self.outcomes.as_chunks().0) {
            let &[even, odd] = outcomes;
            *pair = choose(ones, odd.apply(simd, alive), even.apply(simd, alive));
        }
        let zero_to_three = choose(twos, pairs[1], pairs[0]);
        let four_to_seven = choose(twos, pairs[3], pairs[2]);
        let below_eight = choose(fours, four_to_seven, zero_to_three);
        choose(eights, pairs[4], below_eight)
    }
}
