//! Finding out what a pattern does, by running copies of it.

mod edges;
mod fate;
mod forecast;
mod lookahead;
mod loops;
mod objects;
mod repeats;
#[cfg(test)]
pub mod samples;
mod settling;
mod trend;

pub use edges::EdgeEffect;
pub use fate::Fate;
pub use forecast::Forecast;
pub use lookahead::{Lookahead, bounds_without_strays};
pub use loops::{Loop, LoopSearch};
pub use settling::{Ending, EndingDetector, Verdict};
