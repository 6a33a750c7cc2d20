//! The window on one monitor.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, CreateGCAux, CreateWindowAux, Cursor, EventMask, Rectangle,
    WindowClass,
};

use super::monitors::Monitor;
use crate::core::base::{Rect, Result};
use crate::platform::linux::x11::Display;
use crate::platform::linux::x11::framebuffer::Framebuffer;

pub struct Pane {
    pub monitor: Monitor,
    pub window: u32,
    pub framebuffer: Framebuffer,
}

impl Pane {
    pub fn open(display: &Display, monitor: Monitor, cursor: Cursor) -> Result<Self> {
        // Buttons are read at the root. They are selected here so that they go no further, to open
        // the window manager's menu.
        let events = EventMask::EXPOSURE
            | EventMask::STRUCTURE_NOTIFY
            | EventMask::POINTER_MOTION
            | EventMask::BUTTON_PRESS;
        // It bypasses any window manager. So none can tile it, and no power manager takes it for a
        // fullscreen film.
        let options = CreateWindowAux::new()
            .override_redirect(u32::from(true))
            .event_mask(events)
            .cursor(cursor);
        let window = create(display, "lifereel", monitor.area, options)?;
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

/// Makes a black window, and leaves it unmapped.
fn create(display: &Display, title: &str, area: Rect, options: CreateWindowAux) -> Result<u32> {
    let connection = &display.connection;
    let screen = &display.screen;
    let border_width = 0;
    let id = connection.generate_id()?;
    connection
        .create_window(
            screen.root_depth,
            id,
            screen.root,
            area.left as i16,
            area.top as i16,
            u16::try_from(area.size().width).unwrap_or(u16::MAX),
            u16::try_from(area.size().height).unwrap_or(u16::MAX),
            border_width,
            WindowClass::INPUT_OUTPUT,
            screen.root_visual,
            &options.background_pixel(screen.black_pixel),
        )?
        .check()?;

    let title = title.as_bytes();
    let utf8 = display.atom("UTF8_STRING")?;
    display.set_text(id, AtomEnum::WM_NAME, utf8, title)?;
    display.set_text(id, display.atom("_NET_WM_NAME")?, utf8, title)?;
    display.set_class(id)?;
    Ok(id)
}
