//! Rules, the engines that run them, and the boards that they run on.

mod cells;
mod engine;
mod fingerprint;
pub mod reach;
mod rule;
mod run;
mod stretch;
mod surface;
pub mod tree;
mod world;

pub use cells::Cells;
pub use rule::{
    Explanation, Matrix, Neighbourhood, Notation, Product, Reason, Rule, Shape, StateKind, table,
};
pub use run::Run;
pub use stretch::Stretch;
pub use surface::{Edges, Surface};
pub use tree::Tree;
pub use world::{Move, World};

/// What a cell holds: 0 is empty, 1 is alive or the first colour, and so on.
pub type State = u8;
