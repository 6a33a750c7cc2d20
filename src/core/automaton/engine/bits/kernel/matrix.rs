//! The kernel for the matrix rules of which [`Matrix::has_kernel`] is true.
//!
//! Each colour has a plane and a counter. The matrix is read a column at a time: the cells of one
//! state, and the colours that press on them. Where only one does, as for every colour of `rps`,
//! the rule comes down to "at least n neighbours". Where several do, their pressures are
//! multiplied out and compared in sliced arithmetic, but only if such cells are there at all.

use fearless_simd::{Simd, prelude::*};

use super::counter::{Counter, choose, full_add};
use super::{Groups, Lanes, Sink, Strip};
use crate::core::automaton::{Matrix, State};
use crate::core::base::arithmetic::gcd;

const MAX_COLORS: usize = Matrix::MAX_KERNEL_COLORS;

const NEIGHBOURS: usize = 8;

/// Eight neighbours of strength 255 press with less than 2^11.
const PRESSURE_BITS: usize = 11;

/// How many cells of each 3x3 block have one colour, as sliced bits, lowest first.
type Count<S> = [Lanes<S>; 4];

/// A matrix, sorted into the states that one colour attacks and those that need more work.
#[derive(Debug, Clone)]
pub struct CompiledMatrix {
    colors: usize,
    duels: Vec<Duel>,
    contests: Vec<Contest>,
}

/// One colour takes another wherever it has enough neighbours. Colours are named by their planes.
#[derive(Debug, Clone)]
struct Duel {
    attacker: usize,
    defender: usize,
    neighbours: usize,
}

/// Any number of colours press on one colour, or with no `defender` on the empty cell.
#[derive(Debug, Clone)]
struct Contest {
    defender: Option<usize>,
    attackers: Vec<Attacker>,
    threshold: usize,
    /// How many bits it takes to hold the threshold and any pressure.
    bits: usize,
}

#[derive(Debug, Clone)]
struct Attacker {
    plane: usize,
    strength: usize,
    /// Indices of the contest's attackers that beat this one in a tie.
    beaten_by: Vec<usize>,
}

impl CompiledMatrix {
    pub fn new(matrix: &Matrix) -> Self {
        let mut plan = Self {
            colors: matrix.len(),
            duels: Vec::new(),
            contests: Vec::new(),
        };
        for state in 0..=matrix.len() as State {
            let contest = Contest::new(matrix, state);
            match (contest.defender, &contest.attackers[..]) {
                (_, []) => {}
                (Some(defender), [only]) if only.plane != defender => {
                    // Any number past eight is out of reach, and the cap keeps it to four bits.
                    let needed = contest.threshold.div_ceil(only.strength);
                    let neighbours = needed.min(NEIGHBOURS + 1);
                    plan.duels.push(Duel {
                        attacker: only.plane,
                        defender,
                        neighbours,
                    });
                }
                _ => plan.contests.push(contest),
            }
        }
        plan
    }

    #[inline(always)]
    pub fn step<S: Simd>(&self, simd: S, words: &[u64], strip: Strip, sink: &mut impl Sink<S>) {
        let none = Lanes::splat(simd, 0);
        let colors = self.colors.min(MAX_COLORS);
        let mut counters = [Counter::new(simd, words, strip, 0); MAX_COLORS];
        for (plane, counter) in counters[..colors].iter_mut().enumerate().skip(1) {
            *counter = Counter::new(simd, words, strip, plane);
        }
        let mut counts = [[none; 4]; MAX_COLORS];
        let mut now = [none; MAX_COLORS];
        let mut next = [none; MAX_COLORS];
        let mut pressures = [[none; PRESSURE_BITS]; MAX_COLORS];

        let planes = Groups::of(words, strip);
        for group in 0..strip.groups {
            let mut empty = !none;
            for plane in 0..colors {
                counts[plane] = counters[plane].tally(group).binary();
                now[plane] = planes.load(simd, plane, group);
                next[plane] = now[plane];
                empty &= !now[plane];
            }
            for duel in &self.duels {
                let has_enough = at_least(simd, &counts[duel.attacker], duel.neighbours);
                let taken = now[duel.defender] & has_enough;
                next[duel.defender] ^= taken;
                next[duel.attacker] |= taken;
            }
            for contest in &self.contests {
                let cells = contest.defender.map_or(empty, |plane| now[plane]);
                if cells.simd_ne(none).any_true() {
                    let taken = cells & contest.press(simd, &counts, &mut pressures);
                    contest.award(simd, taken, &pressures, &mut next);
                }
            }
            for (plane, &cells) in next[..colors].iter().enumerate() {
                sink.put(plane, group, cells);
            }
        }
    }
}

