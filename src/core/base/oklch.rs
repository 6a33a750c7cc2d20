//! Colours by lightness, chroma and hue, as Björn Ottosson's OKLab has them. Scaling a colour's
//! channels turns cream to khaki. Here it can be darkened and stay as rich as it was.

use std::f32::consts::{PI, TAU};

use super::Color;

/// Dark yellow is olive. So as a hue within [`NEAR_YELLOW`] of yellow darkens, it turns away, to
/// orange or green, by up to [`TURN`] for each unit of lightness. All three are in radians.
const YELLOW: f32 = 1.85;
const NEAR_YELLOW: f32 = 0.9;
const TURN: f32 = 1.7;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Oklch {
    /// From 0 for black to 1 for white.
    pub lightness: f32,
    pub chroma: f32,
    /// In radians.
    pub hue: f32,
}

impl Oklch {
    fn from_lab([lightness, a, b]: [f32; 3]) -> Self {
        Self {
            lightness,
            chroma: a.hypot(b),
            hue: b.atan2(a),
        }
    }

    fn lab(self) -> [f32; 3] {
        let (sine, cosine) = self.hue.sin_cos();
        [self.lightness, self.chroma * cosine, self.chroma * sine]
    }

    /// The same colour with this `lightness`.
    pub fn darkened(self, lightness: f32) -> Self {
        let from_yellow = (self.hue - YELLOW + PI).rem_euclid(TAU) - PI;
        let yellowness = (1.0 - from_yellow.abs() / NEAR_YELLOW)
            .max(0.0)
            .copysign(from_yellow);
        Self {
            lightness,
            hue: self.hue + TURN * yellowness * (self.lightness - lightness).max(0.0),
            ..self
        }
    }

    /// A `color` that is as light as it would be with this `share` of each channel, but has lost
    /// less of its chroma.
    pub fn dimmed(color: Color, share: f32) -> Color {
        let (own, scaled) = (
            Self::from(color),
            Self::from(Color::BLACK.mix(color, share)),
        );
        let chroma = (own.chroma * scaled.chroma).sqrt();
        Self { chroma, ..own }.darkened(scaled.lightness).into()
    }

    /// The colour `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let (from, to) = (self.lab(), other.lab());
        Self::from_lab([0, 1, 2].map(|axis| from[axis] + share * (to[axis] - from[axis])))
    }

    /// The colour `turns` of the way round a closed Catmull-Rom spline through the `stops`.
    pub fn around(stops: &[Self], turns: f32) -> Self {
        let position = turns.rem_euclid(1.0) * stops.len() as f32;
        let stop =
            |index: usize| stops[(position as usize + stops.len() + index - 1) % stops.len()].lab();
        let [before, from, to, after] = [0, 1, 2, 3].map(stop);
        let t = position.fract();
        Self::from_lab([0, 1, 2].map(|axis| {
            let (a, b, c, d) = (before[axis], from[axis], to[axis], after[axis]);
            let cubic = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
            b + t / 2.0 * (c - a + t * cubic)
        }))
    }
}

impl From<Color> for Oklch {
    fn from(color: Color) -> Self {
        let [red, green, blue] = color.channels();
        let [lightness, a, b, _] =
            csscolorparser::Color::from_rgba8(red, green, blue, 255).to_oklaba();
        Self::from_lab([lightness, a, b])
    }
}

/// A colour that no screen can show gives up chroma, and keeps its lightness and its hue.
impl From<Oklch> for Color {
    fn from(color: Oklch) -> Self {
        const ROUNDING: f32 = 0.002;
        let with =
            |chroma| csscolorparser::Color::from_oklcha(color.lightness, chroma, color.hue, 1.0);
        let can_be_shown = |chroma| {
            let channels = with(chroma).to_array();
            channels
                .iter()
                .all(|value| (-ROUNDING..=1.0 + ROUNDING).contains(value))
        };
        let mut chroma = color.chroma;
        if !can_be_shown(chroma) {
            let narrow = |most: f32, halvings| {
                let more = most + color.chroma * 0.5_f32.powi(halvings);
                if can_be_shown(more) { more } else { most }
            };
            chroma = (1..=7).fold(0.0, narrow);
        }
        let [red, green, blue, _] = with(chroma).to_rgba8();
        Self::from_channels([red, green, blue])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_comes_back_as_it_was() {
        for color in [0x000000, 0xffffff, 0xff0000, 0x0c0504, 0xffe07a, 0x3a55e8].map(Color) {
            assert_eq!(Color::from(Oklch::from(color)), color);
        }
    }

    #[test]
    fn darkened_cream_is_a_richer_and_warmer_colour_than_scaled_cream() {
        let cream = Color(0xffe07a);
        let scaled = Oklch::from(Color::BLACK.mix(cream, 0.6));
        let darkened = Oklch::from(Color::from(Oklch::from(cream).darkened(scaled.lightness)));
        assert!((darkened.lightness - scaled.lightness).abs() < 0.01);
        assert!(darkened.chroma > 1.3 * scaled.chroma);
        assert!(darkened.hue < scaled.hue - 0.3);
    }

    #[test]
    fn a_spline_passes_through_its_stops_and_closes() {
        let colors = [0x100818, 0xcd5c3f, 0xfabe78, 0x31467d].map(Color);
        let stops = colors.map(Oklch::from);
        for quarter in 0..=4 {
            let color = Oklch::around(&stops, quarter as f32 / 4.0);
            assert_eq!(Color::from(color), colors[quarter % 4]);
        }
    }
}
