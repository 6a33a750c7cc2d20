//! When a scene needs a new picture.

use std::time::Duration;

use super::Scene;
use crate::core::show::FRAME;

/// In economy, this is the time between frames while something fades.
const FADING_FRAME: Duration = Duration::from_millis(50);

/// In economy, fades ride on the steps if there are at least this many a second.
const SPEED_THAT_CARRIES_FADES: f64 = 6.0;

impl Scene {
    pub fn is_animating(&self) -> bool {
        !self.start.settings.is_economical
    }

    /// A window wakes for other things than frames, and most of those need no new picture.
    pub fn needs_a_picture(&self) -> bool {
        let frame = &self.player.moment().frame;
        self.pictured.is_none_or(|(step, region, until)| {
            (step, region) != (frame.step, frame.region) || self.schedule.clock >= until
        })
    }

    pub fn rest(&self) -> Duration {
        if self.is_animating() {
            return FRAME;
        }
        let until_step = self.player.step_timer.until_next();
        if self.player.step_timer.speed >= SPEED_THAT_CARRIES_FADES {
            return until_step;
        }
        let clock = self.schedule.clock;
        let captions = self
            .caption
            .iter()
            .map(|caption| caption.next_change(clock));
        let next_change = captions.fold(self.schedule.next_dissolve(), f64::min);
        let until_change = Duration::from_secs_f64((next_change - clock).max(0.0));
        until_step.min(until_change.max(FADING_FRAME))
    }
}
