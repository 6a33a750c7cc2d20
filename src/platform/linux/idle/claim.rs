//! The claim that `lifereel idle` has on a login, as another process sees it.

use crate::core::base::Result;
use crate::platform::idle::IdleSource;

pub trait Claim: IdleSource {
    fn is_claimed(&self) -> Result<bool>;

    /// Ends whichever process has the claim, without waiting for that.
    fn evict(&self) -> Result<()>;
}
