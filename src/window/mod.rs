//! The only display code, and the only clock.

mod clock;
#[cfg_attr(
    target_os = "macos",
    allow(dead_code, reason = "nothing covers the monitors on macOS")
)]
mod cover;
#[cfg_attr(
    windows,
    allow(dead_code, reason = "Windows only has minifb make the window")
)]
mod portable;
// Each system supplies `open`, `cover`, `adopt` and `room`. To add one, name its file here and take
// it out of the fallback's condition.
#[cfg_attr(all(unix, not(target_os = "macos")), path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
#[cfg_attr(target_os = "macos", path = "fallback.rs")]
mod system;

use std::ops::ControlFlow;
use std::time::Duration;

pub use cover::{Cover, run_on_each};

use clock::Clock;

use crate::core::base::{Canvas, Color, Error, Rect, Result, Size};
use crate::core::show::{Input, Show};

/// No wait is longer than this, because some things cannot wake us: minifb's close button, and
/// whatever the caller is watching.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

pub enum Event {
    Input(Input),
    /// The canvas is new, and has this size.
    Resized(Size),
    Closed,
}

pub trait Screen {
    /// Waits for up to `timeout`, and less if something happens. The first event is `Resized`.
    fn wait(&mut self, timeout: Duration) -> Result<Vec<Event>>;
    fn canvas(&mut self) -> Canvas<'_, Color>;
    /// Fills the monitor or stops doing so, and says whether this desktop allows that.
    fn toggle_fullscreen(&mut self) -> Result<bool>;
    /// Sends the parts of the canvas that have changed.
    fn present(&mut self, damage: &[Rect]) -> Result<()>;
}

/// Another program's window, for a screensaver to draw in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Host {
    /// The window behind all others.
    Root,
    /// The system's handle for a window, such as an X11 id or a Windows `HWND`.
    Window(u64),
}

/// Opens a window of our own.
pub fn open(title: &str, size: Size) -> Result<Box<dyn Screen>> {
    system::open(title, size)
}

/// Covers every monitor, or gives `None` if this desktop does not let a window do that.
pub fn cover() -> Result<Option<Box<dyn Cover>>> {
    system::cover()
}

/// The largest canvas that a window can have on this desktop, if that is known.
pub fn room() -> Option<Size> {
    system::room()
}

/// Draws in a host's window. The host watches for input, so none is reported.
pub fn adopt(host: Host) -> Result<Box<dyn Screen>> {
    system::adopt(host)
}

fn no_display(cause: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "there is no display to open a window on ({cause}); \
         `lifereel export prelab` writes a file instead"
    ))
}

/// Plays `show` until the window closes, or `attend` says to stop. That is called at least every
/// [`LONGEST_WAIT`].
pub fn run<S: Show>(
    screen: &mut dyn Screen,
    show: &mut S,
    mut attend: impl FnMut(&mut S, &mut dyn Screen) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut clock = Clock::new();
    loop {
        let events = screen.wait(clock.time_left())?;
        // Time passes before input is handled. Otherwise a show that a key resumes would be
        // advanced by the wait before that key.
        show.tick(clock.tick())?;
        for event in events {
            match event {
                Event::Input(input) => show.input(input)?,
                Event::Resized(size) => show.resize(size)?,
                Event::Closed => return Ok(()),
            }
        }
        if attend(show, screen)?.is_break() {
            return Ok(());
        }
        let damage = show.draw(&mut screen.canvas());
        screen.present(&damage)?;
        clock.rest_for(LONGEST_WAIT);
        clock.wake_for(show);
    }
}
