//! The part of a world that a frame shows.

use crate::core::automaton::{State, World};
use crate::core::base::{Point, Raster, Rect, Size};
use crate::core::render::View;

/// A pattern must be this many squares across to be taken for a soup.
const MIN_SOUP_SQUARES: usize = 16;

/// At least one cell in this many is alive in a soup, even once it has settled.
const SPARSEST_SOUP: u128 = 64;

/// An area of cells, divided into the squares that are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Region {
    pub area: Rect,
    /// How many cells a side each square stands for: 1 unless zoomed out.
    pub shrink: usize,
}

impl From<View> for Region {
    fn from(View { area, shrink, .. }: View) -> Self {
        Self { area, shrink }
    }
}

impl Region {
    pub fn squares(self) -> Size {
        self.area.size().map(|side| side.div_ceil(self.shrink))
    }

    pub fn moved(self, by: Point) -> Self {
        Self {
            area: self.area.moved(by),
            ..self
        }
    }

    /// This region's `values`, one for each square, as they lie in an `other` of any place and
    /// scale. Squares that this one does not cover get the value `outside`.
    pub fn resampled<T: Copy>(self, values: &Raster<T>, other: Self, outside: T) -> Raster<T> {
        if other == self {
            return values.map(|value| value);
        }
        let offset = other.area.corner() - self.area.corner();
        // Which of our rows or columns holds the first cell of one of the other's.
        let source = |offset: i64, square: usize, count: usize| {
            let cell = usize::try_from(offset + (square * other.shrink) as i64).ok()?;
            Some(cell / self.shrink).filter(|&source| source < count)
        };
        let own = values.size();
        let mut resampled = Raster::filled(other.squares(), outside);
        let all = resampled.rect();
        let cols = (0..all.size().width).map(|col| source(offset.col, col, own.width));
        let cols: Vec<Option<usize>> = cols.collect();
        for row in all.rows() {
            let Some(source_row) = source(offset.row, row as usize, own.height) else {
                continue;
            };
            let from = values.row(source_row as i64);
            for (value, col) in resampled.row_within_mut(row, all).iter_mut().zip(&cols) {
                *value = col.map_or(outside, |col| from[col]);
            }
        }
        resampled
    }

    /// The state of each square. Zoomed out, a square shows any cell within it, so that lone cells
    /// stay visible. That would paint a soup solid, so there a square with company shows just its
    /// first cell, which keeps the soup's true density.
    pub fn sample(self, world: &World) -> Raster<State> {
        let any = world.sample(self.area, self.shrink);
        if self.shrink == 1 || !self.sees_a_soup(world) {
            return any;
        }
        let has_company = |square: Point| {
            let around = Rect::around(square, Size::new(3, 3)).intersection(any.rect());
            around
                .points()
                .any(|other| other != square && any[other] != 0)
        };
        let shrink = self.shrink as i64;
        let mut thinned = any.clone();
        for square in any.rect().points() {
            if any[square] != 0 && has_company(square) {
                let offset = Point::new(square.row * shrink, square.col * shrink);
                thinned[square] = world.state(self.area.corner() + offset);
            }
        }
        thinned
    }

    /// Like [`sample`](Self::sample), where copies of a bounded board lie all round it.
    pub fn sample_tiled(self, world: &World) -> Raster<State> {
        let Some(board) = world.surface().size() else {
            return self.sample(world);
        };
        let cells = world.sample(board.into(), 1);
        let mut states = Vec::with_capacity(self.squares().area());
        let first_col = self.area.left.rem_euclid(board.width as i64) as usize;
        for row in self.area.rows().step_by(self.shrink) {
            let endless = cells
                .row(row.rem_euclid(board.height as i64))
                .iter()
                .cycle();
            states.extend(
                endless
                    .skip(first_col)
                    .step_by(self.shrink)
                    .take(self.squares().width),
            );
        }
        Raster::new(self.squares(), states)
    }

    fn sees_a_soup(self, world: &World) -> bool {
        let size = world.bounds().size();
        // A giant's area may be more than 64 bits can hold.
        let area = size.width as u128 * size.height as u128;
        size.shorter_side() / MIN_SOUP_SQUARES >= self.shrink
            && u128::from(world.population()) >= area / SPARSEST_SOUP
    }
}
