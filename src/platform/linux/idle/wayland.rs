//! The two Wayland idle protocols, which differ only in their names. With either, the compositor
//! does the counting, and stops while a window inhibits idleness.

use std::time::Duration;

use wayland_client::protocol::wl_seat::WlSeat;
use wayland_protocols::ext::idle_notify::v1::client::{
    ext_idle_notification_v1::{self, ExtIdleNotificationV1},
    ext_idle_notifier_v1::ExtIdleNotifierV1,
};
use wayland_protocols_plasma::idle::client::{
    org_kde_kwin_idle::OrgKdeKwinIdle,
    org_kde_kwin_idle_timeout::{self, OrgKdeKwinIdleTimeout},
};

use super::claim::Claim;
use super::lock_file::LockFile;
use crate::core::base::Result;
use crate::platform::idle::IdleSource;
use crate::platform::linux::wayland::{Message, Wayland};

/// Compositors keep a timeout in a signed 32-bit number.
const MAX_MILLISECONDS: u128 = i32::MAX as u128;

pub struct Protocol {
    seat: WlSeat,
    timers: Timers,
}

/// What makes timers, and the one that is running.
enum Timers {
    Standard(ExtIdleNotifierV1, Option<ExtIdleNotificationV1>),
    Kde(OrgKdeKwinIdle, Option<OrgKdeKwinIdleTimeout>),
}

impl Protocol {
    pub fn offered_by(wayland: &Wayland) -> Option<Self> {
        let timers = match wayland.bind(1..=1) {
            Some(notifier) => Timers::Standard(notifier, None),
            None => Timers::Kde(wayland.bind(1..=1)?, None),
        };
        let seat = wayland.bind(1..=1)?;
        Some(Self { seat, timers })
    }
}

pub struct WaylandIdle {
    wayland: Wayland,
    protocol: Protocol,
    lock: LockFile,
    wait: Duration,
    is_idle: bool,
}

impl WaylandIdle {
    pub fn new(wayland: Wayland, protocol: Protocol) -> Self {
        Self {
            lock: LockFile::beside(&wayland.socket),
            wayland,
            protocol,
            wait: Duration::ZERO,
            is_idle: false,
        }
    }
}

impl IdleSource for WaylandIdle {
    fn name(&self) -> &'static str {
        match self.protocol.timers {
            Timers::Standard(..) => "Wayland's ext_idle_notifier_v1",
            Timers::Kde(..) => "Wayland's org_kde_kwin_idle",
        }
    }

    fn claim(&mut self) -> Result<bool> {
        self.lock.claim()
    }

    /// A timer counts from when it is made, so each wait has a new one.
    fn expect(&mut self, wait: Duration) -> Result<()> {
        let milliseconds = wait.as_millis().min(MAX_MILLISECONDS) as u32;
        let handle = self.wayland.handle();
        let seat = &self.protocol.seat;
        match &mut self.protocol.timers {
            Timers::Standard(notifier, running) => {
                let timer = notifier.get_idle_notification(milliseconds, seat, &handle, ());
                if let Some(old) = running.replace(timer) {
                    old.destroy();
                }
            }
            Timers::Kde(notifier, running) => {
                let timer = notifier.get_idle_timeout(seat, milliseconds, &handle, ());
                if let Some(old) = running.replace(timer) {
                    old.release();
                }
            }
        }
        self.is_idle = false;
        self.wait = wait;
        Ok(())
    }

    fn idle_time(&mut self) -> Result<Duration> {
        // Input may have come since the last sleep.
        self.sleep(Duration::ZERO)?;
        if self.is_idle {
            Ok(self.wait)
        } else {
            Ok(Duration::ZERO)
        }
    }

    fn sleep(&mut self, timeout: Duration) -> Result<()> {
        for message in self.wayland.receive(timeout)? {
            match message {
                Message::Idle(_, event) => {
                    self.is_idle = matches!(event, ext_idle_notification_v1::Event::Idled);
                }
                Message::KdeIdle(_, event) => {
                    self.is_idle = matches!(event, org_kde_kwin_idle_timeout::Event::Idle);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl Claim for WaylandIdle {
    fn is_claimed(&self) -> Result<bool> {
        Ok(self.lock.holder()?.is_some())
    }

    fn evict(&self) -> Result<()> {
        self.lock.evict()
    }
}
