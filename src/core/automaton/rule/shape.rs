//! Neighbourhoods that reach further than the next cell, in the shapes that Golly gives them.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use crate::core::base::words::{did_you_mean, excerpt, folded, listed};
use crate::core::base::{Error, Point, Result, fail};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Shape {
    /// A square.
    #[default]
    Moore,
    /// A diamond.
    VonNeumann,
    /// The cells that are nearer than the range plus a half.
    Circular,
    /// The cells that are no further than the range, which makes a circle with four points.
    Euclidean,
    /// A row and a column.
    Cross,
    /// Two diagonals.
    Saltire,
}

impl Shape {
    pub const ALL: [Self; 6] = [
        Self::Moore,
        Self::VonNeumann,
        Self::Circular,
        Self::Euclidean,
        Self::Cross,
        Self::Saltire,
    ];

    /// What follows the `N` in a Larger than Life rule.
    pub fn letter(self) -> &'static str {
        match self {
            Self::Moore => "M",
            Self::VonNeumann => "N",
            Self::Circular => "C",
            Self::Euclidean => "2",
            Self::Cross => "+",
            Self::Saltire => "X",
        }
    }

    /// What a preset calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Moore => "moore",
            Self::VonNeumann => "von-neumann",
            Self::Circular => "circle",
            Self::Euclidean => "euclidean",
            Self::Cross => "cross",
            Self::Saltire => "saltire",
        }
    }

    /// The other words that mean this shape.
    fn synonyms(self) -> &'static [&'static str] {
        match self {
            Self::Moore => &["square"],
            Self::VonNeumann => &["neumann", "diamond"],
            Self::Circular => &["circular"],
            Self::Euclidean => &["l2"],
            Self::Cross => &["plus"],
            Self::Saltire => &[],
        }
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let word = folded(text);
        let is_meant = |shape: &Self| {
            shape.letter().eq_ignore_ascii_case(text.trim())
                || folded(shape.name()) == word
                || shape.synonyms().contains(&word.as_str())
        };
        let names = Self::ALL.map(Self::name);
        match Self::ALL.into_iter().find(is_meant) {
            Some(shape) => Ok(shape),
            None => fail!(
                "there is no '{}' neighbourhood; {}choose {}",
                excerpt(text),
                did_you_mean(text, names),
                listed(names, "or")
            ),
        }
    }
}

/// The cells of some shape around a middle one, which is not among them.
#[derive(Clone)]
pub struct Neighbourhood {
    shape: Shape,
    range: usize,
    /// There may be a million, and the fast engines need none, so they are listed on demand.
    offsets: Arc<OnceLock<Vec<Point>>>,
}

impl Neighbourhood {
    /// This is Golly's limit too.
    pub const MAX_RANGE: usize = 500;

    pub fn new(shape: Shape, range: usize) -> Result<Self> {
        if !(1..=Self::MAX_RANGE).contains(&range) {
            let greatest = Self::MAX_RANGE;
            fail!("a neighbourhood has a range of 1 to {greatest}, not {range}");
        }
        Ok(Self {
            shape,
            range,
            offsets: Arc::default(),
        })
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn range(&self) -> usize {
        self.range
    }

    /// How many neighbours a cell has.
    pub fn size(&self) -> usize {
        if self.shape == Shape::Saltire {
            return 4 * self.range;
        }
        let width = |row| 2 * self.reach(row) + 1;
        let below: usize = (1..=self.range).map(width).sum();
        2 * below + width(0) - 1
    }

    /// How far the shape reaches to either side, `rows` rows above or below its middle. Rows
    /// and columns can be swapped. Only the saltire does not fill all that lies between.
    pub fn reach(&self, rows: usize) -> usize {
        let range = self.range;
        match self.shape {
            Shape::Moore => range,
            Shape::VonNeumann => range - rows,
            Shape::Circular => (range * range + range - rows * rows).isqrt(),
            Shape::Euclidean => (range * range - rows * rows).isqrt(),
            Shape::Cross if rows == 0 => range,
            Shape::Cross => 0,
            Shape::Saltire => rows,
        }
    }

    /// Where the neighbours lie, in reading order.
    pub fn offsets(&self) -> &[Point] {
        let row_of_offsets = |row: i64| {
            let reach = self.reach(row.unsigned_abs() as usize) as i64;
            (-reach..=reach)
                .filter(move |col| self.shape != Shape::Saltire || col.abs() == reach)
                .map(move |col| Point::new(row, col))
        };
        self.offsets.get_or_init(|| {
            let range = self.range as i64;
            let cells = (-range..=range).flat_map(row_of_offsets);
            cells.filter(|&offset| offset != Point::ORIGIN).collect()
        })
    }
}

/// The eight cells that touch a cell.
impl Default for Neighbourhood {
    fn default() -> Self {
        Self {
            shape: Shape::Moore,
            range: 1,
            offsets: Arc::default(),
        }
    }
}

impl PartialEq for Neighbourhood {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.range == other.range
    }
}

impl Eq for Neighbourhood {}

impl fmt::Debug for Neighbourhood {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} of range {}", self.shape, self.range)
    }
}

#[cfg(test)]
mod tests {
    use super::super::definition::MOORE;
    use super::*;

    #[test]
    fn each_shape_has_as_many_cells_as_in_golly() {
        let sizes = [48, 24, 36, 28, 12, 12];
        for (shape, size) in Shape::ALL.into_iter().zip(sizes) {
            let neighbourhood = Neighbourhood::new(shape, 3).unwrap();
            assert_eq!(neighbourhood.size(), size, "{shape:?}");
            assert_eq!(neighbourhood.offsets().len(), size, "{shape:?}");
        }
        assert_eq!(Neighbourhood::default().offsets(), MOORE);
    }

    #[test]
    fn the_size_is_known_without_listing_the_offsets() {
        let widest = Neighbourhood::new(Shape::Moore, 500).unwrap();
        assert_eq!(widest.size(), 1001 * 1001 - 1);
        assert!(widest.offsets.get().is_none());
    }

    #[test]
    fn a_shape_is_read_from_its_letter_or_its_name() {
        for shape in Shape::ALL {
            assert_eq!(shape.letter().parse::<Shape>().unwrap(), shape);
            assert_eq!(shape.name().parse::<Shape>().unwrap(), shape);
        }
        assert_eq!("Von Neumann".parse::<Shape>().unwrap(), Shape::VonNeumann);
        assert!("*".parse::<Shape>().is_err());
        let message = "cirle".parse::<Shape>().unwrap_err().to_string();
        assert!(message.contains("did you mean 'circle'?"), "{message}");
    }
}
