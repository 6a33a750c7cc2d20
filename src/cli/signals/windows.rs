//! Ctrl+C and Ctrl+Break in a Windows console.

use std::{io, process};

/// Unix shells report this status after Ctrl+C, so a script sees the same on every system.
const INTERRUPTED: i32 = 130;

/// Calls `handler` when the program is told to stop, and gives it the function that ends the
/// program.
pub fn on_interrupt(handler: fn(exit: &dyn Fn())) -> io::Result<()> {
    ctrlc::set_handler(move || handler(&|| process::exit(INTERRUPTED))).map_err(io::Error::other)
}

/// On Windows, nothing that a window uses ends the program by itself.
pub fn on_exit(_handler: extern "C" fn()) {}
