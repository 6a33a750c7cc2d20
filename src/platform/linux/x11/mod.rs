//! X11, over a connection of our own.

mod cover;
mod display;
mod framebuffer;
mod input;
mod keyboard;
mod manager;
mod top_level;
mod window;
pub mod work_area;

pub use cover::Panes;
pub use display::Display;
pub use window::Window;
