//! GNOME's idle monitor, which stands in for the Wayland protocols that mutter lacks.

use std::time::Duration;

use super::bus::{Bus, Method};
use super::compositor::Compositor;
use super::source::{Claim, Source};
use crate::core::base::Result;

const GET_IDLE_TIME: Method = Method {
    service: "org.gnome.Mutter.IdleMonitor",
    path: "/org/gnome/Mutter/IdleMonitor/Core",
    interface: "org.gnome.Mutter.IdleMonitor",
    name: "GetIdletime",
};

pub struct Gnome {
    bus: Bus,
    /// The bus may outlive the login, so this is what tells of its end.
    compositor: Compositor,
}

impl Gnome {
    pub fn find(compositor: Compositor) -> Option<Self> {
        let bus = Bus::session()?;
        let is_there = bus.services().contains(GET_IDLE_TIME.service);
        is_there.then_some(Self { bus, compositor })
    }
}

impl Source for Gnome {
    fn name(&self) -> &'static str {
        "GNOME's idle monitor"
    }

    fn claim(&mut self) -> Result<Claim> {
        self.compositor.claim()
    }

    fn idle_time(&mut self) -> Result<Duration> {
        // A shell that is too busy to answer is asked again later.
        let milliseconds = self.bus.ask(&GET_IDLE_TIME, &()).unwrap_or(0);
        Ok(Duration::from_millis(milliseconds))
    }

    fn rest(&mut self, longest: Duration) -> Result<()> {
        self.compositor.rest(longest)
    }
}
