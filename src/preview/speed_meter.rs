//! Measuring how fast the steps really come, which for a giant is slower than they are asked for.

use std::time::Duration;

/// A reading is taken over at least this long, so that it does not flicker.
const MIN_TIME: Duration = Duration::from_secs(1);

pub struct SpeedMeter {
    /// The step at which the present reading began.
    first_step: u64,
    elapsed: Duration,
    /// Steps a second, as last measured.
    pub reading: Option<f64>,
}

impl SpeedMeter {
    pub fn starting_at(step: u64) -> Self {
        Self {
            first_step: step,
            elapsed: Duration::ZERO,
            reading: None,
        }
    }

    /// Is told of a `step` that has just been reached, or that is still the latest.
    pub fn tick(&mut self, elapsed: Duration, step: u64) {
        self.elapsed += elapsed;
        if self.elapsed >= MIN_TIME && step > self.first_step {
            let rate = (step - self.first_step) as f64 / self.elapsed.as_secs_f64();
            *self = Self {
                reading: Some(rate),
                ..Self::starting_at(step)
            };
        }
    }
}
