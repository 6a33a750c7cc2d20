//! A board running a rule, on whichever engine suits it.

use std::cmp::Reverse;
use std::sync::Arc;

use super::engine::Driver;
use super::{Cells, Explanation, Product, Rule, Run, State, Stretch, Surface, Tree, reach};
use crate::core::base::words::as_power;
use crate::core::base::{
    Budget, Error, Point, Progress, Raster, Rect, Result, Size, Unwatched, fail, limits,
};

/// A cell that is set once this many steps have been taken, such as a tile that a player puts down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Move {
    pub after: u64,
    pub cell: Point,
    pub state: State,
}

#[derive(Clone)]
pub struct World {
    rule: Rule,
    surface: Surface,
    engine: Driver,
    steps: u64,
    /// The next one is last.
    moves_to_come: Vec<Move>,
}

impl World {
    /// A world holding `runs`, whose states must be the rule's. Where they overlap, the later one
    /// wins.
    pub fn new(
        rule: &Rule,
        surface: Surface,
        runs: impl Iterator<Item: Into<Stretch>> + Clone,
    ) -> Result<Self> {
        let runs = runs.map(Into::into);
        let phases = phases(rule, surface)?;
        // A soup is costly to go through, so the runs are checked on their way to the engine.
        let has_stray = std::cell::Cell::new(false);
        let is_on_the_board = |stretch: &Stretch| {
            let fits = surface
                .size()
                .is_none_or(|size| stretch.span().lies_on(size));
            if !fits {
                has_stray.set(true);
            }
            fits
        };
        let engine = Driver::new(phases, surface, runs.clone().filter(is_on_the_board))?;
        if let Some(size) = surface.size().filter(|_| has_stray.get()) {
            let bounds = runs
                .map(|stretch| stretch.span().rect())
                .fold(Rect::default(), Rect::union);
            return Err(misfit(bounds, size));
        }
        Ok(Self::driven_by(engine, rule, surface))
    }

    /// An open plane holding `tree`. A giant stays a tree if the rule allows it.
    pub fn of_tree(rule: &Rule, tree: &Arc<Tree>) -> Result<Self> {
        let phases = phases(rule, Surface::Plane)?;
        if let Some(engine) = Driver::hashed(phases, tree.clone()).filter(|_| tree.is_giant()) {
            return Ok(Self::driven_by(engine, rule, Surface::Plane));
        }
        tree.check_unfolding("only a rule of range 1 can run it as it is")?;
        Self::new(rule, Surface::Plane, tree.runs_by_patch(tree.bounds()))
    }

    pub fn empty(rule: &Rule, surface: Surface) -> Result<Self> {
        Self::new(rule, surface, std::iter::empty::<Run>())
    }

