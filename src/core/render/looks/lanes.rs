//! Mixing eight pixels at a time.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*, u16x16, u32x8};

use crate::core::base::{Color, Raster};

pub const LANES: usize = 8;

/// A colour with a weight in its top byte. In a field, that is how much of a layer is there. For a
/// bead, it is the area.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Weighted(pub u32);

impl Weighted {
    pub fn new(color: Color, weight: u8) -> Self {
        Self(color.0 & 0xff_ffff | u32::from(weight) << 24)
    }

    #[inline]
    pub fn color(self) -> Color {
        Color(self.0 & 0xff_ffff)
    }

    #[inline]
    pub fn weight(self) -> u8 {
        (self.0 >> 24) as u8
    }
}

/// The first eight of the `pixels`.
#[inline(always)]
pub fn load<S: Simd>(simd: S, pixels: &[impl bytemuck::Pod]) -> u32x8<S> {
    u32x8::from_slice(simd, bytemuck::cast_slice(&pixels[..LANES]))
}

#[inline(always)]
pub fn store<S: Simd>(colors: u32x8<S>, pixels: &mut [impl bytemuck::Pod]) {
    colors.store_slice(bytemuck::cast_slice_mut(&mut pixels[..LANES]));
}

/// Like [`load`], for up to eight `pixels`.
#[inline(always)]
pub fn load_some<S: Simd>(simd: S, pixels: &[impl bytemuck::Pod]) -> u32x8<S> {
    if pixels.len() == LANES {
        return load(simd, pixels);
    }
    let mut all = [0_u32; LANES];
    all[..pixels.len()].copy_from_slice(bytemuck::cast_slice(pixels));
    load(simd, &all)
}

/// Like [`store`], for up to eight `pixels`.
#[inline(always)]
pub fn store_some<S: Simd, T: bytemuck::Pod>(colors: u32x8<S>, pixels: &mut [T]) {
    if pixels.len() == LANES {
        return store(colors, pixels);
    }
    let mut all = [T::zeroed(); LANES];
    store(colors, &mut all);
    pixels.copy_from_slice(&all[..pixels.len()]);
}

/// Eight pixels with sixteen bits for each channel: first blue and red, and then green and the top.
pub type Wide<S> = [u16x16<S>; 2];

#[inline(always)]
pub fn widened<S: Simd>(pixels: u32x8<S>) -> Wide<S> {
    let pixels: u16x16<S> = pixels.bitcast();
    [pixels & 0xff, pixels >> 8]
}

/// The whole parts of channels that are in 256ths.
#[inline(always)]
pub fn narrowed<S: Simd>([even, odd]: Wide<S>) -> u32x8<S> {
    (even >> 8 | odd & 0xff00).bitcast()
}

/// A number for each pixel, in both of its lanes.
#[inline(always)]
pub fn doubled<S: Simd>(numbers: u32x8<S>) -> u16x16<S> {
    (numbers | numbers << 16).bitcast()
}

/// How far the middle of each pixel is from the left of the first.
#[inline(always)]
pub fn middles<S: Simd>(simd: S) -> f32x8<S> {
    f32x8::from_slice(simd, &[0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5])
}

/// Eight pixels on their way from one colour each to another.
#[derive(Clone, Copy)]
pub struct Gradient<S: Simd> {
    start: Wide<S>,
    /// A difference may wrap, but a sum with it comes right again.
    change: Wide<S>,
}

impl<S: Simd> Gradient<S> {
    #[inline(always)]
    pub fn new(from: Wide<S>, to: Wide<S>) -> Self {
        Self {
            start: [from[0] << 8, from[1] << 8],
            change: [to[0] - from[0], to[1] - from[1]],
        }
    }

    /// The channels, in 256ths, when they have come so many 256ths of the way.
    #[inline(always)]
    pub fn at(&self, shares: u16x16<S>) -> Wide<S> {
        let Self { start, change } = *self;
        [start[0] + change[0] * shares, start[1] + change[1] * shares]
    }
}

#[inline(always)]
pub fn in_256ths<S: Simd>(simd: S, share: f32) -> u32x8<S> {
    u32x8::splat(simd, (256.0 * share + 0.5) as u32)
}

/// Like [`Color::mix_by_256ths`], but rounds down.
#[inline(always)]
pub fn mix<S: Simd>(from: u32x8<S>, to: u32x8<S>, shares: u32x8<S>) -> u32x8<S> {
    narrowed(Gradient::new(widened(from), widened(to)).at(doubled(shares)))
}

/// Mixes colours that have been multiplied by their weights, and divides by the weight again. A
/// colour that comes from nothing thus has its own hue from the start.
#[inline(always)]
pub fn mix_weighted<S: Simd>(from: u32x8<S>, to: u32x8<S>, share: f32) -> u32x8<S> {
    let mixed = mix(from, to, in_256ths(from.simd, share));
    let full = f32x8::splat(from.simd, 255.0 * 256.0);
    let factors = doubled(to_whole(full / to_float(mixed >> 24).max(1.0) + 0.5));
    let [even, odd] = widened(mixed);
    narrowed([even * factors + 128, odd * factors + 128]) & 0xff_ffff | mixed & 0xff00_0000
}

/// Like [`mix`], but mixes light and not numbers. Two cells that trade places then give as much
/// light halfway as at either end, and a picture does not throb with each step.
#[inline(always)]
pub fn cross_fade<S: Simd>(from: u32x8<S>, to: u32x8<S>, share: f32) -> u32x8<S> {
    let mut faded = u32x8::splat(from.simd, 0);
    for shift in [0, 8, 16] {
        let (from, to) = (to_float(from >> shift & 0xff), to_float(to >> shift & 0xff));
        // Light is near enough the square of a channel.
        let light = from * from * (1.0 - share) + to * to * share;
        faded |= to_whole(light.sqrt() + 0.5) << shift;
    }
    faded
}

/// Applies `combine` to each eight values of two rasters of one size.
#[inline(always)]
pub fn zip<S: Simd, T: bytemuck::Pod>(
    simd: S,
    from: &Raster<T>,
    to: &Raster<T>,
    combine: impl Fn(u32x8<S>, u32x8<S>) -> u32x8<S>,
) -> Raster<T> {
    let mut combined = Raster::filled(from.size(), T::zeroed());
    let pairs = from.values().chunks(LANES).zip(to.values().chunks(LANES));
    for ((from, to), values) in pairs.zip(combined.values_mut().chunks_mut(LANES)) {
        store_some(combine(load_some(simd, from), load_some(simd, to)), values);
    }
    combined
}

/// Only signed numbers are converted in one instruction, and these are all small.
#[inline(always)]
pub fn to_float<S: Simd>(values: u32x8<S>) -> f32x8<S> {
    values.bitcast::<i32x8<S>>().to_float()
}

#[inline(always)]
pub fn to_whole<S: Simd>(values: f32x8<S>) -> u32x8<S> {
    values.to_int::<i32x8<S>>().bitcast()
}
