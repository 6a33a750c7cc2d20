//! Long work is done a slice at a time, so that it can be watched, put off and given up.

use super::Result;

/// How much work may still be done. A unit is about a tenth of a nanosecond, but work is counted
/// and never timed, so that results are the same on every machine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget(u64);

impl Budget {
    /// About a hundredth of a second: long enough that stopping after it costs nothing to speak of,
    /// and short enough that nobody notices the wait.
    pub const SLICE: Self = Self(100 << 20);

    pub const fn new(units: u64) -> Self {
        Self(units)
    }

    pub fn spend(&mut self, cost: u64) {
        self.0 = self.0.saturating_sub(cost);
    }

    /// What has been spent since it stood as it did `earlier`.
    pub fn spent_since(self, earlier: Self) -> u64 {
        earlier.0 - self.0
    }

    pub fn is_spent(self) -> bool {
        self.0 == 0
    }

    /// How many pieces of work it pays for, if each has this `cost`.
    pub fn affords(self, cost: u64) -> u64 {
        self.0 / cost.max(1)
    }
}

/// Whoever is waiting for long work.
pub trait Progress {
    /// Says how far the work has come. An error means that it is no longer wanted.
    fn report(&self, done: u64, total: u64) -> Result<()>;
}

/// Stands in where nobody is looking.
pub struct Unwatched;

impl Progress for Unwatched {
    fn report(&self, _done: u64, _total: u64) -> Result<()> {
        Ok(())
    }
}
