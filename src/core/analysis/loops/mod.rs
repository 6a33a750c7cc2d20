//! Finding a cycle that can be played round and round without a seam.

use std::fmt;

use super::Fate;
use super::forecast::{FateSearch, Forecast, Stop};
use super::repeats::periodic_tail;
use crate::core::automaton::{Surface, World};
use crate::core::base::words::{counted, grouped};
use crate::core::base::{Budget, Error, Point, Progress, Rect, Result, fail};

/// How many cells beyond a gun its ships stay in view.
const GUN_RANGE: i64 = 12;

/// Enough steps for even a slow ship to cross a cell.
const STEPS_PER_CELL: u64 = 16;

/// A view may repeat more slowly than the population does, and must be seen to repeat three times.
const PERIODS_WATCHED: u64 = 12;

/// Even the smallest view is watched for this long, which is more than a cycle needs as evidence.
const MIN_STEPS_WATCHED: u64 = 256;

/// A view that would have to be watched for longer is refused, unless the limit is higher still.
const MAX_STEPS_WATCHED: u64 = 1_000_000;

/// The work that may go into watching a gun when nobody has asked for a loop.
const QUICK_WORK: Budget = Budget::new(1 << 30);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Loop {
    /// What repeats, as a message calls it.
    pub what: &'static str,
    /// The steps before the cycle begins.
    pub lead_in: u64,
    pub period: u64,
    /// How far a spaceship moves in a period.
    pub shift: Point,
    /// The view as the loop begins, if one was asked for or the loop depends on one.
    pub view: Option<Rect>,
}

pub struct LoopSearch<'a> {
    pub start: &'a World,
    /// The most steps to spend on finding the pattern's fate.
    pub limit: Option<u64>,
    /// The only cells that need to repeat.
    pub view: Option<Rect>,
    /// The empty cells around a view that the search chooses.
    pub margin: i64,
    pub progress: &'a dyn Progress,
}

/// Why there is no loop.
enum Obstacle {
    DiesOut { after: u64 },
    Unsettled { steps: u64 },
    ShipsEscape,
    ViewEmpties { after: u64 },
    ViewNeverRepeats { steps: u64 },
}

type Outcome = std::result::Result<Loop, Obstacle>;

