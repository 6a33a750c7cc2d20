//! The bit-sliced engine, which steps 256 cells in each operation.
//!
//! It runs the rules that have a [`Kernel`]. Cells are stored as a bounded [`Board`] or an open
//! [`Plane`], and are read back from either as [`Column`]s of words.

mod board;
mod column;
mod kernel;
mod leaf;
mod plane;

pub use fearless_simd::Level;
pub use kernel::Kernel;
pub use leaf::step_leaves;

use board::Board;
use column::Column;
use kernel::with_simd;
use plane::Plane;

use super::Engine;
use crate::core::automaton::{Run, State, Stretch, Surface};
use crate::core::base::{Point, Raster, Rect, Result};

#[derive(Clone)]
pub struct BitEngine {
    /// They take turns, and the first is that of the next step.
    kernels: Vec<Kernel>,
    store: Store,
}

#[derive(Clone)]
enum Store {
    Bounded(Board),
    Open(Plane),
}

impl BitEngine {
    pub fn new(
        kernels: Vec<Kernel>,
        surface: Surface,
        runs: impl Iterator<Item: Into<Stretch>> + Clone,
    ) -> Result<Self> {
        let stretches = runs.map(Into::into);
        let encoding = kernels[0].encoding;
        let store = match surface.size() {
            Some(size) => {
                let mut board = Board::new(size, surface.edges(), encoding)?;
                stretches.for_each(|stretch| board.set(stretch));
                Store::Bounded(board)
            }
            None => Store::Open(Plane::new(stretches, encoding)?),
        };
        Ok(Self { kernels, store })
    }

    fn columns(&self) -> Vec<Column<'_>> {
        match &self.store {
            Store::Bounded(board) => board.columns(),
            Store::Open(plane) => plane.columns(),
        }
    }

    /// Visits the columns with the processor's bit-counting instructions switched on. That takes
    /// effect only if `visit` is inlined.
    #[inline(always)]
    fn scan(&self, mut visit: impl FnMut(Column)) {
        let columns = self.columns();
        with_simd!(self.kernels[0].level, _simd => {
            for &column in &columns {
                visit(column);
            }
        });
    }
}

impl Engine for BitEngine {
    fn advance(&mut self, steps: u64) -> Result<()> {
        match &mut self.store {
            Store::Bounded(board) => board.advance(&self.kernels, steps),
            Store::Open(plane) => plane.advance(&self.kernels, steps)?,
        }
        let turns = steps % self.kernels.len() as u64;
        self.kernels.rotate_left(turns as usize);
        Ok(())
    }

    fn set(&mut self, run: Run) -> Result<()> {
        match &mut self.store {
            Store::Bounded(board) => board.set(run.into()),
            Store::Open(plane) => plane.set(run)?,
        }
        Ok(())
    }

    fn state(&self, cell: Point) -> State {
        match &self.store {
            Store::Bounded(board) => board.state(cell),
            Store::Open(plane) => plane.state(cell),
        }
    }

    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        Box::new(column::runs(self.columns()))
    }

    fn sample(&self, area: Rect, shrink: usize) -> Raster<State> {
        let mut squares = Raster::filled(area.size().map(|side| side.div_ceil(shrink)), 0);
        let mut columns = self.columns();
        columns.retain(|column| column.within(area).is_some());
        // Columns may share a square. Sorting them makes it always the same one that wins.
        columns.sort_unstable_by_key(|column| column.corner);
        for column in columns.into_iter().filter_map(|column| column.within(area)) {
            column.sample(area.corner(), shrink, &mut squares);
        }
        squares
    }

    fn population(&self) -> u64 {
        let mut sum = 0;
        self.scan(
            #[inline(always)]
            |column| sum += column.population(),
        );
        sum
    }

    fn count_states(&self, counts: &mut [u64]) {
        self.scan(
            #[inline(always)]
            |column| column.count_states(counts),
        );
    }

    fn bounds(&self) -> Rect {
        let mut bounds = Rect::default();
        self.scan(
            #[inline(always)]
            |column| bounds = bounds.union(column.bounds()),
        );
        bounds
    }

    fn fingerprint(&self, area: Rect) -> u128 {
        let mut sum = 0u128;
        self.scan(
            #[inline(always)]
            |column| {
                if let Some(part) = column.within(area) {
                    sum = sum.wrapping_add(part.fingerprint(area.corner()));
                }
            },
        );
        sum
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn cost(&self) -> u64 {
        let bytes = match &self.store {
            Store::Bounded(board) => board.memory(),
            Store::Open(plane) => plane.memory_awake(),
        };
        bytes as u64 * self.kernels[0].slowness()
    }

    fn memory(&self) -> usize {
        match &self.store {
            Store::Bounded(board) => board.memory(),
            Store::Open(plane) => plane.memory(),
        }
    }
}
