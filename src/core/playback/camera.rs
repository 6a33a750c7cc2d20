//! Where a picture looks, and from how far.

use super::Region;
use crate::core::base::{Point, Rect, Size, limits};
use crate::core::render::{Lattice, SPECK, View};

/// Fractions that should add up to a whole number may miss it by this much.
const ROUNDING: f64 = 1e-6;

/// An anchor that is more pixels or cells away than this is moved nearer.
const FAR: i64 = 1 << 32;

/// The camera sees no further than this from the origin, which is well past where cells can be.
const HORIZON: i64 = limits::COORDINATE * 3 / 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    /// The cell that places are counted from. Being near, it keeps their fractions exact. Zoomed
    /// out, squares are counted from it too, so that they hold the same cells after a pan.
    anchor: Point,
    /// The rows and columns from the anchor to the middle of the picture.
    centre: [f64; 2],
    /// Pixels to a cell.
    zoom: f64,
}

impl Camera {
    /// Has `view` in the middle of the picture.
    pub fn showing(view: View) -> Self {
        let zoom = view.cell as f64 / view.shrink as f64;
        Self {
            anchor: view.area.corner(),
            centre: fractional(view.pixels().centre()).map(|pixels| pixels / zoom),
            zoom,
        }
    }

    /// Has the middle of `area` in the middle of the picture.
    pub fn centred_on(area: Rect, zoom: f64) -> Self {
        let anchor = Point::new(area.top / FAR * FAR, area.left / FAR * FAR);
        let area = area.moved(Point::ORIGIN - anchor);
        let middle = |from: i64, to: i64| (from + to) as f64 / 2.0;
        Self {
            anchor,
            centre: [middle(area.top, area.bottom), middle(area.left, area.right)],
            zoom,
        }
    }

    /// Keeps a `picture` on a `board` and a `margin` of pixels from its edges, as far as that can
    /// be.
    pub fn kept_on(self, board: Size, picture: Size, margin: usize) -> Self {
        let kept = |centre: f64, board: usize, picture: usize| {
            let middle = board as f64 / 2.0;
            let half_in_sight = (picture as f64 / 2.0 + margin as f64) / self.zoom;
            let slack = (middle - half_in_sight).max(0.0);
            centre.clamp(middle - slack, middle + slack)
        };
        // No board is so large that its anchor is not the origin.
        let row = kept(self.centre[0], board.height, picture.height);
        let col = kept(self.centre[1], board.width, picture.width);
        Self {
            centre: [row, col],
            ..self
        }
    }

    pub fn zoom(self) -> f64 {
        self.zoom
    }

    /// Moves by the given number of rows and columns, but never far past where cells can be.
    pub fn moved(self, [rows, cols]: [f64; 2]) -> Self {
        let axis = |anchor: i64, centre: f64| {
            let centre = centre.clamp((-HORIZON - anchor) as f64, (HORIZON - anchor) as f64);
            let is_far = (centre * self.zoom).abs() > FAR as f64;
            let whole = if is_far { centre.round() } else { 0.0 };
            (anchor + whole as i64, centre - whole)
        };
        let (top, row) = axis(self.anchor.row, self.centre[0] + rows);
        let (left, col) = axis(self.anchor.col, self.centre[1] + cols);
        Self {
            anchor: Point::new(top, left),
            centre: [row, col],
            ..self
        }
    }

    /// Moves so that the cells shift by these `pixels`.
    pub fn dragged(self, pixels: Point) -> Self {
        self.moved(fractional(pixels).map(|pixels| -pixels / self.zoom))
    }

    /// Changes the `zoom`, keeping still whatever lies at this offset in `pixels` from the middle.
    pub fn zoomed(self, zoom: f64, pixels: Point) -> Self {
        let centred = self.dragged(Point::ORIGIN - pixels);
        Self { zoom, ..centred }.dragged(pixels)
    }

    /// The camera a `share` of the way to `other`. The width of the view changes evenly, so a cell
    /// that both show at the same pixel stays there all the way.
    pub fn towards(self, other: Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * share;
        let rebased = fractional(self.anchor - other.anchor);
        let axis = |axis: usize| mix(self.centre[axis] + rebased[axis], other.centre[axis]);
        Self {
            anchor: other.anchor,
            centre: [axis(0), axis(1)],
            zoom: 1.0 / mix(1.0 / self.zoom, 1.0 / other.zoom),
        }
    }

    /// The farthest that anything in a `picture` would move, in pixels, on a cut to `other`.
    pub fn pixels_from(self, other: Self, picture: Size) -> f64 {
        let rebased = self.towards(other, 0.0);
        let pan = |axis: usize| (rebased.centre[axis] - other.centre[axis]).abs() * other.zoom;
        let stretch = (other.zoom / self.zoom - 1.0).abs() * picture.longer_side() as f64 / 2.0;
        pan(0).max(pan(1)) + stretch
    }

