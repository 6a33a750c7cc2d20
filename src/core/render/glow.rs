//! The soft light that cells cast on the ground around them.
//!
//! It is worked out only for the corners of the cells, and the pixels between are interpolated.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x8};

use super::Lattice;
use super::lanes::{self, LANES};
use crate::core::base::{Canvas, Color, Point, Raster, Rect, Size};

/// A cell lights the corners of cells that are up to this many away.
pub const REACH: i64 = 2;

/// The share of the cells' light that falls on the ground.
const STRENGTH: f32 = 0.8;

pub struct Glow {
    corners: Raster<Color>,
    lattice: Lattice,
    /// For each column of the canvas, how many 256ths of the way through its cell it is.
    shares: Vec<u32>,
}

impl Glow {
    /// For `cells` that fall on a `canvas` of this size as the `lattice` says. The light is
    /// filtered through a `tint`, since that of white cells would be a grey fog.
    pub fn new(
        cells: &Raster<Color>,
        backdrop: Color,
        tint: Color,
        lattice: Lattice,
        canvas: Size,
    ) -> Self {
        let columns = 0..(canvas.width + LANES) as i64;
        Self {
            corners: dispatch!(Level::new(), _ => light_corners(cells, backdrop, tint)),
            lattice,
            shares: columns.map(|x| lattice.share_across(x)).collect(),
        }
    }

    /// Paints the pixels of `clip`, all of which must lie on both the canvas and the cells.
    pub fn paint(&self, canvas: &mut Canvas<Color>, clip: Rect) {
        dispatch!(Level::new(), simd => self.paint_with(simd, canvas, clip));
    }

    #[inline(always)]
    fn paint_with<S: Simd>(&self, simd: S, canvas: &mut Canvas<Color>, clip: Rect) {
        let cells = self.lattice.cells_under(clip);
        let mut above = vec![Color::BLACK; clip.size().width + LANES];
        let mut below = above.clone();
        self.stretch(simd, cells.top, clip, &mut below);
        for row in cells.rows() {
            std::mem::swap(&mut above, &mut below);
            self.stretch(simd, row + 1, clip, &mut below);
            let rows = self.lattice.inside(Point::new(row, 0));
            for y in rows.top.max(clip.top)..rows.bottom.min(clip.bottom) {
                let pixels = canvas.row_within_mut(y, clip);
                mix_rows(simd, pixels, &above, &below, self.lattice.share_down(y));
            }
        }
    }

    /// Spreads a `row` of corners over the columns of `clip`. It may write a few `pixels` too many.
    #[inline(always)]
    fn stretch<S: Simd>(&self, simd: S, row: i64, clip: Rect, pixels: &mut [Color]) {
        let corners = self.corners.row(row);
        let shares = &self.shares[clip.left as usize..];
        let mut start = 0;
        for col in self.lattice.cells_under(clip).cols() {
            let left = u32x8::splat(simd, corners[col as usize].0);
            let right = u32x8::splat(simd, corners[col as usize + 1].0);
            let edge = self.lattice.inside(Point::new(row, col)).right;
            let end = (edge.min(clip.right) - clip.left) as usize;
            while start < end {
                let shares = u32x8::from_slice(simd, &shares[start..][..LANES]);
                let chunk = pixels[start..]
                    .first_chunk_mut()
                    .expect("it has room to spare");
                lanes::store(lanes::mix(left, right, shares), chunk);
                start += LANES;
            }
            start = end;
        }
    }
}

#[inline(always)]
fn mix_rows<S: Simd>(simd: S, pixels: &mut [Color], from: &[Color], to: &[Color], share: u32) {
    let shares = u32x8::splat(simd, share);
    let (chunks, rest) = pixels.as_chunks_mut();
    let mut last = [Color::BLACK; LANES];
    let sources = from.as_chunks().0.iter().zip(to.as_chunks().0);
    for (index, (from, to)) in sources.enumerate() {
        let mixed = lanes::mix(lanes::load(simd, from), lanes::load(simd, to), shares);
        lanes::store(mixed, chunks.get_mut(index).unwrap_or(&mut last));
    }
    rest.copy_from_slice(&last[..rest.len()]);
}

/// The colour of the ground at each corner of the `cells`.
#[inline(always)]
fn light_corners(cells: &Raster<Color>, backdrop: Color, tint: Color) -> Raster<Color> {
    let size = cells.size().map(|side| side + 1);
    let mut corners = Raster::filled(size, Color::BLACK);
    let all = corners.rect();
    let border = REACH as usize;
    let filter = Color::BLACK.mix(tint, STRENGTH);
    for shift in [0, 8, 16] {
        let channel = |color: Color| (color.0 >> shift & 0xff) as i32;
        let ground = channel(backdrop);
        let mut padded = vec![0; cells.size().width + 2 * border];
        // These are the four rows of cells around a row of corners, each blurred along its length.
        let mut rows = [(); 4].map(|()| vec![0; size.width]);
        for row in 0..=all.bottom {
            if row < cells.rect().bottom {
                for (light, &cell) in padded[border..].iter_mut().zip(cells.row(row)) {
                    *light = channel(cell) - ground;
                }
            } else {
                padded.fill(0);
            }
            rows.rotate_left(1);
            for (sum, four) in rows[3].iter_mut().zip(padded.windows(4)) {
                *sum = blur(four[0], four[1], four[2], four[3]);
            }
            if row == 0 {
                continue;
            }
            let [a, b, c, d] = rows.each_ref().map(|row| &row[..size.width]);
            let corners = &mut corners.row_within_mut(row - 1, all)[..size.width];
            for col in 0..size.width {
                // Two blurs have a weight of 64, and the filter one of 256.
                let light = (blur(a[col], b[col], c[col], d[col]) * channel(filter)) >> 14;
                corners[col].0 |= ((ground + light) as u32) << shift;
            }
        }
    }
    corners
}

#[inline(always)]
fn blur(a: i32, b: i32, c: i32, d: i32) -> i32 {
    a + d + 3 * (b + c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_lights_the_ground_evenly_in_its_tint_and_no_farther_than_its_reach() {
        let backdrop = Color(0x000010);
        let mut cells = Raster::filled(Size::new(9, 9), backdrop);
        cells.fill(Rect::at(Point::new(4, 4)), Color::WHITE);
        let mut picture = Raster::filled(Size::new(90, 90), Color::WHITE);
        let all = picture.rect();
        let lattice = Lattice::new(Point::ORIGIN, 10);
        let glow = Glow::new(&cells, backdrop, Color(0xff8000), lattice, all.size());
        glow.paint(&mut picture.canvas(), all);

        // At the cell's own corners, the blurs give 9/64 of its light.
        assert_eq!(picture[Point::new(45, 45)], Color(0x1c0e10));
        let in_reach = lattice.inside(Point::new(4, 4)).grown(10 * REACH);
        for pixel in all.points().filter(|&pixel| !in_reach.contains(pixel)) {
            assert_eq!(picture[pixel], backdrop, "{pixel}");
        }
        let along = |col| picture[Point::new(45, col)].luma();
        assert!((20..45).map(along).is_sorted());
        assert!((45..70).rev().map(along).is_sorted());
    }
}
