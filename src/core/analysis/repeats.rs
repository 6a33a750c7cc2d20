//! The two ways of noticing a repeat: a whole board seen before, or a series of numbers that has
//! fallen into a cycle.

use rustc_hash::FxHashMap;

use crate::core::automaton::World;
use crate::core::base::Point;

/// A series must repeat for this many values, and for three periods, before it counts.
const MIN_EVIDENCE: usize = 64;

/// The boards seen so far, by fingerprint.
#[derive(Default)]
pub struct Sightings {
    by_fingerprint: FxHashMap<u128, Sighting>,
    /// How often they have been thinned out.
    halvings: u32,
}

#[derive(Clone, Copy)]
struct Sighting {
    step: u64,
    corner: Point,
}

/// A board that looks like an earlier one. Fingerprints can coincide, so this is not yet proof.
#[derive(Debug, Clone, Copy)]
pub struct Recurrence {
    pub period: u64,
    /// How far the board has moved since.
    pub shift: Point,
}

impl Sightings {
    /// Tells when `world` was last seen as it is now, and remembers it if its step is due.
    pub fn record(&mut self, world: &World) -> Option<Recurrence> {
        let extent = world.extent();
        let now = Sighting {
            step: world.steps(),
            corner: extent.corner(),
        };
        let fingerprint = world.fingerprint(extent);
        let earlier = match now.step.is_multiple_of(self.stride()) {
            true => self.by_fingerprint.insert(fingerprint, now)?,
            false => *self.by_fingerprint.get(&fingerprint)?,
        };
        Some(Recurrence {
            period: now.step - earlier.step,
            shift: now.corner - earlier.corner,
        })
    }

    pub fn len(&self) -> usize {
        self.by_fingerprint.len()
    }

    pub fn forget_before(&mut self, step: u64) {
        self.by_fingerprint
            .retain(|_, sighting| sighting.step >= step);
    }

    /// The steps from one board that is remembered to the next.
    pub fn stride(&self) -> u64 {
        1 << self.halvings
    }

    /// Keeps only every other board, from now on too. A repeat is still noticed, but later.
    pub fn thin_out(&mut self) {
        self.halvings += 1;
        let stride = self.stride();
        self.by_fingerprint
            .retain(|_, sighting| sighting.step.is_multiple_of(stride));
    }
}

/// The end of a series that repeats from the index `start` on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cycle {
    pub start: usize,
    pub period: usize,
}

/// The longest repeating stretch at the end of `values`, with its shortest period.
pub fn periodic_tail<T: PartialEq>(values: &[T]) -> Option<Cycle> {
    let len = values.len();
    let back = |distance: usize| &values[len - 1 - distance];
    // This is the Z algorithm, run backwards. `matches[p]` counts the last values that equal the
    // one `p` before them, and `known` is the stretch that has matched furthest back so far.
    let mut matches = vec![0; len];
    let mut known = 0..0;
    for period in 1..len {
        let mut count = 0;
        if known.contains(&period) {
            count = matches[period - known.start].min(known.end - period);
        }
        while period + count < len && back(count) == back(period + count) {
            count += 1;
        }
        matches[period] = count;
        if period + count > known.end {
            known = period..period + count;
        }
    }
    let is_convincing = |&period: &usize| matches[period] >= MIN_EVIDENCE.max(2 * period);
    let cycle = |period| Cycle {
        start: len - period - matches[period],
        period,
    };
    (1..len).filter(is_convincing).map(cycle).min()
}

/// The cycle in which a population gains steadily at each phase. The gain may differ between
/// phases, as when a gun fires lightweight spaceships, which have 9 cells in one phase and 12 in
/// the next.
pub fn steady_gain(populations: &[u64]) -> Option<Cycle> {
    let middle = populations.len() / 2;
    let is_steady = |at: usize, period: usize| {
        let [first, second, third] = [0, 1, 2].map(|periods| populations[at + periods * period]);
        second > first && third.checked_sub(second) == Some(second - first)
    };
    let holds_to_the_end = |&period: &usize| {
        let end = populations.len() - 2 * period;
        (middle..end).all(|at| is_steady(at, period))
    };
    let longest_period = middle.saturating_sub(MIN_EVIDENCE) / 3;
    let period = (1..=longest_period).find(holds_to_the_end)?;
    let last_unsteady = (0..middle).rfind(|&at| !is_steady(at, period));
    Some(Cycle {
        start: last_unsteady.map_or(0, |at| at + 1),
        period,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cycle(start: usize, period: usize) -> Option<Cycle> {
        Some(Cycle { start, period })
    }

    #[test]
    fn a_tail_is_found_with_its_shortest_period() {
        let mut values = vec![9, 8, 7];
        values.extend((0..200).map(|n| n % 6));
        assert_eq!(periodic_tail(&values), cycle(3, 6));
        assert_eq!(periodic_tail(&Vec::from_iter(0..200)), None);
    }

    #[test]
    fn a_gun_of_ships_that_swell_and_shrink_gains_steadily() {
        let population = |step: u64| match step {
            0..7 => 500,
            _ => 109 + step % 5 + (step / 20) * (9 + 3 * (step % 2)),
        };
        let populations: Vec<u64> = (0..2000).map(population).collect();
        assert_eq!(steady_gain(&populations), cycle(7, 20));
    }
}
