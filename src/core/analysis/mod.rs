//! Finding out what a pattern does, by running copies of it.

mod edges;
mod fate;
mod lookahead;
mod loops;
mod objects;
mod repeats;
#[cfg(test)]
pub mod samples;
mod settling;

pub use edges::EdgeEffect;
pub use fate::{Fate, Forecast};
pub use lookahead::{Lookahead, bounds_without_strays};
pub use loops::{Loop, LoopSearch};
pub use settling::{Ending, EndingDetector, Verdict};
