//! Ctrl+C and Ctrl+Break in a Windows console.

use std::{io, process};

use crate::platform::InterruptHandler;

/// Unix shells report this status after Ctrl+C, so a script sees the same on every system.
const INTERRUPTED: i32 = 130;

pub fn on_interrupt(handler: InterruptHandler) -> io::Result<()> {
    ctrlc::set_handler(move || handler(&|| process::exit(INTERRUPTED))).map_err(io::Error::other)
}
