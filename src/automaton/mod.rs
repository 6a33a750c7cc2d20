//! Rules, the boards they run on, and what becomes of a pattern.

mod blocks;
mod board;
mod cells;
mod fate;
mod kernel;
mod life_like;
mod matrix;
mod plane;
mod rule;
mod surface;
#[cfg(test)]
mod tests;
mod world;

pub use cells::{Cells, Run};
pub use fate::{Fate, Patience, periodic_tail};
pub use life_like::{LifeLike, Reason};
pub use matrix::Matrix;
pub use rule::Rule;
pub use surface::{Edges, Surface};
pub use world::{Move, World};

/// What a cell holds: 0 is empty, 1 is alive or the first colour, and so on.
pub type State = u8;
