//! GNOME's compositor, which answers on the session bus.

use std::time::Duration;

use zbus::OwnedVariant;

use super::Compositor;
use crate::platform::linux::bus::{Bus, Method};

const DISPLAY_PROPERTY: Method = Method::get_property("org.gnome.Mutter.DisplayConfig");
const GET_IDLE_TIME: Method = Method::of("org.gnome.Mutter.IdleMonitor", "GetIdletime")
    .at("/org/gnome/Mutter/IdleMonitor/Core");
/// The modes above this are standby, suspend and off. The one below it means unknown.
const ON: i32 = 0;

pub struct Mutter(Bus);

impl Mutter {
    pub fn find(bus: &Bus) -> Option<Self> {
        let is_running = bus.services().contains(GET_IDLE_TIME.service);
        is_running.then(|| Self(bus.clone()))
    }
}

impl Compositor for Mutter {
    fn is_asleep(&mut self) -> Option<bool> {
        let property = (DISPLAY_PROPERTY.service, "PowerSaveMode");
        let mode: OwnedVariant = self.0.ask(&DISPLAY_PROPERTY, &property)?;
        Some(i32::try_from(mode).ok()? > ON)
    }

    fn idle_time(&mut self) -> Option<Duration> {
        self.0.ask(&GET_IDLE_TIME, &()).map(Duration::from_millis)
    }
}
