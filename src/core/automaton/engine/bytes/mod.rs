//! The byte engine, which runs every rule that has no bit kernel.
//!
//! # Layout
//!
//! A cell is a byte, and cells lie in tiles, which the [`Board`] finds by their corners. A tile
//! with nothing in it is not kept, on any surface. The rule decides the size of a tile: small where
//! each cell is costly, and large where a cell sees far.
//!
//! A cell can change only if something within its range has changed. Each tile therefore has a
//! *dirty rectangle* around such cells, and all the others sleep. Where two rules are used in turn,
//! each has its own rectangles, because what is still under one rule may move under the other.
//!
//! A step has two halves. First each dirty rectangle is copied into a [`Buffer`] with a margin of
//! the cells around it, which is where the board's edges are dealt with. A [`Kernel`] steps the
//! buffer, and the part that differs is kept as a [`Patch`]. This half only reads the board, so
//! threads can share it. Then the patches are written, and each makes its surroundings dirty.

mod board;
mod buffer;
mod kernel;
mod patch;
mod scratch;
#[cfg(test)]
mod tests;
mod tile;
mod tiling;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use board::Board;
use buffer::Buffer;
use kernel::Kernel;
use patch::Patch;
use tiling::Tiling;

use super::Engine;
use crate::core::automaton::{Rule, Run, State, Stretch, Surface, fingerprint};
use crate::core::base::{Point, Raster, Rect, Result};

/// What it costs to fetch a dirty rectangle and write it back, in the units of [`Engine::cost`].
const COST_PER_PATCH: u64 = 3000;

/// What it costs to add one tile's population, bounds and fingerprint to the others'.
const COST_TO_LOOK_AT_A_TILE: u64 = 300;

/// A step that costs less than this is over before a sleeping thread could help with it.
const COST_WORTH_SHARING: u64 = 3_000_000;

pub struct ByteEngine {
    board: Board,
    /// The next one is first.
    phases: Vec<Phase>,
    /// These two hold nothing between steps, and are kept only to reuse their memory.
    patches: Vec<Patch>,
    buffers: Vec<Buffer>,
}

/// One of the rules that are used in turn.
struct Phase {
    rule: Rule,
    /// How far a cell sees.
    range: i64,
    /// The dirty rectangle of each tile that has one, found by the tile's corner.
    dirty: FxHashMap<Point, Rect>,
    /// There is one for each thread that has helped so far, and always at least one.
    kernels: Vec<Box<dyn Kernel>>,
}

impl Phase {
    fn new(rule: &Rule) -> Self {
        Self {
            rule: rule.clone(),
            range: rule.range().max(1),
            dirty: FxHashMap::default(),
            kernels: vec![kernel::for_rule(rule)],
        }
    }

    /// Makes dirty every cell that can see into `changed`.
    fn wake(&mut self, changed: Rect, tiling: Tiling) {
        for piece in tiling.pieces(tiling.without_repeats(changed.grown(self.range))) {
            let dirty = self.dirty.entry(piece.tile).or_default();
            *dirty = dirty.union(piece.cells);
        }
    }

    fn cost(&self) -> u64 {
        let cost_a_cell = self.kernels[0].cost_a_cell();
        let cells = |dirty: &Rect| dirty.grown(self.range).size().area() as u64;
        let cost = |dirty| COST_PER_PATCH + cells(dirty) * cost_a_cell;
        self.dirty.values().map(cost).sum()
    }
}

impl Clone for Phase {
    fn clone(&self) -> Self {
        Self {
            dirty: self.dirty.clone(),
            ..Self::new(&self.rule)
        }
    }
}

impl ByteEngine {
    /// The `phases` are one rule, or several that are used in turn from the first. On the open
    /// plane they must all keep space empty.
    pub fn new(
        phases: &[Rule],
        surface: Surface,
        mut runs: impl Iterator<Item: Into<Stretch>>,
    ) -> Result<Self> {
        let mut phases: Vec<Phase> = phases.iter().map(Phase::new).collect();
        let tiling = Tiling::new(surface, phases[0].kernels[0].tile_size());
        let range = phases.iter().map(|phase| phase.range).fold(0, i64::max);
        let mut board = Board::new(tiling, range as usize)?;
        runs.try_for_each(|run| board.set_stretch(run.into()))?;
        for phase in &mut phases {
            match surface.size() {
                Some(size) if !phase.rule.keeps_space_empty() => phase.wake(size.into(), tiling),
                _ => board
                    .tiles()
                    .for_each(|tile| phase.wake(tile.bounds(), tiling)),
            }
        }
        Ok(Self::resuming(board, phases))
    }

    fn resuming(board: Board, phases: Vec<Phase>) -> Self {
        Self {
            board,
            phases,
            patches: Vec::new(),
            buffers: Vec::new(),
        }
    }

