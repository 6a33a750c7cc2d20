//! Making a window of our own. minifb makes it wherever it safely can, and x11rb does elsewhere.
//!
//! minifb takes two decisions from the environment, and has no option for either:
//!
//! - It prefers a Wayland window, which it cannot make fullscreen.
//! - It opens the input method that `XMODIFIERS` names, and crashes if that fails. Calling
//!   `XSetLocaleModifiers` first does not help, since minifb calls it again.
//!
//! Changing those variables would be unsound, because the program that calls this library may have
//! other threads that read the environment.

use std::env;

use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ConfigureWindowAux, ConnectionExt as _, CreateWindowAux, PropMode, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::{Display, manager};
use crate::core::base::{Point, Rect, Result, Size, fail};
use crate::window::portable;

/// minifb crashes on a display with fewer bits a pixel than this.
const LEAST_DEPTH: u8 = 24;
/// The instance and class names by which a desktop recognises our windows.
const CLASS: &[u8] = b"lifereel\0lifereel\0";
const CLOSE_REQUEST: &str = "WM_DELETE_WINDOW";

pub struct TopLevel {
    pub id: u32,
    maker: Maker,
    /// Where the window was, if it has stretched itself over the screen.
    former_place: Option<ConfigureWindowAux>,
}

/// The window manager reports the close button only to the connection that made the window.
enum Maker {
    Minifb(Box<minifb::Window>),
    X11rb,
}

impl TopLevel {
    pub fn open(display: &Display, title: &str, size: Size) -> Result<Self> {
        // Both makers are held to minifb's limit, so that the environment never decides the
        // outcome.
        let depth = display.screen.root_depth;
        if depth < LEAST_DEPTH {
            fail!(
                "a window needs a {LEAST_DEPTH}-bit display, and this one is {depth}-bit; \
                 use --root, or `lifereel export`"
            );
        }
        if environment_suits_minifb() {
            Self::open_with_minifb(display, title, size)
        } else {
            Self::open_with_x11rb(display, title, size)
        }
    }

    fn new(id: u32, maker: Maker) -> Self {
        Self {
            id,
            maker,
            former_place: None,
        }
    }

    fn open_with_minifb(display: &Display, title: &str, size: Size) -> Result<Self> {
        let mut window = portable::open_minifb(title, size, Default::default())?;
        // This makes a round trip, after which the window exists for our connection too.
        window.update();
        let id = window.get_window_handle().addr() as u32;
        set_text(display, id, AtomEnum::WM_CLASS, AtomEnum::STRING, CLASS)?;
        let maker = Maker::Minifb(Box::new(window));
        Ok(Self::new(id, maker))
    }

    fn open_with_x11rb(display: &Display, title: &str, size: Size) -> Result<Self> {
        let screen = &display.screen;
        // The window is centred, as minifb's is, in case no window manager places it.
        let left = usize::from(screen.width_in_pixels).saturating_sub(size.width) / 2;
        let top = usize::from(screen.height_in_pixels).saturating_sub(size.height) / 2;
        let area = Rect::new(Point::new(top as i64, left as i64), size);
        let id = create(display, title, area, CreateWindowAux::new())?;
        display.connection.map_window(id)?;
        let maker = Maker::X11rb;
        Ok(Self::new(id, maker))
    }

    pub fn toggle_fullscreen(&mut self, display: &Display) -> Result<bool> {
        if manager::has_fullscreen(display)? {
            manager::toggle_fullscreen(display, self.id)?;
            return Ok(true);
        }
        if display.is_xwayland {
            return Ok(false);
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
        Ok(true)
    }

    /// Whether the close button has been pressed, given the events that our connection received.
    pub fn is_asked_to_close(&mut self, display: &Display, received: &[XEvent]) -> Result<bool> {
        if let Maker::Minifb(window) = &mut self.maker {
            window.update();
            return Ok(!window.is_open());
        }
        for event in received {
            if is_close_request(display, event)? {
                return Ok(true);
            }
        }
        Ok(false)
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

/// Makes a black window with x11rb, and leaves it unmapped.
pub fn create(display: &Display, title: &str, area: Rect, options: CreateWindowAux) -> Result<u32> {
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
    set_text(display, id, AtomEnum::WM_NAME, utf8, title)?;
    set_text(display, id, display.atom("_NET_WM_NAME")?, utf8, title)?;
    set_text(display, id, AtomEnum::WM_CLASS, AtomEnum::STRING, CLASS)?;
    // Without this, the close button would cut our connection instead of asking us to leave.
    connection.change_property32(
        PropMode::REPLACE,
        id,
        display.atom("WM_PROTOCOLS")?,
        AtomEnum::ATOM,
        &[display.atom(CLOSE_REQUEST)?],
    )?;
    Ok(id)
}

pub fn is_close_request(display: &Display, event: &XEvent) -> Result<bool> {
    let XEvent::ClientMessage(message) = event else {
        return Ok(false);
    };
    Ok(message.data.as_data32()[0] == display.atom(CLOSE_REQUEST)?)
}

/// Any named input method counts against minifb, since even a running one may refuse it or exit.
fn environment_suits_minifb() -> bool {
    let names_wayland = ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .iter()
        .any(|name| env::var_os(name).is_some());
    let modifiers = env::var_os("XMODIFIERS").unwrap_or_default();
    let names_input_method = !modifiers.is_empty() && modifiers != "@im=none";
    !names_wayland && !names_input_method
}

fn set_text(
    display: &Display,
    window: u32,
    property: impl Into<Atom>,
    encoding: impl Into<Atom>,
    text: &[u8],
) -> Result<()> {
    let connection = &display.connection;
    connection.change_property8(PropMode::REPLACE, window, property, encoding, text)?;
    Ok(())
}
