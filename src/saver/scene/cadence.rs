//! When a scene needs a new picture, and how far between two steps that is.

use std::ops::Range;
use std::time::Duration;

use super::Scene;
use crate::core::playback::MIN_FRAME_TIME;

/// At these steps a second, the steps themselves carry the movement. Sending a screenful is most of
/// the saver's cost, so each step gets only two or three frames.
const BRISK: Range<f64> = 6.0..15.0;
/// A step gets three if that makes no more than this many a second.
const BRISK_FRAMES: f64 = 20.0;

/// In economy, this is the time between frames while something fades.
const FADING_FRAME: Duration = Duration::from_millis(50);

/// In economy, fades ride on the steps if there are at least this many a second.
const SPEED_THAT_CARRIES_FADES: f64 = 6.0;

/// However slow the steps, a blend takes no more than this many seconds.
const MAX_BLEND: f64 = 2.0;

impl Scene {
    /// How far the picture has come from the step before to the present one, from 0 to 1.
    pub(super) fn blend(&self) -> f32 {
        let beat = 1.0 / self.player.step_timer.speed;
        if self.start.settings.is_economical || beat <= MIN_FRAME_TIME.as_secs_f64() {
            return 1.0;
        }
        let since_the_step = self.schedule.clock - self.stepped_at;
        (since_the_step / beat.min(MAX_BLEND)).min(1.0) as f32
    }

    /// A window wakes for other things than frames, and most of those need no new picture.
    pub fn needs_a_picture(&self) -> bool {
        let frame = &self.player.moment().frame;
        self.pictured.is_none_or(|(step, region, until)| {
            (step, region) != (frame.step, frame.region) || self.schedule.clock >= until
        })
    }

    pub fn rest(&self) -> Duration {
        if self.start.settings.is_economical {
            return self.rest_in_economy();
        }
        let step_timer = &self.player.step_timer;
        if self.viewpoint.is_gliding() || !BRISK.contains(&step_timer.speed) {
            return MIN_FRAME_TIME;
        }
        step_timer.until_frame((BRISK_FRAMES / step_timer.speed).floor().max(2.0))
    }

    fn rest_in_economy(&self) -> Duration {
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
