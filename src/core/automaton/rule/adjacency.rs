//! The three neighbourhoods that Golly offers within one cell's distance.

use crate::core::automaton::rule::definition::{ALL_SYMMETRIES, MOORE};
use crate::core::base::{Orientation, Point};

const VON_NEUMANN: [Point; 4] = [
    Point::new(-1, 0),
    Point::new(0, -1),
    Point::new(0, 1),
    Point::new(1, 0),
];

const HEXAGONAL: [Point; 6] = [
    Point::new(-1, -1),
    Point::new(-1, 0),
    Point::new(0, -1),
    Point::new(0, 1),
    Point::new(1, 0),
    Point::new(1, 1),
];

/// The turns and reflections that leave each diagonal where it was.
const DIAGONAL_SYMMETRIES: [Orientation; 4] = [
    Orientation::new(false, 0),
    Orientation::new(false, 2),
    Orientation::new(true, 1),
    Orientation::new(true, 3),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Adjacency {
    Moore,
    /// The four cells that share an edge with a cell.
    VonNeumann,
    /// A grid of hexagons sheared onto the squares, which leaves out north-east and south-west.
    Hexagonal,
}

impl Adjacency {
    pub const ALL: [Self; 3] = [Self::VonNeumann, Self::Hexagonal, Self::Moore];

    /// Its cells in reading order.
    pub fn offsets(self) -> &'static [Point] {
        match self {
            Self::Moore => &MOORE,
            Self::VonNeumann => &VON_NEUMANN,
            Self::Hexagonal => &HEXAGONAL,
        }
    }

    pub fn symmetries(self) -> &'static [Orientation] {
        match self {
            Self::Moore | Self::VonNeumann => &ALL_SYMMETRIES,
            Self::Hexagonal => &DIAGONAL_SYMMETRIES,
        }
    }

    /// What the spelling of a rule ends with.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::VonNeumann => "V",
            Self::Hexagonal => "H",
        }
    }
}
