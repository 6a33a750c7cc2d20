//! One scene giving way to the next, from the middle of the screen outwards.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u16x16};

use crate::core::base::{Color, Rect, Size};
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

    /// The part of a `strip` across the screen outside which none of the next scene shows, and the
    /// part inside which none of the former does.
    pub fn begun_and_done(&self, strip: Rect) -> [Rect; 2] {
        let [middle_y, middle_x] = self.middle();
        let [above, below] = [middle_y - strip.top as f32, strip.bottom as f32 - middle_y];
        let chord = |delay: f32, height: f32, slack: i64| {
            let radius = delay.max(0.0) / self.delay_a_pixel();
            let half = ((radius * radius - height * height).max(0.0).sqrt() as i64 + slack).max(0);
            let middle = middle_x as i64;
            strip
                .with_cols(middle - half..middle + half)
                .intersection(strip)
        };
        [
            chord(self.share, -above.min(below).min(0.0), LANES as i64),
            chord(
                self.share - SOFTNESS,
                above.max(below) + LANES as f32,
                -(LANES as i64),
            ),
        ]
    }

    fn middle(&self) -> [f32; 2] {
        [self.screen.height, self.screen.width].map(|side| side as f32 / 2.0)
    }

    /// The corners begin last, and just have the time to finish.
    fn delay_a_pixel(&self) -> f32 {
        let [y, x] = self.middle();
        (1.0 - SOFTNESS) / (x * x + y * y).sqrt()
    }

    fn weight(&self, y: usize, x: usize) -> u16 {
        let [middle_y, middle_x] = self.middle();
        let squared = (y as f32 - middle_y).powi(2) + (x as f32 - middle_x).powi(2);
        let delay = self.delay_a_pixel() * squared.sqrt();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_that_go_unpainted_have_no_weight() {
        let screen = Size::new(333, 203);
        let mut spared = 0;
        for share in 0..20 {
            let reveal = Reveal::new(screen, share as f32 / 20.0);
            for top in (0..203).step_by(48) {
                let strip = Rect::from(screen).with_rows(top..203.min(top + 48));
                let [begun, done] = reveal.begun_and_done(strip);
                for pixel in strip.points() {
                    let middle = |at: i64| at as usize / LANES * LANES + LANES / 2;
                    let weight = reveal.weight(middle(pixel.row), middle(pixel.col));
                    assert!(begun.contains(pixel) || weight == 0, "{share}: {pixel}");
                    assert!(!done.contains(pixel) || weight == 256, "{share}: {pixel}");
                    spared += usize::from(!begun.contains(pixel) || done.contains(pixel));
                }
            }
        }
        assert!(spared > 20 * screen.area() / 4, "{spared}");
    }
}
