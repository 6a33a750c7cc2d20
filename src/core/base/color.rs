//! sRGB colours, and mixing them.

use std::fmt;
use std::str::FromStr;

use super::words::excerpt;
use super::{Error, Result, fail};

/// A plain power that is close enough to sRGB's curve for judging contrast.
const GAMMA: f32 = 2.2;
/// WCAG adds this to both luminances of a contrast ratio, for the light that a screen reflects.
const FLARE: f32 = 0.05;

/// A colour as `0xRRGGBB`. A window's pixels have the same layout, so they need no conversion.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Color(pub u32);

impl Color {
    pub const BLACK: Self = Self(0x000000);
    pub const WHITE: Self = Self(0xffffff);
    /// It counts as white in mixtures, and wherever nothing can show through.
    pub const TRANSPARENT: Self = Self(0x01ff_ffff);

    pub fn from_channels([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// The colour `share` of the way from this one to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        self.mix_by_256ths(other, (share.clamp(0.0, 1.0) * 256.0 + 0.5) as u32)
    }

    /// Like [`mix`](Self::mix), with a `weight` from 0 to 256 so that a shift can do the division.
    #[inline]
    pub fn mix_by_256ths(self, other: Self, weight: u32) -> Self {
        // Red and blue have a spare byte between them, so they mix in one multiplication.
        let blend = |mask: u32| {
            let rounding = mask & 0x808080;
            let sum = (self.0 & mask) * (256 - weight) + (other.0 & mask) * weight;
            ((sum + rounding) >> 8) & mask
        };
        Self(blend(0xff00ff) | blend(0x00ff00))
    }

    /// The colour `share` of the way along evenly spaced `stops`.
    pub fn along(stops: &[Self], share: f32) -> Self {
        let position = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
        let from = position as usize;
        let to = (from + 1).min(stops.len() - 1);
        stops[from].mix(stops[to], position.fract())
    }

    /// A quick measure of how bright the colour looks, from 0 to 255.
    #[inline]
    pub fn luma(self) -> u8 {
        let [red, green, blue] = self.channels().map(u32::from);
        // These are Rec. 601's weights, in 256ths.
        ((77 * red + 150 * green + 29 * blue) >> 8) as u8
    }

    /// Relative luminance, from 0 for black to 1 for white.
    pub fn luminance(self) -> f32 {
        let linear = |value: u8| (f32::from(value) / 255.0).powf(GAMMA);
        let [red, green, blue] = self.channels().map(linear);
        // These are sRGB's weights for how bright each primary looks.
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// The WCAG contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let own = self.luminance() + FLARE;
        let other = other.luminance() + FLARE;
        own.max(other) / own.min(other)
    }

    /// Black or white, whichever reads better on this colour.
    pub fn ink(self) -> Self {
        if self.contrast(Self::BLACK) >= self.contrast(Self::WHITE) {
            Self::BLACK
        } else {
            Self::WHITE
        }
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("transparent") {
            return Ok(Self::TRANSPARENT);
        }
        match csscolorparser::parse(text).map(|color| color.to_rgba8()) {
            Ok([red, green, blue, 255]) => Ok(Self::from_channels([red, green, blue])),
            _ => fail!(
                "'{}' is not a solid colour; write one as #rrggbb or by name, such as navy or transparent",
                excerpt(text)
            ),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TRANSPARENT => f.write_str("transparent"),
            Self(channels) => write!(f, "#{channels:06x}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mix_is_exact_at_both_ends() {
        let from = Color(0x12fe34);
        let to = Color(0xff0180);
        assert_eq!(from.mix(to, 0.0), from);
        assert_eq!(from.mix(to, 1.0), to);
        assert_eq!(Color::BLACK.mix(Color::WHITE, 0.5), Color(0x808080));
    }
}
