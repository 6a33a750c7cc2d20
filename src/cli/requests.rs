//! Running a show in a window, and doing for it what it cannot do itself.

use std::ops::ControlFlow;

use super::saves::Saves;
use crate::config;
use crate::console;
use crate::core::base::Result;
use crate::show::{Request, Show};
use crate::window::{self, Cover, Screen};

/// What becomes of the line that the saver gives as each scene ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Log {
    Print,
    Discard,
}

/// Plays `show` until it ends. `attend` is called several times a second.
pub fn run_show<S: Show>(
    mut screen: Box<dyn Screen>,
    show: &mut S,
    log: Log,
    mut attend: impl FnMut(&mut S) -> Result<()>,
) -> Result<()> {
    let mut saves = Saves::default();
    let outcome = window::run(&mut *screen, show, |show, screen| {
        attend(show)?;
        serve(show, Some(screen), log, &mut saves)
    });
    for request in show.requests() {
        if let Request::Save(name, document) = request {
            saves.add(name, document);
        }
    }
    saves.attend(show);
    // The window goes at once, but nothing that was to be saved is lost.
    drop(screen);
    saves.finish(show);
    outcome
}

/// Plays a show from `new_show` on each monitor, until one of them ends or `is_over` says so.
pub fn run_on_each<S: Show>(
    mut cover: Box<dyn Cover>,
    new_show: impl FnMut() -> S,
    log: Log,
    mut is_over: impl FnMut() -> bool,
) -> Result<()> {
    let mut saves = Saves::default();
    window::run_on_each(&mut *cover, new_show, |show| {
        if is_over() {
            return Ok(ControlFlow::Break(()));
        }
        serve(show, None, log, &mut saves)
    })
}

/// A show that is one of several on a cover has no `screen` of its own.
fn serve(
    show: &mut impl Show,
    mut screen: Option<&mut dyn Screen>,
    log: Log,
    saves: &mut Saves,
) -> Result<ControlFlow<()>> {
    for request in show.requests() {
        match request {
            Request::Quit => return Ok(ControlFlow::Break(())),
            Request::ToggleFullscreen => {
                if let Some(screen) = &mut screen
                    && !screen.toggle_fullscreen()?
                {
                    show.notify("This desktop gives no fullscreen; maximise the window instead");
                }
            }
            Request::Log(line) if log == Log::Print => console::print(line)?,
            Request::Log(_) => {}
            Request::Warn(message) => console::warn(message),
            Request::Configure(change) => {
                if let Err(error) = config::path().and_then(|path| change.save(&path)) {
                    let message = format!("the settings were not saved: {error}");
                    console::warn(&message);
                    show.notify(&message);
                }
            }
            Request::Save(name, document) => saves.add(name, document),
        }
    }
    saves.attend(show);
    Ok(ControlFlow::Continue(()))
}
