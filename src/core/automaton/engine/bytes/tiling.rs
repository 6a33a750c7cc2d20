//! How a surface is cut into tiles, and which of them lie under a rectangle.

use std::iter;
use std::ops::Range;

use crate::core::automaton::Surface;
use crate::core::base::{Point, Rect, Size};

#[derive(Clone, Copy)]
pub struct Tiling {
    pub surface: Surface,
    /// Both sides are powers of two. The last tiles of a bounded board may hang over its edge.
    pub tile: Size,
}

/// The part of some rectangle that falls on one tile.
pub struct Piece {
    /// The tile's corner.
    pub tile: Point,
    /// Where the part lies on the board.
    pub cells: Rect,
    /// Where its corner lay in the rectangle, before a torus wrapped it round.
    pub unwrapped: Point,
}

/// A [`Piece`] as it lies along one axis.
struct Segment {
    cells: Range<i64>,
    unwrapped: i64,
}

impl Tiling {
    /// Tiles are of the `wanted` size, unless a smaller one would cover the board.
    pub fn new(surface: Surface, wanted: Size) -> Self {
        let most = surface.size().unwrap_or(wanted);
        let tile = Size::new(wanted.width.min(most.width), wanted.height.min(most.height));
        Self {
            surface,
            tile: tile.map(usize::next_power_of_two),
        }
    }

    /// The corner of the tile that holds `cell`.
    pub fn corner_of(self, cell: Point) -> Point {
        let row = cell.row & -(self.tile.height as i64);
        let col = cell.col & -(self.tile.width as i64);
        Point::new(row, col)
    }

    /// As much of `area` as goes round a torus just once.
    pub fn without_repeats(self, area: Rect) -> Rect {
        match self.surface {
            Surface::Torus(size) => area.intersection(Rect::new(area.corner(), size)),
            _ => area,
        }
    }

    /// Cuts up `area`, which may go round a torus many times. What lies past a wall is left out.
    #[inline]
    pub fn pieces(self, area: Rect) -> impl Iterator<Item = Piece> {
        let (area, torus) = match self.surface {
            Surface::Torus(size) => (area, Some(size)),
            Surface::Walled(size) => (area.intersection(size.into()), None),
            Surface::Plane => (area, None),
        };
        let down = segments(area.rows(), self.tile.height, torus.map(|size| size.height));
        let across = segments(area.cols(), self.tile.width, torus.map(|size| size.width));
        down.flat_map(move |rows| across.clone().map(move |cols| self.piece(&rows, &cols)))
    }

    fn piece(self, rows: &Segment, cols: &Segment) -> Piece {
        let cells = Rect {
            top: rows.cells.start,
            left: cols.cells.start,
            bottom: rows.cells.end,
            right: cols.cells.end,
        };
        Piece {
            tile: self.corner_of(cells.corner()),
            cells,
            unwrapped: Point::new(rows.unwrapped, cols.unwrapped),
        }
    }
}

/// Cuts `rest` wherever a tile ends, and wherever an axis with a `period` starts again.
#[inline]
fn segments(
    mut rest: Range<i64>,
    tile: usize,
    period: Option<usize>,
) -> impl Iterator<Item = Segment> + Clone {
    iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let unwrapped = rest.start;
        let start = period.map_or(unwrapped, |period| unwrapped.rem_euclid(period as i64));
        let end_of_tile = (start | (tile as i64 - 1)) + 1;
        let limit = period.map_or(end_of_tile, |period| end_of_tile.min(period as i64));
        let end = limit.min(start + (rest.end - rest.start));
        rest.start += end - start;
        Some(Segment {
            cells: start..end,
            unwrapped,
        })
    })
}
