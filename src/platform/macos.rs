//! macOS, which has minifb's window and no more.

use std::io;

use super::{InterruptHandler, System, unix_signals};

pub struct MacOs;

impl System for MacOs {
    fn on_interrupt(&self, handler: InterruptHandler) -> io::Result<()> {
        unix_signals::on_interrupt(handler)
    }

    fn on_exit(&self, handler: extern "C" fn()) {
        unix_signals::on_exit(handler);
    }
}
