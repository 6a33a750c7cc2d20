//! X11, over a connection of our own.

mod display;
pub mod framebuffer;
pub mod input;
pub mod keyboard;
pub mod manager;
mod top_level;
mod window;
pub mod work_area;

pub use display::Display;
pub use window::Window;
