//! Learning from the desktop that nobody is there, and that somebody is back. Everything here only
//! asks or listens, so the desktop's own timers for locking and blanking run as they always did.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::system;
use crate::core::base::Result;

/// GNOME, Plasma and Windows blank or lock after five minutes, so the saver has to come well
/// before.
pub const DEFAULT_IDLE_SECONDS: u64 = 120;

/// Whether the screen is in use is checked this many times in a wait. A film that ends early in the
/// wait is therefore noticed, and the whole wait follows it.
const CHECKS_PER_WAIT: u32 = 10;
const MAX_CHECK_INTERVAL: Duration = Duration::from_secs(30);

/// While the saver shows, input is looked for this often.
const INPUT_INTERVAL: Duration = Duration::from_millis(100);
/// While the saver shows, a film, a lock or another saver is looked for this often.
const USE_INTERVAL: Duration = Duration::from_secs(1);

/// One way of learning how long there has been no input.
pub trait IdleSource: Send {
    fn name(&self) -> &'static str;

    /// Claims this login for as long as the source lives, unless another program has. The system
    /// drops the claim after a crash.
    fn claim(&mut self) -> Result<bool>;

    /// Says that a wait of this length starts now, for a source that must be told beforehand.
    fn expect(&mut self, _wait: Duration) -> Result<()> {
        Ok(())
    }

    /// How long there is known to have been no input.
    fn idle_time(&mut self) -> Result<Duration>;

    /// Whether the display itself knows of a film, a lock or another saver.
    fn is_screen_in_use(&mut self) -> Result<bool> {
        Ok(false)
    }

    /// Sleeps for up to `timeout`, or until the display has an event. It fails if that has gone.
    fn sleep(&mut self, timeout: Duration) -> Result<()>;
}

/// The one watch that a login has.
pub struct IdleWatch {
    source: Box<dyn IdleSource>,
    /// The length of the latest wait.
    wait: Duration,
}

impl IdleWatch {
    /// Gives `None` if this login has a watch already.
    pub fn start() -> Result<Option<Self>> {
        let mut source = system().idle_source()?;
        if !source.claim()? {
            return Ok(None);
        }
        Ok(Some(Self {
            source,
            wait: Duration::ZERO,
        }))
    }

    /// Where the idle time comes from, in words for the user.
    pub fn source(&self) -> &'static str {
        self.source.name()
    }

    /// Returns once the `wait` has passed from now with no input, and the screen not in use. That is
    /// asked again now and then, and a new one starts afresh. An error means that the session is over.
    pub fn until_idle(&mut self, wait: impl Fn() -> Duration) -> Result<()> {
        let mut start = self.start_counting(wait())?;
        loop {
            let interval = (self.wait / CHECKS_PER_WAIT).min(MAX_CHECK_INTERVAL);
            if self.is_screen_in_use()? || wait() != self.wait {
                while self.is_screen_in_use()? {
                    self.source.sleep(interval)?;
                }
                start = self.start_counting(wait())?;
                continue;
            }
            let idle_time = self.source.idle_time()?.min(start.elapsed());
            if idle_time >= self.wait {
                return Ok(());
            }
            self.source.sleep(interval.min(self.wait - idle_time))?;
        }
    }

    /// Runs `show`, which is given a function that says when to leave. The desktop is asked on
    /// another thread, so that a slow answer cannot freeze the windows.
    pub fn during(&mut self, show: impl FnOnce(&dyn Fn() -> bool) -> Result<()>) -> Result<()> {
        let is_over = AtomicBool::new(false);
        thread::scope(|scope| {
            let _guard = SetOnDrop(&is_over);
            thread::Builder::new().spawn_scoped(scope, || {
                let _guard = SetOnDrop(&is_over);
                // A lost session ends the showing, and the next wait reports it.
                let _ = self.until_disturbed(&is_over);
            })?;
            show(&|| is_over.load(Ordering::Relaxed))
        })
    }

    fn until_disturbed(&mut self, is_over: &AtomicBool) -> Result<()> {
        let mut last_check = Instant::now();
        while !is_over.load(Ordering::Relaxed) && self.source.idle_time()? >= self.wait {
            if last_check.elapsed() >= USE_INTERVAL {
                if self.is_screen_in_use()? {
                    break;
                }
                last_check = Instant::now();
            }
            self.source.sleep(INPUT_INTERVAL)?;
        }
        Ok(())
    }

    fn start_counting(&mut self, wait: Duration) -> Result<Instant> {
        self.wait = wait;
        let start = Instant::now();
        self.source.expect(self.wait)?;
        Ok(start)
    }

    /// Whether a film, a lock or another saver has the screen.
    fn is_screen_in_use(&mut self) -> Result<bool> {
        Ok(self.source.is_screen_in_use()? || system().is_screen_in_use())
    }
}

/// Tells the other thread that the showing is over, however this one stops.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
