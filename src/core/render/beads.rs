//! Cells as rounded beads of light, which swell as they brighten and shrink as they fade.

use fearless_simd::{Level, Simd, dispatch, f32x8, i32x8, prelude::*, u32x8};

use super::Lattice;
use super::lanes::{self, LANES};
use crate::core::base::{Canvas, Color, Point, Raster, Rect};

/// The side of a full bead, as a share of its cell's.
const FULL_SIDE: f32 = 0.88;

/// The radius of a full bead's corners, as a share of its cell's side. A small bead is a disc.
const CORNER: f32 = 0.3;

/// Every live cell of a glowing theme has at least this much more luma than the backdrop.
const FULL_LUMA: f32 = 120.0;

/// A cell with less than this share of that has no bead, and only glows.
const FAINTEST: f32 = 0.2;

/// No live cell is as grey as the first of these, and white that is half faded is as grey as the
/// second.
const GREYS: [f32; 2] = [0.08, 0.2];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Beads {
    pub backdrop: Color,
    /// The colour of their glow.
    pub tint: Color,
    /// How far the colours have been dimmed, which must not shrink the beads.
    pub brightness: f32,
}

impl Beads {
    /// Paints over the pixels of `clip`, all of which must lie on both the canvas and the cells.
    pub fn paint(
        self,
        canvas: &mut Canvas<Color>,
        cells: &Raster<Color>,
        lattice: Lattice,
        clip: Rect,
    ) {
        if canvas.size().width >= LANES {
            dispatch!(Level::new(), simd => self.paint_with(simd, canvas, cells, lattice, clip));
        }
    }

    #[inline(always)]
    fn paint_with<S: Simd>(
        self,
        simd: S,
        canvas: &mut Canvas<Color>,
        cells: &Raster<Color>,
        lattice: Lattice,
        clip: Rect,
    ) {
        let area = lattice.cells_under(clip);
        let pitch = lattice.pitch();
        let dark = self.backdrop.luma();
        let tint = Color::BLACK.mix(self.tint, self.brightness);
        let full = FULL_LUMA * self.brightness;
        let faintest = dark.saturating_add((FAINTEST * full) as u8);

        for row in area.rows() {
            for (col, &color) in area.cols().zip(cells.row_within(row, area)) {
                if color == self.backdrop || color.luma() <= faintest {
                    continue;
                }
                let cell = Point::new(row, col);
                let strength = f32::from(color.luma() - faintest) / ((1.0 - FAINTEST) * full);
                // A bead that is coming or going would be dusty, so it is small and tinted instead.
                let greyness = self.greyness(color);
                let fullness = strength.min(1.0) * (1.0 - greyness / 2.0);
                let half_side = fullness.sqrt() * FULL_SIDE * pitch / 2.0;
                let bead = Bead {
                    centre: lattice.centre_of(cell),
                    half_side,
                    radius: half_side.min(CORNER * pitch),
                    color: color.mix(tint, greyness),
                };
                let within = lattice.inside(cell).intersection(clip);
                bead.paint(simd, canvas, within);
            }
        }
    }

    /// How far `color` is both pale and dim, from 0 to 1.
    #[inline(always)]
    fn greyness(self, color: Color) -> f32 {
        let [red, green, blue] = color.channels();
        let value = f32::from(color.value());
        let paleness = f32::from(red.min(green).min(blue)) / value;
        let dimness = 1.0 - value / (255.0 * self.brightness);
        let [least, most] = GREYS;
        ((paleness * paleness * dimness - least) / (most - least)).clamp(0.0, 1.0)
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
    fn paint<S: Simd>(&self, simd: S, canvas: &mut Canvas<Color>, within: Rect) {
        let [centre_y, centre_x] = self.centre;
        let core = self.half_side - self.radius;
        let steepness = 128.0 / self.radius.max(0.5);
        let at_the_core = self.radius * self.radius * steepness + 128.0;
        let color = u32x8::splat(simd, self.color.0);
        let all = canvas.rect();
        for start in within.cols().step_by(LANES) {
            // Lanes beyond the bead change nothing, but they must lie on the canvas.
            let left = start.min(all.right - LANES as i64);
            let middles = f32x8::from_slice(simd, &[0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]);
            let xs = middles + left as f32;
            let beyond = ((xs - centre_x).abs() - core).max(0.0);
            let is_within = xs.simd_gt(start as f32) & xs.simd_lt(within.right as f32);
            let losses =
                is_within.select(beyond * beyond * steepness, f32x8::splat(simd, f32::MAX));
            for y in within.rows() {
                let beyond = ((y as f32 + 0.5 - centre_y).abs() - core).max(0.0);
                let in_this_row = at_the_core - beyond * beyond * steepness;
                if in_this_row <= 0.0 {
                    continue;
                }
                let coverage = (f32x8::splat(simd, in_this_row) - losses)
                    .max(0.0)
                    .min(256.0);
                let coverage = coverage.to_int::<i32x8<S>>().bitcast();
                let row = &mut canvas.row_within_mut(y, all)[left as usize..];
                let pixels = row.first_chunk_mut().expect("the lanes lie on the canvas");
                lanes::store(
                    lanes::mix(lanes::load(simd, pixels), color, coverage),
                    pixels,
                );
            }
        }
    }
}
