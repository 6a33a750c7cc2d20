//! HashLife, which runs a pattern that repeats itself in space and time without visiting its cells.
//!
//! It runs rules of range 1 on the open plane, in jumps of a power of two steps.
//!
//! # Layout
//!
//! The present cells are a [`Tree`], which never changes and so is shared by copies of the engine.
//! The work is done in a [`Universe`], which grows out of the tree and remembers every square that
//! it has met. A copy starts without one. When a universe is full it is dropped, and the next one
//! starts from the present cells alone.

mod leaves;
mod memo;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use memo::{Memo, Universe};

use super::bits::{Kernel, Level};
use super::lookup::Lookup;
use super::{Engine, outgrown};
use crate::core::automaton::{Rule, Run, State, Tree};
use crate::core::base::{Budget, Point, Raster, Rect, Result, limits};

/// A universe's tables double when they grow, so it is full at half of the limit.
const MAX_BYTES: usize = limits::BOARD_BYTES / 2;

/// The first jump is of at most 2 to this power, since nothing is known yet of what a jump costs.
const FIRST_POWER: usize = 4;

/// What a single step costs for each node of the tree.
const COST_TO_STEP_A_NODE: u64 = 3_000;

pub struct HashLife {
    /// The first is the one that the next step uses.
    phases: Vec<Rule>,
    /// It is unset after an edit, until somebody looks. There is then a universe.
    tree: OnceLock<Arc<Tree>>,
    universe: Option<Box<dyn Universe>>,
    /// Whether a jump has been finished in this universe.
    has_jumped: bool,
    max_power: usize,
    /// A jump that has been begun, or else the last that was finished.
    jump: Jump,
    max_bytes: usize,
}

#[derive(Clone, Copy, Default)]
struct Jump {
    power: usize,
    /// The work that has gone into it.
    cost: u64,
    is_under_way: bool,
}

impl HashLife {
    pub fn can_run(rule: &Rule) -> bool {
        rule.range() <= 1
    }

    /// The `phases` are used in turn, and each must keep empty space empty.
    pub fn new(phases: Vec<Rule>, tree: Arc<Tree>) -> Self {
        Self {
            phases,
            tree: tree.into(),
            universe: None,
            has_jumped: false,
            max_power: FIRST_POWER,
            jump: Jump::default(),
            max_bytes: MAX_BYTES,
        }
    }

    /// Keeps what `earlier` learnt, if that was under the same rule.
    pub fn with_memory_of(mut self, earlier: Self) -> Self {
        if let Some(mut universe) = earlier.universe.filter(|_| earlier.phases == self.phases) {
            universe.load(self.tree());
            self.universe = Some(universe);
            self.has_jumped = true;
        }
        self
    }

    /// Whether it is small enough to keep while another engine runs.
    pub fn is_worth_keeping(&self) -> bool {
        let universe = self.universe.as_ref();
        universe.is_some_and(|universe| universe.memory() <= self.max_bytes / 8)
    }

    pub fn tree(&self) -> &Arc<Tree> {
        self.tree.get_or_init(|| {
            let universe = self
                .universe
                .as_ref()
                .expect("only its edits unset the tree");
            Tree::summing_up(universe.patches()).into()
        })
    }

    fn universe(&mut self) -> &mut dyn Universe {
        let universe = self.universe.take().unwrap_or_else(|| self.new_universe());
        &mut **self.universe.insert(universe)
    }

    fn new_universe(&self) -> Box<dyn Universe> {
        let kernel = |rule: &Rule| Kernel::new(rule, Level::new()).filter(|_| rule.states() == 2);
        match self.phases.iter().map(kernel).collect() {
            Some(kernels) => Box::new(Memo::new(kernels, self.tree())),
            None => {
                let lookups = self.phases.iter().map(Lookup::new).collect();
                Box::new(Memo::new(lookups, self.tree()))
            }
        }
    }

