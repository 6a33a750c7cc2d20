//! Getting a window over the whole of one monitor, and the keyboard's focus into it.

use x11rb::properties::{WmHints, WmSizeHints, WmSizeHintsSpecification};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, InputFocus, PropMode};
use x11rb::wrapper::ConnectionExt as _;

use crate::core::base::{Rect, Result};
use crate::platform::linux::x11::{Display, manager};

const STATES: [&str; 4] = [
    "_NET_WM_STATE_FULLSCREEN",
    "_NET_WM_STATE_ABOVE",
    "_NET_WM_STATE_SKIP_TASKBAR",
    "_NET_WM_STATE_SKIP_PAGER",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    /// The windows bypass any window manager. So none can tile them, and no power manager takes
    /// them for a fullscreen film.
    Direct,
    /// The windows ask to be fullscreen, since most compositors give no keys to a direct one.
    Managed,
}

impl Placement {
    /// There is none under a compositor that offers no fullscreen.
    pub fn choose(display: &Display) -> Result<Option<Self>> {
        // Sway would put every managed window on one monitor, and it does focus a direct one.
        if !display.is_xwayland || manager::name(display)? == b"wlroots wm" {
            return Ok(Some(Self::Direct));
        }
        Ok(manager::has_fullscreen(display)?.then_some(Self::Managed))
    }

    /// Says what is wanted for a window that has yet to be mapped.
    pub fn prepare(self, display: &Display, window: u32, area: Rect) -> Result<()> {
        if self == Self::Direct {
            return Ok(());
        }
        let connection = &display.connection;
        // A window goes fullscreen on the monitor where it lies, and stays where the user put it.
        let by_user = WmSizeHintsSpecification::UserSpecified;
        let size_hints = WmSizeHints {
            position: Some((by_user, area.left as i32, area.top as i32)),
            ..WmSizeHints::new()
        };
        size_hints.set_normal_hints(connection, window)?;
        let hints = WmHints {
            input: Some(true),
            ..WmHints::new()
        };
        hints.set(connection, window)?;
        let states = STATES.iter().map(|name| display.atom(name));
        connection.change_property32(
            PropMode::REPLACE,
            window,
            display.atom("_NET_WM_STATE")?,
            AtomEnum::ATOM,
            &states.collect::<Result<Vec<_>>>()?,
        )?;
        Ok(())
    }

    /// Keeps the key that ends the saver out of the program beneath. A grab would do that too, but
    /// would stop the desktop from locking.
    pub fn focus(self, display: &Display, window: u32) -> Result<()> {
        let connection = &display.connection;
        if self == Self::Managed {
            manager::activate(display, window)?;
        } else if !display.is_xwayland {
            connection.set_input_focus(InputFocus::POINTER_ROOT, window, x11rb::CURRENT_TIME)?;
        }
        Ok(())
    }
}
