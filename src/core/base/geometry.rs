//! Places, sizes and rectangles, of cells or of pixels. Row 0 is on top.

use std::fmt;
use std::ops::{Add, Range, Sub};
use std::str::FromStr;

use super::words::excerpt;
use super::{Error, Result, fail, limits};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub row: i64,
    pub col: i64,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(row: i64, col: i64) -> Self {
        Self { row, col }
    }

    pub fn transposed(self) -> Self {
        Self::new(self.col, self.row)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.row + other.row, self.col + other.col)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.row - other.row, self.col - other.col)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}][{}]", self.row, self.col)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    pub fn area(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    pub fn transposed(self) -> Self {
        Self::new(self.height, self.width)
    }

    pub fn longer_side(self) -> usize {
        self.width.max(self.height)
    }

    pub fn shorter_side(self) -> usize {
        self.width.min(self.height)
    }

    pub fn map(self, side: impl Fn(usize) -> usize) -> Self {
        Self::new(side(self.width), side(self.height))
    }

    pub fn min(self, other: Self) -> Self {
        Self::new(self.width.min(other.width), self.height.min(other.height))
    }

    pub fn scaled(self, scale: f32) -> Self {
        self.map(|side| (side as f32 * scale).round() as usize)
    }

    /// The least size that holds both.
    pub fn max(self, other: Self) -> Self {
        Self::new(self.width.max(other.width), self.height.max(other.height))
    }

    /// Whether `other` fits inside this size.
    pub fn holds(self, other: Self) -> bool {
        self.max(other) == self
    }

    /// How many times `other` can be magnified and still fit.
    pub fn fits(self, other: Self) -> usize {
        let across = self.width / other.width.max(1);
        let down = self.height / other.height.max(1);
        across.min(down)
    }

    /// The least magnification of `other` that covers this size.
    pub fn covers(self, other: Self) -> usize {
        let across = self.width.div_ceil(other.width.max(1));
        let down = self.height.div_ceil(other.height.max(1));
        across.max(down)
    }

    /// How many times `other` can be magnified and still fit in this.
    pub fn share_of(self, other: Self) -> f32 {
        let across = self.width as f32 / other.width as f32;
        across.min(self.height as f32 / other.height as f32)
    }

    pub fn centre(self) -> Point {
        Point::new(self.height as i64 / 2, self.width as i64 / 2)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let side = |text: &str| text.trim().parse::<u32>().ok().filter(|&side| side > 0);
        if let Some((width, height)) = text.split_once(['x', 'X', '×'])
            && let Some(width) = side(width)
            && let Some(height) = side(height)
        {
            return Ok(Self::new(width as usize, height as usize));
        }
        fail!(
            "'{}' is not a size; write WIDTHxHEIGHT, such as 80x50, from 1x1 up to {}",
            excerpt(text),
            limits::board_cells()
        )
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A rectangle that includes `top` and `left`, but stops short of `bottom` and `right`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rect {
    pub top: i64,
    pub left: i64,
    pub bottom: i64,
    pub right: i64,
}

impl Rect {
    pub fn new(corner: Point, size: Size) -> Self {
        let Point { row, col } = corner;
        Self::spanning(row..row + size.height as i64, col..col + size.width as i64)
    }

    pub const fn spanning(rows: Range<i64>, cols: Range<i64>) -> Self {
        Self {
            top: rows.start,
            left: cols.start,
            bottom: rows.end,
            right: cols.end,
        }
    }

    /// The rectangle that holds only `point`.
    pub fn at(point: Point) -> Self {
        Self::new(point, Size::new(1, 1))
    }

    pub fn around(centre: Point, size: Size) -> Self {
        Self::new(centre - size.centre(), size)
    }

    pub fn corner(self) -> Point {
        Point::new(self.top, self.left)
    }

    pub fn centre(self) -> Point {
        self.corner() + self.size().centre()
    }

    pub fn size(self) -> Size {
        let width = (self.right - self.left).max(0);
        let height = (self.bottom - self.top).max(0);
        Size::new(width as usize, height as usize)
    }

    pub fn rows(self) -> Range<i64> {
        self.top..self.bottom
    }

    pub fn cols(self) -> Range<i64> {
        self.left..self.right
    }

    pub const fn with_rows(self, rows: Range<i64>) -> Self {
        Self::spanning(rows, self.left..self.right)
    }

    pub const fn with_cols(self, cols: Range<i64>) -> Self {
        Self::spanning(self.top..self.bottom, cols)
    }

    pub fn scaled(self, scale: f32) -> Self {
        let sides = [self.top, self.left, self.bottom, self.right];
        let [top, left, bottom, right] = sides.map(|side| (side as f32 * scale).round() as i64);
        Self::spanning(top..bottom, left..right)
    }

    /// The four strips of this rectangle that lie beyond the sides of `inner`. They overlap at the
    /// corners.
    pub fn strips_around(self, inner: Self) -> [Self; 4] {
        [
            self.with_rows(self.top..inner.top),
            self.with_rows(inner.bottom..self.bottom),
            self.with_cols(self.left..inner.left),
            self.with_cols(inner.right..self.right),
        ]
    }

    /// Every point inside, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        self.rows()
            .flat_map(move |row| self.cols().map(move |col| Point::new(row, col)))
    }

    pub fn is_empty(self) -> bool {
        self.top >= self.bottom || self.left >= self.right
    }

    pub fn contains(self, point: Point) -> bool {
        self.rows().contains(&point.row) && self.cols().contains(&point.col)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn moved(self, by: Point) -> Self {
        Self::new(self.corner() + by, self.size())
    }

    /// This rectangle with each of its four sides moved outwards.
    pub fn grown(self, by: i64) -> Self {
        let rows = self.top - by..self.bottom + by;
        Self::spanning(rows, self.left - by..self.right + by)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            top: self.top.max(other.top),
            left: self.left.max(other.left),
            bottom: self.bottom.min(other.bottom),
            right: self.right.min(other.right),
        }
    }

    /// The least rectangle around both. An empty one counts for nothing, wherever it lies.
    pub fn union(self, other: Self) -> Self {
        if other.is_empty() {
            return self;
        }
        if self.is_empty() {
            return other;
        }
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Self {
        Self::new(Point::ORIGIN, size)
    }
}

/// One of the eight ways to lay down a rectangle: mirrored left to right, then turned clockwise.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Orientation {
    pub mirror: bool,
    pub quarter_turns: u8,
}

