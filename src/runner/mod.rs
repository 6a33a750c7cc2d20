//! Running a show in a window, and doing for it what it cannot do itself.

mod saves;

use std::ops::ControlFlow;

pub use saves::{save_unsaved, save_when_made_to_exit};

use saves::Saves;

use crate::console;
use crate::core::base::Result;
use crate::core::show::{Request, Show};
use crate::platform::window::{self, Cover, Screen};

/// Plays `show` until it ends. `attend` is called several times a second.
pub fn run<S: Show>(
    mut screen: Box<dyn Screen>,
    show: &mut S,
    mut attend: impl FnMut(&mut S) -> Result<()>,
) -> Result<()> {
    let mut saves = Saves::default();
    let outcome = window::run(&mut *screen, show, |show, screen| {
        attend(show)?;
        serve(show, Some(screen), &mut saves)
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

/// Plays a show from `new_show` on each monitor, until one of them ends or `attend` says to stop.
pub fn run_on_each<S: Show>(
    mut cover: Box<dyn Cover>,
    new_show: impl FnMut() -> S,
    mut attend: impl FnMut(&mut S) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut saves = Saves::default();
    window::run_on_each(&mut *cover, new_show, |show| {
        if attend(show)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
        serve(show, None, &mut saves)
    })
}

/// A show that is one of several on a cover has no `screen` of its own.
fn serve(
    show: &mut impl Show,
    mut screen: Option<&mut dyn Screen>,
    saves: &mut Saves,
) -> Result<ControlFlow<()>> {
    for request in show.requests() {
        match request {
            Request::Quit => return Ok(ControlFlow::Break(())),
            Request::ToggleFullscreen(pointer) => {
                if let Some(screen) = &mut screen
                    && !screen.toggle_fullscreen(pointer)?
                {
                    show.notify("This desktop gives no fullscreen; maximise the window instead");
                }
            }
            Request::Warn(message) => console::warn(message),
            Request::Save(name, document) => saves.add(name, document),
        }
    }
    saves.attend(show);
    Ok(ControlFlow::Continue(()))
}
