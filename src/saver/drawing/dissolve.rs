//! One scene giving way to the next, from the middle of the screen outwards.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u16x16};

use crate::core::base::{Color, Size};
use crate::core::render::lanes::{self, Gradient, LANES};

/// Each pixel takes this share of the dissolve's time. With all of it, two busy pictures would be
/// seen through each other everywhere at once.
const SOFTNESS: f32 = 0.55;

/// How far each part of the screen has come. That changes so gently that a square of eight pixels
/// a side needs only one figure.
pub struct Reveal {
    screen: Size,
    share: f32,
    /// For a row of squares, how many 256ths of the next scene each shows.
    weights: Vec<u16>,
}

impl Reveal {
    /// For when this `share` of the dissolve is over.
    pub fn new(screen: Size, share: f32) -> Self {
        Self {
            screen,
            share,
            weights: Vec::new(),
        }
    }

    /// Paints row `y` of the screen from rows of the two scenes, which may be longer. The rows must
    /// come in order.
    pub fn mix(&mut self, y: usize, pixels: &mut [Color], former: &[Color], next: &[Color]) {
        if y.is_multiple_of(LANES) {
            let squares = 0..self.screen.width.div_ceil(LANES);
            self.weights = squares
                .map(|square| self.weight(y + LANES / 2, square * LANES + LANES / 2))
                .collect();
        }
        dispatch!(Level::new(), simd => mix(simd, pixels, former, next, &self.weights));
    }

    fn weight(&self, y: usize, x: usize) -> u16 {
        let [middle_y, middle_x] =
            [self.screen.height, self.screen.width].map(|side| side as f32 / 2.0);
        let squared = (y as f32 - middle_y).powi(2) + (x as f32 - middle_x).powi(2);
        let delay =
            (1.0 - SOFTNESS) * (squared / (middle_x * middle_x + middle_y * middle_y)).sqrt();
        let done = ((self.share - delay) / SOFTNESS).clamp(0.0, 1.0);
        (256.0 * done * done * (3.0 - 2.0 * done)) as u16
    }
}

#[inline(always)]
fn mix<S: Simd>(simd: S, pixels: &mut [Color], former: &[Color], next: &[Color], weights: &[u16]) {
    let scenes = former.chunks_exact(LANES).zip(next.chunks_exact(LANES));
    for ((pixels, (former, next)), &weight) in pixels.chunks_mut(LANES).zip(scenes).zip(weights) {
        let gradient = Gradient::new(
            lanes::widened(lanes::load(simd, former)),
            lanes::widened(lanes::load(simd, next)),
        );
        lanes::store_some(
            lanes::narrowed(gradient.at(u16x16::splat(simd, weight))),
            pixels,
        );
    }
}
