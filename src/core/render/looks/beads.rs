//! Cells as rounded beads of light, which swell as they are born and shrink as they fade.

use fearless_simd::{Level, Simd, dispatch, f32x8, prelude::*, u32x8};

use super::blur::Source;
use super::lanes::{self, LANES, Weighted};
use crate::core::base::{Canvas, Color, Point, Raster, Rect};
use crate::core::render::{Lattice, Shading};

/// The side of a full bead, as a share of its cell's.
const FULL_SIDE: f32 = 0.88;

/// The radius of a full bead's corners, as a share of its cell's side. A small bead is a disc.
const CORNER: f32 = 0.3;

/// A bead is full if its colour stands this far out from the ground, as a share of how far the
/// boldest does. One that does not reach the second share only glows.
const FULL: f32 = 0.5;
const FAINTEST: f32 = 0.15;

/// A trail's beads have no more than this share of a live cell's area.
const TRAIL_AREA: f32 = 0.6;

/// The share of the cells' light that falls on the ground.
const GLOW: f32 = 0.8;

/// How far that light spreads, as a standard deviation in cells.
pub const GLOW_DEVIATION: f32 = 0.95;

/// The bead for each shade, which is to be shown in one of these `colors`. Its colour is
/// multiplied by its area, ready to be mixed.
pub fn of_shades(shading: &Shading, colors: &[Color]) -> Vec<Weighted> {
    let ground = shading.color(0);
    let boldness = |color: Color| f32::from(color.luma().abs_diff(ground.luma()));
    let boldest = shading
        .colors
        .iter()
        .copied()
        .map(boldness)
        .fold(1.0, f32::max);
    let bead = |(shade, (&own, &shown)): (u8, (&Color, &Color))| {
        let area = (boldness(own) / boldest - FAINTEST) / (FULL - FAINTEST);
        let area = match shading.state(shade) {
            0 => area.min(1.0) * TRAIL_AREA,
            // Flat colours may differ from the ground in hue alone, and must still be seen.
            _ if shading.glow == Color::BLACK => f32::from(own != ground),
            _ => area,
        };
        Weighted::new(Color::BLACK.mix(shown, area), (255.0 * area).ceil() as u8)
    };
    (0..=u8::MAX)
        .zip(shading.colors.iter().zip(colors))
        .map(bead)
        .collect()
}

/// The light that each shade casts on the ground. It is filtered through the theme's tint, since
/// that of white cells would be a grey fog.
pub fn glow(shading: &Shading, colors: &[Color]) -> Vec<Source> {
    let ground = shading.color(0).channels().map(f32::from);
    let filter = shading
        .glow
        .channels()
        .map(|value| GLOW * f32::from(value) / 255.0);
    let lit = |color: &Color| {
        let own = color.channels().map(f32::from);
        let channel = |index: usize| ground[index] + (own[index] - ground[index]) * filter[index];
        Source {
            layer: 0,
            color: Color::from_channels([0, 1, 2].map(|index| channel(index) as u8)),
        }
    };
    colors.iter().map(lit).collect()
}

/// The beads a `share` of the way from those `before` to those `now`.
pub fn between(before: &Raster<Weighted>, now: &Raster<Weighted>, share: f32) -> Raster<Weighted> {
    dispatch!(Level::new(), simd => lanes::zip(simd, before, now, #[inline(always)] |from, to| lanes::mix_weighted(from, to, share)))
}

/// Paints over the pixels of `clip`, all of which must lie on both the canvas and the cells.
pub fn paint(beads: &Raster<Weighted>, canvas: &mut Canvas<Color>, lattice: Lattice, clip: Rect) {
    if canvas.size().width >= LANES {
        dispatch!(Level::new(), simd => paint_with(simd, beads, canvas, lattice, clip));
    }
}

#[inline(always)]
fn paint_with<S: Simd>(
    simd: S,
    beads: &Raster<Weighted>,
    canvas: &mut Canvas<Color>,
    lattice: Lattice,
    clip: Rect,
) {
    // A bead's soft edge may reach the first pixel of the next cell.
    let area = lattice
        .cells_under(clip.grown(1))
        .intersection(beads.rect());
    let pitch = lattice.pitch();
    for row in area.rows() {
        for (col, bead) in area.cols().zip(beads.row_within(row, area)) {
            if bead.weight() == 0 {
                continue;
            }
            let half_side = (f32::from(bead.weight()) / 255.0).sqrt() * FULL_SIDE * pitch / 2.0;
            let bead = Bead {
                centre: lattice.centre_of(Point::new(row, col)),
                half_side,
                radius: half_side.min(CORNER * pitch),
                color: bead.color(),
            };
            bead.paint(simd, canvas, clip);
        }
    }
}

struct Bead {
    centre: [f32; 2],
    half_side: f32,
    radius: f32,
    color: Color,
}

impl Bead {
    /// Near the rim, a pixel's coverage falls with the square of its distance from the bead's
    /// square core. That is a sum of one term for its column and one for its row, so the columns'
    /// terms are worked out only once.
    #[inline(always)]
    fn paint<S: Simd>(&self, simd: S, canvas: &mut Canvas<Color>, clip: Rect) {
        let [centre_y, centre_x] = self.centre;
        let span =
            |centre: f32| (centre - self.half_side) as i64..(centre + self.half_side) as i64 + 1;
        let within = Rect::spanning(span(centre_y), span(centre_x)).intersection(clip);
        let core = self.half_side - self.radius;
        let steepness = 128.0 / self.radius.max(0.5);
        // A bead that is smaller than a pixel fades away with its size.
        let at_the_core = self.radius * (self.radius + 1.0) * steepness;
        let color = u32x8::splat(simd, self.color.0);
        let width = canvas.size().width;
        for start in within.cols().step_by(LANES) {
            // Lanes beyond the bead change nothing, but they must lie on the canvas.
            let left = (start as usize).min(width - LANES);
            let xs = lanes::middles(simd) + left as f32;
            let beyond = ((xs - centre_x).abs() - core).max(0.0);
            let is_within = xs.simd_gt(start as f32) & xs.simd_lt(within.right as f32);
            let losses =
                is_within.select(beyond * beyond * steepness, f32x8::splat(simd, f32::MAX));
            for y in within.rows() {
                let beyond = ((y as f32 + 0.5 - centre_y).abs() - core).max(0.0);
                let in_this_row = f32x8::splat(simd, at_the_core - beyond * beyond * steepness);
                let coverage = lanes::to_whole((in_this_row - losses).max(0.0).min(256.0));
                let pixels = &mut canvas.values_mut()[y as usize * width + left..];
                lanes::store(
                    lanes::mix(lanes::load(simd, pixels), color, coverage),
                    pixels,
                );
            }
        }
    }
}
