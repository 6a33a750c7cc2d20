//! The four looks, at any instant between two steps.
//!
//! A [`Renderer`] does the costly work once a step, and keeps it as a keyframe. For each frame it
//! mixes two keyframes into a [`Rendering`], which paints any part of a canvas.

mod beads;
mod blur;
mod contours;
mod field;
pub mod lanes;
mod rendering;
#[cfg(test)]
mod tests;
mod tile;
mod waves;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

pub use rendering::Rendering;

use blur::{Blur, Nodes};
use field::Field;
use lanes::Weighted;
use rendering::Cells;
use waves::Wheel;

use super::{Lattice, Look, Shade, Shading};
use crate::core::automaton::Rule;
use crate::core::base::{Color, Raster};

/// Nodes that are more pixels apart than this show as corners in a curve. A glow has no curves, and
/// is quicker to paint with fewer.
const SPACING: f32 = 14.0;
const GLOW_SPACING: f32 = 24.0;

/// The cells of one step, and the colour to show each shade in.
#[derive(Clone, Copy, PartialEq)]
pub struct Step<'a> {
    pub shades: &'a Raster<Shade>,
    pub colors: &'a [Color],
}

/// An instant that is a `share` of the way from one step to the next. Both have the same cells.
#[derive(Clone, Copy)]
pub struct Blend<'a> {
    pub before: Step<'a>,
    pub now: Step<'a>,
    pub share: f32,
}

impl<'a> Blend<'a> {
    /// For two steps that are shown in the same `colors`.
    pub fn new(shades: [&'a Raster<Shade>; 2], colors: &'a [Color], share: f32) -> Self {
        let [before, now] = shades.map(|shades| Step { shades, colors });
        Self { before, now, share }
    }
}

pub struct Renderer {
    look: Look,
    rule: Rule,
    shading: Arc<Shading>,
    /// Only waves have one.
    wheel: Option<Arc<Wheel>>,
    /// The colour of any lines between squares.
    grid: Color,
    /// Those of the last frame.
    keyframes: Vec<Arc<Keyframe>>,
}

struct Keyframe {
    shades: Raster<Shade>,
    colors: Vec<Color>,
    nodes: Arc<Nodes>,
    /// This is empty in any other look.
    beads: Raster<Weighted>,
}

impl Renderer {
    pub fn new(look: Look, rule: &Rule, shading: Arc<Shading>) -> Self {
        let look = look.under(rule);
        Self {
            look,
            rule: rule.clone(),
            wheel: (look == Look::Waves).then(|| Wheel::new(&shading).into()),
            grid: shading.page,
            shading,
            keyframes: Vec::new(),
        }
    }

    pub fn with_grid(self, grid: Color) -> Self {
        Self { grid, ..self }
    }

    /// Only squares have the lines of the `lattice` between them.
    pub fn render(&mut self, mut blend: Blend, lattice: Lattice) -> Rendering {
        if blend.share >= 1.0 {
            blend.before = blend.now;
        }
        let size = blend.now.shades.size();
        let has_room = lattice.pitch() >= self.look.min_cell() && size.area() > 0;
        let cells = match self.look {
            Look::Beads if has_room => self.smooth(blend, lattice, beads::GLOW_DEVIATION),
            Look::Contours if has_room => {
                self.smooth(blend, lattice, contours::deviation(&self.rule))
            }
            Look::Waves if has_room => self.smooth(blend, lattice, waves::DEVIATION),
            _ => Cells::Squares {
                colors: cross_faded(blend),
                grid: self.grid,
            },
        };
        Rendering {
            cells,
            size,
            lattice,
            page: self.shading.page,
        }
    }

    fn smooth(&mut self, blend: Blend, lattice: Lattice, deviation: f32) -> Cells {
        let spacing = if self.look == Look::Beads {
            GLOW_SPACING
        } else {
            SPACING
        };
        let blur = Blur::new(deviation, spacing, blend.now.shades.size(), lattice.pitch());
        let [before, now] = [blend.before, blend.now].map(|step| self.keyframe(step, blur));
        let field = Field {
            before: before.nodes.clone(),
            now: now.nodes.clone(),
            share: blend.share,
        };
        let cells = match &self.wheel {
            Some(wheel) => Cells::Waves {
                vectors: field,
                wheel: wheel.clone(),
            },
            None if self.look == Look::Beads => Cells::Beads {
                beads: beads::between(&before.beads, &now.beads, blend.share),
                glow: field,
            },
            None => Cells::Contours(field),
        };
        self.keyframes = vec![before, now];
        cells
    }

    fn keyframe(&mut self, Step { shades, colors }: Step, blur: Blur) -> Arc<Keyframe> {
        let is_it = |known: &&Arc<Keyframe>| {
            known.nodes.blur == blur && known.colors == colors && known.shades == *shades
        };
        if let Some(known) = self.keyframes.iter().find(is_it) {
            return known.clone();
        }
        let (rule, shading) = (&self.rule, &*self.shading);
        let mut beads = Raster::default();
        let sources = match self.look {
            Look::Waves => waves::sources(rule, shading),
            Look::Beads => {
                let of_shades = beads::of_shades(shading, colors);
                beads = shades.map(|shade| of_shades[usize::from(shade)]);
                beads::glow(shading, colors)
            }
            _ => contours::sources(rule, shading, colors),
        };
        let keyframe = Arc::new(Keyframe {
            nodes: blur.apply(shades, &sources).into(),
            shades: shades.clone(),
            colors: colors.to_vec(),
            beads,
        });
        self.keyframes.push(keyframe.clone());
        keyframe
    }
}

fn cross_faded(Blend { before, now, share }: Blend) -> Raster<Color> {
    let colored = |Step { shades, colors }: Step| shades.map(|shade| colors[usize::from(shade)]);
    if share >= 1.0 {
        return colored(now);
    }
    let (from, to) = (colored(before), colored(now));
    dispatch!(Level::new(), simd => lanes::zip(simd, &from, &to, #[inline(always)] |from, to| lanes::cross_fade(from, to, share)))
}
