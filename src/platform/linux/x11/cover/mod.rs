//! A window on every monitor.
//!
//! It grabs nothing, inhibits nothing and never raises itself, so the desktop can lock and blank
//! over it. The windows belong to a connection of their own, and go when that is dropped.

mod input_watch;
mod monitors;
mod pane;
mod sleep;

use std::time::Duration;

use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{ConnectionExt as _, Cursor, GetInputFocusReply, InputFocus};
use x11rb::wrapper::ConnectionExt as _;

use super::Display;
use crate::core::base::{Canvas, Color, Rect, Result, Size};
use crate::core::show::Input;
use crate::platform::window::cover::{Cover, CoverEvent, MonitorId};
use input_watch::InputWatch;
use pane::Pane;
use sleep::Sleep;

pub struct Panes {
    display: Display,
    cursor: Cursor,
    panes: Vec<Pane>,
    input_watch: InputWatch,
    sleep: Sleep,
    earlier_focus: GetInputFocusReply,
    /// What the next wait will report.
    events: Vec<CoverEvent>,
}

impl Panes {
    pub fn open(display: Display) -> Result<Self> {
        monitors::watch(&display)?;
        let earlier_focus = display.connection.get_input_focus()?.reply()?;
        let mut cover = Self {
            cursor: pane::invisible_cursor(&display)?,
            panes: Vec::new(),
            input_watch: InputWatch::new(&display)?,
            sleep: Sleep::new(),
            earlier_focus,
            events: Vec::new(),
            display,
        };
        cover.follow_monitors()?;
        Ok(cover)
    }

    /// Any change replaces every window, which also gives the primary one the focus.
    fn follow_monitors(&mut self) -> Result<()> {
        let monitors = monitors::list(&self.display)?;
        if self.panes.iter().map(|pane| &pane.monitor).eq(&monitors) {
            return Ok(());
        }
        // The old windows stay until the new ones are up, so that the desktop does not show.
        let old_panes = std::mem::take(&mut self.panes);
        for &monitor in &monitors {
            let pane = Pane::open(&self.display, monitor, self.cursor)?;
            self.panes.push(pane);
            let size = monitor.area.size();
            self.events.push(CoverEvent::Monitor(monitor.id, size));
        }
        for pane in old_panes {
            let id = pane.monitor.id;
            if monitors.iter().all(|monitor| monitor.id != id) {
                self.events.push(CoverEvent::Unplugged(id));
            }
            pane.close(&self.display)?;
            self.input_watch.expect_a_jump();
        }
        // A new show measures movement from the first place that it is told.
        let pointer = Input::Pointer(self.input_watch.pointer());
        self.events.push(CoverEvent::Input(pointer));
        Ok(())
    }

    fn handle(&mut self, event: &XEvent) -> Result<()> {
        let display = &self.display;
        let is_primary = |window| self.panes.first().is_some_and(|pane| pane.window == window);
        match event {
            // The focus keeps the key that ends the saver out of the program beneath. A grab would
            // do that too, but would stop the desktop from locking.
            XEvent::MapNotify(map) if is_primary(map.window) => {
                let now = x11rb::CURRENT_TIME;
                display
                    .connection
                    .set_input_focus(InputFocus::POINTER_ROOT, map.window, now)?;
            }
            XEvent::Expose(exposure) => {
                if let Some(pane) = self.pane_in(exposure.window) {
                    pane.framebuffer.expose();
                }
            }
            XEvent::DestroyNotify(end) if self.pane_in(end.window).is_some() => {
                self.events.push(CoverEvent::Closed);
            }
            _ => {
                let input = self.input_watch.translate(&self.display, event)?;
                self.events.extend(input.map(CoverEvent::Input));
            }
        }
        Ok(())
    }

    fn pane_in(&mut self, window: u32) -> Option<&mut Pane> {
        self.panes.iter_mut().find(|pane| pane.window == window)
    }

    /// A window manager does not know that one of ours took the focus, so would not restore it.
    fn give_back_focus(&mut self) -> Result<()> {
        let focus = self.display.connection.get_input_focus()?.reply()?.focus;
        if self.pane_in(focus).is_some() {
            let connection = &self.display.connection;
            let earlier = self.earlier_focus;
            connection.set_input_focus(earlier.revert_to, earlier.focus, x11rb::CURRENT_TIME)?;
            connection.sync()?;
        }
        Ok(())
    }
}

impl Cover for Panes {
    fn wait(&mut self, timeout: Duration) -> Result<Vec<CoverEvent>> {
        let has_events = !self.events.is_empty();
        let timeout = if has_events { Duration::ZERO } else { timeout };
        let received = self.display.receive(timeout)?;
        // This comes first, because it may explain a move of the pointer.
        let is_change = |event| monitors::may_have_changed(&self.display, event);
        if received.iter().any(is_change) {
            self.follow_monitors()?;
        }
        for event in &received {
            self.handle(event)?;
        }
        let change = self.sleep.change(&self.display);
        self.events.extend(change.map(CoverEvent::Asleep));
        Ok(std::mem::take(&mut self.events))
    }

    fn canvas(&mut self, monitor: MonitorId) -> Canvas<'_, Color> {
        match pane_on(&mut self.panes, monitor) {
            Some(pane) => pane.framebuffer.canvas(),
            None => Canvas::new(Size::default(), &mut []),
        }
    }

    fn refresh_rate(&self) -> Option<f64> {
        self.display.refresh_rate()
    }

    fn present(&mut self, monitor: MonitorId, damage: &[Rect]) -> Result<()> {
        match pane_on(&mut self.panes, monitor) {
            Some(pane) => pane.framebuffer.send(&self.display, damage),
            None => Ok(()),
        }
    }
}

impl Drop for Panes {
    fn drop(&mut self) {
        // If the display is lost, there is no focus to give back.
        let _ = self.give_back_focus();
    }
}

fn pane_on(panes: &mut [Pane], monitor: MonitorId) -> Option<&mut Pane> {
    panes.iter_mut().find(|pane| pane.monitor.id == monitor)
}