impl Orientation {
    pub const fn new(mirror: bool, quarter_turns: u8) -> Self {
        Self {
            mirror,
            quarter_turns,
        }
    }

    pub fn is_sideways(self) -> bool {
        self.quarter_turns % 2 == 1
    }

    pub fn size(self, size: Size) -> Size {
        if self.is_sideways() {
            size.transposed()
        } else {
            size
        }
    }

    /// Where `point` of a box at the origin goes. The box keeps its corner at the origin.
    pub fn apply(self, point: Point, size: Size) -> Point {
        let last_row = size.height as i64 - 1;
        let last_col = size.width as i64 - 1;
        let row = point.row;
        let col = if self.mirror {
            last_col - point.col
        } else {
            point.col
        };
        match self.quarter_turns % 4 {
            0 => Point::new(row, col),
            1 => Point::new(col, last_row - row),
            2 => Point::new(last_row - row, last_col - col),
            _ => Point::new(last_col - col, row),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_people_type_them() {
        for text in ["10x20", "10 X 20", " 10×20 "] {
            assert_eq!(text.parse::<Size>().unwrap(), Size::new(10, 20));
        }
        for text in ["10", "0x5", "-1x4", "3x4x5", ""] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_quarter_turn_is_clockwise() {
        let top_left = Orientation::new(false, 1).apply(Point::ORIGIN, Size::new(5, 2));
        assert_eq!(top_left, Point::new(0, 1));
    }
}
