//! The sources of idle time, and which of them this login has.

mod claim;
mod gnome;
mod lock_file;
mod services;
mod wayland;
mod x11;

pub use claim::Claim;
pub use services::is_screen_in_use;

use gnome::GnomeIdle;
use wayland::{Protocol, WaylandIdle};
use x11::X11Idle;

use super::session::Session;
use crate::core::base::{Error, Result, fail};

pub fn source(session: &Session) -> Result<Box<dyn Claim>> {
    find(session).map_err(|reason| {
        Error::new(format!(
            "there is no way to tell when this desktop is idle ({reason}); run this in a GNOME, KDE, \
             sway or X11 session, or start `lifereel --fullscreen` from the desktop's own timer"
        ))
    })
}

/// The display decides before the bus does, because all of a user's logins may share one bus. GNOME
/// on Xorg is therefore watched through X11.
fn find(session: &Session) -> Result<Box<dyn Claim>> {
    let Some(wayland) = session.wayland() else {
        if !session.names_x11 {
            fail!("neither WAYLAND_DISPLAY nor DISPLAY names a display");
        }
        return Ok(Box::new(X11Idle::new(session.x11()?)?));
    };
    if let Some(protocol) = Protocol::offered_by(&wayland) {
        return Ok(Box::new(WaylandIdle::new(wayland, protocol)));
    }
    match session.bus().and_then(|bus| GnomeIdle::find(bus, wayland)) {
        Some(source) => Ok(Box::new(source)),
        None => fail!(
            "this Wayland compositor offers neither ext_idle_notifier_v1, org_kde_kwin_idle nor \
             GNOME's idle monitor"
        ),
    }
}