    fn driven_by(engine: Driver, rule: &Rule, surface: Surface) -> Self {
        Self {
            rule: rule.clone(),
            surface,
            engine,
            steps: 0,
            moves_to_come: Vec::new(),
        }
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Why the cells cannot be explained one by one, if they cannot.
    pub fn why_unexplained(&self) -> Option<String> {
        self.rule.why_unexplained(self.surface.edges())
    }

    /// Fails if the same cells, read from a file, would go on otherwise than these will.
    pub fn check_saving(&self) -> Result<()> {
        if !self.steps.is_multiple_of(self.engine.turns()) {
            fail!(
                "under the B0 rule {} every other board is shown inverted, and this one would not \
                 open as it is; take one step more or fewer",
                self.rule
            );
        }
        Ok(())
    }

    /// The rule that gives the next board from this one, as they are shown.
    pub fn next_rule(&self) -> &Rule {
        self.engine.next_rule()
    }

    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// The steps taken since the start.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Makes each move when its time comes, which may be now.
    pub fn play(&mut self, moves: &[Move]) -> Result<()> {
        if let Some(size) = self.surface.size()
            && let Some(stray) = moves.iter().find(|m| !Rect::from(size).contains(m.cell))
        {
            return Err(misfit(Rect::at(stray.cell), size));
        }
        self.moves_to_come.splice(..0, moves.iter().rev().copied());
        self.moves_to_come.sort_by_key(|next| Reverse(next.after));
        self.make_due_moves()
    }

    /// A copy in which no move is still to come.
    pub fn without_moves(&self) -> Self {
        Self {
            moves_to_come: Vec::new(),
            ..self.clone()
        }
    }

    fn make_due_moves(&mut self) -> Result<()> {
        while let Some(due) = self.moves_to_come.pop_if(|next| next.after <= self.steps) {
            self.engine.set(Run::new(due.cell, 1, due.state))?;
        }
        Ok(())
    }

    /// Gives the cells of `run` its state, as far as they lie on the board.
    pub fn set(&mut self, run: Run) -> Result<()> {
        let board = self.surface.size().map(Rect::from);
        let Some(run) = run.within(board.unwrap_or(run.rect())) else {
            return Ok(());
        };
        reach::check_reach(run.rect())?;
        self.engine.set(run)
    }

    pub fn clear(&mut self) -> Result<()> {
        self.engine.clear()
    }

    /// While moves are to come, a repeated board proves nothing about the future.
    pub fn awaits_moves(&self) -> bool {
        !self.moves_to_come.is_empty()
    }

    /// Fails only if an open board outgrows its limits, after which the world is of no more use.
    pub fn advance(&mut self, steps: u64) -> Result<()> {
        self.advance_to(self.steps.saturating_add(steps), &Unwatched)
    }

    /// How many steps are worth asking for with this `budget`. It is never less than one.
    pub fn steps_within(&self, budget: Budget) -> u64 {
        self.engine.steps_within(budget)
    }

    /// Goes as far towards `step` as the `budget` pays for. A giant may take no step at all, but
    /// the work is not lost.
    pub fn advance_towards(&mut self, step: u64, budget: &mut Budget) -> Result<()> {
        while self.steps < step && !budget.is_spent() {
            self.advance_a_piece(step, budget)?;
        }
        Ok(())
    }

    /// Goes all the way to `step`, unless whoever waits for the `progress` gives up.
    pub fn advance_to(&mut self, step: u64, progress: &dyn Progress) -> Result<()> {
        let start = self.steps;
        while self.steps < step {
            // The remains of a slice would pay for too few steps to share among the cores.
            let mut budget = Budget::SLICE;
            self.advance_a_piece(step, &mut budget)?;
            progress.report(self.steps - start, step - start)?;
        }
        Ok(())
    }

    fn advance_a_piece(&mut self, step: u64, budget: &mut Budget) -> Result<()> {
        if step > limits::STEPS {
            let most = as_power(limits::STEPS);
            fail!("that is past the limit of {most} steps; take fewer");
        }
        let next_move = self.moves_to_come.last();
        let stop = next_move.map_or(step, |next| next.after.min(step));
        self.steps += self.engine.advance_within(stop - self.steps, budget)?;
        self.make_due_moves()
    }

    /// A copy that has taken some more `steps`.
    pub fn after(&self, steps: u64) -> Result<Self> {
        let mut later = self.clone();
        later.advance(steps)?;
        Ok(later)
    }

    /// The state at any point, wrapping as the surface does.
    pub fn state(&self, point: Point) -> State {
        let cell = self.surface.fold(point);
        cell.map_or(0, |cell| self.engine.state(cell))
    }

    /// The states around `cell`, in the order of the rule's neighbourhood.
    pub fn neighbours(&self, cell: Point) -> Vec<State> {
        let offsets = self.rule.neighbourhood().iter();
        offsets.map(|&offset| self.state(cell + offset)).collect()
    }

    /// The product that decides `cell`, if the rule is a matrix.
    pub fn product(&self, cell: Point) -> Option<Product> {
        Some(
            self.rule
                .strengths()?
                .product(self.state(cell), &self.neighbours(cell)),
        )
    }

    /// What happens to `cell` in the next step, if that is worth telling.
    pub fn explain(&self, cell: Point) -> Option<Explanation> {
        let cell = self
            .surface
            .fold(cell)
            .filter(|_| self.why_unexplained().is_none())?;
        self.rule.explain(self.state(cell), &self.neighbours(cell))
    }

    /// How many cells are not empty.
    pub fn population(&self) -> u64 {
        self.engine.population()
    }

    /// How many cells are in each state. The empty state's count is left at 0.
    pub fn census(&self) -> Vec<u64> {
        let mut counts = vec![0; self.rule.states()];
        self.engine.count_states(&mut counts);
        counts
    }

    /// The least rectangle around the cells that are not empty.
    pub fn bounds(&self) -> Rect {
        self.engine.bounds()
    }

    /// The whole of a bounded board, or the living part of an open one.
    pub fn extent(&self) -> Rect {
        match self.surface.size() {
            Some(size) => size.into(),
            None => self.bounds(),
        }
    }

    /// A number that is the same whenever `area` holds the same cells, wherever it lies, and
    /// almost never otherwise.
    pub fn fingerprint(&self, area: Rect) -> u128 {
        // Under rules that take turns, the same cells have another future at the other turn.
        self.engine.fingerprint(area) ^ u128::from(self.steps % self.engine.turns())
    }

    /// How far this board lies from `earlier`, if they are the same cell for cell. Only on an open
    /// plane can that be any distance at all.
    pub fn shift_from(&self, earlier: &Self) -> Option<Point> {
        if self.next_rule() != earlier.next_rule() {
            return None;
        }
        let shift = self.extent().corner() - earlier.extent().corner();
        if let Some(now) = self.engine.tree().filter(|tree| !tree.can_be_unfolded()) {
            // There are too many cells to compare, so the fingerprints have to be believed.
            let then = earlier.tree();
            let is_alike = now.fingerprint(now.bounds()) == then.fingerprint(then.bounds());
            return is_alike.then_some(shift);
        }
        let moved = earlier.runs().map(|run| run.moved(shift));
        self.runs().eq(moved).then_some(shift)
    }

    /// The cells that are not empty, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        self.engine.runs()
    }

