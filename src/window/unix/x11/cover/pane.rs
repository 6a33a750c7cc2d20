//! The window on one monitor.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConnectionExt as _, CreateGCAux, CreateWindowAux, Cursor, EventMask, Rectangle,
};

use super::monitors::Monitor;
use super::placement::Placement;
use crate::core::base::Result;
use crate::window::system::x11::framebuffer::Framebuffer;
use crate::window::system::x11::{Display, top_level};

pub struct Pane {
    pub monitor: Monitor,
    pub window: u32,
    pub framebuffer: Framebuffer,
}

impl Pane {
    pub fn open(
        display: &Display,
        monitor: Monitor,
        placement: Placement,
        cursor: Cursor,
    ) -> Result<Self> {
        // Buttons are read at the root. They are selected here so that they go no further, to open
        // the window manager's menu.
        let events = EventMask::EXPOSURE
            | EventMask::STRUCTURE_NOTIFY
            | EventMask::POINTER_MOTION
            | EventMask::BUTTON_PRESS;
        let options = CreateWindowAux::new()
            .override_redirect(u32::from(placement == Placement::Direct))
            .event_mask(events)
            .cursor(cursor);
        let window = top_level::create(display, "lifereel", monitor.area, options)?;
        placement.prepare(display, window, monitor.area)?;
        let mut framebuffer = Framebuffer::new(display, window, display.screen.root_depth)?;
        framebuffer.resize(display, monitor.area.size())?;
        display.connection.map_window(window)?;
        Ok(Self {
            monitor,
            window,
            framebuffer,
        })
    }

    pub fn close(self, display: &Display) -> Result<()> {
        display.connection.destroy_window(self.window)?;
        self.framebuffer.free(display)
    }
}

/// The core protocol cannot hide the pointer, so it is given one transparent pixel for a shape.
pub fn invisible_cursor(display: &Display) -> Result<Cursor> {
    let connection = &display.connection;
    let pixel = Rectangle {
        x: 0,
        y: 0,
        width: 1,
        height: 1,
    };
    let depth = 1;
    let mask = connection.generate_id()?;
    connection.create_pixmap(depth, mask, display.screen.root, pixel.width, pixel.height)?;
    // A new pixmap holds anything at all until it is painted.
    let context = connection.generate_id()?;
    connection.create_gc(context, mask, &CreateGCAux::new().foreground(0))?;
    connection.poly_fill_rectangle(mask, context, &[pixel])?;
    // The zeros are two colours and a hot spot, none of which can be seen.
    let cursor = connection.generate_id()?;
    connection.create_cursor(cursor, mask, mask, 0, 0, 0, 0, 0, 0, 0, 0)?;
    Ok(cursor)
}
