//! When a scene appears and leaves, and why.

use super::settings::SceneSettings;
use crate::core::analysis::{Ending, Verdict};

/// All times are in seconds since the scene began.
pub struct Schedule {
    settings: SceneSettings,
    pub clock: f64,
    /// The step at which the scene was found to be finished, and the log's word for why.
    finish: Option<(u64, &'static str)>,
    has_verdict: bool,
    leaves_at: f64,
}

impl Schedule {
    pub fn new(settings: SceneSettings) -> Self {
        Self {
            settings,
            clock: 0.0,
            finish: None,
            has_verdict: false,
            leaves_at: settings.max_time,
        }
    }

    /// A verdict says more than a quiet spell does, so it takes the place of one in the log.
    pub fn record_verdict(&mut self, Verdict { ending, steps }: Verdict) {
        let repeats = matches!(ending, Ending::Oscillator | Ending::Settled);
        let is_the_point = self.settings.is_showpiece && repeats;
        if !is_the_point && !std::mem::replace(&mut self.has_verdict, true) {
            self.finish_at(steps, ending.name());
        }
    }

    pub fn record_quiet(&mut self, step: u64) {
        if self.finish.is_none() {
            self.finish_at(step, "quiet");
        }
    }

    fn finish_at(&mut self, step: u64, why: &'static str) {
        self.finish = Some((step, why));
        self.leaves_at = self.leaves_at.min(self.clock + self.settings.hold);
    }

    /// If it is time to leave at this `step`, gives the steps and the word for the log.
    pub fn ending(&self, step: u64) -> Option<(u64, &'static str)> {
        (self.clock >= self.leaves_at).then(|| self.finish.unwrap_or((step, "time")))
    }

    /// How far the scene has come in, from 0 to 1.
    pub fn arrival(&self) -> f32 {
        (self.clock / self.settings.dissolve).min(1.0) as f32
    }

    /// When a dissolve is next under way, which may be now.
    pub fn next_dissolve(&self) -> f64 {
        if self.arrival() < 1.0 {
            self.clock
        } else {
            self.leaves_at
        }
    }
}
