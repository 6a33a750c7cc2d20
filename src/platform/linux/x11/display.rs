//! A connection to an X server.

use std::ops::RangeInclusive;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::errors::{ConnectionError, ReplyError, ReplyOrIdError};
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::randr::{ConnectionExt as _, MonitorInfo};
use x11rb::protocol::xproto::{self, Atom, AtomEnum, ConnectionExt as _, PropMode};
use x11rb::resource_manager::{self, Database};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::core::base::{Error, Result, fail};

/// A window manager lists about a hundred features, so this many words hold any property.
const MAX_PROPERTY_LEN: u32 = 4096;

const USUAL_DPI: f32 = 96.0;
/// Any other is a mistake, or a wish for small type alone.
const SCALES: RangeInclusive<f32> = 1.0..=5.0;

macro_rules! from_x11_errors {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Error {
            fn from(cause: $kind) -> Self {
                Self::new(format!("lost the display ({cause})"))
            }
        }
    )*};
}

from_x11_errors!(ConnectionError, ReplyError, ReplyOrIdError);

pub struct Display {
    pub connection: RustConnection,
    pub screen: xproto::Screen,
    pub is_xwayland: bool,
}

impl Display {
    pub fn connect() -> Result<Self> {
        let (connection, screen_number) = x11rb::connect(None).map_err(Error::new)?;
        let screen = connection.setup().roots[screen_number].clone();
        let mut display = Self {
            connection,
            screen,
            is_xwayland: false,
        };
        display.is_xwayland = display.detect_xwayland()?;
        Ok(display)
    }

    pub fn has_extension(&self, name: &'static str) -> Result<bool> {
        Ok(self.connection.extension_information(name)?.is_some())
    }

    pub fn atom(&self, name: &str) -> Result<Atom> {
        let only_if_exists = false;
        let cookie = self
            .connection
            .intern_atom(only_if_exists, name.as_bytes())?;
        Ok(cookie.reply()?.atom)
    }

    /// It is empty if the window has no such property, or has gone.
    pub fn property(&self, window: u32, name: &str) -> Result<Vec<u8>> {
        let (connection, name, delete) = (&self.connection, self.atom(name)?, false);
        let cookie =
            connection.get_property(delete, window, name, AtomEnum::ANY, 0, MAX_PROPERTY_LEN)?;
        Ok(cookie.reply().map_or(Vec::new(), |reply| reply.value))
    }

    /// A property of the root window that is a list of 32-bit numbers.
    pub fn root_numbers(&self, name: &str) -> Result<Vec<u32>> {
        let bytes = self.property(self.screen.root, name)?;
        let words = bytes.as_chunks().0.iter();
        Ok(words.map(|&word| u32::from_ne_bytes(word)).collect())
    }

    /// There are none on a server that is too old for RandR 1.5.
    pub fn monitors(&self) -> Vec<MonitorInfo> {
        let only_active = true;
        let cookie = self
            .connection
            .randr_get_monitors(self.screen.root, only_active);
        let reply = cookie.ok().and_then(|cookie| cookie.reply().ok());
        reply.map(|reply| reply.monitors).unwrap_or_default()
    }

    /// The refreshes a second of the primary monitor, or else of the first.
    pub fn refresh_rate(&self) -> Option<f64> {
        let monitor = self
            .monitors()
            .into_iter()
            .min_by_key(|monitor| !monitor.primary)?;
        let (connection, now) = (&self.connection, x11rb::CURRENT_TIME);
        let output = connection
            .randr_get_output_info(*monitor.outputs.first()?, now)
            .ok()?
            .reply()
            .ok()?;
        let crtc = connection
            .randr_get_crtc_info(output.crtc, now)
            .ok()?
            .reply()
            .ok()?;
        let resources = connection
            .randr_get_screen_resources_current(self.screen.root)
            .ok()?
            .reply()
            .ok()?;
        let mode = resources.modes.iter().find(|mode| mode.id == crtc.mode)?;
        Some(f64::from(mode.dot_clock) / (f64::from(mode.htotal) * f64::from(mode.vtotal)))
    }

    /// Pixels to a logical pixel. X11 has no such thing, so desktops give a resolution for type.
    pub fn scale(&self) -> f32 {
        let resources = resource_manager::new_from_resource_manager(&self.connection);
        let dpi = |resources: Database| resources.get_value::<f32>("Xft.dpi", "").ok()?;
        let scale = resources
            .ok()
            .flatten()
            .and_then(dpi)
            .map(|dpi| dpi / USUAL_DPI);
        scale.filter(|scale| SCALES.contains(scale)).unwrap_or(1.0)
    }

    /// The environment cannot tell, since a Wayland session may hold other X servers too.
    fn detect_xwayland(&self) -> Result<bool> {
        if self.has_extension("XWAYLAND")? {
            return Ok(true);
        }
        // Before version 23.1 it had no such extension, but named the monitors after itself.
        let Some(monitor) = self.monitors().pop() else {
            return Ok(false);
        };
        let name = self.connection.get_atom_name(monitor.name)?.reply()?.name;
        Ok(name.starts_with(b"XWAYLAND"))
    }

    /// Waits for up to `timeout`, or until there is an event.
    pub fn receive(&self, timeout: Duration) -> Result<Vec<XEvent>> {
        let connection = &self.connection;
        connection.flush()?;
        let mut events = Vec::from_iter(connection.poll_for_event()?);
        if events.is_empty() {
            // An error here is only a signal cutting the sleep short.
            let _ = poll(
                &mut [PollFd::new(connection.stream(), PollFlags::IN)],
                Timespec::try_from(timeout).ok().as_ref(),
            );
        }
        while let Some(event) = connection.poll_for_event()? {
            events.push(event);
        }
        Ok(events)
    }

    pub fn find_window(&self, handle: u64) -> Result<u32> {
        if let Ok(id) = u32::try_from(handle)
            && self.connection.get_window_attributes(id)?.reply().is_ok()
        {
            return Ok(id);
        }
        fail!(
            "there is no window {handle:#x} on this display; \
             check --window-id and XSCREENSAVER_WINDOW"
        );
    }

    pub fn set_text(
        &self,
        window: u32,
        property: impl Into<Atom>,
        encoding: impl Into<Atom>,
        text: &[u8],
    ) -> Result<()> {
        self.connection
            .change_property8(PropMode::REPLACE, window, property, encoding, text)?;
        Ok(())
    }

    /// Gives `window` the instance and class names by which a desktop recognises ours.
    pub fn set_class(&self, window: u32) -> Result<()> {
        self.set_text(
            window,
            AtomEnum::WM_CLASS,
            AtomEnum::STRING,
            b"lifereel\0lifereel\0",
        )
    }
}
