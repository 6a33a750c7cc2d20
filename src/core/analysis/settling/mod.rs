//! Noticing, while a board plays, that it has nothing more to show.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use super::repeats::Sightings;
use crate::core::automaton::{Surface, World};
use crate::core::base::arithmetic::lcm;
use crate::core::base::{Budget, Point, Result};

/// A board is suspected of having settled once its population has repeated for this many steps.
const QUIET_STEPS: usize = 190;

/// This is enough for any mixture of the oscillators that soups leave behind.
const MAX_PERIOD: usize = 120;

/// The most work that one look ahead may take: about a tenth of a second.
const LOOK_AHEAD: Budget = Budget::new(1 << 30);

/// No more boards than this are remembered, which bounds the memory of an endless scene.
const MAX_REMEMBERED: usize = 1 << 14;

/// A glider takes four steps to cross a cell.
const GLIDER_PACE: u64 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ending {
    Extinct,
    Still,
    Oscillator,
    /// There is only debris, and ships that will never hit anything.
    Settled,
}

impl Ending {
    pub fn name(self) -> &'static str {
        match self {
            Self::Extinct => "extinct",
            Self::Still => "still",
            Self::Oscillator => "oscillator",
            Self::Settled => "settled",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Verdict {
    pub ending: Ending,
    /// The steps that had been taken when the ending was noticed.
    pub steps: u64,
}

pub struct EndingDetector {
    sightings: Sightings,
    /// The latest comes first.
    populations: VecDeque<u64>,
    /// For each period less one, the steps for which the population has kept to it.
    streaks: [usize; MAX_PERIOD],
    /// Something is known to happen at this step, so until then the board has not settled.
    next_event: u64,
    trial: Option<Trial>,
    verdict: Option<Verdict>,
}

/// A copy of the board that is run ahead, to see whether a suspected ending is real.
struct Trial {
    suspected: Ending,
    period: usize,
    future: World,
    last_step: u64,
}

impl EndingDetector {
    pub fn new() -> Self {
        Self {
            sightings: Sightings::default(),
            populations: VecDeque::new(),
            streaks: [0; MAX_PERIOD],
            next_event: 0,
            trial: None,
            verdict: None,
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Whether [`look_ahead`](Self::look_ahead) has work left. The world must not move until it
    /// has none.
    pub fn is_looking_ahead(&self) -> bool {
        self.trial.is_some()
    }

    /// Takes note of `world`. It must be shown every step.
    pub fn observe(&mut self, world: &World) {
        if self.verdict.is_some() || world.awaits_moves() {
            return;
        }
        let population = world.population();
        if population == 0 && world.next_rule().keeps_space_empty() {
            return self.conclude(Ending::Extinct, world);
        }
        let population_period = self.population_period(population);
        if let Some(period) = self.board_period(world) {
            let suspected = if period == 1 {
                Ending::Still
            } else {
                Ending::Oscillator
            };
            self.trial = Some(Trial::new(suspected, period as usize, world, period));
        } else if let Some(period) = population_period
            && world.rule().settles_with_its_population()
            && world.steps() >= self.next_event
        {
            let steps = steps_to_be_sure(world).min(LOOK_AHEAD.affords(world.cost()));
            self.trial = Some(Trial::new(Ending::Settled, period, world, steps));
        }
    }

    /// Tests any suspected ending of `world`, as far as the `budget` goes.
    pub fn look_ahead(&mut self, world: &World, budget: &mut Budget) -> Result<()> {
        let Some(mut trial) = self.trial.take() else {
            return Ok(());
        };
        let future = &mut trial.future;
        while future.steps() < trial.last_step {
            if budget.is_spent() {
                self.trial = Some(trial);
                return Ok(());
            }
            future.advance_towards(future.steps() + 1, budget)?;
            if trial.suspected == Ending::Settled {
                let phase = (future.steps() - world.steps() - 1) as usize % trial.period;
                if future.population() != self.populations[trial.period - 1 - phase] {
                    self.next_event = future.steps();
                    return Ok(());
                }
            }
        }
        if trial.suspected == Ending::Settled || future.shift_from(world) == Some(Point::ORIGIN) {
            self.conclude(trial.suspected, world);
        }
        Ok(())
    }

    fn conclude(&mut self, ending: Ending, world: &World) {
        let steps = world.steps();
        self.verdict = Some(Verdict { ending, steps });
    }

    /// The steps since the board last looked like this, in this very place.
    fn board_period(&mut self, world: &World) -> Option<u64> {
        if self.sightings.len() >= MAX_REMEMBERED {
            let oldest_kept = world.steps() - MAX_REMEMBERED as u64 / 2 + 1;
            self.sightings.forget_before(oldest_kept);
        }
        let recurrence = self.sightings.record(world)?;
        (recurrence.shift == Point::ORIGIN).then_some(recurrence.period)
    }

    /// The shortest period that the population has kept to for long enough to raise suspicion.
    fn population_period(&mut self, population: u64) -> Option<usize> {
        for (streak, &earlier) in self.streaks.iter_mut().zip(&self.populations) {
            *streak = if earlier == population {
                *streak + 1
            } else {
                0
            };
        }
        self.populations.push_front(population);
        self.populations.truncate(MAX_PERIOD);
        (1..=MAX_PERIOD).find(|period| period + self.streaks[period - 1] >= QUIET_STEPS)
    }
}

impl Trial {
    fn new(suspected: Ending, period: usize, world: &World, steps: u64) -> Self {
        Self {
            suspected,
            period,
            future: world.clone(),
            last_step: world.steps() + steps,
        }
    }
}

/// A glider in flight leaves the population alone until it hits something, so the only way to know
/// is to run on until every ship has been everywhere that it will ever go.
fn steps_to_be_sure(world: &World) -> u64 {
    let size = world.extent().size();
    let cells_to_cross = match world.surface() {
        Surface::Torus(_) => lcm(size.width as u64, size.height as u64),
        // Two ships may meet well outside the pattern that they set out from.
        Surface::Walled(_) | Surface::Plane => 2 * size.longer_side() as u64,
    };
    let crossing = GLIDER_PACE.saturating_mul(cells_to_cross);
    crossing.saturating_add(QUIET_STEPS as u64)
}
