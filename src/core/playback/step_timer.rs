//! Turning time into steps.

use std::time::Duration;

/// Whole steps are shown no faster than this, and faster ones are not blended.
pub const MIN_FRAME_TIME: Duration = Duration::from_nanos(1_000_000_000 / 30);

/// Sleeping for exactly one beat must not fall short of it by a rounding error.
const ROUNDING: f64 = 1e-4;

#[derive(Debug, Clone)]
pub struct StepTimer {
    /// Steps a second.
    pub speed: f64,
    /// The part of a step that has gone by.
    phase: f64,
}

impl StepTimer {
    pub fn new(speed: f64) -> Self {
        Self { speed, phase: 0.0 }
    }

    /// The steps that have fallen due in the time that has `elapsed`.
    pub fn due(&mut self, elapsed: Duration) -> u64 {
        self.phase += elapsed.as_secs_f64() * self.speed;
        let steps = (self.phase + ROUNDING).floor();
        self.phase -= steps;
        steps as u64
    }

    /// The seconds since the last step fell due.
    pub fn since_last(&self) -> f64 {
        self.phase / self.speed
    }

    /// How long until there is a new step to show.
    pub fn until_next(&self) -> Duration {
        if self.speed * MIN_FRAME_TIME.as_secs_f64() > 1.0 {
            return MIN_FRAME_TIME;
        }
        let beat = Duration::from_secs_f64((1.0 - self.phase).max(0.0) / self.speed);
        beat.max(Duration::from_millis(1))
    }
}
