//! What every window plays. A [`Show`] is a state machine with no display and no clock: time and
//! input come in as arguments, and pixels and requests go out.
//!
//! No method of a show takes long. Whatever might is given to a task, and the show is busy until
//! that is done.

mod document;
mod habits;
pub mod overlay;
#[cfg(test)]
pub mod test_driver;
pub mod toolbar;

use std::time::Duration;

pub use document::{Document, Replay, SKETCH};
pub use habits::{Habit, change_speed};

use crate::core::base::{Canvas, Color, Point, Rect, Result, Size};

/// How long a show with nothing to do may be left alone.
pub const IDLE: Duration = Duration::from_secs(1);

/// The time of a frame on the usual display. None is ever shorter by much.
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// Work that is over sooner than this is not announced, since the sign would only flicker.
pub const NOTICEABLE_WAIT: Duration = Duration::from_millis(250);

pub trait Show {
    /// Gives the display's pixels to a logical pixel, such as 2 at 200%. A resize follows.
    fn set_scale(&mut self, _scale: f32) {}
    /// This comes before any input, and again whenever the canvas is new.
    fn resize(&mut self, size: Size) -> Result<()>;
    fn input(&mut self, input: Input) -> Result<()>;
    fn tick(&mut self, elapsed: Duration) -> Result<()>;
    /// Brings the canvas up to date, and gives the parts that changed.
    fn draw(&mut self, canvas: &mut Canvas<Color>) -> Vec<Rect>;
    /// How long until there is something new to draw, if the show is not busy.
    fn rest(&self) -> Duration;
    /// Whether every frame would differ from the last. A window then sets the pace to suit its
    /// display, whatever the show's [`rest`](Self::rest).
    fn is_animating(&self) -> bool {
        false
    }
    /// Whether a task is at work for the show, which the next tick may find finished.
    fn is_busy(&self) -> bool;
    /// What the show has asked for since the last call.
    fn requests(&mut self) -> Vec<Request>;
    /// Tells the viewer how a request went.
    fn notify(&mut self, message: &str);
    /// Comes before the notice that a file could not be saved.
    fn save_failed(&mut self) {}
    /// The drawings that would be lost if the program ended now.
    fn unsaved(&self) -> Vec<Replay> {
        Vec::new()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// The pointer is now here.
    Pointer(Point),
    /// The main button has gone down.
    Press(Point),
    Release,
    OtherButton,
    /// The wheel has turned this many notches away from the user, with the pointer here.
    Wheel(i32, Point),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// Letters come in lower case.
    Char(char),
    Escape,
    Tab,
    Enter,
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    Backspace,
    F11,
    #[allow(dead_code, reason = "only X11 reports these, for leaving fullscreen")]
    Other,
}

/// Whether the pointer is seen over a window that fills its monitor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Shown,
    Hidden,
}

pub enum Request {
    Quit,
    ToggleFullscreen(Pointer),
    Warn(String),
    /// A file to be saved under the first free name that starts with this one.
    Save(String, Document),
}