    /// Takes as many of `steps` steps as the `budget` pays for, which may be none, and says how
    /// many. The budget should be small enough that the memory needs no watching meanwhile.
    pub fn advance_within(&mut self, steps: u64, budget: &mut Budget) -> Result<u64> {
        let mut taken = 0;
        while taken < steps && !budget.is_spent() {
            taken += self.work_on_a_jump(steps - taken, budget);
        }
        if taken > 0 {
            self.tree = Arc::new(self.universe().checked_tree()?).into();
        }
        if self.universe().memory() > self.max_bytes {
            self.collect_garbage()?;
        }
        Ok(taken)
    }

    /// Gives the steps of the jump if it is finished, and otherwise 0.
    fn work_on_a_jump(&mut self, steps: u64, budget: &mut Budget) -> u64 {
        if !self.jump.is_under_way || 1 << self.jump.power > steps {
            // The short jumps come first, while a growing pattern is still small.
            self.jump = Jump {
                power: self.max_power.min(steps.trailing_zeros() as usize),
                cost: 0,
                is_under_way: true,
            };
        }
        let power = self.jump.power;
        let before = *budget;
        let is_finished = self.universe().jump(power, budget);
        self.jump.cost += budget.spent_since(before);
        if !is_finished {
            return 0;
        }
        self.jump.is_under_way = false;
        self.has_jumped = true;
        self.max_power = self.max_power.max(power + 1);
        if power == 0 {
            self.phases.rotate_left(1);
        }
        1 << power
    }

    /// Forgets all but the present cells. A jump that filled the memory alone is tried in halves.
    fn collect_garbage(&mut self) -> Result<()> {
        self.tree();
        self.universe = None;
        if !std::mem::take(&mut self.has_jumped) {
            self.max_power = self.jump.power.checked_sub(1).ok_or_else(outgrown)?;
            self.jump.is_under_way = false;
        }
        Ok(())
    }

    /// How many steps are worth asking for at once by someone who has the `budget` for each frame.
    /// A longer jump costs little more than a shorter one, so they grow until one is plainly slow.
    pub fn stride(&self, budget: Budget) -> u64 {
        const FRAMES_WORTH_WAITING: u64 = 8;
        let is_quick = budget.affords(self.jump.cost / FRAMES_WORTH_WAITING) > 0;
        let power = match (is_quick, self.jump.is_under_way) {
            (true, false) => self.jump.power + 1,
            (false, false) => self.jump.power.saturating_sub(1),
            (_, true) => self.jump.power,
        };
        1 << power.min(u64::BITS as usize - 2)
    }
}

impl Clone for HashLife {
    fn clone(&self) -> Self {
        Self {
            max_bytes: self.max_bytes,
            ..Self::new(self.phases.clone(), self.tree().clone())
        }
    }
}

impl Engine for HashLife {
    fn advance(&mut self, mut steps: u64) -> Result<()> {
        while steps > 0 {
            let mut budget = Budget::SLICE;
            steps -= self.advance_within(steps, &mut budget)?;
        }
        Ok(())
    }

    fn set(&mut self, run: Run) -> Result<()> {
        self.universe().set(run);
        self.tree.take();
        Ok(())
    }

    fn state(&self, cell: Point) -> State {
        self.tree().state(cell)
    }

    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        self.runs_within(self.bounds())
    }

    fn runs_within(&self, area: Rect) -> Box<dyn Iterator<Item = Run> + '_> {
        Box::new(self.tree().runs_within(area))
    }

    fn sample(&self, area: Rect, shrink: usize) -> Raster<State> {
        self.tree().sample(area, shrink)
    }

    fn population(&self) -> u64 {
        self.tree().population()
    }

    fn count_states(&self, counts: &mut [u64]) {
        self.tree().count_states(counts);
    }

    fn bounds(&self) -> Rect {
        self.tree().bounds()
    }

    fn fingerprint(&self, area: Rect) -> u128 {
        self.tree().fingerprint(area).into()
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn cost(&self) -> u64 {
        self.tree().nodes() * COST_TO_STEP_A_NODE
    }

    /// The universe is left out, since a copy does not hold one.
    fn memory(&self) -> usize {
        self.tree().memory()
    }
}
