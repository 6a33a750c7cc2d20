//! Running a board on whichever engine suits it, and changing engines as it goes.

use std::mem::replace;
use std::ops::Deref;
use std::sync::Arc;

use super::cycle_finder::CycleFinder;
use super::hashlife::HashLife;
use super::trial_budget::TrialBudget;
use super::{Engine, cell_by_cell};
use crate::core::automaton::{Rule, Run, Stretch, Surface, Tree};
use crate::core::base::{Budget, Rect, Result};

/// An open pattern can grow fast, so its cost is looked at again after this many steps.
const STEPS_PER_ESTIMATE: u64 = 64;

/// What any step costs, however small the board.
const MIN_COST: u64 = 4096;

/// What it would cost to step a tile of a pattern that has never been stepped cell by cell.
const USUAL_COST_PER_TILE: f64 = 600.0;

/// What it costs to move a cell into a tree, and perhaps out again.
const COST_TO_FOLD_A_CELL: u64 = 400;

/// The same for each byte of a board, which has to be searched for its cells.
const COST_TO_FOLD_A_BYTE: u64 = 32;

/// What it costs HashLife to bring a node of its tree up to date, once it has taken its steps.
const COST_TO_READ_A_NODE: u64 = 2_000;

/// Holds the [`Engine`] that is running, and derefs to it for reading cells. A single step never
/// moves the cells into a tree, so the fingerprints of one step after another can be compared.
pub struct Driver {
    /// The rules that are used in turn. The first is that of the next step.
    phases: Vec<Rule>,
    surface: Surface,
    running: Running,
    /// There is none where HashLife cannot run.
    trial_budget: Option<TrialBudget>,
    /// The cost of a new board says little, since none of its cells has had time to fall asleep.
    is_warm: bool,
    /// HashLife as it was given up, so that its next trial need not learn everything again.
    last_trial: Option<HashLife>,
    /// It serves a bounded board, from its first long run to its next edit.
    cycle_finder: CycleFinder,
}

enum Running {
    CellByCell(Box<dyn Engine>),
    Hashed {
        engine: HashLife,
        /// What a step of one tile cost when the pattern last ran cell by cell.
        cost_a_tile: f64,
    },
}

impl Driver {
    /// Where `runs` overlap, the later one wins.
    pub fn new(
        phases: Vec<Rule>,
        surface: Surface,
        runs: impl Iterator<Item = Stretch> + Clone,
    ) -> Result<Self> {
        let can_hash = surface == Surface::Plane && HashLife::can_run(&phases[0]);
        Ok(Self {
            running: Running::CellByCell(cell_by_cell(&phases, surface, runs)?),
            phases,
            surface,
            trial_budget: can_hash.then_some(TrialBudget::NEW),
            is_warm: false,
            last_trial: None,
            cycle_finder: CycleFinder::default(),
        })
    }

    /// Keeps `tree` as it is, on the open plane. There is none if HashLife cannot run the rule.
    pub fn hashed(phases: Vec<Rule>, tree: Arc<Tree>) -> Option<Self> {
        HashLife::can_run(&phases[0]).then(|| Self {
            running: Running::Hashed {
                engine: HashLife::new(phases.clone(), tree),
                cost_a_tile: USUAL_COST_PER_TILE,
            },
            phases,
            surface: Surface::Plane,
            trial_budget: Some(TrialBudget::NEW),
            is_warm: true,
            last_trial: None,
            cycle_finder: CycleFinder::default(),
        })
    }

    /// The rule that the next step applies to the cells as they are held.
    pub fn next_rule(&self) -> &Rule {
        &self.phases[0]
    }

    /// How many rules take turns.
    pub fn turns(&self) -> u64 {
        self.phases.len() as u64
    }

    /// The cells as a tree, if that is how they are held.
    pub fn tree(&self) -> Option<&Arc<Tree>> {
        match &self.running {
            Running::CellByCell(_) => None,
            Running::Hashed { engine, .. } => Some(engine.tree()),
        }
    }

    pub fn set(&mut self, run: Run) -> Result<()> {
        self.cycle_finder = CycleFinder::default();
        match &mut self.running {
            Running::CellByCell(engine) => engine.set(run),
            Running::Hashed { engine, .. } => engine.set(run),
        }
    }

    pub fn clear(&mut self) -> Result<()> {
        *self = Self::new(self.phases.clone(), self.surface, std::iter::empty())?;
        Ok(())
    }

    /// Roughly what it costs to take a step and look over the result.
    pub fn cost_to_watch(&self) -> u64 {
        self.cost().max(self.cost_to_look())
    }

    /// How many steps are worth asking for with this `budget`. It is never less than one.
    pub fn steps_within(&self, budget: Budget) -> u64 {
        match &self.running {
            Running::CellByCell(_) => budget.affords(self.cost_to_watch().max(MIN_COST)).max(1),
            Running::Hashed { engine, .. } => engine.stride(budget),
        }
    }

