//! An ordinary window, which minifb makes.

use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt as _};

use super::{Display, manager};
use crate::core::base::{Result, Size, fail};
use crate::core::show::Pointer;
use crate::platform::minifb_window::open_minifb;

/// minifb crashes on a display with fewer bits a pixel than this.
const MIN_DEPTH: u8 = 24;

pub struct TopLevel {
    pub id: u32,
    minifb: minifb::Window,
    /// Where the window was, if it has stretched itself over the screen.
    former_place: Option<ConfigureWindowAux>,
}

impl TopLevel {
    pub fn open(display: &Display, title: &str, size: Size) -> Result<Self> {
        let depth = display.screen.root_depth;
        if depth < MIN_DEPTH {
            fail!(
                "a window needs a {MIN_DEPTH}-bit display, and this one is {depth}-bit; \
                 use --root, or `lifereel export`"
            );
        }
        let mut minifb = open_minifb(title, size)?;
        // This makes a round trip, after which the window exists for our connection too.
        minifb.update();
        let id = minifb.get_window_handle().addr() as u32;
        display.set_class(id)?;
        Ok(Self {
            id,
            minifb,
            former_place: None,
        })
    }

    pub fn toggle_fullscreen(&mut self, display: &Display, pointer: Pointer) -> Result<()> {
        let is_leaving = self.former_place.is_some() || manager::is_fullscreen(display, self.id)?;
        self.minifb
            .set_cursor_visibility(is_leaving || pointer == Pointer::Shown);
        if manager::has_fullscreen(display)? {
            return manager::toggle_fullscreen(display, self.id);
        }
        // With no window manager to ask, the window takes the root window's place by itself.
        let place = match self.former_place.take() {
            Some(place) => place,
            None => {
                self.former_place = Some(place_of(display, self.id)?);
                place_of(display, display.screen.root)?
            }
        };
        display.connection.configure_window(self.id, &place)?;
        Ok(())
    }

    /// The window manager reports the close button only to the connection that made the window.
    pub fn is_closed(&mut self) -> bool {
        self.minifb.update();
        !self.minifb.is_open()
    }
}

fn place_of(display: &Display, window: u32) -> Result<ConfigureWindowAux> {
    let geometry = display.connection.get_geometry(window)?.reply()?;
    Ok(ConfigureWindowAux::new()
        .x(i32::from(geometry.x))
        .y(i32::from(geometry.y))
        .width(u32::from(geometry.width))
        .height(u32::from(geometry.height)))
}
