//! What can be said of a square from what is known of its quarters.

use super::leaf::{Leaf, Patch, occupied};
use crate::core::base::{Point, Rect};

/// The open plane is unfolded into tiles of this level, 64 cells a side.
const TILE_LEVEL: usize = 6;

/// The counts stop at the greatest that a `u64` can hold.
#[derive(Debug, Clone, Copy, Default)]
pub struct Summary {
    pub population: u64,
    /// These are counted from the square's own corner.
    pub bounds: Rect,
    /// A run that crosses from one patch to the next counts as two.
    pub runs: u64,
    /// How many tiles have a live cell.
    pub tiles: u64,
}

impl Summary {
    pub fn of_patch(patch: &Patch) -> Self {
        let rows = patch.0.each_ref().map(occupied);
        let columns = rows.iter().fold(0, |any, row| any | row);
        if columns == 0 {
            return Self::default();
        }
        let is_empty = |row: &&u16| **row == 0;
        let bounds = Rect {
            top: rows.iter().take_while(is_empty).count() as i64,
            left: columns.trailing_zeros().into(),
            bottom: (Patch::SIDE - rows.iter().rev().take_while(is_empty).count()) as i64,
            right: (u16::BITS - columns.leading_zeros()).into(),
        };
        let runs_in = |row: &[u8; Patch::SIDE]| {
            let states = u128::from_le_bytes(*row);
            let changes = (states ^ states << u8::BITS).to_le_bytes();
            u64::from((occupied(&changes) & occupied(row)).count_ones())
        };
        Self {
            population: rows.iter().map(|row| u64::from(row.count_ones())).sum(),
            bounds,
            runs: patch.0.iter().map(runs_in).sum(),
            tiles: 1,
        }
    }

    pub fn of_quarters(level: usize, quarters: [Self; 4]) -> Self {
        let half = 1 << (level - 1);
        let mut whole = Self::default();
        for (index, quarter) in (0..).zip(quarters) {
            let corner = Point::new(index / 2 * half, index % 2 * half);
            whole.population = whole.population.saturating_add(quarter.population);
            whole.bounds = whole.bounds.union(quarter.bounds.moved(corner));
            whole.runs = whole.runs.saturating_add(quarter.runs);
            whole.tiles = whole.tiles.saturating_add(quarter.tiles);
        }
        if level <= TILE_LEVEL {
            whole.tiles = whole.tiles.min(1);
        }
        whole
    }
}
