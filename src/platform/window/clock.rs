//! Measuring the time that passes for the shows, and how long they may be left alone.

use std::time::{Duration, Instant};

use crate::core::show::Show;

/// How often a busy show is given the chance to take in its work.
const POLL: Duration = Duration::from_millis(5);

/// A wait that overran by more than this was a suspension, and the time is not made up.
const MAX_OVERRUN: Duration = Duration::from_millis(200);

pub struct Clock {
    last_tick: Instant,
    /// How long after the last tick the next is due.
    rest: Duration,
}

impl Clock {
    pub fn new() -> Self {
        Self {
            last_tick: Instant::now(),
            rest: Duration::ZERO,
        }
    }

    pub fn time_left(&self) -> Duration {
        self.rest.saturating_sub(self.last_tick.elapsed())
    }

    /// The time that has passed since the last tick.
    pub fn tick(&mut self) -> Duration {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_tick, now);
        elapsed.min(self.rest + MAX_OVERRUN)
    }

    pub fn rest_for(&mut self, rest: Duration) {
        self.rest = rest;
    }

    /// Brings the next tick forward, if `show` needs it sooner.
    pub fn wake_for(&mut self, show: &impl Show) {
        self.rest = self.rest.min(show.rest());
        if show.is_busy() {
            self.rest = self.rest.min(POLL);
        }
    }
}
