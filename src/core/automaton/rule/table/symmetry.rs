//! The neighbourhoods that a table may have, and the ways in which it may rearrange them.

use crate::core::automaton::rule::definition::ALL_SYMMETRIES;
use crate::core::base::{Orientation, Point, Size};

pub const N: Point = Point::new(-1, 0);
pub const NE: Point = Point::new(-1, 1);
pub const E: Point = Point::new(0, 1);
pub const SE: Point = Point::new(1, 1);
pub const S: Point = Point::new(1, 0);
pub const SW: Point = Point::new(1, -1);
pub const W: Point = Point::new(0, -1);
pub const NW: Point = Point::new(-1, -1);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grid {
    Moore,
    VonNeumann,
    /// Hexagons are sheared onto the square grid, where they lose two of the corners.
    Hexagonal,
    OneDimensional,
}

/// The arrangements of its neighbours for which a transition also holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    /// This many even turns of the ring of neighbours, counting the one that leaves it as it is.
    Rotate(usize),
    /// Those, and their mirror images.
    RotateReflect(usize),
    /// Any order at all.
    Permute,
}

/// For each neighbour that a transition lists, the index of the neighbour that stands in for it.
pub type Arrangement = Vec<usize>;

impl Grid {
    /// The neighbours in the order in which a transition lists them.
    pub fn neighbourhood(self) -> &'static [Point] {
        match self {
            Self::Moore => &[N, NE, E, SE, S, SW, W, NW],
            Self::VonNeumann => &[N, E, S, W],
            Self::Hexagonal => &[N, E, SE, S, W, NW],
            Self::OneDimensional => &[W, E],
        }
    }

    /// How `orientation` moves the neighbours about, unless it takes one out of the neighbourhood.
    fn arrangement_under(self, orientation: Orientation) -> Option<Arrangement> {
        let ring = self.neighbourhood();
        let index_once_turned = |&offset: &Point| {
            let turned = orientation.apply(offset, Size::new(1, 1));
            ring.iter().position(|&other| other == turned)
        };
        ring.iter().map(index_once_turned).collect()
    }
}

impl Symmetry {
    /// There are none for `Permute`, whose 40,320 would be too many to try.
    pub(super) fn arrangements(self, grid: Grid) -> Option<Vec<Arrangement>> {
        let (Self::Rotate(turns) | Self::RotateReflect(turns)) = self else {
            return None;
        };
        let ring = grid.neighbourhood().len();
        let mut arrangements = Vec::new();
        for first in (0..ring).step_by(ring / turns) {
            arrangements.push((0..ring).map(|index| (first + index) % ring).collect());
            if matches!(self, Self::RotateReflect(_)) {
                let backwards = |index| (first + ring - index) % ring;
                arrangements.push((0..ring).map(backwards).collect());
            }
        }
        Some(arrangements)
    }

    /// The turns of the whole board that a table with this symmetry cannot tell apart.
    pub(super) fn orientations(self, grid: Grid) -> Vec<Orientation> {
        let arrangements = self.arrangements(grid);
        let is_allowed = |moved| arrangements.as_ref().is_none_or(|all| all.contains(&moved));
        let is_unseen = |&turn: &Orientation| grid.arrangement_under(turn).is_some_and(is_allowed);
        ALL_SYMMETRIES.into_iter().filter(is_unseen).collect()
    }
}
