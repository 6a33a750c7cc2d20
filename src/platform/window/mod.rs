//! What every system's windows have in common, and the loop that plays a show in one. This has the
//! only clock that a show feels.

mod clock;
#[cfg_attr(
    target_os = "macos",
    allow(dead_code, reason = "nothing covers the monitors on macOS")
)]
pub mod cover;

use std::ops::ControlFlow;
use std::time::Duration;

pub use cover::{Cover, run_on_each};

use clock::Clock;

use crate::core::base::{Canvas, Color, Error, Rect, Result, Size};
use crate::core::show::{Input, Show};

/// No wait is longer than this, because some things cannot wake us: minifb's close button, and
/// whatever the caller is watching.
const MAX_WAIT: Duration = Duration::from_millis(100);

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

pub fn no_display(cause: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "there is no display to open a window on ({cause}); \
         `lifereel export prelab` writes a file instead"
    ))
}

/// Plays `show` until the window closes, or `attend` says to stop. That is called at least every
/// [`MAX_WAIT`].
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
        clock.rest_for(MAX_WAIT);
        clock.wake_for(show);
    }
}
