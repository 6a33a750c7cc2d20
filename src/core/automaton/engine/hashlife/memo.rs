//! Gosper's recursion, and the memory of its results.
//!
//! Nothing travels faster than a cell a step. So a square of side `2^n` settles what its middle, of
//! half that side, will hold for `2^(n-2)` steps. That result is put together from the results of
//! thirteen squares of half the side, and is remembered for whenever the square turns up again.

use std::panic::{RefUnwindSafe, UnwindSafe};

use rustc_hash::FxHashMap;

use super::leaves::LeafRule;
use crate::core::automaton::Run;
use crate::core::automaton::tree::{EMPTY, Id, Leaf, Node, Patch, Quadtree, Tree};
use crate::core::base::{Budget, Result};

/// What it costs to split a node, look up its parts and join their results, in the units of a
/// budget.
const COST_PER_NODE: u64 = 3_000;

/// It stands in the place of a result that has not been worked out.
const UNKNOWN: Id = Id::MAX;

/// A pattern and all that has been learnt about it, whatever its leaves are.
pub trait Universe: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Takes `2^power` steps and says so, unless the `budget` runs out first. What has been learnt
    /// by then is kept, so the next try starts about where this one stopped.
    fn jump(&mut self, power: usize, budget: &mut Budget) -> bool;

    fn set(&mut self, run: Run);

    /// Puts the cells of `tree` in place of the present ones.
    fn load(&mut self, tree: &Tree);

    /// The present cells, unless they are past the limits.
    fn checked_tree(&self) -> Result<Tree>;

    fn patches(&self) -> Quadtree<Patch>;

    fn memory(&self) -> usize;
}

pub struct Memo<R: LeafRule> {
    /// The first is the one that the next step uses.
    phases: Vec<R>,
    nodes: Quadtree<R::Leaf>,
    /// By level and number, each node's middle after all the steps that the node settles.
    results: Vec<Vec<Id>>,
    /// The same after fewer steps. A key is their power of two, and the node's level and number.
    early_results: FxHashMap<(u8, u8, Id), Id>,
    /// These two belong to the jump in hand.
    power: usize,
    budget: Budget,
}

impl<R: LeafRule> Memo<R> {
    pub fn new(phases: Vec<R>, tree: &Tree) -> Self {
        Self {
            phases,
            nodes: tree.quadtree().convert(),
            results: Vec::new(),
            early_results: FxHashMap::default(),
            power: 0,
            budget: Budget::new(0),
        }
    }

    /// Turns some nodes into their middles after the steps of the jump, or after all that they
    /// settle if those are fewer. It fails if the budget runs out.
    #[inline(always)]
    fn advance<const N: usize>(&mut self, level: usize, ids: &mut [Id; N]) -> Option<()> {
        if self.power < level - 2 {
            for id in ids {
                *id = self.early_result(level, *id)?;
            }
            return Some(());
        }
        // They are all looked up before any is needed, so that the waits for memory overlap.
        let results = ids.map(|id| self.known_result(level, id));
        for (id, result) in ids.iter_mut().zip(results) {
            *id = match result {
                UNKNOWN => self.new_result(level, *id)?,
                result => result,
            };
        }
        Some(())
    }

    #[inline(always)]
    fn known_result(&self, level: usize, id: Id) -> Id {
        self.results[level]
            .get(id as usize)
            .map_or(UNKNOWN, |&result| result)
    }

    #[inline(never)]
    fn new_result(&mut self, level: usize, id: Id) -> Option<Id> {
        // An equal node may have been worked out since this one was looked up.
        let known = self.known_result(level, id);
        if known != UNKNOWN {
            return Some(known);
        }
        let result = self.work_out(level, id, Self::advance)?;
        let results = &mut self.results[level];
        if results.len() <= id as usize {
            results.resize(id as usize + 1, UNKNOWN);
        }
        results[id as usize] = result;
        Some(result)
    }

    #[inline(never)]
    fn early_result(&mut self, level: usize, id: Id) -> Option<Id> {
        if id == EMPTY {
            return Some(EMPTY);
        }
        let key = (self.power as u8, level as u8, id);
        if let Some(&result) = self.early_results.get(&key) {
            return Some(result);
        }
        let stand_still = |memo: &mut Self, level, ids: &mut [Id; 9]| {
            *ids = ids.map(|id| memo.middle(level, id));
            Some(())
        };
        let result = self.work_out(level, id, stand_still)?;
        self.early_results.insert(key, result);
        Some(result)
    }

