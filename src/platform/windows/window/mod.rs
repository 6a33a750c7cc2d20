//! minifb makes the ordinary window, and its messages then come to a procedure of our own,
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

pub use single::Window;

use crate::core::base::{Error, Size};
use crate::platform::window::{Cover, no_display};

pub fn cover() -> impl Cover {
    covering::Covering::new(monitors::all)
}

pub fn max_size() -> Option<Size> {
    let _scaling = scaling::Scaling::true_pixels();
    Some(monitors::room()?.scaled(1.0 / scaling::of_the_desktop()))
}

/// Reports the call that has just failed to make a window.
fn no_window() -> Error {
    no_display(io::Error::last_os_error())
}
