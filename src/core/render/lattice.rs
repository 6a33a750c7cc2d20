//! Cells as rectangles of whole pixels.

use std::ops::Deref;

use crate::core::base::raster::Grid;
use crate::core::base::{Canvas, Point, Rect};

/// Lengths are kept in parts of a pixel, as whole numbers, so that painting needs no rounding.
const FRACTION_BITS: u32 = 16;
const PIXEL: i64 = 1 << FRACTION_BITS;

/// Cells up to this many pixels wide are each painted with a single store.
const SMALL_CELL: usize = 8;

/// Where cells fall on a canvas. A grid line runs along the top and left of each cell, inside it,
/// and one more closes the last row and column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lattice {
    rows: Axis,
    cols: Axis,
    /// The grid's width in pixels, which is 0 for no grid.
    pub line: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Axis {
    start: i64,
    pitch: i64,
}

impl Axis {
    fn new(start: f64, pitch: f64) -> Self {
        let in_parts = |pixels: f64| (pixels * PIXEL as f64).round() as i64;
        Self {
            // A cell begins at the first whole pixel that is not before its true edge.
            start: in_parts(start) + PIXEL - 1,
            pitch: in_parts(pitch).max(1),
        }
    }

    /// The first pixel of `cell`.
    #[inline]
    fn edge(self, cell: i64) -> i64 {
        (self.start + cell * self.pitch) >> FRACTION_BITS
    }

    #[inline]
    fn cell_at(self, pixel: i64) -> i64 {
        ((pixel + 1) * PIXEL - 1 - self.start).div_euclid(self.pitch)
    }

    /// The true middle of `cell`, which need not be that of its whole pixels.
    #[inline]
    fn middle(self, cell: i64) -> f32 {
        (self.start + 1 - PIXEL + cell * self.pitch + self.pitch / 2) as f32 / PIXEL as f32
    }
}

impl Lattice {
    /// Cells of the given number of pixels a side, the first of which has its top left at `corner`.
    pub fn new(corner: Point, cell: usize) -> Self {
        Self::fractional([corner.row as f64, corner.col as f64], cell as f64)
    }

    /// Like [`new`](Self::new), where neither need be whole. Cells then differ by up to a pixel.
    pub fn fractional([top, left]: [f64; 2], cell: f64) -> Self {
        Self {
            rows: Axis::new(top, cell),
            cols: Axis::new(left, cell),
            line: 0,
        }
    }

    pub fn moved(mut self, pixels: Point) -> Self {
        self.rows.start += pixels.row * PIXEL;
        self.cols.start += pixels.col * PIXEL;
        self
    }

    pub fn with_line(self, line: usize) -> Self {
        Self { line, ..self }
    }

    /// The top left pixel of the first cell.
    pub fn corner(self) -> Point {
        Point::new(self.rows.edge(0), self.cols.edge(0))
    }

    /// The pixels of `cells`, with the lines on all four sides.
    #[inline]
    pub fn pixels(self, cells: Rect) -> Rect {
        Rect {
            top: self.rows.edge(cells.top),
            left: self.cols.edge(cells.left),
            bottom: self.rows.edge(cells.bottom) + self.line as i64,
            right: self.cols.edge(cells.right) + self.line as i64,
        }
    }

    /// The pixels of a cell, without the lines.
    #[inline]
    pub fn inside(self, cell: Point) -> Rect {
        let square = Rect::at(cell);
        self.pixels(square).grown(-(self.line as i64))
    }

    pub fn cell_at(self, pixel: Point) -> Point {
        Point::new(self.rows.cell_at(pixel.row), self.cols.cell_at(pixel.col))
    }

    /// The cells that any of the `pixels` are in.
    pub fn cells_under(self, pixels: Rect) -> Rect {
        Rect {
            top: self.rows.cell_at(pixels.top),
            left: self.cols.cell_at(pixels.left),
            bottom: self.rows.cell_at(pixels.bottom - 1) + 1,
            right: self.cols.cell_at(pixels.right - 1) + 1,
        }
    }

    /// The pixels from one cell to the next.
    pub fn pitch(self) -> f32 {
        self.cols.pitch as f32 / PIXEL as f32
    }

