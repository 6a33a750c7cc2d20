//! Windows on X11, our own or a host's, over a connection of our own.
//!
//! minifb copies and sends every frame whole, loses quick clicks, and has no fullscreen. So it only
//! makes the window; drawing, input and sleeping are done here.

mod cover;
mod framebuffer;
mod input;
mod keyboard;
mod manager;
mod top_level;
pub mod work_area;

use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::errors::{ConnectionError, ReplyError, ReplyOrIdError};
use x11rb::protocol::randr::{ConnectionExt as _, MonitorInfo};
use x11rb::protocol::xproto::{self, Atom, ChangeWindowAttributesAux, ConnectionExt, EventMask};
use x11rb::protocol::{ErrorKind, Event as XEvent};
use x11rb::rust_connection::RustConnection;

use crate::core::base::{Canvas, Color, Error, Rect, Result, Size, fail};
use crate::window::{Event, Host, Screen, no_display};
use framebuffer::Framebuffer;
use top_level::TopLevel;

pub use cover::Panes;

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
    connection: RustConnection,
    screen: xproto::Screen,
    pub is_xwayland: bool,
}

impl Display {
    fn atom(&self, name: &str) -> Result<Atom> {
        let only_if_exists = false;
        let cookie = self
            .connection
            .intern_atom(only_if_exists, name.as_bytes())?;
        Ok(cookie.reply()?.atom)
    }

    /// There are none on a server that is too old for RandR 1.5.
    fn monitors(&self) -> Vec<MonitorInfo> {
        let only_active = true;
        let cookie = self
            .connection
            .randr_get_monitors(self.screen.root, only_active);
        let reply = cookie.ok().and_then(|cookie| cookie.reply().ok());
        reply.map(|reply| reply.monitors).unwrap_or_default()
    }

    /// The environment cannot tell, since a Wayland session may hold other X servers too.
    fn detect_xwayland(&self) -> Result<bool> {
        if self.connection.extension_information("XWAYLAND")?.is_some() {
            return Ok(true);
        }
        // Before version 23.1 it had no such extension, but named the monitors after itself.
        let Some(monitor) = self.monitors().pop() else {
            return Ok(false);
        };
        let name = self.connection.get_atom_name(monitor.name)?.reply()?.name;
        Ok(name.starts_with(b"XWAYLAND"))
    }

    fn receive(&self, timeout: Duration) -> Result<Vec<XEvent>> {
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

    fn find_window(&self, handle: u64) -> Result<u32> {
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
}

pub fn connect() -> Result<Display> {
    if std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err(no_display("DISPLAY is not set"));
    }
    let (connection, screen_number) = x11rb::connect(None).map_err(no_display)?;
    let screen = connection.setup().roots[screen_number].clone();
    let mut display = Display {
        connection,
        screen,
        is_xwayland: false,
    };
    display.is_xwayland = display.detect_xwayland()?;
    Ok(display)
}

pub struct Window {
    display: Display,
    framebuffer: Framebuffer,
    /// This is `None` in a host's window, since the host watches for input and closes it.
    owned: Option<TopLevel>,
    /// A size that the canvas has yet to take.
    new_size: Option<Size>,
}

impl Window {
    pub fn open(display: Display, title: &str, size: Size) -> Result<Self> {
        let top_level = TopLevel::open(&display, title, size)?;
        input::listen(&display, top_level.id)?;
        Self::new(display, top_level.id, Some(top_level))
    }

    pub fn adopt(display: Display, host: Host) -> Result<Self> {
        let id = match host {
            Host::Root => display.screen.root,
            Host::Window(handle) => display.find_window(handle)?,
        };
        Self::new(display, id, None)
    }

    fn new(display: Display, id: u32, owned: Option<TopLevel>) -> Result<Self> {
        let mut wanted = EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY;
        if owned.is_some() {
            wanted |= EventMask::KEY_PRESS;
        }
        let attributes = ChangeWindowAttributesAux::new().event_mask(wanted);
        display
            .connection
            .change_window_attributes(id, &attributes)?;
        let geometry = display.connection.get_geometry(id)?.reply()?;
        let framebuffer = Framebuffer::new(&display, id, geometry.depth)?;
        Ok(Self {
            display,
            framebuffer,
            owned,
            new_size: Some(Size::new(geometry.width.into(), geometry.height.into())),
        })
    }

    fn apply_new_size(&mut self) -> Result<Option<Event>> {
        match self.new_size.take() {
            Some(size) if size != self.framebuffer.canvas().size() => {
                self.framebuffer.resize(&self.display, size)?;
                Ok(Some(Event::Resized(size)))
            }
            _ => Ok(None),
        }
    }
}

impl Screen for Window {
    fn wait(&mut self, timeout: Duration) -> Result<Vec<Event>> {
        let received = self.display.receive(timeout)?;
        let mut events = Vec::new();
        for event in &received {
            match event {
                XEvent::ConfigureNotify(change) => {
                    self.new_size = Some(Size::new(change.width.into(), change.height.into()))
                }
                XEvent::Expose(_) => self.framebuffer.expose(),
                XEvent::DestroyNotify(_) => return Ok(vec![Event::Closed]),
                XEvent::Error(error)
                    if matches!(error.error_kind, ErrorKind::Window | ErrorKind::Drawable) =>
                {
                    return Ok(vec![Event::Closed]);
                }
                other => {
                    // A click just after a resize must be judged by the new size.
                    events.extend(self.apply_new_size()?);
                    if self.owned.is_some() {
                        let input = input::translate(&self.display, other)?;
                        events.extend(input.map(Event::Input));
                    }
                }
            }
        }
        events.extend(self.apply_new_size()?);
        if let Some(top_level) = &mut self.owned
            && top_level.is_asked_to_close(&self.display, &received)?
        {
            events.push(Event::Closed);
        }
        Ok(events)
    }

    fn canvas(&mut self) -> Canvas<'_, Color> {
        self.framebuffer.canvas()
    }

    fn toggle_fullscreen(&mut self) -> Result<bool> {
        match &mut self.owned {
            Some(top_level) => top_level.toggle_fullscreen(&self.display),
            None => Ok(false),
        }
    }

    fn present(&mut self, damage: &[Rect]) -> Result<()> {
        self.framebuffer.send(&self.display, damage)
    }
}
