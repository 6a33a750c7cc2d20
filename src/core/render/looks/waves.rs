//! States that stand in a ring, as the phases of a wave.
//!
//! Each state is a unit vector, which a field holds in its red and green. Blurred, the vector's
//! angle picks a colour from a ring. It is short where all the states meet, so the core of a spiral
//! is dark.

use std::f32::consts::TAU;

use super::blur::Source;
use crate::core::automaton::Rule;
use crate::core::base::{Canvas, Color, Oklch, Raster, Rect, Size};
use crate::core::render::Shading;

/// This is enough to hide the bands of single states.
pub const DEVIATION: f32 = 1.3;

/// A vector of this length has the full colour of its angle.
const FULL_LENGTH: f32 = 0.55;

/// A ring is worked out at this many angles.
const ANGLES: usize = 512;

/// A channel stands for nothing at this value, and for a unit at this much more.
const ZERO: f32 = 128.0;
const UNIT: f32 = 127.0;

/// The vector of each shade.
pub fn sources(rule: &Rule, shading: &Shading) -> Vec<Source> {
    let source = |shade| {
        let (y, x) = match shading.state(shade) {
            0 => (0.0, 0.0),
            state => (TAU * f32::from(state - 1) / rule.live_states().len() as f32).sin_cos(),
        };
        let [red, green] = [x, y].map(|part| (ZERO + UNIT * part).round() as u8);
        Source {
            layer: 0,
            color: Color::from_channels([red, green, 0]),
        }
    };
    (0..=u8::MAX)
        .take(shading.colors.len())
        .map(source)
        .collect()
}

/// The colour of every vector.
pub struct Wheel(Raster<Color>);

impl Wheel {
    pub fn new(shading: &Shading) -> Self {
        let stops = Vec::from_iter(shading.ring.iter().copied().map(Oklch::from));
        let at = |angle| Color::from(Oklch::around(&stops, angle as f32 / ANGLES as f32));
        let ring = Vec::from_iter((0..ANGLES).map(at));
        Self(Raster::from_fn(Size::new(256, 256), |place| {
            let [x, y] = [place.row, place.col].map(|channel| (channel as f32 - ZERO) / UNIT);
            let angle = (y.atan2(x) / TAU + 1.0) * ANGLES as f32 + 0.5;
            let length = (x.hypot(y) / FULL_LENGTH).min(1.0);
            shading
                .color(0)
                .mix(ring[angle as usize % ANGLES], length * (2.0 - length))
        }))
    }

    /// Turns the vectors that have been painted within `clip` into colours.
    pub fn paint_over(&self, canvas: &mut Canvas<Color>, clip: Rect) {
        let colors: &[Color; 1 << 16] = self.0.values().try_into().expect("it has every vector");
        for row in clip.rows() {
            for pixel in canvas.row_within_mut(row, clip) {
                *pixel = colors[usize::from((pixel.0 >> 8) as u16)];
            }
        }
    }
}
