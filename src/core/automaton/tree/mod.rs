//! Cells as a quadtree whose equal branches are kept once, as in a macrocell file.
//!
//! A few nodes can stand for more cells than any machine holds. Whatever is asked of the whole tree
//! is therefore worked out once for each node, and never for each cell.

mod fingerprint;
mod interner;
mod leaf;
mod quadtree;
mod summary;
#[cfg(test)]
mod tests;
mod walk;

pub use interner::Id;
pub use leaf::{Bitmap, Leaf, Patch, Square};
pub use quadtree::{EMPTY, Node, Quadtree, Quarters};

use quadtree::{MAX_LEVEL, area_of_root};
use summary::Summary;

use super::{Run, reach};
use crate::core::base::words::as_power;
use crate::core::base::{Rect, Result, fail, limits};

/// An unfolded tile takes at least this much memory.
const TILE_BYTES: usize = 1024;

/// A tree with no more tiles than this is quick to step cell by cell.
const FEW_TILES: u64 = 1 << 12;

/// A tree with more tiles than this is slow to unfold, however little it repeats itself.
const MANY_TILES: u64 = 1 << 17;

/// To step one node of a tree takes about as long as to step this many tiles.
const TILES_PER_NODE: u64 = 4;

/// A tree that does not change, and so can be summed up once and shared.
#[derive(Debug)]
pub struct Tree {
    nodes: Quadtree<Patch>,
    summary: Summary,
}

impl Tree {
    /// Fails if the cells of `nodes` are too far out, or too many to count.
    pub fn new<L: Leaf>(nodes: &Quadtree<L>) -> Result<Self> {
        if nodes.root().level > MAX_LEVEL {
            return Err(reach::out_of_reach());
        }
        let tree = Self::summing_up(nodes.convert());
        reach::check_reach(tree.bounds())?;
        if tree.population() > limits::POPULATION {
            fail!(
                "the pattern is past the limit of {} live cells; use a smaller one, or fewer steps",
                as_power(limits::POPULATION)
            );
        }
        Ok(tree)
    }

    /// A tree of `runs`. Where they overlap, the later one wins.
    pub fn of_runs(runs: impl Iterator<Item = Run>) -> Self {
        Self::summing_up(Quadtree::of_runs(runs))
    }

    /// A tree of `nodes` whose cells are known to be within the limits.
    pub(super) fn summing_up(nodes: Quadtree<Patch>) -> Self {
        let mut tree = Self {
            nodes,
            summary: Summary::default(),
        };
        tree.summary = tree.fold(Summary::of_patch, Summary::of_quarters);
        tree
    }

    pub fn quadtree(&self) -> &Quadtree<Patch> {
        &self.nodes
    }

    /// Works out a value for each patch, and then for each node from its level and its quarters'
    /// values. The result is the root's.
    fn fold<T: Copy>(
        &self,
        of_patch: impl Fn(&Patch) -> T,
        of_quarters: impl Fn(usize, [T; 4]) -> T,
    ) -> T {
        let mut values: Vec<T> = self.nodes.leaves.values().iter().map(of_patch).collect();
        for (level, nodes) in self.nodes.levels() {
            let value = |quarters: &Quarters| {
                of_quarters(level, quarters.ids().map(|id| values[id as usize]))
            };
            values = nodes.iter().map(value).collect();
        }
        values[self.nodes.root().id as usize]
    }

    /// The cells that the root covers.
    fn area(&self) -> Rect {
        area_of_root(self.nodes.root().level)
    }

    pub fn bounds(&self) -> Rect {
        match self.population() {
            0 => Rect::default(),
            _ => self.summary.bounds.moved(self.area().corner()),
        }
    }

    pub fn population(&self) -> u64 {
        self.summary.population
    }

    /// Adds the number of cells in each state but the empty one to `counts`.
    pub fn count_states(&self, counts: &mut [u64]) {
        // How often each node of a level occurs, from the root down.
        let mut occurrences = vec![0u64; self.nodes.root().id as usize + 1];
        occurrences[self.nodes.root().id as usize] = 1;
        for (_, nodes) in self.nodes.levels().rev() {
            let highest = nodes
                .iter()
                .flat_map(|node| node.ids())
                .fold(EMPTY, Id::max);
            let mut below = vec![0; highest as usize + 1];
            for (quarters, times) in nodes.iter().zip(occurrences) {
                for id in quarters.ids().into_iter().filter(|&id| id != EMPTY) {
                    below[id as usize] += times;
                }
            }
            occurrences = below;
        }
        for (patch, times) in self.nodes.leaves.values().iter().zip(occurrences) {
            for &state in patch.0.as_flattened().iter().filter(|&&state| state != 0) {
                counts[usize::from(state)] += times;
            }
        }
    }

    /// How many runs it unfolds into.
    pub fn runs(&self) -> u64 {
        self.summary.runs
    }

    /// How many squares of 64x64 cells have a live cell.
    pub fn tiles(&self) -> u64 {
        self.summary.tiles
    }

    /// How many different squares it is made of.
    pub fn nodes(&self) -> u64 {
        self.nodes.len() as u64
    }

    pub fn memory(&self) -> usize {
        self.nodes.memory()
    }

    /// Whether it is better kept as a tree, even to take one step at a time.
    pub fn is_giant(&self) -> bool {
        self.tiles() > (TILES_PER_NODE * self.nodes()).clamp(FEW_TILES, MANY_TILES)
    }

    /// Whether there would be room for all its cells, one by one.
    pub fn can_be_unfolded(&self) -> bool {
        self.tiles() <= (limits::BOARD_BYTES / TILE_BYTES) as u64
    }

    /// Fails, with the `remedy`, if there would not be.
    pub fn check_unfolding(&self, remedy: &str) -> Result<()> {
        if !self.can_be_unfolded() {
            let limit = limits::board_bytes();
            fail!("cell by cell, this pattern is past {limit}; {remedy}");
        }
        Ok(())
    }
}
