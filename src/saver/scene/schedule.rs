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
    left_at: Option<f64>,
}

impl Schedule {
    pub fn new(settings: SceneSettings) -> Self {
        Self {
            settings,
            clock: 0.0,
            finish: None,
            has_verdict: false,
            leaves_at: settings.max_time,
            left_at: None,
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

    /// Starts the dissolve if it is due, and then gives the steps and the word for the log.
    pub fn leave_if_due(&mut self, step: u64) -> Option<(u64, &'static str)> {
        if self.clock < self.leaves_at || self.is_leaving() {
            return None;
        }
        self.leave();
        Some(self.finish.unwrap_or((step, "time")))
    }

    pub fn leave(&mut self) {
        self.left_at = Some(self.clock);
    }

    pub fn is_leaving(&self) -> bool {
        self.left_at.is_some()
    }

    pub fn is_gone(&self) -> bool {
        let dissolve = self.settings.dissolve;
        self.left_at
            .is_some_and(|left_at| self.clock >= left_at + dissolve)
    }

    /// How far a dissolve that began at `start` has come, from 0 to 1.
    fn dissolved_since(&self, start: f64) -> f32 {
        ((self.clock - start) / self.settings.dissolve).min(1.0) as f32
    }

    /// How far the scene has come in, from 0 to 1.
    pub fn arrival(&self) -> f32 {
        self.dissolved_since(0.0)
    }

    /// How far the cells are there, from 0 to 1.
    pub fn presence(&self) -> f32 {
        let departure = self.left_at.map(|left_at| self.dissolved_since(left_at));
        self.arrival().min(1.0 - departure.unwrap_or(0.0))
    }

    /// When a dissolve is next under way, which may be now.
    pub fn next_dissolve(&self) -> f64 {
        if self.presence() < 1.0 || self.is_leaving() {
            self.clock
        } else {
            self.leaves_at
        }
    }
}
