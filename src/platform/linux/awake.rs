//! Keeping the display awake. The X server and the desktop may each blank it, so both are asked,
//! and each holds off for as long as our connection to it lasts. A compositor is asked by the cover.

use std::any::Any;

use x11rb::protocol::screensaver::ConnectionExt as _;

use super::bus::{Bus, Method};
use super::session::Session;
use super::x11::Display;

const APPLICATION: &str = "lifereel";
const REASON: &str = "Running as a kiosk";
const INHIBIT: Method = Method::of("org.freedesktop.ScreenSaver", "Inhibit");
const GNOME_INHIBIT: Method = Method::of("org.gnome.SessionManager", "Inhibit");
/// GNOME's session manager has a flag for each thing that can be inhibited.
const INHIBIT_IDLENESS: u32 = 8;

/// The session's bus stays open, so the desktop holds off until the program ends.
pub fn keep_awake(session: &Session) -> Option<Box<dyn Any>> {
    let x_server = hold_x_server(session);
    let desktop = session.bus().and_then(hold_desktop);
    let is_held = x_server.is_some() || desktop.is_some();
    is_held.then(|| Box::new(x_server) as Box<dyn Any>)
}

/// This stops the timers of both the server's screensaver and DPMS.
fn hold_x_server(session: &Session) -> Option<Display> {
    let display = session.x11().ok().filter(|display| !display.is_xwayland)?;
    let suspend = true;
    display
        .connection
        .screensaver_suspend(suspend.into())
        .ok()?
        .check()
        .ok()?;
    Some(display)
}

/// Gives the desktop's number for the request.
fn hold_desktop(bus: &Bus) -> Option<u32> {
    let for_gnome = (APPLICATION, x11rb::NONE, REASON, INHIBIT_IDLENESS);
    bus.ask(&INHIBIT, &(APPLICATION, REASON))
        .or_else(|| bus.ask(&GNOME_INHIBIT, &for_gnome))
}
