//! What every source of idleness does, and which of them this login has.

use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::compositor::Compositor;
use super::gnome::Gnome;
use super::wayland::{Protocol, Wayland};
use super::x11::X11;
use crate::core::base::{Error, Result};

/// What came of asking to be a login's only watch.
#[derive(PartialEq)]
pub enum Claim {
    Ours,
    Taken,
}

pub trait Source: Send {
    fn name(&self) -> &'static str;

    /// Claims this login for as long as the source lives. The system drops the claim after a crash.
    fn claim(&mut self) -> Result<Claim>;

    /// Says that a wait of this length starts now, for a source that must be told beforehand.
    fn expect(&mut self, _wait: Duration) -> Result<()> {
        Ok(())
    }

    /// How long there is known to have been no input.
    fn idle_time(&mut self) -> Result<Duration>;

    /// Whether the display itself knows of a film, a lock or another saver.
    fn has_objection(&mut self) -> Result<bool> {
        Ok(false)
    }

    /// Sleeps for `longest`, or until the display has news. It fails if the display has gone.
    fn rest(&mut self, longest: Duration) -> Result<()>;
}

/// The display decides before the bus does, because all of a user's logins may share one bus. GNOME
/// on Xorg is therefore watched through X11.
pub fn find() -> Result<Box<dyn Source>> {
    let Some(compositor) = Compositor::connect() else {
        return Ok(Box::new(X11::connect()?));
    };
    if let Some(protocol) = Protocol::offered_by(&compositor) {
        return Ok(Box::new(Wayland::new(compositor, protocol)));
    }
    match Gnome::find(compositor) {
        Some(gnome) => Ok(Box::new(gnome)),
        None => Err(no_source(
            "this Wayland compositor offers neither ext_idle_notifier_v1, org_kde_kwin_idle nor \
             GNOME's idle monitor",
        )),
    }
}

pub fn no_source(reason: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "there is no way to tell when this desktop is idle ({reason}); run this in a GNOME, KDE, \
         sway or X11 session, or start `lifereel --fullscreen` from the desktop's own timer"
    ))
}

/// Sleeps until `socket` can be read or has closed, for no more than `longest`.
pub fn sleep_on(socket: impl AsFd, longest: Duration) -> Result<()> {
    let timeout = Timespec::try_from(longest).map_err(Error::new)?;
    match poll(&mut [PollFd::new(&socket, PollFlags::IN)], Some(&timeout)) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(cause) => Err(io::Error::from(cause).into()),
    }
}
