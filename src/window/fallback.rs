//! A system with no module of its own gets what minifb offers: a window, but no fullscreen or host.

use super::{Cover, Host, Screen, portable};
use crate::core::base::{Result, Size, fail};

pub fn open(title: &str, size: Size) -> Result<Box<dyn Screen>> {
    Ok(Box::new(portable::Window::open(title, size)?))
}

pub fn cover() -> Result<Option<Box<dyn Cover>>> {
    Ok(None)
}

pub fn adopt(host: Host) -> Result<Box<dyn Screen>> {
    let window = match host {
        Host::Root => "the root window".to_owned(),
        Host::Window(handle) => format!("window {handle}"),
    };
    fail!("{window} needs X11; use --fullscreen on this system");
}

pub fn room() -> Option<Size> {
    None
}
