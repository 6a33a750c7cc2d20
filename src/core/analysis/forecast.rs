//! Watching a pattern until its fate is known.

use super::Fate;
use super::repeats::Sightings;
use super::trend::Trend;
use crate::core::automaton::{Surface, World};
use crate::core::base::{Budget, Progress, Result};

/// The most steps that are watched when nobody says how many.
const USUAL_STEPS: u64 = 100_000;

/// The most work that is done when nobody says how many steps: about a second's worth.
const USUAL_WORK: Budget = Budget::new(1_500 << 20);

/// No more boards than this are remembered. A longer search keeps only some.
const MAX_REMEMBERED: usize = 1 << 17;

/// Copying a board and looking it over cost as much as this many steps.
const STEPS_TO_SET_UP: u64 = 8;

/// Reading a trend from the populations is slow, so it is tried only once in this many steps.
const STEPS_BETWEEN_GUESSES: u64 = 2_048;

/// A trend must outlast most of the methuselahs, whose populations can lie flat for a while.
const MIN_STEPS_TO_GUESS: u64 = 2_000;

/// The slowest common ships take about this many steps to cross a cell.
const STEPS_PER_CELL: u64 = 8;

/// A fate, and how many steps were watched to find it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Forecast {
    pub fate: Fate,
    pub steps: u64,
}

impl Forecast {
    /// Watches until the fate is proved or `limit` steps have passed. With no limit it watches as
    /// many steps as can be taken quickly, and stops sooner at a guess that looks safe.
    pub fn of(start: &World, limit: Option<u64>, progress: &dyn Progress) -> Result<Self> {
        let stop = if limit.is_some() {
            Stop::AtProof
        } else {
            Stop::AtSafeGuess
        };
        let mut forecast = FateSearch::run(start, limit, stop, progress)?;
        let must_change = match forecast.fate {
            // A bounded board has no room to grow for ever.
            Fate::Growing { .. } => start.surface() != Surface::Plane,
            // Debris alone would have repeated, so there is a ship, and it will hit the wall.
            Fate::Settled { .. } => matches!(start.surface(), Surface::Walled(_)),
            _ => false,
        };
        if must_change {
            forecast.fate = Fate::Unsettled;
        }
        Ok(forecast)
    }
}

/// What ends a search before its limit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    AtProof,
    AtSafeGuess,
}

pub(super) struct FateSearch<'a> {
    start: &'a World,
    world: World,
    max_steps: u64,
    /// There is none if the steps were given.
    work_left: Option<Budget>,
    /// How long a trend must hold to end the search, if one may end it.
    steps_to_guess: Option<u64>,
    sightings: Sightings,
    trend: Trend,
}

impl<'a> FateSearch<'a> {
    /// A guess is of the population's trend so far, whether or not the board lets it last.
    pub fn run(
        start: &'a World,
        limit: Option<u64>,
        stop: Stop,
        progress: &dyn Progress,
    ) -> Result<Forecast> {
        if limit.is_none() && USUAL_WORK.affords(start.cost()) < STEPS_TO_SET_UP {
            return Ok(Forecast {
                fate: Fate::Unsettled,
                steps: 0,
            });
        }
        let mut search = Self::new(start, limit, stop);
        loop {
            let fate = search.resume(Budget::SLICE)?;
            let steps = search.steps().min(search.max_steps);
            match fate {
                Some(fate) => return Ok(Forecast { fate, steps }),
                None => progress.report(steps, search.max_steps)?,
            }
        }
    }

    fn new(start: &'a World, limit: Option<u64>, stop: Stop) -> Self {
        // A bounded board must repeat in the end, so there the proof is worth waiting for.
        let may_guess = stop == Stop::AtSafeGuess && start.surface() == Surface::Plane;
        // Ships that start at opposite sides of the pattern must have had time to meet.
        let crossing = STEPS_PER_CELL.saturating_mul(start.bounds().size().longer_side() as u64);
        Self {
            start,
            world: start.clone(),
            max_steps: limit.unwrap_or(USUAL_STEPS),
            work_left: limit.is_none().then_some(USUAL_WORK),
            steps_to_guess: may_guess.then_some(MIN_STEPS_TO_GUESS.saturating_add(crossing)),
            sightings: Sightings::default(),
            trend: Trend::default(),
        }
    }

    fn steps(&self) -> u64 {
        self.world.steps() - self.start.steps()
    }

    /// Carries on until there is an answer, or else until the `budget` is spent.
    fn resume(&mut self, mut budget: Budget) -> Result<Option<Fate>> {
        while !budget.is_spent() {
            let population = self.world.population();
            self.trend.record(population);
            if let Some(fate) = self.proof(population)? {
                return Ok(Some(fate));
            }
            let cost = cost_of_watching(self.world.cost(), population);
            budget.spend(cost);
            if let Some(work_left) = &mut self.work_left {
                work_left.spend(cost);
            }
            // A repeat that lies within the limit may be noticed up to a stride later.
            let last_step = self.max_steps.saturating_add(self.sightings.stride() - 1);
            if self.steps() == last_step || self.work_left.is_some_and(Budget::is_spent) {
                return Ok(Some(self.guess()));
            }
            if let Some(fate) = self.safe_guess() {
                return Ok(Some(fate));
            }
            self.world.advance(1)?;
        }
        Ok(None)
    }

    fn proof(&mut self, population: u64) -> Result<Option<Fate>> {
        if self.world.awaits_moves() {
            return Ok(None);
        }
        if population == 0 && self.world.next_rule().keeps_space_empty() {
            return Ok(Some(Fate::Extinct {
                after: self.steps(),
            }));
        }
        if self.sightings.len() >= MAX_REMEMBERED {
            self.sightings.thin_out();
        }
        match self.sightings.record(&self.world) {
            Some(recurrence) => self.first_repeat(recurrence.period),
            None => Ok(None),
        }
    }

