//! Keeping a scene from flashing, without changing its speed.
//!
//! Each pixel is smoothed over time, which evens out whatever changes quickly. The screen itself
//! is measured, and the smoothing is no longer than it takes to stay under the limit.

use fearless_simd::{Level, dispatch};

use crate::core::base::{Canvas, Color};
use crate::core::render::flashes::{FlashMeter, TOO_MANY_SWINGS};

/// Each warning is a number of swings, the seconds that they come within, and the share of a field
/// in which that is too near the limit.
const WARNINGS: [(u32, f64, f32); 3] = [
    (TOO_MANY_SWINGS - 1, 0.95, 0.2),
    (5, 0.7, 0.24),
    (4, 0.45, 0.32),
];

/// At twice the share of a warning, the smoothing at once lasts this many seconds more.
const INSTANT_SMOOTHING: f64 = 1.5;

/// The lasting part of the smoothing then grows by this many seconds a second.
const GROWTH: f64 = 0.5;

/// With no warning, it halves in this many seconds.
const HALF_LIFE: f64 = 4.0;

/// Smoothing for fewer seconds than this makes no difference.
const NEGLIGIBLE: f64 = 0.008;

/// Looks that come closer together than this many seconds would crowd the meter's memory.
const MIN_INTERVAL: f64 = 1.0 / 64.0;

/// Every frame is looked at, but to judge them this often is enough.
const JUDGING_INTERVAL: f64 = 1.0 / 32.0;

/// A camera that sweeps over a field of beads makes them flash too, and smoothing would smear them. It
/// starts to slow at this share of a warning, and at a warning has this share of its speed left.
const CAMERA_WARNING: f64 = 0.4;
const MIN_CAMERA_SPEED: f64 = 0.2;

#[derive(Default)]
pub struct FlashLimiter {
    meter: Option<FlashMeter>,
    watched_at: f64,
    judged_at: f64,
    /// How near the screen is to a warning, which is 1.
    danger: f64,
    lasting_smoothing: f64,
    instant_smoothing: f64,
}

impl FlashLimiter {
    /// Takes note of what is on the screen at this `clock`, which is in seconds.
    pub fn watch(&mut self, canvas: &Canvas<Color>, clock: f64) {
        if clock - self.watched_at < MIN_INTERVAL {
            return;
        }
        self.watched_at = clock;
        let meter = self
            .meter
            .get_or_insert_with(|| FlashMeter::new(canvas.size()));
        meter.observe(canvas, clock);
        let elapsed = clock - self.judged_at;
        if elapsed < JUDGING_INTERVAL {
            return;
        }
        self.judged_at = clock;
        let danger = |(count, seconds, share)| f64::from(meter.share(count, seconds) / share);
        let danger = WARNINGS.map(danger).into_iter().fold(0.0, f64::max);
        self.danger = danger;
        self.instant_smoothing = INSTANT_SMOOTHING * (danger - 1.0).max(0.0);
        if danger > 1.0 {
            self.lasting_smoothing += GROWTH * (danger - 1.0) * elapsed;
        } else {
            self.lasting_smoothing *= 0.5_f64.powf(elapsed / HALF_LIFE);
        }
    }

    /// The share of its usual speed at which the camera may glide.
    pub fn camera_speed(&self) -> f64 {
        let room = (1.0 - self.danger) / (1.0 - CAMERA_WARNING);
        room.clamp(MIN_CAMERA_SPEED, 1.0)
    }

    /// The seconds that a pixel takes to come most of the way to another colour.
    pub fn smoothing(&self) -> f64 {
        self.lasting_smoothing + self.instant_smoothing
    }

    /// The share of the way to its new colour that a pixel may go, `elapsed` seconds after the last
    /// frame. There is none if it may go all the way.
    pub fn allowance(&self, elapsed: f64) -> Option<f32> {
        let smoothing = self.smoothing();
        (smoothing >= NEGLIGIBLE).then(|| 1.0 - (-elapsed / smoothing).exp() as f32)
    }
}

/// Moves the `pixels` a `share` of the way to those `wanted`. It rounds towards them, or they would
/// never quite get there.
pub fn approach(pixels: &mut [Color], wanted: &[Color], share: f32) {
    let weight = (128.0 * share).ceil() as i16;
    let pixels: &mut [u8] = bytemuck::cast_slice_mut(pixels);
    dispatch!(Level::new(), _ => for (value, &wanted) in pixels.iter_mut().zip(bytemuck::cast_slice::<_, u8>(wanted)) {
        let change = (i16::from(wanted) - i16::from(*value)) * weight;
        let rounding = if change > 0 { 127 } else { 0 };
        *value = value.wrapping_add(((change + rounding) >> 7) as u8);
    });
}
