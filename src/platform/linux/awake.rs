//! Keeping the display awake. The X server, the desktop and the compositor may each blank it, so
//! all are asked, and each holds off for as long as our connection to it lasts.

use std::any::Any;

use wayland_client::delegate_noop;
use wayland_client::protocol::wl_compositor::WlCompositor;
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1;
use x11rb::protocol::screensaver::ConnectionExt as _;

use super::bus::{Bus, Method};
use super::session::Session;
use super::wayland::{Received, Wayland};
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
    let sway = hold_sway(session);
    let is_held = x_server.is_some() || desktop.is_some() || sway.is_some();
    is_held.then(|| Box::new((x_server, sway)) as Box<dyn Any>)
}

/// This stops the timers of both the server's screensaver and DPMS. XWayland lacks the extension.
fn hold_x_server(session: &Session) -> Option<Display> {
    let display = session.x11().ok()?;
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

/// Wayland's inhibitor is meant for a visible surface, and ours belong to XWayland. Sway also
/// honours one on a surface that is never shown, which other compositors accept and ignore.
fn hold_sway(session: &Session) -> Option<Wayland> {
    session.sway_socket.as_ref()?;
    let mut wayland = session.wayland()?;
    let handle = wayland.handle();
    let compositor: WlCompositor = wayland.bind()?;
    let manager: ZwpIdleInhibitManagerV1 = wayland.bind()?;
    manager.create_inhibitor(&compositor.create_surface(&handle, ()), &handle, ());
    wayland.roundtrip()?;
    Some(wayland)
}

delegate_noop!(Received: WlCompositor);
delegate_noop!(Received: ignore WlSurface);
delegate_noop!(Received: ZwpIdleInhibitManagerV1);
delegate_noop!(Received: ZwpIdleInhibitorV1);
