//! GNOME's idle monitor, which stands in for the Wayland protocols that mutter lacks.

use std::time::Duration;

use crate::core::base::Result;
use crate::platform::idle::IdleSource;
use crate::platform::linux::compositor::{Compositor, Mutter};
use crate::platform::linux::wayland::Wayland;

pub struct GnomeIdle {
    pub mutter: Mutter,
    /// The bus may outlive the login, so this is what tells of its end.
    pub wayland: Wayland,
}

impl IdleSource for GnomeIdle {
    fn name(&self) -> &'static str {
        "GNOME's idle monitor"
    }

    fn claim(&mut self) -> Result<bool> {
        self.wayland.claim()
    }

    fn idle_time(&mut self) -> Result<Duration> {
        // A shell that is too busy to answer is asked again later.
        Ok(self.mutter.idle_time().unwrap_or_default())
    }

    fn sleep(&mut self, timeout: Duration) -> Result<()> {
        self.wayland.receive(timeout)
    }
}
