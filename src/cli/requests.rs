//! Running a show in a window, and doing for it what it cannot do itself.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::console;
use crate::base::{Result, Task, file};
use crate::config;
use crate::export::screenshot;
use crate::pattern::macrocell;
use crate::show::{Document, Request, Show};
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
    // The window goes at once, but nothing that was to be saved is lost.
    drop(screen);
    show.close();
    for request in show.requests() {
        if let Request::Save(name, document) = request {
            saves.waiting.push_back((name, document));
        }
    }
    while saves.next_outcome(Task::wait).is_some() {}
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
            Request::Save(name, document) => saves.waiting.push_back((name, document)),
        }
    }
    while let Some(outcome) = saves.next_outcome(Task::poll) {
        let message = outcome.unwrap_or_else(|failure| {
            show.save_failed();
            failure
        });
        show.notify(&message);
    }
    Ok(ControlFlow::Continue(()))
}

/// Files are saved in the background, one at a time so that their numbers are in order.
#[derive(Default)]
struct Saves {
    waiting: VecDeque<(String, Document)>,
    in_hand: Option<Task<PathBuf>>,
}

impl Saves {
    /// Starts a save if none is in hand, and uses `ask` to learn how that one has ended. The answer
    /// is both printed and given.
    fn next_outcome(
        &mut self,
        ask: fn(&mut Task<PathBuf>) -> Option<Result<PathBuf>>,
    ) -> Option<Result<String, String>> {
        let task = match self.in_hand.take() {
            Some(task) => Ok(task),
            None => {
                let (name, document) = self.waiting.pop_front()?;
                Task::start(move |_| save(&name, document))
            }
        };
        let saved = match task {
            Ok(task) => ask(self.in_hand.insert(task))?,
            Err(error) => Err(error),
        };
        self.in_hand = None;
        // A failed save must not end the game that it was meant to keep.
        let outcome = match saved {
            Ok(path) => Ok(format!("saved {}", path.display())),
            Err(error) => Err(format!("could not save in {}", error.in_file(file::FOLDER))),
        };
        let (Ok(message) | Err(message)) = &outcome;
        console::note(message);
        Some(outcome)
    }
}

fn save(name: &str, document: Document) -> Result<PathBuf> {
    match document {
        Document::Preset(draft) => file::write_new(name, "toml", draft.finish()?.as_bytes()),
        Document::Macrocell(world) => {
            let mut text = Vec::new();
            macrocell::write(&mut text, name, &world)?;
            file::write_new(name, "mc", &text)
        }
        Document::Picture(picture) => file::write_new(name, "png", &screenshot(&picture)?),
    }
}
