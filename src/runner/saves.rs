//! Saving what a show asks to have saved, and its drawings however the program ends.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::console;
use crate::core::base::{Color, Error, Raster, Result, Size, Task, file};
use crate::core::pattern::macrocell;
use crate::core::show::{Document, Replay, SKETCH, Show};
use crate::platform::system;

/// The drawings that are in no file yet. They are kept outside the show because a signal, or Xlib
/// once its display has gone, ends the program without returning to it.
static UNSAVED: Mutex<Vec<Replay>> = Mutex::new(Vec::new());

fn unsaved() -> MutexGuard<'static, Vec<Replay>> {
    UNSAVED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The lock is held all the while, so that another way out waits for this one.
pub fn save_unsaved() {
    for replay in unsaved().drain(..) {
        report(&save(SKETCH, Document::Replay(replay)));
    }
}

/// Xlib calls `exit` when its display goes, and macOS does so on Cmd+Q.
pub fn save_when_made_to_exit() {
    extern "C" fn save() {
        // The thread that is exiting has already lost its thread-local values.
        let _ = std::thread::Builder::new()
            .spawn(save_unsaved)
            .map(|thread| thread.join());
    }
    system().on_exit(save);
}

/// Files are saved in the background, one at a time so that their numbers are in order.
#[derive(Default)]
pub struct Saves {
    waiting: VecDeque<(String, Document)>,
    in_hand: Option<Task<Option<PathBuf>>>,
}

/// Where a document was saved, unless it had nothing in it.
type Saved = Result<Option<PathBuf>>;

impl Saves {
    pub fn add(&mut self, name: String, document: Document) {
        self.waiting.push_back((name, document));
    }

    /// Tells `show` of the saves that have ended, and takes note of what it has not saved.
    pub fn attend(&mut self, show: &mut impl Show) {
        self.settle(show, Task::poll);
    }

    /// Waits for every save, and then saves what `show` would otherwise lose.
    pub fn finish(mut self, show: &mut impl Show) {
        self.settle(show, Task::wait);
        save_unsaved();
    }

    fn settle(&mut self, show: &mut impl Show, ask: Ask) {
        while let Some(saved) = self.next_outcome(ask) {
            // A failed save must not end the game that it was meant to keep.
            if saved.is_err() {
                show.save_failed();
            }
            if let Some(message) = report(&saved) {
                show.notify(&message);
            }
        }
        // The show takes a drawing for saved while its file is still being written.
        if self.in_hand.is_none() {
            *unsaved() = show.unsaved();
        }
    }

    /// Starts a save if none is in hand, and uses `ask` to learn how that one has ended.
    fn next_outcome(&mut self, ask: Ask) -> Option<Saved> {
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
        Some(saved)
    }
}

type Ask = fn(&mut Task<Option<PathBuf>>) -> Option<Saved>;

/// Prints how a save went, and gives the same words.
fn report(saved: &Saved) -> Option<String> {
    let message = match saved {
        Ok(path) => format!("saved {}", path.as_ref()?.display()),
        Err(error) => format!("could not save in {}", error.clone().in_file(file::FOLDER)),
    };
    console::note(&message);
    Some(message)
}

fn save(name: &str, document: Document) -> Saved {
    let (extension, bytes) = match document {
        Document::Preset(draft) => ("toml", draft.finish()?.into_bytes()),
        Document::Macrocell(world) => {
            let mut text = Vec::new();
            macrocell::write(&mut text, name, &world)?;
            ("mc", text)
        }
        Document::Picture(picture) => ("png", as_png(&picture)?),
        Document::Replay(replay) => {
            return replay.run()?.map_or(Ok(None), |board| save(name, board));
        }
    };
    file::write_new(name, extension, &bytes).map(Some)
}

fn as_png(picture: &Raster<Color>) -> Result<Vec<u8>> {
    let Size { width, height } = picture.size();
    let samples = Vec::from_iter(picture.values().iter().flat_map(|color| color.channels()));
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes)
        .write_image(
            &samples,
            width as u32,
            height as u32,
            ExtendedColorType::Rgb8,
        )
        .map_err(Error::new)?;
    Ok(bytes)
}
