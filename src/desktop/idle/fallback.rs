//! Systems where idleness is not ours to watch.

use std::time::Duration;

use crate::core::base::{Result, fail};

#[cfg(windows)]
const REFUSAL: &str = "Windows starts screensavers itself; `lifereel install` makes lifereel yours";
#[cfg(not(windows))]
const REFUSAL: &str = "lifereel cannot tell when this system is idle; \
                       `lifereel` alone runs the saver at once";

/// No watch can be started here, so this type has no values.
pub enum Watch {}

impl Watch {
    pub fn start() -> Result<Option<Self>> {
        fail!("{REFUSAL}");
    }

    pub fn source(&self) -> &'static str {
        match *self {}
    }

    pub fn until_idle(&mut self, _: Duration) -> Result<()> {
        match *self {}
    }

    pub fn during(&mut self, _: impl FnOnce(&dyn Fn() -> bool) -> Result<()>) -> Result<()> {
        match *self {}
    }
}
