//! Making an ordinary window on X11, Windows or macOS.

use minifb::{ScaleMode, Window, WindowOptions};

use super::window::no_display;
use crate::core::base::{Result, Size};

pub fn open_minifb(title: &str, size: Size) -> Result<Window> {
    let options = WindowOptions {
        resize: true,
        scale_mode: ScaleMode::UpperLeft,
        ..WindowOptions::default()
    };
    let mut window = Window::new(title, size.width, size.height, options).map_err(no_display)?;
    // The show sets the pace, so minifb must not sleep between updates.
    window.set_target_fps(0);
    Ok(window)
}
