//! Wayland. minifb's window there has no fullscreen, no scaling and on GNOME no title bar, so the
//! windows are our own.

mod buffer;
mod client;
mod connection;
mod cover;
mod cursor;
mod keyboard;
mod message;
mod outputs;
mod seat;
mod surface;
mod title_bar;
mod toplevel;
mod window;

pub use client::Client;
pub use connection::Wayland;
pub use cover::Panes;
pub use message::Message;
pub use window::{Window, max_window_size};
