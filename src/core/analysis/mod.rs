//! Finding out what a pattern does, by running copies of it.

mod edges;
mod fate;
mod loops;
mod objects;
mod repeats;
#[cfg(test)]
pub mod samples;
mod scout;
mod settling;

pub use edges::EdgeEffect;
pub use fate::{Fate, Forecast};
pub use loops::{Loop, LoopSearch};
pub use scout::{Scout, bounds_without_strays};
pub use settling::{Ending, Verdict, Watch};