    /// The same, as far as they lie within `area`.
    pub fn runs_within(&self, area: Rect) -> impl Iterator<Item = Run> {
        self.engine.runs_within(area)
    }

    /// Whether the cells are held as a tree, since they are too many to go through quickly.
    pub fn is_giant(&self) -> bool {
        self.engine.tree().is_some_and(|tree| tree.is_giant())
    }

    /// Fails, with the `remedy`, if there are too many runs ever to go through.
    pub fn check_unfolding(&self, remedy: &str) -> Result<()> {
        let tree = self.engine.tree();
        tree.map_or(Ok(()), |tree| tree.check_unfolding(remedy))
    }

    pub fn tree(&self) -> Arc<Tree> {
        let held = self.engine.tree().cloned();
        held.unwrap_or_else(|| Tree::of_runs(self.runs()).into())
    }

    pub fn cells(&self) -> Result<Cells> {
        let mut cells = Cells::default();
        for run in self.runs() {
            cells.add(run.start(), run.len(), run.state)?;
        }
        Ok(cells)
    }

    /// The states within `area`, each standing for a square of `shrink` cells a side. A square is
    /// empty only if all its cells are.
    pub fn sample(&self, area: Rect, shrink: usize) -> Raster<State> {
        self.engine.sample(area, shrink)
    }

    /// Roughly what it costs to take a step and look over the result, in the units of a [`Budget`].
    pub fn cost(&self) -> u64 {
        self.engine.cost_to_watch()
    }

    /// The bytes held.
    pub fn memory(&self) -> usize {
        self.engine.memory()
    }
}

/// The rules that take turns to run `rule` on `surface`, if it can run there.
fn phases(rule: &Rule, surface: Surface) -> Result<Vec<Rule>> {
    const REMEDY: &str = "give it a --size, with --edges wrap or dead";
    match surface.size() {
        Some(size) if size.area() > limits::BOARD_CELLS => {
            let limit = limits::board_cells();
            let side = limits::BOARD_CELLS.isqrt();
            fail!("a {size} board is past {limit} ({side}x{side}); choose a smaller --size")
        }
        None if rule.floods() => fail!("{} would flood an open board; {REMEDY}", rule.family()),
        None => match rule.phases_on_the_plane() {
            Some(phases) => Ok(phases),
            None => fail!("the B0 rule {rule} would fill an open board at once; {REMEDY}"),
        },
        Some(_) => Ok(vec![rule.clone()]),
    }
}

fn misfit(cells: Rect, board: Size) -> Error {
    let size = cells.size();
    if !board.holds(size) {
        return Error::new(format!(
            "a {size} pattern does not fit on a {board} board; choose a larger --size"
        ));
    }
    let first = cells.corner();
    let last = Point::new(cells.bottom - 1, cells.right - 1);
    Error::new(format!(
        "a {size} pattern from {first} to {last} lies off the {board} board, whose places count \
         from [0][0]; move it, or choose a larger --size"
    ))
}
