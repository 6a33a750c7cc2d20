//! The kernel for any rule that sees no further than the 3x3 block, and asks only which of its
//! cells are alive.
//!
//! # Method
//!
//! The rule is a Boolean function of nine cells, which is learnt by asking it about all 512 blocks.
//! Most such rules come close to counting, so the live neighbours are counted first. What is left
//! is a small question for each count: *how* do that many neighbours lie? It is small because four
//! neighbours at most need be looked at to recognise an arrangement of a known count: the live
//! ones, or else the gaps. `synthesis` therefore writes the rule as a few [`Clause`]s, such as
//!
//! ```text
//! alive and count is 2 and not (north and south, or east and west)
//! ```
//!
//! The clauses are interpreted, so each is applied to a batch of many rows at once, which spreads
//! the cost of reading it. Their inputs are worked out beforehand, as the batch's [`Signals`].

mod signals;
mod synthesis;

use fearless_simd::{Simd, prelude::*};

use super::ageing::Ageing;
use super::{Groups, Lanes, Sink, Strip};
use crate::core::automaton::{Rule, StateKind};
use signals::{Signal, Signals};

/// The groups in a full batch. Their partial results take half of AVX2's sixteen registers.
const LONG_BATCH: usize = 8;
/// The groups in a batch for a short strip, on which a full one would be mostly wasted.
const SHORT_BATCH: usize = 2;

#[derive(Debug, Clone)]
pub struct Circuit {
    /// The neighbours that are counted. One that the rule ignores is [`Signal::NEVER`].
    counted: [Signal; 8],
    /// A cell may live if any of these holds.
    clauses: Vec<Clause>,
    pub ageing: Ageing,
}

/// Which of the cells that have some state and count may live.
#[derive(Debug, Clone)]
struct Clause {
    /// The cells that the clause is about have all of these.
    guard: [Signal; 3],
    /// Whether those cells live unless a term holds, rather than only if one does.
    lives_by_default: bool,
    terms: Vec<Term>,
}

/// Holds where all of its signals do.
#[derive(Debug, Clone, Copy)]
enum Term {
    Two([Signal; 2]),
    Three([Signal; 3]),
    Four([Signal; 4]),
}

impl Circuit {
    pub fn new(rule: &Rule) -> Option<Self> {
        let sees_only_life = rule.states() == 2 || rule.state_kind() == StateKind::Ages;
        (rule.range() <= 1 && sees_only_life).then(|| synthesis::circuit(rule))
    }

    /// About how many times as long as Life it takes.
    pub fn slowness(&self) -> u64 {
        /// Life's whole step takes about as long as this many clauses or terms do.
        const PARTS_PER_LIFE: usize = 8;
        let parts: usize = self
            .clauses
            .iter()
            .map(|clause| 1 + clause.terms.len())
            .sum();
        2 + (parts / PARTS_PER_LIFE) as u64
    }

    /// Unlike the other kernels this one is not inlined, since it is large and a call costs little
    /// beside it. It must therefore switch the instruction set on again.
    #[inline(never)]
    pub fn step<S: Simd>(&self, simd: S, words: &[u64], strip: Strip, sink: &mut impl Sink<S>) {
        simd.vectorize(
            #[inline(always)]
            || {
                if strip.groups > 2 * SHORT_BATCH {
                    self.step_in_batches::<S, LONG_BATCH>(simd, words, strip, sink);
                } else {
                    self.step_in_batches::<S, SHORT_BATCH>(simd, words, strip, sink);
                }
            },
        );
    }

    #[inline(always)]
    fn step_in_batches<S: Simd, const BATCH: usize>(
        &self,
        simd: S,
        words: &[u64],
        strip: Strip,
        sink: &mut impl Sink<S>,
    ) {
        let cells = Groups::of(words, strip);
        let mut signals = Signals::new();
        for first in (0..strip.groups).step_by(BATCH) {
            let groups = first..strip.groups.min(first + BATCH);
            signals.read_cells(simd, words, strip, groups.clone());
            signals.count(simd, self.counted, groups.len());
            let mut may_live = [Lanes::splat(simd, 0); BATCH];
            for clause in &self.clauses {
                clause.apply(simd, &signals, &mut may_live);
            }
            for (group, &may_live) in groups.zip(&may_live) {
                self.ageing.put(&cells, group, may_live, sink);
            }
        }
    }
}

impl Clause {
    /// Adds the cells that this clause lets live to `may_live`.
    #[inline(always)]
    fn apply<S: Simd, const BATCH: usize>(
        &self,
        simd: S,
        signals: &Signals,
        may_live: &mut [Lanes<S>; BATCH],
    ) {
        if self.terms.is_empty() {
            return signals.add_where_all(simd, self.guard, may_live);
        }
        let mut guarded = [Lanes::splat(simd, 0); BATCH];
        signals.add_where_all(simd, self.guard, &mut guarded);
        // Most counts are rare, so often there is no cell to work the terms out for.
        let mut any = Lanes::splat(simd, 0);
        for cells in guarded {
            any |= cells;
        }
        if any.simd_eq(0).all_true() {
            return;
        }
        let mut exceptions = [Lanes::splat(simd, 0); BATCH];
        for &term in &self.terms {
            match term {
                Term::Two(factors) => signals.add_where_all(simd, factors, &mut exceptions),
                Term::Three(factors) => signals.add_where_all(simd, factors, &mut exceptions),
                Term::Four(factors) => signals.add_where_all(simd, factors, &mut exceptions),
            }
        }
        let default = if self.lives_by_default { u64::MAX } else { 0 };
        for group in 0..BATCH {
            may_live[group] |= guarded[group] & (exceptions[group] ^ default);
        }
    }
}
