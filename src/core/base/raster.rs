//! A rectangle of values, row by row: the states of cells, their shades, or pixels.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use super::{Point, Rect, Size};

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Grid<Values> {
    size: Size,
    values: Values,
}

/// A grid that owns its values.
pub type Raster<T> = Grid<Vec<T>>;

/// A grid that borrows its values, so that a window's memory can be painted directly.
pub type Canvas<'a, T> = Grid<&'a mut [T]>;

impl<T: Copy> Raster<T> {
    pub fn filled(size: Size, value: T) -> Self {
        Self {
            size,
            values: vec![value; size.area()],
        }
    }

    pub fn from_fn(size: Size, value_at: impl FnMut(Point) -> T) -> Self {
        Self::new(size, Rect::from(size).points().map(value_at).collect())
    }
}

impl<T: Copy, Values: Deref<Target = [T]>> Grid<Values> {
    pub fn new(size: Size, values: Values) -> Self {
        assert_eq!(values.len(), size.area());
        Self { size, values }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn rect(&self) -> Rect {
        self.size.into()
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn row(&self, row: i64) -> &[T] {
        let start = row as usize * self.size.width;
        &self.values[start..][..self.size.width]
    }

    /// The part of `row` that lies between the sides of `area`.
    pub fn row_within(&self, row: i64, area: Rect) -> &[T] {
        &self.row(row)[area.left as usize..area.right as usize]
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, T> {
        self.values.chunks_exact(self.size.width.max(1))
    }

    /// The value at `point`, if that is on the grid.
    pub fn get(&self, point: Point) -> Option<T> {
        self.rect().contains(point).then(|| self[point])
    }

    /// A copy with its rows and columns swapped.
    pub fn transposed(&self) -> Raster<T> {
        Raster::from_fn(self.size.transposed(), |point| self[point.transposed()])
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Raster<U> {
        Grid {
            size: self.size,
            values: self.values.iter().map(|&value| convert(value)).collect(),
        }
    }
}

impl<T: Copy, Values: DerefMut<Target = [T]>> Grid<Values> {
    pub fn canvas(&mut self) -> Canvas<'_, T> {
        Grid {
            size: self.size,
            values: &mut self.values,
        }
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn row_within_mut(&mut self, row: i64, area: Rect) -> &mut [T] {
        let start = row as usize * self.size.width;
        &mut self.values[start + area.left as usize..start + area.right as usize]
    }

    /// Copies into `row` the part of the row above that lies between the sides of `area`.
    pub fn repeat_row_above(&mut self, row: i64, area: Rect) {
        let start = row as usize * self.size.width + area.left as usize;
        let above = start - self.size.width;
        self.values
            .copy_within(above..above + area.size().width, start);
    }

    /// Fills the part of `area` that lies on the grid.
    pub fn fill(&mut self, area: Rect, value: T) {
        let area = area.intersection(self.rect());
        if !area.is_empty() {
            for row in area.rows() {
                self.row_within_mut(row, area).fill(value);
            }
        }
    }
}

impl<T: Copy, Values: Deref<Target = [T]>> Index<Point> for Grid<Values> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        &self.row(point.row)[point.col as usize]
    }
}

impl<T: Copy, Values: DerefMut<Target = [T]>> IndexMut<Point> for Grid<Values> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        debug_assert!(self.rect().contains(point));
        &mut self.values[point.row as usize * self.size.width + point.col as usize]
    }
}
