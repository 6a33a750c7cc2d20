//! Painting one tile of a field, in which each layer runs evenly from the top to the bottom.

use fearless_simd::{Simd, i16x16, prelude::*, u8x32, u16x16, u32x8};

use super::lanes::{self, Gradient, LANES, Wide};
use crate::core::base::Color;

/// A layer shows alone once it leads by this much of the whole weight, over the pixels in a cell.
/// Along a straight front, that makes an edge a pixel and a half wide.
pub const SOFTNESS: f32 = 0.6;

/// How one layer gives way to a heavier one.
pub struct Edge<S: Simd> {
    /// A lead of this much is complete. Times the steepness, it is 64 times 256.
    full_lead: i16x16<S>,
    steepness: i16x16<S>,
    /// These pick each pixel's weight for both of its lanes.
    weights: u8x32<S>,
}

impl<S: Simd> Edge<S> {
    /// For cells of `pitch` pixels.
    #[inline(always)]
    pub fn new(simd: S, pitch: f32) -> Self {
        let steepness = (0.5 * pitch / SOFTNESS).round().clamp(1.0, 127.0) as u16;
        Self {
            full_lead: i16x16::splat(simd, (64 * 256_u16).div_ceil(steepness) as i16),
            steepness: i16x16::splat(simd, steepness as i16),
            weights: u8x32::from_fn(simd, |byte| byte as u8 & 0b1101 | 2),
        }
    }

    /// Paints a row for each of the `shares` of the way down. The rows start `width` apart in the
    /// `pixels`, and have `room` for this many.
    #[inline(always)]
    pub fn paint(
        &self,
        layers: &[Gradient<S>],
        shares: &[u16x16<S>],
        pixels: &mut [Color],
        width: usize,
        room: usize,
    ) {
        match *layers {
            _ if room < LANES => {
                for (row, &share) in shares.iter().enumerate() {
                    lanes::store_some(
                        self.colors(layers, share),
                        &mut pixels[row * width..][..room],
                    );
                }
            }
            // With so few layers, all of the work stays in registers.
            [only] => self.paint_whole(&[only], shares, pixels, width),
            [one, other] => self.paint_whole(&[one, other], shares, pixels, width),
            _ => self.paint_whole(layers, shares, pixels, width),
        }
    }

    #[inline(always)]
    fn paint_whole(
        &self,
        layers: &[Gradient<S>],
        shares: &[u16x16<S>],
        pixels: &mut [Color],
        width: usize,
    ) {
        for (row, &share) in shares.iter().enumerate() {
            lanes::store(self.colors(layers, share), &mut pixels[row * width..]);
        }
    }

    #[inline(always)]
    fn colors(&self, layers: &[Gradient<S>], share: u16x16<S>) -> u32x8<S> {
        let (mut shown, mut heaviest) = self.split(layers[0].at(share));
        for layer in &layers[1..] {
            let (color, weight) = self.split(layer.at(share));
            let lead = (weight - heaviest).min(self.full_lead).max(-self.full_lead);
            // This is in 128ths, so that its product with a difference has room for a sign.
            let coverage = ((lead * self.steepness + 128) >> 8) + 64;
            shown[0] += ((color[0] - shown[0]) * coverage) >> 7;
            shown[1] += ((color[1] - shown[1]) * coverage) >> 7;
            heaviest = heaviest.max(weight);
        }
        (shown[0] | shown[1] << 8).bitcast::<u32x8<S>>() & 0xff_ffff
    }

    /// The whole channels, and the weight in 128ths.
    #[inline(always)]
    fn split(&self, [even, odd]: Wide<S>) -> ([i16x16<S>; 2], i16x16<S>) {
        let weight = odd.swizzle_dyn_within_blocks(self.weights) >> 1;
        (
            [(even >> 8).bitcast(), (odd >> 8).bitcast()],
            weight.bitcast(),
        )
    }
}