impl LoopSearch<'_> {
    pub fn run(&self) -> Result<Loop> {
        let forecast = self.forecast(Stop::AtSafeGuess)?;
        let mut outcome = self.loop_for(forecast)?;
        let has_steps_left = self.limit.is_some_and(|limit| forecast.steps < limit);
        if outcome.is_err() && forecast.fate.is_a_guess() && has_steps_left {
            // The guess may have been wrong, and the rest of the limit can show that.
            outcome = self.loop_for(self.forecast(Stop::AtProof)?)?;
        }
        outcome.map_err(Error::new)
    }

    /// The loop of a pattern whose `forecast` is known, if it can be found with little more work.
    /// Of the patterns that grow, only a gun has one: a view of a puffer's debris repeats too, but
    /// is not what anyone came to see.
    pub fn quick(&self, forecast: Forecast) -> Option<Loop> {
        if let Fate::Growing { after, period, .. } = forecast.fate {
            let area = self.start.bounds().union(self.view.unwrap_or_default());
            let steps = self.steps_to_watch(area, after, period).ok()?;
            // The board is still growing, so this is the least that each step will cost.
            let cost = self.start.after(after).ok()?.cost();
            if steps > QUICK_WORK.affords(cost) {
                return None;
            }
            let gun = self.watch_gun(after, period).ok()?.ok()?;
            if self.view.is_none() {
                return Some(gun);
            }
        }
        self.loop_for(forecast).ok()?.ok()
    }

    fn forecast(&self, stop: Stop) -> Result<Forecast> {
        FateSearch::run(self.start, self.limit, stop, self.progress)
    }

    fn loop_for(&self, Forecast { fate, steps }: Forecast) -> Result<Outcome> {
        let in_place = |what, lead_in, period| Loop {
            what,
            lead_in,
            period,
            shift: Point::ORIGIN,
            view: self.view,
        };
        let is_open = self.start.surface() == Surface::Plane;
        Ok(match fate {
            Fate::Still { after } => Ok(in_place("a still life", after, 1)),
            Fate::Oscillator { after, period } => Ok(in_place("an oscillator", after, period)),
            Fate::Spaceship {
                after,
                period,
                shift,
            } => Ok(self.follow(Loop {
                shift,
                ..in_place("a spaceship", after, period)
            })?),
            Fate::Growing { after, period, .. } | Fate::Settled { after, period } => {
                match self.view {
                    Some(view) => self.watch_view(view, after, period)?,
                    None if is_open && matches!(fate, Fate::Growing { .. }) => {
                        self.watch_gun(after, period)?
                    }
                    None => Err(Obstacle::ShipsEscape),
                }
            }
            Fate::Extinct { after } => Err(Obstacle::DiesOut { after }),
            Fate::Unsettled => Err(Obstacle::Unsettled { steps }),
        })
    }

    /// Gives a spaceship's loop the view that moves along with it.
    fn follow(&self, ship: Loop) -> Result<Loop> {
        let mut world = self.start.after(ship.lead_in)?;
        let period = ship.period as i64;
        let mut bounds = Rect::default();
        for step in 0..period {
            // The view moves evenly, and is rounded to a cell half way through each step.
            let so_far = |cells: i64| (cells * (2 * step + 1) + period).div_euclid(2 * period);
            let back = Point::new(-so_far(ship.shift.row), -so_far(ship.shift.col));
            bounds = bounds.union(world.bounds().moved(back));
            world.advance(1)?;
        }
        // One more cell of margin makes up for that rounding.
        let view = self.view.unwrap_or(bounds.grown(self.margin + 1));
        if view.intersection(bounds).is_empty() {
            fail!(
                "the view misses the ship, which is at {}; move the --view, or leave it out",
                bounds.corner()
            );
        }
        Ok(Loop {
            view: Some(view),
            ..ship
        })
    }

    /// A gun stays where it is, so its view is the gun and the first stretch of its ships' way.
    fn watch_gun(&self, after: u64, period: u64) -> Result<Outcome> {
        // A pattern too wide to watch is refused first, since its runs may be too many to go
        // through.
        self.steps_to_watch(self.start.bounds(), after, period)?;
        let mut world = self.start.after(after)?;
        let near = world.bounds().grown(GUN_RANGE);
        let steps_to_fill_it = STEPS_PER_CELL * GUN_RANGE as u64;
        world.advance(steps_to_fill_it.next_multiple_of(period))?;
        let mut area = Rect::default();
        for _ in 0..period {
            for run in world.runs_within(near) {
                area = area.union(run.rect());
            }
            world.advance(1)?;
        }
        if area.is_empty() {
            return Ok(Err(Obstacle::ShipsEscape));
        }
        Ok(
            match self.watch_view(area.grown(self.margin), after, period)? {
                // A puffer's debris repeats too, but not in time with the puffer.
                Ok(found) if found.period > 2 && found.period.is_multiple_of(period) => Ok(Loop {
                    what: "a gun",
                    ..found
                }),
                _ => Err(Obstacle::ShipsEscape),
            },
        )
    }

    /// Watches `view`, given that the population keeps to `period` from the step `after` on.
    fn watch_view(&self, view: Rect, after: u64, period: u64) -> Result<Outcome> {
        let steps = self.steps_to_watch(view, after, period)?;
        let mut world = self.start.clone();
        let mut fingerprints = Vec::new();
        for step in 0..steps {
            fingerprints.push(world.fingerprint(view));
            world.advance(1)?;
            self.progress.report(step, steps)?;
        }
        let Some(cycle) = periodic_tail(&fingerprints) else {
            return Ok(Err(Obstacle::ViewNeverRepeats { steps }));
        };
        let lead_in = cycle.start as u64;
        let period = cycle.period as u64;
        let first = self.start.after(lead_in)?;
        let next = first.after(period)?;
        Ok(if !first.runs_within(view).eq(next.runs_within(view)) {
            Err(Obstacle::ViewNeverRepeats { steps })
        } else if period == 1 && first.runs_within(view).next().is_none() {
            Err(Obstacle::ViewEmpties { after: lead_in })
        } else {
            Ok(Loop {
                what: "a view that repeats",
                lead_in,
                period,
                shift: Point::ORIGIN,
                view: Some(view),
            })
        })
    }

    /// Long enough that anything bound for `view` has come, and anything leaving it has gone.
    fn steps_to_watch(&self, view: Rect, after: u64, period: u64) -> Result<u64> {
        let distance = view.union(self.start.bounds()).size().longer_side() as u64;
        let steps = after + PERIODS_WATCHED * period + MIN_STEPS_WATCHED;
        let steps = steps.saturating_add(STEPS_PER_CELL.saturating_mul(distance));
        let most = self.limit.unwrap_or(0).max(MAX_STEPS_WATCHED);
        if steps > most {
            fail!(
                "a view so large or so far off must be watched for {} steps, past the limit of {}; \
                 give a smaller --view nearer the pattern, a larger --limit, or -n in place of \
                 --loop",
                grouped(steps),
                grouped(most)
            );
        }
        Ok(steps)
    }
}

impl fmt::Display for Loop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "loop: {} of period {}", self.what, self.period)?;
        if self.shift != Point::ORIGIN {
            write!(f, ", moving [{}, {}]", self.shift.row, self.shift.col)?;
        }
        write!(f, ", after a lead-in of {}", counted(self.lead_in, "step"))
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::DiesOut { after } => write!(
                f,
                "there is no loop: it dies out after {}; try -n {} in place of --loop",
                counted(after, "step"),
                after + 1
            ),
            Self::Unsettled { steps } => write!(
                f,
                "no loop was found in {}; try a larger --limit, a smaller --size or another \
                 --seed, or -n in place of --loop",
                counted(steps, "step")
            ),
            Self::ShipsEscape => f.write_str(
                "there is no loop: its ships never come back to where they were; try a --view of \
                 what stays behind, a small wrapping --size, or -n in place of --loop",
            ),
            Self::ViewEmpties { after: 0 } => f.write_str(
                "there is no loop: the view is empty, and stays so; move it onto the pattern",
            ),
            Self::ViewEmpties { after } => write!(
                f,
                "there is no loop: the view ends up empty, after {}; try -n {} in place of --loop",
                counted(after, "step"),
                after + 1
            ),
            Self::ViewNeverRepeats { steps } => write!(
                f,
                "there is no loop: the view did not repeat in {}; try a smaller one, \
                 or -n in place of --loop",
                counted(steps, "step")
            ),
        }
    }
}

#[cfg(test)]
mod tests;
