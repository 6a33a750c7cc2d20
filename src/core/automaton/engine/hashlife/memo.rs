//! Gosper's recursion, and the memory of its results.
//!
//! Nothing travels faster than a cell a step. So a square of side `2^n` settles what its middle, of
//! half that side, will hold for `2^(n-2)` steps. That result is put together from the results of
//! thirteen squares of half the side, and is remembered for whenever the square turns up again.
//!
//! One square at a time, the recursion would wait for memory at every turn. So it takes the squares
//! of a level in batches, and each stage looks up the parts of a whole batch at once.

use std::mem::replace;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::leaves::LeafRule;
use crate::core::automaton::Run;
use crate::core::automaton::tree::{EMPTY, Id, Leaf, Node, Patch, Quadtree, Quarters, Tree};
use crate::core::base::{Budget, Result};

/// What it costs to split a node, look up its parts and join their results, in the units of a
/// budget.
const COST_PER_NODE: u64 = 3_000;

/// Batches are small, because a jump that runs out of budget loses its work on one at each level.
const MAX_BATCH: usize = 512;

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
    /// `results[level][power][id]` is the middle of that node after `2^power` steps.
    results: Vec<Vec<Vec<Id>>>,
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
            power: 0,
            budget: Budget::new(0),
        }
    }

    /// The middles of some nodes after the steps of the jump, or after all that they settle if
    /// those are fewer. It fails if the budget runs out.
    fn advance(&mut self, level: usize, ids: &[Id]) -> Option<Vec<Id>> {
        let power = self.power.min(level - 2);
        let results = &mut self.results[level][power];
        results.resize(self.nodes.count(level), UNKNOWN);
        results[EMPTY as usize] = EMPTY;
        for batch in unknown_among(ids, results).chunks(MAX_BATCH) {
            for (&id, result) in batch.iter().zip(self.work_out(level, batch)?) {
                self.results[level][power][id as usize] = result;
            }
        }
        let results = &self.results[level][power];
        Some(ids.iter().map(|&id| results[id as usize]).collect())
    }

    /// The results of some nodes. In each, nine overlapping squares of half its side go through the
    /// first half of its steps. Their middles make four squares, whose results are its quarters.
    fn work_out(&mut self, level: usize, ids: &[Id]) -> Option<Vec<Id>> {
        let below = level - 1;
        let count = ids.len() as u64;
        if below == R::Leaf::LEVEL {
            self.budget.spend(count * self.phases[0].cost());
            return Some(self.step_leaves(ids, 1 << self.power.min(level - 2)));
        }
        if self.budget.is_spent() {
            return None;
        }
        let nines = self.nines(level, ids);
        // A jump that is shorter than a node settles is taken in the second half alone.
        let halfway = match self.power < level - 2 {
            true => self.middles(below, &nines),
            false => self.advance(below, &nines)?,
        };
        let fours = |nine: &[Id; 9]| {
            let part = |row, col| four::<3>(nine.as_chunks().0, row, col);
            [part(0, 0), part(0, 1), part(1, 0), part(1, 1)]
        };
        let fours: Vec<_> = halfway.as_chunks().0.iter().map(fours).collect();
        let fours = self.nodes.join_all(below, fours.as_flattened());
        let quarters = self.advance(below, &fours)?;
        self.budget.spend(count * COST_PER_NODE);
        let results = quarters.as_chunks().0.iter().copied().map(Quarters::new);
        Some(self.nodes.join_all(below, &Vec::from_iter(results)))
    }

    /// For each node in turn, its nine overlapping squares in reading order.
    fn nines(&mut self, level: usize, ids: &[Id]) -> Vec<Id> {
        let between = |&id: &Id| {
            let parts = self.nodes.sixteenths(level, id);
            let part = |row, col| four(&parts, row, col);
            [part(0, 1), part(1, 0), part(1, 1), part(1, 2), part(2, 1)]
        };
        let between: Vec<_> = ids.iter().map(between).collect();
        let between = self.nodes.join_all(level - 1, between.as_flattened());
        let nine = |(&id, &[north, west, middle, east, south]): (&Id, &[Id; 5])| {
            let [nw, ne, sw, se] = self.nodes.quarters(level, id);
            [nw, north, ne, west, middle, east, sw, south, se]
        };
        Vec::from_iter(ids.iter().zip(between.as_chunks().0).map(nine)).into_flattened()
    }

    /// The middles of some nodes as they are now.
    fn middles(&mut self, level: usize, ids: &[Id]) -> Vec<Id> {
        if level - 1 == R::Leaf::LEVEL {
            return self.step_leaves(ids, 0);
        }
        let middle = |&id: &Id| four(&self.nodes.sixteenths(level, id), 1, 1);
        let middles: Vec<_> = ids.iter().map(middle).collect();
        self.nodes.join_all(level - 1, &middles)
    }

    /// The middles of some nodes that are made of leaves, after `steps` steps.
    fn step_leaves(&mut self, ids: &[Id], steps: usize) -> Vec<Id> {
        let leaves = |&id: &Id| {
            let [nw, ne, sw, se] = self.nodes.quarters(R::Leaf::LEVEL + 1, id);
            let leaves = &self.nodes.leaves;
            [leaves[nw], leaves[ne], leaves[sw], leaves[se]]
        };
        let squares: Vec<_> = ids.iter().map(leaves).collect();
        let middles = R::step(&mut self.phases, &squares, steps);
        self.nodes.leaves.intern_all(&middles)
    }
}

/// Those of the `ids` that have no result yet, each once.
fn unknown_among(ids: &[Id], results: &mut [Id]) -> Vec<Id> {
    // Only the length matters, but a short copy is quicker to allocate than zeros are.
    let mut unknown = ids.to_vec();
    let mut count = 0;
    // This never branches on a result, so many can be fetched at once.
    for &id in ids {
        unknown[count] = id;
        count += usize::from(results[id as usize] == UNKNOWN);
    }
    unknown.truncate(count);
    // For a moment each is marked as known, which shows up any that comes again.
    unknown.retain(|&id| replace(&mut results[id as usize], EMPTY) == UNKNOWN);
    for &id in &unknown {
        results[id as usize] = UNKNOWN;
    }
    unknown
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
        while self.results.len() <= level {
            self.results.push(vec![Vec::new(); self.results.len()]);
        }
        self.power = power;
        self.budget = *budget;
        let result = self.advance(level, &[root.id]);
        *budget = self.budget;
        let Some(&[id]) = result.as_deref() else {
            return false;
        };
        let level = level - 1;
        self.nodes.set_root(Node { level, id });
        if power == 0 && self.phases.len() > 1 {
            // Every result was of steps that began with the other rule.
            self.phases.rotate_left(1);
            self.results.clear();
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
        let results: usize = self.results.iter().flatten().map(Vec::capacity).sum();
        self.nodes.memory() + results * size_of::<Id>()
    }
}

/// The two by two of `grid` that start at `row` and `col`, in reading order.
#[inline(always)]
fn four<const N: usize>(grid: &[[Id; N]], row: usize, col: usize) -> Quarters {
    let upper = &grid[row];
    let lower = &grid[row + 1];
    Quarters::new([upper[col], upper[col + 1], lower[col], lower[col + 1]])
}
