//! The fingerprint of a tree, worked out a node at a time.

use std::array;

use super::Tree;
use super::leaf::Patch;
use super::quadtree::MAX_LEVEL;
use crate::core::automaton::fingerprint::{join, moved, of_rows, weight_of};
use crate::core::base::{Point, Rect};

impl Tree {
    /// A number that is the same whenever `area` holds the same cells, wherever it lies.
    pub fn fingerprint(&self, area: Rect) -> u64 {
        if !area.encloses(self.bounds()) {
            return Self::of_runs(self.runs_within(area)).fingerprint(area);
        }
        let weights = weights_of_quarters();
        let of_patch = |patch: &Patch| of_rows(patch.0.iter().map(|row| &row[..]), Point::ORIGIN);
        let of_quarters = |level: usize, sums: [u64; 4]| {
            let parts = sums.into_iter().zip(weights[level - 1]);
            join(parts.map(|(sum, weight)| moved(sum, weight)), Point::ORIGIN)
        };
        let sum = self.fold(of_patch, of_quarters);
        moved(sum, weight_of(self.area().corner() - area.corner()))
    }
}

/// For each level, the weights of the corners of four nodes of that level that lie in a square.
fn weights_of_quarters() -> [[u64; 4]; MAX_LEVEL] {
    let mut next =
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, col)| weight_of(Point::new(row, col)));
    array::from_fn(|_| {
        let twice_as_far = next.map(|weight| moved(weight, weight));
        std::mem::replace(&mut next, twice_as_far)
    })
}