impl Contest {
    fn new(matrix: &Matrix, defender: State) -> Self {
        let strength = |color| usize::from(matrix.strength(color, defender));
        let colors: Vec<State> = matrix
            .players()
            .filter(|&color| strength(color) > 0)
            .collect();
        // A factor common to the strengths is divided out, which keeps the numbers short.
        let strengths = colors.iter().map(|&color| strength(color) as u64);
        let factor = strengths.reduce(gcd).unwrap_or(1) as usize;
        let attacker = |&color: &State| Attacker {
            plane: usize::from(color) - 1,
            strength: strength(color) / factor,
            beaten_by: (0..colors.len())
                .filter(|&other| matrix.beats(colors[other], color))
                .collect(),
        };
        let attackers: Vec<Attacker> = colors.iter().map(attacker).collect();
        let threshold = (matrix.threshold as usize).div_ceil(factor);
        let greatest = attackers
            .iter()
            .map(|attacker| NEIGHBOURS * attacker.strength)
            .fold(threshold, usize::max);
        let defender = usize::from(defender).checked_sub(1);
        Self {
            defender,
            attackers,
            threshold,
            bits: greatest.ilog2() as usize + 1,
        }
    }

    /// Fills in each attacker's pressure, and returns where their sum reaches the threshold.
    #[inline(always)]
    fn press<S: Simd>(
        &self,
        simd: S,
        counts: &[Count<S>],
        pressures: &mut [[Lanes<S>; PRESSURE_BITS]],
    ) -> Lanes<S> {
        let none = Lanes::splat(simd, 0);
        let mut total = [none; PRESSURE_BITS];
        for (attacker, pressure) in self.attackers.iter().zip(pressures) {
            let mut count = counts[attacker.plane];
            if self.defender == Some(attacker.plane) {
                // The cell is not its own neighbour: adding 1111 takes one away.
                add(simd, &mut count, &[!none; 4]);
            }
            let pressure = &mut pressure[..self.bits];
            pressure.fill(none);
            // This is long multiplication of the count by the strength.
            for shift in 0..=attacker.strength.ilog2() as usize {
                if (attacker.strength >> shift) & 1 == 1 {
                    add(simd, &mut pressure[shift..], &count);
                }
            }
            add(simd, &mut total[..self.bits], pressure);
        }
        at_least(simd, &total[..self.bits], self.threshold)
    }

    /// Gives each of the `taken` cells to the colour that presses hardest on it.
    #[inline(always)]
    fn award<S: Simd>(
        &self,
        simd: S,
        taken: Lanes<S>,
        pressures: &[[Lanes<S>; PRESSURE_BITS]],
        next: &mut [Lanes<S>],
    ) {
        let none = Lanes::splat(simd, 0);
        let mut tied = [taken; MAX_COLORS];
        let tied = &mut tied[..self.attackers.len()];
        // Pressures are compared from the top bit down. An attacker drops out of the tie where it
        // lacks a bit that another still in the tie has.
        for bit in (0..self.bits).rev() {
            let mut someone_has_it = none;
            for (tied, pressure) in tied.iter().zip(pressures) {
                someone_has_it |= *tied & pressure[bit];
            }
            for (tied, pressure) in tied.iter_mut().zip(pressures) {
                *tied &= pressure[bit] | !someone_has_it;
            }
        }

        // A tie goes to an attacker that none of the others in it beats, if there is one.
        let mut unbeaten = [none; MAX_COLORS];
        let mut any_unbeaten = none;
        for (index, attacker) in self.attackers.iter().enumerate() {
            unbeaten[index] = tied[index];
            for &rival in &attacker.beaten_by {
                unbeaten[index] &= !tied[rival];
            }
            any_unbeaten |= unbeaten[index];
        }

        if let Some(defender) = self.defender {
            next[defender] ^= taken;
        }
        // Any tie that remains goes to the colour that is listed last.
        let mut unclaimed = taken;
        for (index, attacker) in self.attackers.iter().enumerate().rev() {
            let won = unclaimed & choose(any_unbeaten, unbeaten[index], tied[index]);
            next[attacker.plane] |= won;
            unclaimed ^= won;
        }
    }
}

/// Adds sliced numbers, dropping any carry out of the top.
#[inline(always)]
fn add<S: Simd>(simd: S, sum: &mut [Lanes<S>], addend: &[Lanes<S>]) {
    let none = Lanes::splat(simd, 0);
    let mut carry = none;
    for (bit, sum) in sum.iter_mut().enumerate() {
        let term = addend.get(bit).copied().unwrap_or(none);
        let [low, high] = full_add(*sum, term, carry);
        *sum = low;
        carry = high;
    }
}

/// Where a sliced `number` is no less than `bound`, which must fit in as many bits.
#[inline(always)]
fn at_least<S: Simd>(simd: S, number: &[Lanes<S>], bound: usize) -> Lanes<S> {
    let mut so_far = Lanes::splat(simd, u64::MAX);
    for (bit, &cells) in number.iter().enumerate() {
        so_far = if (bound >> bit) & 1 == 1 {
            so_far & cells
        } else {
            so_far | cells
        };
    }
    so_far
}