    /// The board seems to be as it was a `period` ago. If that is so, the repeating began then, or
    /// at one of the steps just before, which were not remembered.
    fn first_repeat(&self, period: u64) -> Result<Option<Fate>> {
        let latest = self.steps() - period;
        let earliest = latest.saturating_sub(self.sightings.stride() - 1);
        let mut earlier = self.start.after(earliest)?;
        let mut later = match earliest == latest {
            true => self.world.clone(),
            false => earlier.after(period)?,
        };
        for after in earliest..=latest {
            if let Some(shift) = later
                .shift_from(&earlier)
                .filter(|_| !earlier.awaits_moves())
            {
                return Ok(Some(Fate::repeating(after, period, shift)));
            }
            earlier.advance(1)?;
            later.advance(1)?;
        }
        Ok(None)
    }

    /// A trend that has held for long enough, and for longer than it took to set in.
    fn safe_guess(&self) -> Option<Fate> {
        let min_steps = self.steps_to_guess?;
        let steps = self.steps();
        if steps < min_steps || !steps.is_multiple_of(STEPS_BETWEEN_GUESSES) {
            return None;
        }
        let fate = self.guess();
        let after = fate.after()?;
        (steps - after >= min_steps.max(after)).then_some(fate)
    }

    fn guess(&self) -> Fate {
        if self.world.rule().floods() || self.world.awaits_moves() {
            return Fate::Unsettled;
        }
        match self.trend.fate() {
            Fate::Settled { .. } if !self.world.rule().settles_with_its_population() => {
                Fate::Unsettled
            }
            fate => fate,
        }
    }
}

/// What it costs to step a board and to count and fingerprint the result. An occupied row costs
/// more to look at than an empty one, and a board that fits in the processor's cache costs less
/// than one that does not.
fn cost_of_watching(board: u64, population: u64) -> u64 {
    const COST_PER_CELL: u64 = 16;
    const CACHE_BYTES: u64 = 1 << 20;
    const GAIN_FROM_CACHE: u64 = 3;
    let cost = board + board.min(COST_PER_CELL.saturating_mul(population));
    if board < CACHE_BYTES {
        cost / GAIN_FROM_CACHE
    } else {
        cost
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::analysis::samples::{GLIDER, GOSPER_GUN, R_PENTOMINO, world};
    use crate::core::automaton::Run;
    use crate::core::base::Point;
    use crate::core::base::{Error, Size, Unwatched};

    fn forecast(start: &World, limit: Option<u64>) -> Forecast {
        Forecast::of(start, limit, &Unwatched).unwrap()
    }

    #[test]
    fn a_limit_is_used_in_full_where_a_guess_would_stop_sooner() {
        let start = world(R_PENTOMINO, Surface::Plane);
        let settled = Fate::Settled {
            after: 1103,
            period: 1,
        };
        assert_eq!(
            forecast(&start, None),
            Forecast {
                fate: settled,
                steps: 4096
            }
        );
        assert_eq!(
            forecast(&start, Some(7000)),
            Forecast {
                fate: settled,
                steps: 7000
            }
        );
    }

    #[test]
    fn a_trend_that_the_board_cannot_keep_up_is_no_fate() {
        let size = Size::new(300, 300);
        let fate = |rows, surface| forecast(&world(rows, surface), Some(400)).fate;
        assert_eq!(fate(GLIDER, Surface::Walled(size)), Fate::Unsettled);
        assert_eq!(fate(GLIDER, Surface::Torus(size)).name(), "settled");
        assert_eq!(fate(GOSPER_GUN, Surface::Torus(size)), Fate::Unsettled);
        assert_eq!(fate(GOSPER_GUN, Surface::Plane).name(), "growing");
    }

    #[test]
    fn a_search_resumed_a_step_at_a_time_finds_the_same_fate() {
        let start = world(GLIDER, Surface::Torus(Size::new(9, 9)));
        let mut search = FateSearch::new(&start, None, Stop::AtProof);
        for _ in 0..36 {
            assert_eq!(search.resume(Budget::new(1)).unwrap(), None);
        }
        let found = search.resume(Budget::new(1)).unwrap();
        assert_eq!(
            found,
            Some(Fate::Oscillator {
                after: 0,
                period: 36
            })
        );
    }

    #[test]
    fn a_search_that_outlasts_its_memory_finds_the_very_step_and_period() {
        let mut start = world(GLIDER, Surface::Torus(Size::new(211, 223)));
        // This cell dies at once, and leaves the glider to its long round.
        let stray = Run::new(Point::new(100, 30), 1, 1);
        start.set(stray).unwrap();
        let (after, period) = (1, 4 * 211 * 223);
        let mut search = FateSearch::new(&start, Some(after + period), Stop::AtProof);
        let fate = search.resume(Budget::new(u64::MAX)).unwrap();
        assert_eq!(fate, Some(Fate::Oscillator { after, period }));
        assert!(search.sightings.len() <= MAX_REMEMBERED && search.sightings.stride() > 1);
    }

    #[test]
    fn a_search_with_no_end_in_sight_can_be_cancelled() {
        struct Impatient;
        impl Progress for Impatient {
            fn report(&self, _: u64, _: u64) -> Result<()> {
                Err(Error::new("enough"))
            }
        }
        let start = world(GOSPER_GUN, Surface::Plane);
        let outcome = Forecast::of(&start, Some(u64::MAX), &Impatient);
        assert_eq!(outcome.unwrap_err().to_string(), "enough");
    }
}
