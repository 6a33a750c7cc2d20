//! Dimming the bright scenes, so that the room does not light up when one comes on.
//!
//! Colours that are all dimmed alike turn to mud. Here lightness is lowered by a power, so that the
//! highlights stay, and the chroma is kept.

use crate::core::base::{Color, Oklch, Raster};
use crate::core::render::{Shade, Shading};

/// A scene whose mean luma is above this, at full brightness, is dimmed to it.
const TARGET: f32 = 57.0;

/// Palettes are made for this many levels of dimming, and mixed for those between.
const LEVELS: usize = 9;

/// At the last level, lightness is raised to this power. The darker colours would be lost to any
/// more, so the later levels also bring the highlights down, to this share at the last.
const MAX_POWER: f32 = 2.8;
const MIN_HIGHLIGHT: f32 = 0.7;

/// The seconds that the level takes to come most of the way to a new value.
const LAG: f64 = 1.0;

/// Any change has every cell painted again, so one of less than this is not worth making.
const SLIGHT: f32 = 0.1;

/// One cell in this many is enough for a mean. It is a prime, so as not to fall in with a pattern.
const SAMPLING: usize = 13;

pub struct Exposure {
    /// From the brightest.
    palettes: [Vec<Color>; LEVELS],
    target: f32,
    level: Option<f32>,
}

impl Exposure {
    /// For a `shading` that has this share of its `brightness` already.
    pub fn new(shading: &Shading, brightness: f32) -> Self {
        let floor = Oklch::from(shading.page).lightness;
        let ceiling = Oklch::from(Color::BLACK.mix(Color::WHITE, brightness)).lightness;
        let palette = |level: usize| {
            let depth = level as f32 / (LEVELS - 1) as f32;
            let highlight = 1.0 - (1.0 - MIN_HIGHLIGHT) * depth.powi(3);
            let dimmed = |&color: &Color| {
                let own = Oklch::from(color);
                let height = (own.lightness - floor) / (ceiling - floor);
                if height <= 0.0 || level == 0 {
                    return color;
                }
                let height = highlight * height.powf(1.0 + (MAX_POWER - 1.0) * depth);
                own.darkened(floor + height * (ceiling - floor)).into()
            };
            shading.colors.iter().map(dimmed).collect()
        };
        Self {
            palettes: std::array::from_fn(palette),
            target: TARGET * brightness,
            level: None,
        }
    }

    /// The colours to show the `shades` in, `elapsed` seconds after the last.
    pub fn palette(&mut self, shades: &Raster<Shade>, elapsed: f64) -> Vec<Color> {
        let wanted = self.level_for(shades);
        let level = self.level.get_or_insert(wanted);
        if (wanted - *level).abs() > SLIGHT {
            *level += (wanted - *level) * (1.0 - (-elapsed / LAG).exp() as f32);
        }
        let [brighter, darker] =
            [level.floor(), level.ceil()].map(|level| &self.palettes[level as usize]);
        let mixed = |(&brighter, &darker): (&Color, &Color)| brighter.mix(darker, level.fract());
        brighter.iter().zip(darker).map(mixed).collect()
    }

    /// The least level that brings the `shades` down to the target.
    fn level_for(&self, shades: &Raster<Shade>) -> f32 {
        let samples = shades.values().iter().step_by(SAMPLING);
        let allowed = self.target * samples.len() as f32;
        let mut counts = [0.0; 256];
        for &shade in samples {
            counts[usize::from(shade)] += 1.0;
        }
        let lumas = self.palettes.each_ref().map(|colors| {
            let lumas = colors.iter().map(|color| f32::from(color.luma()));
            lumas
                .zip(counts)
                .map(|(luma, count)| luma * count)
                .sum::<f32>()
        });
        match lumas.iter().position(|&luma| luma <= allowed) {
            Some(0) => 0.0,
            Some(level) => {
                level as f32 - (allowed - lumas[level]) / (lumas[level - 1] - lumas[level])
            }
            None => (LEVELS - 1) as f32,
        }
    }
}
