//! What every system's windows have in common, and the loop that plays a show in one. This has the
//! only clock that a show feels.

mod clock;
#[cfg_attr(
    target_os = "macos",
    allow(dead_code, reason = "nothing covers the monitors on macOS")
)]
pub mod cover;
mod pacer;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

pub use cover::{Cover, run_on_each};

use clock::Clock;

use crate::core::base::{Canvas, Color, Error, Rect, Result, Size};
use crate::core::show::{Input, Pointer, Show};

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
    /// The canvas's pixels to a logical pixel.
    fn scale(&self) -> f32 {
        1.0
    }
    /// The main display's refreshes a second, if they can be known.
    fn refresh_rate(&self) -> Option<f64>;
    /// Whether that display asked for a frame during the last wait. Only Wayland's do.
    fn has_refreshed(&self) -> bool {
        false
    }
    /// Whether the last frame has been taken, so that there is a use in drawing another.
    fn is_ready(&self) -> bool {
        true
    }
    /// Fills the monitor or stops doing so, and says whether this desktop allows that. The `pointer`
    /// is for the time that it is filled.
    fn toggle_fullscreen(&mut self, pointer: Pointer) -> Result<bool>;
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
/// [`clock::MAX_WAIT`].
pub fn run<S: Show>(
    screen: &mut dyn Screen,
    show: &mut S,
    mut attend: impl FnMut(&mut S, &mut dyn Screen) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut clock = Clock::new(Instant::now());
    loop {
        let events = screen.wait(clock.time_left(Instant::now()))?;
        if screen.has_refreshed() {
            clock.follow_refresh(Instant::now());
        }
        // Time passes before input is handled. Otherwise a show that a key resumes would be
        // advanced by the wait before that key.
        show.tick(clock.tick(Instant::now()))?;
        for event in events {
            match event {
                Event::Input(input) => show.input(input)?,
                Event::Resized(size) => {
                    clock.pacer.suit(screen.refresh_rate());
                    show.set_scale(screen.scale());
                    show.resize(size)?;
                }
                Event::Closed => return Ok(()),
            }
        }
        if attend(show, screen)?.is_break() {
            return Ok(());
        }
        if screen.is_ready() {
            let damage = show.draw(&mut screen.canvas());
            screen.present(&damage)?;
        }
        clock.wake_for([&*show].into_iter(), Instant::now());
    }
}
