//! Linux and the BSDs. X11 comes first, even as XWayland, since minifb cannot make a Wayland window
//! fullscreen.

mod compositor;
mod x11;

use std::env;

use super::{Cover, Host, Screen, portable};
use crate::core::base::{Result, Size, fail};

pub fn open(title: &str, size: Size) -> Result<Box<dyn Screen>> {
    match x11::connect() {
        Ok(display) => Ok(Box::new(x11::Window::open(display, title, size)?)),
        Err(_) if names_wayland() => open_on_wayland(title, size),
        Err(error) => Err(error),
    }
}

pub fn cover() -> Result<Option<Box<dyn Cover>>> {
    let panes = match x11::connect() {
        Ok(display) => x11::Panes::open(display)?,
        Err(_) if names_wayland() => None,
        Err(error) => return Err(error),
    };
    Ok(panes.map(|panes| Box::new(panes) as Box<dyn Cover>))
}

pub fn adopt(host: Host) -> Result<Box<dyn Screen>> {
    let display = x11::connect();
    let is_wayland = match &display {
        Ok(display) => display.is_xwayland,
        Err(_) => names_wayland(),
    };
    if host == Host::Root && is_wayland {
        fail!(
            "Wayland shows no root window for --root to draw in; \
             use `lifereel idle` for a screensaver, or --fullscreen"
        );
    }
    Ok(Box::new(x11::Window::adopt(display?, host)?))
}

pub fn room() -> Option<Size> {
    x11::work_area::room(&x11::connect().ok()?)
}

fn names_wayland() -> bool {
    env::var_os("WAYLAND_DISPLAY").is_some()
}

fn open_on_wayland(title: &str, size: Size) -> Result<Box<dyn Screen>> {
    // minifb's Wayland library would remove this variable, which is unsound if other threads run.
    if env::var_os("WAYLAND_SOCKET").is_some() {
        fail!("a window cannot be opened through WAYLAND_SOCKET; unset it to use WAYLAND_DISPLAY");
    }
    Ok(Box::new(portable::Window::open(title, size)?))
}
