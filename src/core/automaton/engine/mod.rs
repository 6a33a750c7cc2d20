//! Engines hold cells and step them. They all give the same cells, and differ only in speed.

mod bits;
mod bytes;
mod cycle_finder;
mod driver;
mod hashlife;
mod lookup;
#[cfg(test)]
mod plain;
#[cfg(test)]
mod tests;
mod trial_budget;

use std::panic::{RefUnwindSafe, UnwindSafe};

pub use driver::Driver;

use super::{Rule, Run, State, Stretch, Surface};
use crate::core::base::{Error, Point, Raster, Rect, Result, limits};

/// Every place that an engine is given lies on its board, and every state is one of its rule's.
pub trait Engine: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Fails only if an open board outgrows its limits, after which its cells mean nothing.
    fn advance(&mut self, steps: u64) -> Result<()>;

    /// Gives the cells of `run` its state, which may be the empty one.
    fn set(&mut self, run: Run) -> Result<()>;

    fn state(&self, cell: Point) -> State;

    /// The cells that are not empty, in reading order, in runs that are as long as they can be.
    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_>;

    /// The parts of those runs that lie within `area`.
    fn runs_within(&self, area: Rect) -> Box<dyn Iterator<Item = Run> + '_> {
        Box::new(self.runs().filter_map(move |run| run.within(area)))
    }

    /// The states within `area`, each standing for a square of `shrink` cells a side. A square is
    /// empty only if all its cells are.
    fn sample(&self, area: Rect, shrink: usize) -> Raster<State>;

    /// How many cells are not empty.
    fn population(&self) -> u64;

    /// Adds the number of cells in each state but the empty one to `counts`.
    fn count_states(&self, counts: &mut [u64]);

    /// The least rectangle around the cells that are not empty.
    fn bounds(&self) -> Rect;

    /// A number that is the same for two areas that hold the same cells, wherever they lie, and
    /// almost never otherwise. Only fingerprints from one kind of engine can be compared.
    fn fingerprint(&self, area: Rect) -> u128;

    fn snapshot(&self) -> Box<dyn Engine>;

    /// Roughly what the next step will cost. One unit is the time that Life takes to step through
    /// a byte of bit-sliced board, about a tenth of a nanosecond.
    fn cost(&self) -> u64;

    /// Roughly what it costs to count the cells and take their fingerprint.
    fn cost_to_look(&self) -> u64 {
        self.memory() as u64
    }

    /// The bytes held.
    fn memory(&self) -> usize;
}

/// The fastest engine that steps each cell in turn, holding `runs`. Where they overlap, the later
/// one wins. The `phases` are rules that take turns, from the first on.
fn cell_by_cell(
    phases: &[Rule],
    surface: Surface,
    runs: impl Iterator<Item: Into<Stretch>> + Clone,
) -> Result<Box<dyn Engine>> {
    let kernel = |rule| bits::Kernel::new(rule, bits::Level::new());
    Ok(match phases.iter().map(kernel).collect() {
        Some(kernels) => Box::new(bits::BitEngine::new(kernels, surface, runs)?),
        None => Box::new(bytes::ByteEngine::new(phases, surface, runs)?),
    })
}

fn outgrown() -> Error {
    Error::new(format!(
        "the open board is past {}; use a smaller pattern, fewer steps, or a bounded --size",
        limits::board_bytes()
    ))
}
