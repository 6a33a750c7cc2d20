//! Turning the screensaver on and off. The system is slow to ask, so the window only leaves wishes
//! in a [`Starter`], and a [`Worker`] carries them out on another thread.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::core::base::{Error, Result};
use crate::platform::status::Status;
use crate::platform::{InstallOptions, system};
use crate::saver::config::Config;

/// The status is read again this often, since the user may be changing the desktop's settings.
const CHECK_INTERVAL: Duration = Duration::from_secs(4);

/// Any number is the seconds to wait.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wish {
    TurnOn(u64),
    TurnOff,
    SetWait(u64),
    TryIt,
}

pub struct Report {
    /// How a wish went, if this is the answer to one.
    pub outcome: Option<Result<()>>,
    pub status: Status,
}

#[derive(Default)]
pub struct Starter {
    /// Whoever runs the window takes these.
    pub wishes: Vec<Wish>,
    unanswered: usize,
    status: Option<Status>,
    /// The switch moves at once, before the system has answered.
    is_on: bool,
    failure: Option<Error>,
}

impl Starter {
    pub fn wish(&mut self, wish: Wish) {
        self.is_on = matches!(wish, Wish::TurnOn(_)) || self.is_on && wish != Wish::TurnOff;
        self.failure = None;
        self.unanswered += 1;
        self.wishes.push(wish);
    }

    /// Gives the wait that is in force, unless a later wish has outdated the `report`.
    pub fn hear(&mut self, Report { outcome, status }: Report) -> Option<u64> {
        if let Some(outcome) = outcome {
            self.unanswered -= 1;
            self.failure = outcome.err().or(self.failure.take());
        }
        if self.unanswered > 0 {
            return None;
        }
        self.is_on = status.is_on;
        Some(self.status.insert(status).wait)
    }

    pub fn status(&self) -> Option<&Status> {
        self.status.as_ref()
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn is_wait_fixed(&self) -> bool {
        self.status()
            .is_some_and(|status| status.wait_set_in.is_some())
    }

    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }
}

pub struct Worker {
    wishes: Sender<Wish>,
    pub reports: Receiver<Report>,
    thread: JoinHandle<()>,
}

impl Worker {
    pub fn start() -> Result<Self> {
        let ((wishes, wished), (reporter, reports)) = (channel(), channel());
        let thread = thread::Builder::new().spawn(move || {
            let mut outcome = None;
            loop {
                let status = system().status(Config::of_this_user().idle_after);
                let _ = reporter.send(Report { outcome, status });
                outcome = match wished.recv_timeout(CHECK_INTERVAL) {
                    Ok(wish) => Some(grant(wish)),
                    Err(RecvTimeoutError::Timeout) => None,
                    Err(RecvTimeoutError::Disconnected) => return,
                };
            }
        })?;
        Ok(Self {
            wishes,
            reports,
            thread,
        })
    }

    pub fn send(&self, wish: Wish) {
        let _ = self.wishes.send(wish);
    }

    /// Waits until every wish has been carried out.
    pub fn finish(self) {
        drop(self.wishes);
        let _ = self.thread.join();
    }
}

fn grant(wish: Wish) -> Result<()> {
    match wish {
        Wish::TurnOn(wait) => system().install(&InstallOptions::default(), Some(wait)),
        Wish::TurnOff => system().uninstall(&InstallOptions::default()),
        Wish::SetWait(wait) => system().set_wait(wait),
        Wish::TryIt => {
            let mut saver = system().fullscreen_command()?.spawn()?;
            thread::Builder::new().spawn(move || saver.wait())?;
            Ok(())
        }
    }
}
