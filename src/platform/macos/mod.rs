//! macOS, which has minifb's window and no more.

mod keyboard;
mod window;

use std::io;

use super::window::Screen;
use super::{InterruptHandler, System, unix_signals};
use crate::core::base::{Result, Size};

pub struct MacOs;

impl System for MacOs {
    fn open(&self, title: &str, size: Size) -> Result<Box<dyn Screen>> {
        window::open(title, size)
    }

    fn on_interrupt(&self, handler: InterruptHandler) -> io::Result<()> {
        unix_signals::on_interrupt(handler)
    }

    fn on_exit(&self, handler: extern "C" fn()) {
        unix_signals::on_exit(handler);
    }
}
