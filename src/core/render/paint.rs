//! Turning a drawing into pixels, which are either colours or a palette's indices.

use super::{Item, Lattice, Spot, Text};
use crate::core::base::{Canvas, Color, Point, Rect};

/// Pixels added around a shape, to allow for its soft edge and for rounding down its coordinates.
const EDGE_PIXELS: i64 = 2;

/// A way to make pixels from colours.
pub trait Ink {
    type Pixel: Copy;

    fn solid(&mut self, color: Color) -> Self::Pixel;
    /// The pixel that results when `color` covers a share of `under`, from 0 to 1.
    fn blend(&mut self, under: Self::Pixel, color: Color, coverage: f32) -> Self::Pixel;
}

/// The ink for a window, whose pixels are colours already.
pub struct TrueColor;

impl Ink for TrueColor {
    type Pixel = Color;

    fn solid(&mut self, color: Color) -> Color {
        color
    }

    fn blend(&mut self, under: Color, color: Color, coverage: f32) -> Color {
        under.mix(color, coverage)
    }
}

/// Paints `items` in order, each on top of those before it.
pub fn paint<I: Ink>(canvas: &mut Canvas<I::Pixel>, ink: &mut I, items: &[Item]) {
    for item in items {
        match *item {
            Item::Fill(area, color) => canvas.fill(area, ink.solid(color)),
            Item::Cells(ref layer) => {
                let pixels: Vec<I::Pixel> =
                    layer.colors.iter().map(|&color| ink.solid(color)).collect();
                let cells = layer.shades.map(|shade| pixels[usize::from(shade)]);
                let grid = ink.solid(layer.grid);
                layer.lattice.paint(canvas, &cells, grid, layer.clip);
            }
            Item::Fine(ref layer) => {
                let corner = [layer.corner.row as f64, layer.corner.col as f64];
                let lattice = Lattice::fractional(corner, layer.scale);
                for path in &layer.paths {
                    let pixel = ink.solid(path.color);
                    for &rect in &path.rects {
                        canvas.fill(lattice.pixels(rect), pixel);
                    }
                }
            }
            Item::Pixels(corner, ref colors) => {
                let area = Rect::new(corner, colors.size()).intersection(canvas.rect());
                let source = area.moved(Point::ORIGIN - corner);
                for (y, row) in area.rows().zip(source.rows()).filter(|_| !area.is_empty()) {
                    for (pixel, &color) in canvas
                        .row_within_mut(y, area)
                        .iter_mut()
                        .zip(colors.row_within(row, source))
                    {
                        *pixel = ink.solid(color);
                    }
                }
            }
            Item::Disc {
                centre,
                radius,
                color,
            } => {
                let area = pixels_around(&[centre], radius);
                let outside = |spot| distance(spot, centre) - radius;
                paint_shape(canvas, ink, color, area, outside);
            }
            Item::Ring {
                centre,
                radius,
                width,
                color,
            } => {
                let outside = |spot| (distance(spot, centre) - radius).abs() - width / 2.0;
                let area = pixels_around(&[centre], radius + width);
                paint_shape(canvas, ink, color, area, outside);
            }
            Item::Line {
                ref through,
                width,
                color,
            } => {
                for ends in through.windows(2) {
                    let outside = |spot| distance_to_segment(spot, ends[0], ends[1]) - width / 2.0;
                    let area = pixels_around(ends, width);
                    paint_shape(canvas, ink, color, area, outside);
                }
            }
            Item::Tagged(_, ref items) => paint(canvas, ink, items),
            Item::Text(ref text) => text
                .coverage(|pixel, coverage| blend_pixel(canvas, ink, pixel, text.color, coverage)),
        }
    }
}

/// Paints a shape that lies within `area`. `outside` gives how far a spot is from the edge of the
/// shape, and is negative inside it.
fn paint_shape<I: Ink>(
    canvas: &mut Canvas<I::Pixel>,
    ink: &mut I,
    color: Color,
    area: Rect,
    outside: impl Fn(Spot) -> f32,
) {
    for pixel in area.points() {
        let centre = [pixel.col as f32 + 0.5, pixel.row as f32 + 0.5];
        // A pixel whose centre lies exactly on the edge is half covered.
        let coverage = 0.5 - outside(centre);
        blend_pixel(canvas, ink, pixel, color, coverage);
    }
}

fn blend_pixel<I: Ink>(
    canvas: &mut Canvas<I::Pixel>,
    ink: &mut I,
    pixel: Point,
    color: Color,
    coverage: f32,
) {
    if coverage > 0.0 && canvas.rect().contains(pixel) {
        canvas[pixel] = ink.blend(canvas[pixel], color, coverage.min(1.0));
    }
}

/// A rectangle that holds every pixel within `reach` of `spots`.
fn pixels_around(spots: &[Spot], reach: f32) -> Rect {
    let mut bounds = Rect::default();
    for &[x, y] in spots {
        let pixel = Point::new(y as i64, x as i64);
        bounds = bounds.union(Rect::at(pixel));
    }
    bounds.grown(reach as i64 + EDGE_PIXELS)
}

fn distance([x, y]: Spot, [other_x, other_y]: Spot) -> f32 {
    ((x - other_x).powi(2) + (y - other_y).powi(2)).sqrt()
}

fn distance_to_segment(spot: Spot, from: Spot, to: Spot) -> f32 {
    let dx = to[0] - from[0];
    let dy = to[1] - from[1];
    // A segment may have no length, and must not cause a division by zero.
    let length_squared = (dx * dx + dy * dy).max(f32::EPSILON);
    let projection = (spot[0] - from[0]) * dx + (spot[1] - from[1]) * dy;
    let along = (projection / length_squared).clamp(0.0, 1.0);
    let nearest = [from[0] + dx * along, from[1] + dy * along];
    distance(spot, nearest)
}

impl Text {
    /// Calls `visit` with each pixel that the text touches, and how much of it is covered.
    pub fn coverage(&self, mut visit: impl FnMut(Point, f32)) {
        let left = self.left().round();
        for glyph in self.font.shape(&self.words).glyphs {
            let x = left + glyph.x * self.size;
            let y = self.anchor[1] - glyph.rise * self.size;
            glyph.coverage([x, y], self.size, &mut visit);
        }
    }
}
