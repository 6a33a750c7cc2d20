//! GNOME's idle monitor, which stands in for the Wayland protocols that mutter lacks.

use std::time::Duration;

use super::claim::Claim;
use super::lock_file::LockFile;
use crate::core::base::Result;
use crate::platform::idle::IdleSource;
use crate::platform::linux::bus::{Bus, Method};
use crate::platform::linux::wayland::Wayland;

const GET_IDLE_TIME: Method = Method::of("org.gnome.Mutter.IdleMonitor", "GetIdletime")
    .at("/org/gnome/Mutter/IdleMonitor/Core");

pub struct GnomeIdle {
    bus: Bus,
    /// The bus may outlive the login, so this is what tells of its end.
    wayland: Wayland,
    lock: LockFile,
}

impl GnomeIdle {
    pub fn find(bus: &Bus, wayland: Wayland) -> Option<Self> {
        bus.services()
            .contains(GET_IDLE_TIME.service)
            .then(|| Self {
                bus: bus.clone(),
                lock: LockFile::beside(&wayland.socket),
                wayland,
            })
    }
}

impl IdleSource for GnomeIdle {
    fn name(&self) -> &'static str {
        "GNOME's idle monitor"
    }

    fn claim(&mut self) -> Result<bool> {
        self.lock.claim()
    }

    fn idle_time(&mut self) -> Result<Duration> {
        // A shell that is too busy to answer is asked again later.
        Ok(Duration::from_millis(
            self.bus.ask(&GET_IDLE_TIME, &()).unwrap_or(0),
        ))
    }

    fn sleep(&mut self, timeout: Duration) -> Result<()> {
        self.wayland.receive(timeout).map(drop)
    }
}

impl Claim for GnomeIdle {
    fn is_claimed(&self) -> Result<bool> {
        Ok(self.lock.holder()?.is_some())
    }

    fn evict(&self) -> Result<()> {
        self.lock.evict()
    }
}