    /// Does a piece of the work for `steps` steps, spends its cost, and gives the steps taken.
    /// HashLife may take none, and then carries on from where it stopped.
    pub fn advance_within(&mut self, steps: u64, budget: &mut Budget) -> Result<u64> {
        if let (Some(size), Running::CellByCell(engine)) = (self.surface.size(), &self.running) {
            self.cycle_finder.prepare(steps, &**engine, size.into());
        }
        if let skipped @ 1.. = self.cycle_finder.whole_cycles(steps) {
            return Ok(skipped);
        }
        self.choose_engine(steps)?;
        let cell_by_cell_cost = self.cost_cell_by_cell(1);
        let to_come = self.cost_cell_by_cell(steps);
        let affordable = self.steps_within(*budget);
        let cost_to_watch = self.cost_to_watch().max(MIN_COST);
        let (taken, spent) = match &mut self.running {
            Running::CellByCell(engine) => {
                let max_steps = self.cycle_finder.max_steps().min(STEPS_PER_ESTIMATE);
                let taken = steps.min(affordable).min(max_steps);
                engine.advance(taken)?;
                self.cycle_finder.record(taken, &**engine);
                budget.spend(taken * cost_to_watch);
                (taken, taken * cell_by_cell_cost)
            }
            Running::Hashed { engine, .. } => {
                let allowance = self
                    .trial_budget
                    .map_or(0, |trial_budget| trial_budget.allowance(to_come));
                let granted = Budget::new(allowance.max(engine.cost()));
                let granted = granted.min(*budget).min(Budget::SLICE);
                let mut left = granted;
                let taken = engine.advance_within(steps, &mut left)?;
                let nodes_read = engine.tree().nodes() * u64::from(taken > 0);
                let spent = left.spent_since(granted) + nodes_read * COST_TO_READ_A_NODE;
                budget.spend(spent);
                (taken, spent)
            }
        };
        if let Some(trial_budget) = &mut self.trial_budget {
            trial_budget.record(taken.saturating_mul(cell_by_cell_cost), spent);
        }
        self.is_warm = true;
        let turns_taken = taken % self.turns();
        self.phases.rotate_left(turns_taken as usize);
        Ok(taken)
    }

    /// What `steps` steps cost, or would cost, without HashLife.
    fn cost_cell_by_cell(&self, steps: u64) -> u64 {
        let cost = match &self.running {
            Running::CellByCell(engine) => engine.cost(),
            Running::Hashed {
                engine,
                cost_a_tile,
            } => (engine.tree().tiles() as f64 * cost_a_tile) as u64,
        };
        // Even a board that sleeps takes a moment for each step.
        cost.max(MIN_COST / 16).saturating_mul(steps)
    }

    fn choose_engine(&mut self, steps: u64) -> Result<()> {
        let to_come = self.cost_cell_by_cell(steps);
        let Some(trial_budget) = &mut self.trial_budget else {
            return Ok(());
        };
        match &self.running {
            Running::CellByCell(engine) => {
                let fee = || {
                    engine.population() * COST_TO_FOLD_A_CELL
                        + engine.memory() as u64 * COST_TO_FOLD_A_BYTE
                };
                if steps > 1 && self.is_warm && trial_budget.begins_a_trial(to_come, fee) {
                    let tree = Tree::of_runs(engine.runs());
                    self.running = self.folded(engine.cost(), tree);
                }
            }
            Running::Hashed { engine, .. } => {
                let has_lost = steps == 1 || trial_budget.allowance(to_come) == 0;
                if has_lost && !engine.tree().is_giant() {
                    let unfolded = Running::CellByCell(self.unfolded(engine.tree())?);
                    if let Running::Hashed { engine, .. } = replace(&mut self.running, unfolded) {
                        self.last_trial = Some(engine).filter(HashLife::is_worth_keeping);
                    }
                    self.is_warm = false;
                }
            }
        }
        Ok(())
    }

    /// HashLife with the cells of `tree`, whose step had this `cost` cell by cell.
    fn folded(&mut self, cost: u64, tree: Tree) -> Running {
        let cost_a_tile = cost as f64 / tree.tiles().max(1) as f64;
        let mut engine = HashLife::new(self.phases.clone(), tree.into());
        if let Some(earlier) = self.last_trial.take() {
            engine = engine.with_memory_of(earlier);
        }
        Running::Hashed {
            engine,
            cost_a_tile,
        }
    }

    fn unfolded(&self, tree: &Tree) -> Result<Box<dyn Engine>> {
        cell_by_cell(
            &self.phases,
            self.surface,
            tree.runs_by_patch(tree.bounds()),
        )
    }

    /// Engines give different fingerprints, and the next single step unfolds any tree but a giant.
    /// Such a tree is unfolded here too, so that its fingerprint can be compared with the next.
    pub fn fingerprint(&self, area: Rect) -> u128 {
        let to_unfold = self.tree().filter(|tree| !tree.is_giant());
        match to_unfold.and_then(|tree| self.unfolded(tree).ok()) {
            Some(engine) => engine.fingerprint(area),
            None => self.deref().fingerprint(area),
        }
    }
}

impl Deref for Driver {
    type Target = dyn Engine;

    fn deref(&self) -> &Self::Target {
        match &self.running {
            Running::CellByCell(engine) => &**engine,
            Running::Hashed { engine, .. } => engine,
        }
    }
}

impl Clone for Driver {
    fn clone(&self) -> Self {
        let running = match &self.running {
            Running::CellByCell(engine) => Running::CellByCell(engine.snapshot()),
            Running::Hashed {
                engine,
                cost_a_tile,
            } => Running::Hashed {
                engine: engine.clone(),
                cost_a_tile: *cost_a_tile,
            },
        };
        Self {
            phases: self.phases.clone(),
            running,
            last_trial: None,
            cycle_finder: CycleFinder::default(),
            ..*self
        }
    }
}
