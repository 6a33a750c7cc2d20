//! Mixing eight pixels at a time.

use fearless_simd::{Simd, prelude::*, u32x8};

use crate::core::base::Color;

pub const LANES: usize = 8;

#[inline(always)]
pub fn load<S: Simd>(simd: S, pixels: &[Color; LANES]) -> u32x8<S> {
    u32x8::from_slice(simd, bytemuck::cast_slice(pixels))
}

#[inline(always)]
pub fn store<S: Simd>(colors: u32x8<S>, pixels: &mut [Color; LANES]) {
    colors.store_slice(bytemuck::cast_slice_mut(pixels));
}

/// Like [`Color::mix_by_256ths`], but rounds down.
#[inline(always)]
pub fn mix<S: Simd>(from: u32x8<S>, to: u32x8<S>, weights: u32x8<S>) -> u32x8<S> {
    mix_part(from, to, weights, 0xff00ff) | mix_part(from, to, weights, 0x00ff00)
}

/// A difference may wrap, but the sum comes right again.
#[inline(always)]
fn mix_part<S: Simd>(from: u32x8<S>, to: u32x8<S>, weights: u32x8<S>, mask: u32) -> u32x8<S> {
    let from = from & mask;
    let sum = (from << 8) + ((to & mask) - from) * weights;
    (sum >> 8) & mask
}
