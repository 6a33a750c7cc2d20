//! What becomes of a pattern.

use rustc_hash::FxHashMap;

use super::{Surface, World};
use crate::base::{Point, Result};

/// The steps taken when nobody says how many.
const DEFAULT_STEPS: u64 = 100_000;
/// The bytes of board gone through when nobody says how many steps: about a second's worth.
/// Counting work, not time, gives the same answer on every machine.
const DEFAULT_WORK: usize = 1_500 << 20;
/// A population must repeat for this many steps, and three periods, before it counts.
const LEAST_EVIDENCE: usize = 64;

/// `after` counts the steps before the fate sets in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Extinct {
        after: u64,
    },
    Still {
        after: u64,
    },
    Oscillator {
        after: u64,
        period: u64,
    },
    Spaceship {
        after: u64,
        period: u64,
        shift: Point,
    },
    /// Only the population is known to repeat.
    Settled {
        after: u64,
        period: u64,
    },
    /// The population gains as much in every period.
    Growing {
        after: u64,
        period: u64,
        gain: u64,
    },
    Unsettled {
        steps: u64,
    },
}

/// How long to watch.
#[derive(Debug, Clone, Copy)]
pub struct Patience {
    steps: u64,
    work: Option<usize>,
}

impl Patience {
    /// Exactly `limit` steps if it is given, and otherwise as many as can be taken quickly.
    pub fn new(limit: Option<u64>) -> Self {
        Self { steps: limit.unwrap_or(DEFAULT_STEPS), work: limit.is_none().then_some(DEFAULT_WORK) }
    }
}

impl Fate {
    pub fn of(start: &World, patience: Patience) -> Result<Self> {
        let mut work_left = patience.work.unwrap_or(usize::MAX);
        // Looking at a board and copying it cost as much as several steps.
        if start.bytes() > work_left / 8 {
            return Ok(Self::Unsettled { steps: 0 });
        }
        let mut world = start.clone();
        let mut seen: FxHashMap<u128, u64> = FxHashMap::default();
        let mut populations = Vec::new();
        // Long enough for ships that start at opposite corners to meet.
        let convincing = 2_000 + 8 * start.bounds().size().longer_side() as u64;
        loop {
            let (step, population) = (world.steps() - start.steps(), world.population());
            populations.push(population);
            if !world.awaits_moves() {
                if population == 0 && !world.rule().fills_the_void() {
                    return Ok(Self::Extinct { after: step });
                }
                if let Some(earlier) = seen.insert(world.fingerprint(), step)
                    && let Some(shift) = world.shift_from(&start.after(earlier)?)
                {
                    return Ok(Self::repeating(earlier, step - earlier, shift));
                }
            }
            // An occupied row costs more to look at than an empty one.
            work_left =
                work_left.saturating_sub(world.bytes() + 16 * (population as usize).min(world.bytes() / 16));
            if step == patience.steps || work_left == 0 {
                return Ok(Self::from_populations(&world, &populations));
            }
            // A bounded board must repeat in the end, so there the proof is worth waiting for.
            if world.surface() == Surface::Plane && step >= convincing && step.is_multiple_of(2_048) {
                let fate = Self::from_populations(&world, &populations);
                if fate.after().is_some_and(|after| step - after >= convincing.max(after)) {
                    return Ok(fate);
                }
            }
            world.advance(1)?;
        }
    }

    fn repeating(after: u64, period: u64, shift: Point) -> Self {
        match (period, shift) {
            (1, Point::ORIGIN) => Self::Still { after },
            (_, Point::ORIGIN) => Self::Oscillator { after, period },
            _ => Self::Spaceship { after, period, shift },
        }
    }

    fn from_populations(world: &World, populations: &[u64]) -> Self {
        let unsettled = Self::Unsettled { steps: populations.len() as u64 - 1 };
        // A matrix rule keeps the board full, so its population tells nothing.
        if world.rule().matrix().is_some() || world.awaits_moves() {
            return unsettled;
        }
        let changes: Vec<i64> = populations.windows(2).map(|pair| pair[1] as i64 - pair[0] as i64).collect();
        let Some((start, period)) = periodic_tail(&changes) else {
            return unsettled;
        };
        let gain: i64 = changes[start..start + period].iter().sum();
        let (after, period) = (start as u64, period as u64);
        match gain {
            0 => Self::Settled { after, period },
            1.. => Self::Growing { after, period, gain: gain as u64 },
            _ => unsettled,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Extinct { .. } => "extinct",
            Self::Still { .. } => "still",
            Self::Oscillator { .. } => "oscillator",
            Self::Spaceship { .. } => "spaceship",
            Self::Settled { .. } => "settled",
            Self::Growing { .. } => "growing",
            Self::Unsettled { .. } => "unsettled",
        }
    }

    pub fn after(self) -> Option<u64> {
        match self {
            Self::Extinct { after }
            | Self::Still { after }
            | Self::Oscillator { after, .. }
            | Self::Spaceship { after, .. }
            | Self::Settled { after, .. }
            | Self::Growing { after, .. } => Some(after),
            Self::Unsettled { .. } => None,
        }
    }

    pub fn period(self) -> Option<u64> {
        match self {
            Self::Still { .. } => Some(1),
            Self::Oscillator { period, .. }
            | Self::Spaceship { period, .. }
            | Self::Settled { period, .. }
            | Self::Growing { period, .. } => Some(period),
            Self::Extinct { .. } | Self::Unsettled { .. } => None,
        }
    }
}

/// Where the longest repeating stretch at the end of `values` starts, and its period.
pub fn periodic_tail<T: PartialEq>(values: &[T]) -> Option<(usize, usize)> {
    let len = values.len();
    let back = |distance: usize| &values[len - 1 - distance];
    // The Z algorithm, run backwards: `echo[p]` counts the last values that equal the one `p` before.
    let mut echo = vec![0; len];
    let (mut from, mut to) = (0, 0);
    for period in 1..len {
        let mut count = if period < to { echo[period - from].min(to - period) } else { 0 };
        while period + count < len && back(count) == back(period + count) {
            count += 1;
        }
        echo[period] = count;
        if period + count > to {
            (from, to) = (period, period + count);
        }
    }
    let convincing = (1..len).filter(|&period| echo[period] >= LEAST_EVIDENCE.max(2 * period));
    convincing.map(|period| (len - period - echo[period], period)).min()
}
