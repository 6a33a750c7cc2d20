//! Linux and the BSDs. Everything here only asks or listens, so the desktop's own timers for
//! locking and blanking run as if lifereel were not there.

mod bus;
mod compositor;
mod gnome;
mod services;
mod source;
mod wayland;
mod x11;

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::core::base::Result;
use services::Services;
use source::{Claim, Source};

const SHORTEST_WAIT: Duration = Duration::from_secs(1);

/// Objections are looked for this many times in a wait. A film that ends early in the wait is
/// therefore noticed, and the whole wait follows it.
const LOOKS_IN_A_WAIT: u32 = 10;
const LONGEST_BETWEEN_LOOKS: Duration = Duration::from_secs(30);

/// While the saver shows, input is looked for this often.
const INPUT_INTERVAL: Duration = Duration::from_millis(100);
/// While the saver shows, objections are looked for this often.
const OBJECTION_INTERVAL: Duration = Duration::from_secs(1);

/// The one watch that a login has.
pub struct Watch {
    source: Box<dyn Source>,
    services: Services,
    /// The length of the latest wait.
    wait: Duration,
}

impl Watch {
    /// Gives `None` if this login has a watch already.
    pub fn start() -> Result<Option<Self>> {
        let mut source = source::find()?;
        if source.claim()? == Claim::Taken {
            return Ok(None);
        }
        Ok(Some(Self {
            source,
            services: Services::connect(),
            wait: SHORTEST_WAIT,
        }))
    }

    /// Where news of idleness comes from, in words for the user.
    pub fn source(&self) -> &'static str {
        self.source.name()
    }

    /// Returns once `wait` has passed from now with no input and no objection. An error means that
    /// the session is over.
    pub fn until_idle(&mut self, wait: Duration) -> Result<()> {
        self.wait = wait.max(SHORTEST_WAIT);
        let between_looks = (self.wait / LOOKS_IN_A_WAIT).min(LONGEST_BETWEEN_LOOKS);
        let mut start = self.start_counting()?;
        loop {
            if self.has_objection()? {
                while self.has_objection()? {
                    self.source.rest(between_looks)?;
                }
                start = self.start_counting()?;
            }
            let idle_time = self.source.idle_time()?.min(start.elapsed());
            if idle_time >= self.wait {
                return Ok(());
            }
            self.source.rest(between_looks.min(self.wait - idle_time))?;
        }
    }

    /// Runs `show`, which is given a function that says when to leave. The desktop is asked on
    /// another thread, so that a slow answer cannot freeze the windows.
    pub fn during(&mut self, show: impl FnOnce(&dyn Fn() -> bool) -> Result<()>) -> Result<()> {
        let is_over = AtomicBool::new(false);
        thread::scope(|scope| {
            let _ending = Ending(&is_over);
            thread::Builder::new().spawn_scoped(scope, || {
                let _ending = Ending(&is_over);
                // A lost session ends the showing, and the next wait reports it.
                let _ = self.until_disturbed(&is_over);
            })?;
            show(&|| is_over.load(Ordering::Relaxed))
        })
    }

    fn until_disturbed(&mut self, is_over: &AtomicBool) -> Result<()> {
        let mut last_look = Instant::now();
        while !is_over.load(Ordering::Relaxed) && self.source.idle_time()? >= self.wait {
            if last_look.elapsed() >= OBJECTION_INTERVAL {
                if self.has_objection()? {
                    break;
                }
                last_look = Instant::now();
            }
            self.source.rest(INPUT_INTERVAL)?;
        }
        Ok(())
    }

    fn start_counting(&mut self) -> Result<Instant> {
        let start = Instant::now();
        self.source.expect(self.wait)?;
        Ok(start)
    }

    /// Whether a film, a lock or another saver has the screen.
    fn has_objection(&mut self) -> Result<bool> {
        Ok(self.source.has_objection()? || self.services.have_objection())
    }
}

/// Tells the other thread that the showing is over, however this one stops.
struct Ending<'a>(&'a AtomicBool);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
