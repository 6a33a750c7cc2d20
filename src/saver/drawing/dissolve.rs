//! One scene giving way to the next, from the middle of the screen outwards.

use fearless_simd::{Level, Simd, dispatch, f32x8, prelude::*};

use crate::core::base::{Canvas, Color, Size};
use crate::core::render::lanes::{self, LANES};

/// Each pixel takes this share of the dissolve's time. With all of it, two busy pictures would be
/// seen through each other everywhere at once.
const SOFTNESS: f32 = 0.55;

/// Mixes the `former` scene into some rows of the `next`, when this `share` of the dissolve is
/// over. They start at row `top` of the `screen`, and are a whole number of vectors wide.
pub fn mix(next: &mut Canvas<Color>, former: &Canvas<Color>, top: i64, screen: Size, share: f32) {
    dispatch!(Level::new(), simd => mix_with(simd, next, former, top, screen, share));
}

#[inline(always)]
fn mix_with<S: Simd>(
    simd: S,
    next: &mut Canvas<Color>,
    former: &Canvas<Color>,
    top: i64,
    screen: Size,
    share: f32,
) {
    let [middle_y, middle_x] = [screen.height, screen.width].map(|side| side as f32 / 2.0);
    let delay_a_pixel = (1.0 - SOFTNESS) / middle_x.hypot(middle_y);
    let all = next.rect();
    for row in all.rows() {
        let down = (top + row) as f32 - middle_y;
        let mut across = f32x8::from_fn(simd, |lane| lane as f32 - middle_x);
        let pixels = next.row_within_mut(row, all).chunks_exact_mut(LANES);
        for (next, former) in pixels.zip(former.row(row).chunks_exact(LANES)) {
            let delay = across.mul_add(across, down * down).sqrt() * delay_a_pixel;
            let done = ((delay - share) * (-1.0 / SOFTNESS)).max(0.0).min(1.0);
            let eased = lanes::to_whole(done * done * (done * -512.0 + 768.0));
            lanes::store(
                lanes::mix(lanes::load(simd, former), lanes::load(simd, next), eased),
                next,
            );
            across += LANES as f32;
        }
    }
}
