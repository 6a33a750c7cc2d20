//! Films, locks and other savers keep `idle` away, and it does nothing to hold them up.

use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::screensaver::ConnectionExt;
use zbus::object_server::Interface;

use super::services::{
    GnomeLock, GnomeSession, HungLock, KdePolicy, Login, PowerManagement, Switch, serve,
};
use super::{EMBER, idle, start};
use crate::displays::desk::{Running, eventually};
use crate::displays::desktops::{Desktop, Kind};

const WAIT: Duration = Duration::from_secs(2);

fn start_idle(desktop: &Desktop) -> Running {
    EMBER.choose(desktop);
    start(desktop, &mut idle(desktop, WAIT.as_secs()))
}

/// Wayland lists no windows, but nothing there lies over ours.
fn has_windows(desktop: &Desktop) -> bool {
    if desktop.kind != Kind::X11 {
        return !EMBER.is_away(&desktop.monitors());
    }
    let windows = desktop.shell("xwininfo -root -tree").out;
    windows.contains("\"lifereel\"")
}

/// Checks that the saver stays away for longer than its wait, and that a whole wait follows the end
/// of the objection. A slow machine can only lengthen that, and so cannot fail this.
#[track_caller]
fn stays_away_until(desktop: &Desktop, end_objection: impl FnOnce()) {
    let start = Instant::now();
    while start.elapsed() < WAIT * 2 {
        assert!(EMBER.is_away(&desktop.monitors()), "it came too soon");
        assert!(!has_windows(desktop), "it is behind something else");
    }
    let end = Instant::now();
    end_objection();
    eventually("a window opens", || has_windows(desktop).then_some(()));
    assert!(end.elapsed() >= WAIT, "it did not wait afresh");
    EMBER.comes(desktop);
}

#[track_caller]
fn leaves(desktop: &Desktop) {
    desktop.sees("the saver leaves", |monitors| EMBER.is_away(monitors));
}

fn obeys<S: Interface>(kind: Kind, name: &str, path: &str, service: impl FnOnce(Switch) -> S) {
    let desktop = Desktop::start(kind);
    let switch = Switch::default();
    let _service = serve(&desktop.bus, name, path, service(switch.clone()));
    switch.turn_on();
    let _program = start_idle(&desktop);
    stays_away_until(&desktop, || switch.turn_off());
    switch.turn_on();
    leaves(&desktop);
}

#[test]
#[ignore = "needs Xvfb, dbus and mutter"]
fn it_obeys_gnomes_inhibitors() {
    let path = "/org/gnome/SessionManager";
    obeys(Kind::Mutter, "org.gnome.SessionManager", path, GnomeSession);
}

#[test]
#[ignore = "needs Xvfb, dbus and KWin"]
fn it_obeys_kdes_inhibitors() {
    let name = "org.kde.Solid.PowerManagement.PolicyAgent";
    let path = "/org/kde/Solid/PowerManagement/PolicyAgent";
    obeys(Kind::KWin, name, path, KdePolicy);
}

#[test]
#[ignore = "needs Xvfb and dbus"]
fn it_obeys_a_power_managers_inhibitors() {
    let name = "org.freedesktop.PowerManagement";
    let path = "/org/freedesktop/PowerManagement/Inhibit";
    obeys(Kind::X11, name, path, PowerManagement);
}

#[test]
#[ignore = "needs Xvfb and dbus"]
fn it_gives_way_to_the_desktops_lock() {
    let path = "/org/gnome/ScreenSaver";
    obeys(Kind::X11, "org.gnome.ScreenSaver", path, GnomeLock);
}

#[test]
#[ignore = "needs Xvfb and dbus"]
fn it_gives_way_when_logind_says_that_the_login_is_out_of_sight() {
    let name = "org.freedesktop.login1";
    let path = "/org/freedesktop/login1/session/auto";
    obeys(Kind::X11, name, path, |is_locked| Login {
        is_locked,
        is_behind_another: Switch::default(),
    });
    obeys(Kind::X11, name, path, |is_behind_another| Login {
        is_locked: Switch::default(),
        is_behind_another,
    });
}

#[test]
#[ignore = "needs Xvfb, dbus, sway and xev"]
fn it_obeys_a_wayland_windows_inhibitor() {
    let desktop = Desktop::start(Kind::Sway);
    let _player = desktop.spawn(desktop.program("xev").args(["-name", "film"]));
    let inhibit = |when| desktop.shell(&format!("swaymsg '[title=film] inhibit_idle {when}'"));
    eventually("the film starts", || {
        (inhibit("open").status == Some(0)).then_some(())
    });
    let _program = start_idle(&desktop);
    stays_away_until(&desktop, || drop(inhibit("none").succeeded()));
}

#[test]
#[ignore = "needs Xvfb and dbus"]
fn it_obeys_a_player_that_suspends_the_x_screensaver() {
    let desktop = Desktop::start(Kind::X11);
    let (player, _) = x11rb::connect(Some(&desktop.desk.display)).unwrap();
    player.screensaver_suspend(1).unwrap().check().unwrap();
    let _program = start_idle(&desktop);
    stays_away_until(&desktop, || drop(player));
}

#[test]
#[ignore = "needs Xvfb, dbus and XScreenSaver"]
fn it_stays_away_while_xscreensaver_is_active() {
    let desktop = Desktop::start(Kind::X11);
    let settings = "mode: blank\nlock: False\nfade: False\n";
    desktop.desk.sandbox.write(".xscreensaver", settings);
    let _daemon = desktop.spawn(desktop.program("xscreensaver").arg("--no-splash"));
    eventually("XScreenSaver blanks the screen", || {
        let state = desktop.shell("xscreensaver-command --activate; xscreensaver-command --time");
        state.out.contains("screen blanked").then_some(())
    });
    let _program = start_idle(&desktop);
    stays_away_until(&desktop, || {
        let deactivate = "xscreensaver-command --deactivate";
        desktop.shell(deactivate).succeeded();
    });
}

#[test]
#[ignore = "needs Xvfb, dbus and xset"]
fn the_x_servers_idle_time_runs_on_and_its_blanking_ends_the_saver() {
    let desktop = Desktop::start(Kind::X11);
    let (connection, screen) = x11rb::connect(Some(&desktop.desk.display)).unwrap();
    let root = connection.setup().roots[screen].root;
    let idle_time = || {
        let info = connection.screensaver_query_info(root).unwrap();
        u128::from(info.reply().unwrap().ms_since_user_input)
    };
    let start = Instant::now();
    let _program = start_idle(&desktop);
    EMBER.comes(&desktop);
    assert!(has_windows(&desktop));

    // The server blanks by its own timer, which it would not do while suspended.
    desktop.shell("xset s 1").succeeded();
    eventually("the windows close", || {
        (!has_windows(&desktop)).then_some(())
    });
    let untouched = start.elapsed().as_millis();
    assert!(idle_time() >= untouched, "the idle time was reset");
}

#[test]
#[ignore = "needs Xvfb and dbus"]
fn a_service_that_hangs_neither_keeps_the_saver_away_nor_keeps_it_up() {
    let desktop = Desktop::start(Kind::X11);
    let was_asked = Switch::default();
    let lock = HungLock(was_asked.clone());
    let path = "/org/gnome/ScreenSaver";
    let _service = serve(&desktop.bus, "org.gnome.ScreenSaver", path, lock);
    let _program = start_idle(&desktop);
    EMBER.comes(&desktop);
    was_asked.turn_off();
    eventually("it asks again", || was_asked.is_on().then_some(()));
    desktop.xdotool("key a");
    leaves(&desktop);
}
