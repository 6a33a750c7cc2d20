//! Dimming the bright scenes, so that the room does not light up when one comes on.
//!
//! Colours that are all dimmed alike turn to mud. Here the darker ones give up the most.

use crate::core::base::{Color, Raster};
use crate::core::render::{Shade, Shading};

/// A scene whose mean luma is above this, at full brightness, is dimmed to it.
const TARGET: f32 = 50.0;

/// With each unit of contrast, even the strongest colours keep only this share of their strength.
const HIGHLIGHTS: f32 = 0.9;

/// With more contrast than this, the darker colours would be lost.
const MAX_CONTRAST: f32 = 2.5;
const SLIGHT: f32 = 0.03;

/// The seconds that the contrast takes to come most of the way to a new value.
const LAG: f64 = 1.0;

/// One cell in this many is enough for a mean. It is a prime, so as not to fall in with a pattern.
const SAMPLING: usize = 13;

pub struct Exposure {
    brightness: f32,
    contrast: Option<f32>,
}

impl Exposure {
    /// For colours that have this share of their `brightness` already.
    pub fn new(brightness: f32) -> Self {
        Self {
            brightness,
            contrast: None,
        }
    }

    /// The colours to show the `shades` in, `elapsed` seconds after the last.
    pub fn palette(
        &mut self,
        shading: &Shading,
        shades: &Raster<Shade>,
        elapsed: f64,
    ) -> Vec<Color> {
        let wanted = self.contrast_for(shading, shades);
        let contrast = self.contrast.get_or_insert(wanted);
        // Any change has every cell painted again, so a slight one is not worth making.
        if (wanted - *contrast).abs() > SLIGHT {
            *contrast += (wanted - *contrast) * (1.0 - (-elapsed / LAG).exp() as f32);
        }
        let contrast = *contrast;
        let dimmed = |&color: &Color| shading.page.mix(color, self.gain(color, contrast));
        shading.colors.iter().map(dimmed).collect()
    }

    /// The share of its strength that `color` keeps.
    fn gain(&self, color: Color, contrast: f32) -> f32 {
        let strength = f32::from(color.value()) / (255.0 * self.brightness);
        (HIGHLIGHTS * strength.min(1.0)).powf(contrast)
    }

    /// The least contrast that brings the `shades` down to the target.
    fn contrast_for(&self, shading: &Shading, shades: &Raster<Shade>) -> f32 {
        let samples = shades.values().iter().step_by(SAMPLING);
        let allowed = TARGET * self.brightness * samples.len() as f32;
        let mut counts = [0.0; 256];
        for &shade in samples {
            counts[usize::from(shade)] += 1.0;
        }
        let is_too_bright = |contrast| {
            let luma = |color: Color| f32::from(color.luma()) * self.gain(color, contrast);
            let in_use = shading
                .colors
                .iter()
                .zip(counts)
                .filter(|&(_, count)| count > 0.0);
            in_use
                .map(|(&color, count)| count * luma(color))
                .sum::<f32>()
                > allowed
        };
        let mut contrast = 0.0;
        for halvings in 1..=7 {
            let more = contrast + MAX_CONTRAST * 0.5_f32.powi(halvings);
            if is_too_bright(more) {
                contrast = more;
            }
        }
        contrast
    }
}
