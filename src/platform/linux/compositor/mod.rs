//! Asking a Wayland compositor what XWayland cannot know: whether the displays are asleep, and
//! when there was last any input.
//!
//! There is no common way to ask, so GNOME, KDE and sway have a file each. Under any other
//! compositor the displays are taken to be awake.

mod kwin;
mod mutter;
mod sway;

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use kwin::KWin;
pub use mutter::Mutter;
use sway::Sway;

use super::session::Session;

pub const CHECK_INTERVAL: Duration = Duration::from_millis(500);

pub trait Compositor {
    /// Whether every display is off, or `None` if there is no answer.
    fn is_asleep(&mut self) -> Option<bool>;

    /// How long there has been no input, if it tells.
    fn idle_time(&mut self) -> Option<Duration> {
        None
    }
}

/// What the compositor last said.
#[derive(Clone, Copy, Default)]
pub struct Answers {
    pub is_asleep: bool,
    pub last_input: Option<Instant>,
}

/// The asking is done on a thread, so that a slow answer never delays a frame.
pub struct CompositorWatch {
    answers: Arc<Mutex<Answers>>,
    /// The thread ends when this is dropped.
    _stop: Sender<()>,
}

impl CompositorWatch {
    pub fn start() -> Self {
        let answers = Arc::default();
        let shared = Arc::clone(&answers);
        let (sender, stop) = channel();
        // Without the thread, the saver only goes on drawing.
        let _ = thread::Builder::new().spawn(move || watch(&shared, &stop));
        Self {
            answers,
            _stop: sender,
        }
    }

    pub fn answers(&self) -> Answers {
        self.answers
            .lock()
            .map(|answers| *answers)
            .unwrap_or_default()
    }
}

fn watch(shared: &Mutex<Answers>, stop: &Receiver<()>) {
    let Some(mut compositor) = find(Session::get()) else {
        return;
    };
    while stop.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        // Counting back from before the question, a slow answer cannot make input look recent.
        let asked_at = Instant::now();
        let last_input = compositor
            .idle_time()
            .and_then(|idle| asked_at.checked_sub(idle));
        let is_asleep = compositor.is_asleep() == Some(true);
        if let Ok(mut answers) = shared.lock() {
            *answers = Answers {
                is_asleep,
                last_input,
            };
        }
    }
}

fn find(session: &Session) -> Option<Box<dyn Compositor>> {
    answering(session.sway_socket.as_deref().and_then(Sway::find))
        .or_else(|| answering(session.wayland().and_then(KWin::find)))
        .or_else(|| answering(session.bus().and_then(Mutter::find)))
}

fn answering(compositor: Option<impl Compositor + 'static>) -> Option<Box<dyn Compositor>> {
    let mut compositor = compositor?;
    compositor.is_asleep()?;
    Some(Box::new(compositor))
}