    fn take_steps(&mut self, mut steps: u64) -> Result<()> {
        while steps > 0 && !self.is_asleep() {
            self.step()?;
            steps -= 1;
        }
        // Nothing can change in any steps that are left, but the phases still take their turns.
        let turns = steps % self.phases.len() as u64;
        self.phases.rotate_left(turns as usize);
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        let threads = match self.cost() {
            ..COST_WORTH_SHARING => 1,
            _ => rayon::current_num_threads(),
        };
        self.lay_out_patches()?;
        self.work_out_patches(threads);
        self.phases.rotate_left(1);
        for patch in self.patches.iter().filter(|patch| !patch.area.is_empty()) {
            self.board.paste(patch)?;
            for phase in &mut self.phases {
                phase.wake(patch.area, self.board.tiling());
            }
        }
        Ok(())
    }

    /// Hands each dirty rectangle of the next phase to a patch.
    fn lay_out_patches(&mut self) -> Result<()> {
        let dirty = &mut self.phases[0].dirty;
        let count = dirty.len();
        self.board.check_room(count)?;
        self.patches.resize_with(count, Patch::default);
        for (patch, (_, area)) in self.patches.iter_mut().zip(dirty.drain()) {
            patch.area = area;
        }
        // Going through a map takes as long as it is roomy, which would slow a board gone quiet.
        dirty.shrink_to(4 * count + 16);
        Ok(())
    }

    fn work_out_patches(&mut self, threads: usize) {
        let phase = &mut self.phases[0];
        while phase.kernels.len() < threads {
            phase.kernels.push(kernel::for_rule(&phase.rule));
        }
        while self.buffers.len() < threads {
            self.buffers.push(Buffer::default());
        }
        let work = |patches: &mut [Patch], buffer: &mut Buffer, kernel: &mut dyn Kernel| {
            for patch in patches {
                self.board.copy_to(buffer, patch.area, phase.range);
                patch.work_out(buffer, kernel);
            }
        };
        if threads == 1 {
            return work(
                &mut self.patches,
                &mut self.buffers[0],
                &mut *phase.kernels[0],
            );
        }
        let share = self.patches.len().div_ceil(threads);
        let tools = self.buffers.par_iter_mut().zip(&mut phase.kernels);
        let shares = self.patches.par_chunks_mut(share).zip(tools);
        shares.for_each(|(patches, (buffer, kernel))| work(patches, buffer, &mut **kernel));
    }

    fn is_asleep(&self) -> bool {
        self.phases.iter().all(|phase| phase.dirty.is_empty())
    }
}

impl Engine for ByteEngine {
    fn advance(&mut self, steps: u64) -> Result<()> {
        match self.cost() {
            ..COST_WORTH_SHARING => self.take_steps(steps),
            // The steps are taken from inside the pool, whose threads then stay awake between them.
            _ => rayon::scope(|_| self.take_steps(steps)),
        }
    }

    fn set(&mut self, run: Run) -> Result<()> {
        self.board.set(run)?;
        for phase in &mut self.phases {
            phase.wake(run.rect(), self.board.tiling());
        }
        Ok(())
    }

    fn state(&self, cell: Point) -> State {
        self.board.state(cell)
    }

    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        Box::new(self.board.runs())
    }

    fn sample(&self, area: Rect, shrink: usize) -> Raster<State> {
        let mut squares = Raster::filled(area.size().map(|side| side.div_ceil(shrink)), 0);
        // Tiles may share a square. Taking them in order makes it always the same one that wins.
        for tile in self.board.tiles_in_order(|tile| tile.touches(area)) {
            tile.sample(area, shrink, &mut squares);
        }
        squares
    }

    fn population(&self) -> u64 {
        self.board.tiles().map(|tile| tile.population()).sum()
    }

    fn count_states(&self, counts: &mut [u64]) {
        for tile in self.board.tiles() {
            for (sum, &count) in counts.iter_mut().zip(tile.census()).skip(1) {
                *sum += u64::from(count);
            }
        }
    }

    fn bounds(&self) -> Rect {
        let parts = self.board.tiles().map(|tile| tile.bounds());
        parts.fold(Rect::default(), Rect::union)
    }

    fn fingerprint(&self, area: Rect) -> u128 {
        let tiles = self.board.tiles().filter(|tile| tile.touches(area));
        fingerprint::join(tiles.map(|tile| tile.fingerprint(area)), area.corner()).into()
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        Box::new(Self::resuming(self.board.clone(), self.phases.clone()))
    }

    fn cost(&self) -> u64 {
        self.phases[0].cost()
    }

    /// Each tile keeps what is known of it until it changes.
    fn cost_to_look(&self) -> u64 {
        self.board.tiles().len() as u64 * COST_TO_LOOK_AT_A_TILE
    }

    fn memory(&self) -> usize {
        self.board.memory()
    }
}
