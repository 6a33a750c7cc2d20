//! The services that know of a film, a lock or another saver.

use std::collections::HashSet;

use zbus::OwnedVariant;

use crate::platform::linux::bus::{Bus, Method};
use crate::platform::linux::session::Session;

const GNOME_IS_INHIBITED: Method = Method::of("org.gnome.SessionManager", "IsInhibited");
/// GNOME's flag for an inhibitor of idleness, rather than of suspending or logging out.
const GNOME_IDLE: u32 = 8;

const KDE_HAS_INHIBITION: Method =
    Method::of("org.kde.Solid.PowerManagement.PolicyAgent", "HasInhibition");
/// KDE's flag for an inhibition that keeps the screen on.
const KDE_CHANGE_SCREEN_SETTINGS: u32 = 4;

const POWER_HAS_INHIBIT: Method = Method::of("org.freedesktop.PowerManagement", "HasInhibit")
    .in_interface("org.freedesktop.PowerManagement.Inhibit")
    .at("/org/freedesktop/PowerManagement/Inhibit");

const SAVERS: [&str; 5] = [
    "org.freedesktop.ScreenSaver",
    "org.gnome.ScreenSaver",
    "org.cinnamon.ScreenSaver",
    "org.mate.ScreenSaver",
    "org.xfce.ScreenSaver",
];

const LOGIN_PROPERTY: Method =
    Method::get_property("org.freedesktop.login1").at("/org/freedesktop/login1/session/auto");

/// A service that is missing knows of nothing.
pub fn is_screen_in_use(session: &Session) -> bool {
    let knows_of_a_use = |bus: &Bus| {
        let running = bus.services();
        is_inhibited(bus, &running) || is_a_saver_active(bus, &running)
    };
    let has_logind = |bus: &&Bus| bus.services().contains(LOGIN_PROPERTY.service);
    session.bus().is_some_and(knows_of_a_use)
        || session
            .system_bus()
            .filter(has_logind)
            .is_some_and(is_out_of_sight)
}

/// The general service comes last, because it cannot tell a film from music that only keeps the
/// computer awake.
fn is_inhibited(bus: &Bus, running: &HashSet<String>) -> bool {
    let answer = if running.contains(GNOME_IS_INHIBITED.service) {
        bus.ask(&GNOME_IS_INHIBITED, &GNOME_IDLE)
    } else if running.contains(KDE_HAS_INHIBITION.service) {
        bus.ask(&KDE_HAS_INHIBITION, &KDE_CHANGE_SCREEN_SETTINGS)
    } else if running.contains(POWER_HAS_INHIBIT.service) {
        bus.ask(&POWER_HAS_INHIBIT, &())
    } else {
        None
    };
    answer == Some(true)
}

fn is_a_saver_active(bus: &Bus, running: &HashSet<String>) -> bool {
    let is_active = |saver| bus.ask(&Method::of(saver, "GetActive"), &()) == Some(true);
    SAVERS
        .into_iter()
        .any(|saver| running.contains(saver) && is_active(saver))
}

/// Whether this login is locked, or another user's is in front of it.
fn is_out_of_sight(logind: &Bus) -> bool {
    let property = |name: &str| {
        let arguments = ("org.freedesktop.login1.Session", name);
        let value: OwnedVariant = logind.ask(&LOGIN_PROPERTY, &arguments)?;
        bool::try_from(value).ok()
    };
    property("LockedHint") == Some(true) || property("Active") == Some(false)
}
