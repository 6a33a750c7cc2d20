//! An ordinary window or a host's.
//!
//! minifb copies and sends every frame whole, loses quick clicks, and has no fullscreen. So it only
//! makes the window; drawing, input and sleeping are done here.

use std::time::Duration;

use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt as _, EventMask};
use x11rb::protocol::{ErrorKind, Event as XEvent};

use super::framebuffer::Framebuffer;
use super::top_level::TopLevel;
use super::{Display, input};
use crate::core::base::{Canvas, Color, Rect, Result, Size};
use crate::core::show::Pointer;
use crate::platform::window::{Event, Host, Screen};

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
        let top_level = TopLevel::open(&display, title, size.scaled(display.scale()))?;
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
        if self.owned.as_mut().is_some_and(TopLevel::is_closed) {
            events.push(Event::Closed);
        }
        Ok(events)
    }

    fn canvas(&mut self) -> Canvas<'_, Color> {
        self.framebuffer.canvas()
    }

    fn scale(&self) -> f32 {
        self.display.scale()
    }

    fn refresh_rate(&self) -> Option<f64> {
        self.display.refresh_rate()
    }

    fn toggle_fullscreen(&mut self, pointer: Pointer) -> Result<bool> {
        match &mut self.owned {
            Some(top_level) => top_level
                .toggle_fullscreen(&self.display, pointer)
                .map(|()| true),
            None => Ok(false),
        }
    }

    fn present(&mut self, damage: &[Rect]) -> Result<()> {
        self.framebuffer.send(&self.display, damage)
    }
}