    /// The middle of `cell`, as pixels down and across.
    #[inline]
    pub fn centre_of(self, cell: Point) -> [f32; 2] {
        [self.rows.middle(cell.row), self.cols.middle(cell.col)]
    }

    /// Paints those pixels of `cells` that lie within `clip`.
    pub fn paint<P: Copy>(
        self,
        canvas: &mut Canvas<P>,
        cells: &Grid<impl Deref<Target = [P]>>,
        grid: P,
        clip: Rect,
    ) {
        let clip = clip.intersection(canvas.rect());
        let clip = clip.intersection(self.pixels(cells.rect()));
        if clip.is_empty() {
            return;
        }
        let first = self.cell_at(clip.corner());
        let mut row = first.row;
        for y in clip.rows() {
            while self.rows.edge(row + 1) <= y {
                row += 1;
            }
            let inside_from = self.rows.edge(row) + self.line as i64;
            if y < inside_from || row >= cells.rect().bottom {
                canvas.row_within_mut(y, clip).fill(grid);
            } else if y > inside_from && y > clip.top {
                canvas.repeat_row_above(y, clip);
            } else {
                let pixels = canvas.row_within_mut(y, clip);
                let cols = Axis {
                    start: self.cols.start + first.col * self.cols.pitch - clip.left * PIXEL,
                    ..self.cols
                };
                let in_sight = cells.row(row).get(first.col as usize..).unwrap_or_default();
                paint_cells(pixels, cols, in_sight);
                paint_lines(pixels, cols, self.line, grid);
            }
        }
    }
}

/// Paints one row of `pixels`, whose first lies in the first of the `cells`.
fn paint_cells<P: Copy>(pixels: &mut [P], cols: Axis, cells: &[P]) {
    let mut done = 0;
    if cols.pitch <= SMALL_CELL as i64 * PIXEL {
        for &cell in cells {
            let start = cols.edge(done).max(0) as usize;
            let Some(chunk) = pixels.get_mut(start..start + SMALL_CELL) else {
                break;
            };
            // A fixed length compiles to one store, and the next cell paints over the excess.
            chunk.fill(cell);
            done += 1;
        }
    }
    let width = pixels.len() as i64;
    for (col, &cell) in (done..).zip(&cells[done as usize..]) {
        let (start, end) = (cols.edge(col).max(0), cols.edge(col + 1));
        if start >= width {
            break;
        }
        pixels[start as usize..end.min(width) as usize].fill(cell);
    }
}

fn paint_lines<P: Copy>(pixels: &mut [P], cols: Axis, line: usize, grid: P) {
    let width = pixels.len() as i64;
    for offset in 0..line as i64 {
        let crossings = (0..).map(|col| cols.edge(col) + offset);
        for x in crossings.take_while(|&x| x < width).filter(|&x| x >= 0) {
            pixels[x as usize] = grid;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::base::{Raster, Size};

    #[test]
    fn any_clip_of_any_lattice_paints_each_pixel_as_its_cell() {
        let cells = Raster::new(Size::new(5, 3), (1..=15).collect::<Vec<u8>>());
        let whole = [(1.0, 0), (2.0, 1), (3.0, 0), (7.0, 1), (8.0, 0), (11.0, 2)];
        let fractional = [(0.4, 0), (1.5, 0), (7.9, 1), (8.3, 2)];
        for (cell, line) in whole.into_iter().chain(fractional) {
            for thirds in -36..36 {
                let shift = f64::from(thirds) / 3.0;
                let lattice = Lattice::fractional([shift, -shift], cell).with_line(line);
                let clip = Rect::new(Point::new(2, 3), Size::new(45 + cell as usize, 20));
                let mut canvas = Raster::filled(Size::new(60, 40), 0);
                lattice.paint(&mut canvas.canvas(), &cells, 99, clip);
                let painted = clip.intersection(lattice.pixels(cells.rect()));
                for pixel in canvas.rect().points() {
                    let expected = match lattice.cell_at(pixel) {
                        _ if !painted.contains(pixel) => 0,
                        cell if lattice.inside(cell).contains(pixel) => cells[cell],
                        _ => 99,
                    };
                    assert_eq!(canvas[pixel], expected, "{lattice:?} at {pixel}");
                }
            }
        }
    }
}