    /// A node's result. Nine overlapping squares of half its side go through the `first_half` of
    /// the steps. Their middles make four squares, whose results are the quarters of this one.
    #[inline(always)]
    fn work_out(
        &mut self,
        level: usize,
        id: Id,
        first_half: impl Fn(&mut Self, usize, &mut [Id; 9]) -> Option<()>,
    ) -> Option<Id> {
        let below = level - 1;
        if below == R::Leaf::LEVEL {
            self.budget.spend(self.phases[0].cost());
            return Some(self.step_leaves(id, 1 << self.power.min(level - 2)));
        }
        if self.budget.is_spent() {
            return None;
        }
        let [nw, ne, sw, se] = self.nodes.quarters(level, id);
        let parts = self.nodes.sixteenths(level, id);
        let part = |row, col| four(&parts, row, col);
        let between = [part(0, 1), part(1, 0), part(1, 1), part(1, 2), part(2, 1)];
        let [north, west, middle, east, south] = self.nodes.join_all(below, between);
        let mut nine = [nw, north, ne, west, middle, east, sw, south, se];
        first_half(self, below, &mut nine)?;
        let part = |row, col| four::<3>(nine.as_chunks().0, row, col);
        let quarters = [part(0, 0), part(0, 1), part(1, 0), part(1, 1)];
        let mut quarters = self.nodes.join_all(below, quarters);
        self.advance(below, &mut quarters)?;
        self.budget.spend(COST_PER_NODE);
        Some(self.nodes.join(below, quarters))
    }

    /// The middle of a node as it is now.
    fn middle(&mut self, level: usize, id: Id) -> Id {
        if id == EMPTY {
            EMPTY
        } else if level - 1 == R::Leaf::LEVEL {
            self.step_leaves(id, 0)
        } else {
            let parts = self.nodes.sixteenths(level, id);
            self.nodes.join(level - 1, four(&parts, 1, 1))
        }
    }

    /// The middle of a node that is made of leaves, after `steps` steps.
    fn step_leaves(&mut self, id: Id, steps: usize) -> Id {
        let quarters = self.nodes.quarters(R::Leaf::LEVEL + 1, id);
        let leaves = quarters.map(|leaf| &self.nodes.leaves[leaf]);
        let middle = R::step(&mut self.phases, leaves, steps);
        self.nodes.leaves.intern(middle)
    }
}

impl<R> Universe for Memo<R>
where
    R: LeafRule,
    Self: Send + Sync + UnwindSafe + RefUnwindSafe,
{
    fn jump(&mut self, power: usize, budget: &mut Budget) -> bool {
        // The root's middle must hold the pattern and all that it can grow into.
        let mut root = self.nodes.root();
        let level = root.level.max(power + 1) + 2;
        while root.level < level {
            root = self.nodes.padded(root);
        }
        if self.results.len() <= level {
            self.results.resize(level + 1, vec![EMPTY]);
        }
        self.power = power;
        self.budget = *budget;
        let result = self.early_result(level, root.id);
        *budget = self.budget;
        let Some(id) = result else {
            return false;
        };
        let level = level - 1;
        self.nodes.set_root(Node { level, id });
        if power == 0 && self.phases.len() > 1 {
            // Every result was of steps that began with the other rule.
            self.phases.rotate_left(1);
            self.results.clear();
            self.early_results.clear();
        }
        true
    }

    fn set(&mut self, run: Run) {
        self.nodes.set(run);
    }

    fn load(&mut self, tree: &Tree) {
        self.nodes.take_cells_of(tree.quadtree());
    }

    fn checked_tree(&self) -> Result<Tree> {
        Tree::new(&self.nodes)
    }

    fn patches(&self) -> Quadtree<Patch> {
        self.nodes.convert()
    }

    fn memory(&self) -> usize {
        let results: usize = self.results.iter().map(Vec::capacity).sum();
        let early = self.early_results.capacity() * size_of::<[Id; 4]>();
        self.nodes.memory() + results * size_of::<Id>() + early
    }
}

/// The two by two of `grid` that start at `row` and `col`, in reading order.
#[inline]
fn four<const N: usize>(grid: &[[Id; N]], row: usize, col: usize) -> [Id; 4] {
    let upper = &grid[row];
    let lower = &grid[row + 1];
    [upper[col], upper[col + 1], lower[col], lower[col + 1]]
}
