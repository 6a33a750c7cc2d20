//! Keeping a scene from flashing, without changing its speed.
//!
//! Colours are made to linger, as on a slow phosphor, which evens out whatever changes quickly. The
//! screen itself is watched, and they linger no longer than it takes to keep that calm.

use crate::core::base::{Canvas, Color, Raster};
use crate::core::playback::Region;
use crate::core::render::flashes::{FlashMeter, TOO_MANY_SWINGS};

/// So many swings within so many seconds are too near the limit in this share of a field.
const WARNINGS: [(u32, f64, f32); 3] = [
    (TOO_MANY_SWINGS - 1, 0.95, 0.2),
    (5, 0.7, 0.24),
    (4, 0.45, 0.32),
];

/// At twice the share of a warning, colours at once linger for this many seconds more.
const BRAKE: f64 = 1.5;

/// The lasting part of the lingering then grows by this many seconds a second.
const GROWTH: f64 = 0.5;

/// With no warning, it halves in this many seconds.
const HALF_LIFE: f64 = 4.0;

/// Lingering for fewer seconds than this makes no difference.
const NEGLIGIBLE: f64 = 0.008;

/// Looks that come closer together than this many seconds would crowd the meter's memory.
const LEAST_INTERVAL: f64 = 1.0 / 60.0;

/// A camera that sweeps over a field of beads makes them flash too, and no lingering helps that. It
/// starts to slow at this share of a warning, and at a warning has this share of its speed left.
const CAMERA_WARNING: f64 = 0.4;
const SLOWEST_CAMERA: f64 = 0.2;

#[derive(Default)]
pub struct Calming {
    meter: Option<FlashMeter>,
    watched_at: f64,
    /// How near the screen is to a warning, which is 1.
    danger: f64,
    /// A colour takes the sum of these many seconds to come most of the way to another.
    lingering: f64,
    braking: f64,
    /// The colours on the screen, in fractions so that they can come all the way.
    afterimage: Option<(Region, Raster<[f32; 3]>)>,
}

impl Calming {
    /// Takes note of what is on the screen at this `clock`.
    pub fn watch(&mut self, canvas: &Canvas<Color>, clock: f64) {
        let elapsed = clock - self.watched_at;
        if elapsed < LEAST_INTERVAL {
            return;
        }
        self.watched_at = clock;
        let meter = self
            .meter
            .get_or_insert_with(|| FlashMeter::new(canvas.size()));
        meter.observe(canvas, clock);
        let danger = |(count, seconds, share)| f64::from(meter.share(count, seconds) / share);
        let danger = WARNINGS.map(danger).into_iter().fold(0.0, f64::max);
        self.danger = danger;
        self.braking = BRAKE * (danger - 1.0).max(0.0);
        if danger > 1.0 {
            self.lingering += GROWTH * (danger - 1.0) * elapsed;
        } else {
            self.lingering *= 0.5_f64.powf(elapsed / HALF_LIFE);
        }
    }

    /// The share of its usual speed at which the camera may glide.
    pub fn camera_speed(&self) -> f64 {
        let room = (1.0 - self.danger) / (1.0 - CAMERA_WARNING);
        room.clamp(SLOWEST_CAMERA, 1.0)
    }

    /// Replaces the `colors` of `region` with those to be shown, so many seconds after the last.
    pub fn apply(&mut self, colors: &mut Raster<Color>, region: Region, elapsed: f64) {
        const UNKNOWN: [f32; 3] = [f32::NAN; 3];
        let known = self.afterimage.take();
        let lingering = self.lingering + self.braking;
        if lingering < NEGLIGIBLE {
            return;
        }
        let mut shown = match known {
            Some((former, shown)) if former == region => shown,
            Some((former, shown)) => former.resampled(&shown, region, UNKNOWN),
            None => Raster::filled(colors.size(), UNKNOWN),
        };
        let share = 1.0 - (-elapsed / lingering).exp() as f32;
        for (shown, color) in shown.values_mut().iter_mut().zip(colors.values_mut()) {
            let wanted = color.channels().map(f32::from);
            let before = if shown[0].is_nan() { wanted } else { *shown };
            *shown = [0, 1, 2]
                .map(|channel| before[channel] + share * (wanted[channel] - before[channel]));
            *color = Color::from_channels(shown.map(|value| (value + 0.5) as u8));
        }
        self.afterimage = Some((region, shown));
    }
}
