//! The colours that a cell passes through, for each state of a rule under a theme.

mod plain;
pub mod rich;

pub use plain::Ramps;
