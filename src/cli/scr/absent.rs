//! Only Windows runs a program as a `.scr`.

use crate::core::base::Result;

pub fn run_if_screensaver() -> Option<Result<()>> {
    None
}
