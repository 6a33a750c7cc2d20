//! Windows. minifb makes the ordinary window, and its messages then come to a procedure of our own,
//! because minifb sends whole frames and misses quick clicks. It cannot make a child of another
//! program's window, or one that first appears where a monitor is, so those are made here.

mod covering;
mod fullscreen;
mod keyboard;
mod messages;
mod monitors;
mod paint;
mod pane;
mod procedure;
mod scaling;
mod single;
#[cfg(test)]
mod tests;

use std::io;

use super::{Cover, Host, Screen};
use crate::core::base::{Error, Result, Size, fail};

pub fn open(title: &str, size: Size) -> Result<Box<dyn Screen>> {
    Ok(Box::new(single::Window::framed(title, size)?))
}

pub fn cover() -> Result<Option<Box<dyn Cover>>> {
    Ok(Some(Box::new(covering::Covering::new(monitors::all))))
}

pub fn adopt(host: Host) -> Result<Box<dyn Screen>> {
    let Host::Window(handle) = host else {
        fail!("Windows has no root window to draw in; use --fullscreen");
    };
    Ok(Box::new(single::Window::inside(handle)?))
}

pub fn room() -> Option<Size> {
    let _scaling = scaling::Scaling::true_pixels();
    monitors::room()
}

/// Reports the call that has just failed to make a window.
fn no_window() -> Error {
    super::no_display(io::Error::last_os_error())
}