    /// The cells in sight in a picture of this size in `pixels`, as far as they lie on any `board`.
    pub fn sight(self, pixels: Size, board: Option<Size>) -> Region {
        let shrink = self.shrink();
        let square_at = |axis: usize, pixels: i64| {
            let cells = self.centre[axis] + pixels as f64 / self.zoom;
            let anchor = [self.anchor.row, self.anchor.col][axis];
            let cells = cells.clamp((-HORIZON - anchor) as f64, (HORIZON - anchor) as f64);
            (cells / shrink as f64).floor() as i64
        };
        let picture = Rect::around(Point::ORIGIN, pixels);
        let cells = |squares: i64| squares * shrink as i64;
        let area = Rect {
            top: cells(square_at(0, picture.top)),
            left: cells(square_at(1, picture.left)),
            bottom: cells(square_at(0, picture.bottom) + 1),
            right: cells(square_at(1, picture.right) + 1),
        };
        let area = area.moved(self.anchor);
        Region {
            area: board.map_or(area, |board| area.intersection(board.into())),
            shrink,
        }
    }

    /// Where the squares of `region` fall in a picture of this size in `pixels`, with no grid.
    pub fn lattice(self, region: Region, pixels: Size) -> Lattice {
        let corner = fractional(region.area.corner() - self.anchor);
        let middle = fractional(pixels.centre());
        let pixel = |axis: usize| middle[axis] + (corner[axis] - self.centre[axis]) * self.zoom;
        Lattice::fractional([pixel(0), pixel(1)], self.zoom * region.shrink as f64)
    }

    /// Cells smaller than a pixel are gathered into squares that are large enough to see.
    fn shrink(self) -> usize {
        if self.zoom >= 1.0 - ROUNDING {
            return 1;
        }
        (SPECK as f64 / self.zoom - ROUNDING).ceil() as usize
    }
}

fn fractional(point: Point) -> [f64; 2] {
    [point.row as f64, point.col as f64]
}

#[cfg(test)]
mod tests {
    use super::*;

    const PICTURE: Size = Size::new(101, 60);

    fn camera() -> Camera {
        let far_off = Point::new(-1_000_000_000, 1_000_000_000);
        Camera::showing(View::new(Rect::new(far_off, Size::new(10, 6)), 10))
    }

    fn cell_under(camera: Camera, pixel: Point) -> Point {
        let region = camera.sight(PICTURE, None);
        region.area.corner() + camera.lattice(region, PICTURE).cell_at(pixel)
    }

    #[test]
    fn a_view_is_shown_in_the_middle_and_a_part_of_a_cell_moves_it_by_pixels() {
        let camera = camera();
        let region = camera.sight(PICTURE, None);
        let corner = |camera: Camera| camera.lattice(region, PICTURE).corner();
        assert_eq!(region.area.corner(), camera.anchor);
        assert_eq!(corner(camera), Point::ORIGIN);
        assert_eq!(corner(camera.moved([0.3, 0.79])), Point::new(-3, -7));
    }

    #[test]
    fn the_cells_in_sight_cover_the_picture_at_any_place_and_zoom() {
        for zoom in [0.001, 0.4, 2.0 / 3.0, 1.0, 1.37, 7.5, 300.0] {
            for tenths in 0..20 {
                let way = f64::from(tenths) / 10.0;
                let camera = camera().moved([way, -way]).zoomed(zoom, Point::new(3, 4));
                let region = camera.sight(PICTURE, None);
                let covered = camera
                    .lattice(region, PICTURE)
                    .pixels(region.squares().into());
                assert!(covered.encloses(PICTURE.into()), "{camera:?}");
            }
        }
    }

    #[test]
    fn a_camera_that_has_come_from_the_far_side_of_the_plane_still_moves_by_pixels() {
        let whole_plane = camera().zoomed(1e-17, Point::ORIGIN);
        assert!(
            whole_plane
                .sight(Size::new(4000, 2000), None)
                .squares()
                .width
                < 100
        );
        let near = whole_plane
            .dragged(Point::new(7, -9))
            .zoomed(10.0, Point::ORIGIN);
        let before = cell_under(near, Point::ORIGIN);
        let after = cell_under(near.dragged(Point::new(10, 20)), Point::ORIGIN);
        assert!(before.col > 1 << 58);
        assert_eq!(before - after, Point::new(1, 2));
    }

    #[test]
    fn the_cell_under_the_pointer_stays_there_all_through_a_zoom() {
        let pointer = Point::new(15, 85);
        let near = camera().zoomed(64.0, pointer - PICTURE.centre());
        for tenths in 0..=10 {
            let between = camera().towards(near, f64::from(tenths) / 10.0);
            assert_eq!(cell_under(between, pointer), cell_under(camera(), pointer));
        }
    }
}
