//! `lifereel idle`, on each desktop with two monitors.

mod installing;
mod objections;
mod services;

use std::process::Command;

use image::{Rgb, RgbImage};

use super::desk::{Desk, Running, eventually, pause};
use super::desktops::{Desktop, Kind};
use crate::decode::count;
use crate::sandbox::{Outcome, Sandbox, assert_contains};

/// A theme, and the colour that a still life comes to have in it.
struct Theme {
    name: &'static str,
    cell: Rgb<u8>,
}

const EMBER: Theme = Theme {
    name: "ember",
    cell: Rgb([0xee, 0x6c, 0x3c]),
};
const OCEAN: Theme = Theme {
    name: "ocean",
    cell: Rgb([0x4f, 0x97, 0xf5]),
};

impl Theme {
    fn is_on(&self, monitor: &RgbImage) -> bool {
        count(monitor, self.cell) > 1000
    }

    /// Makes this the theme of the scene that [`idle`] plays.
    fn choose(&self, desktop: &Desktop) {
        let scene = format!("size = '8x8'\ntheme = '{}'\n{BLOCK}", self.name);
        desktop.desk.sandbox.write("scene.toml", scene);
    }

    #[track_caller]
    fn comes(&self, desktop: &Desktop) {
        desktop.sees(&format!("{} is on both monitors", self.name), |monitors| {
            monitors.iter().all(|monitor| self.is_on(monitor))
        });
    }

    fn is_away(&self, monitors: &[RgbImage; 2]) -> bool {
        !monitors.iter().any(|monitor| self.is_on(monitor))
    }
}

const BLOCK: &str = "cells = [[3, 3], [3, 4], [4, 3], [4, 4]]";

fn idle(desktop: &Desktop, seconds: u64) -> Command {
    desktop.command(&format!(
        "idle --after {seconds} scene.toml --speed 100 --hold 600 --max-time 600"
    ))
}

/// Starts `command`, and waits until it is watching.
fn start(desktop: &Desktop, command: &mut Command) -> Running {
    desktop.desk.sandbox.write("err", "");
    let program = desktop.spawn(command);
    says(desktop, "watching for idleness");
    program
}

#[track_caller]
fn says(desktop: &Desktop, words: &str) {
    eventually(&format!("it says '{words}'"), || {
        let said = desktop.desk.sandbox.text("err");
        assert!(!said.contains("error: "), "{said}");
        said.contains(words).then_some(())
    });
}

fn comes_goes_and_comes_again(kind: Kind, source: &str) {
    let desktop = Desktop::start(kind);
    desktop.xdotool("mousemove 300 300");
    EMBER.choose(&desktop);
    let mut program = start(&desktop, &mut idle(&desktop, 2));
    says(&desktop, source);
    EMBER.comes(&desktop);

    // Only a new showing reads the new theme. There would be one by now if opening the windows had
    // reset the desktop's idle time.
    OCEAN.choose(&desktop);
    pause(4.0);
    EMBER.comes(&desktop);

    // This movement is too slight for the windows, which leaves the idle source to notice it.
    desktop.xdotool("mousemove 302 300");
    OCEAN.comes(&desktop);

    EMBER.choose(&desktop);
    eventually("the desktop is back", || {
        desktop.xdotool("mousemove 1000 200 mousemove 1100 300");
        let monitors = desktop.monitors();
        (OCEAN.is_away(&monitors) && EMBER.is_away(&monitors)).then_some(())
    });
    EMBER.comes(&desktop);
    let said = desktop.desk.sandbox.text("err");
    assert!(!said.contains("warning"), "{said}");

    drop(desktop);
    assert!(program.ending().success());
}

#[test]
#[ignore = "needs Xvfb and dbus"]
fn it_comes_goes_and_comes_again_on_x11() {
    comes_goes_and_comes_again(Kind::X11, "X11");
}

#[test]
#[ignore = "needs Xvfb, dbus and mutter"]
fn it_comes_goes_and_comes_again_on_mutter() {
    comes_goes_and_comes_again(Kind::Mutter, "GNOME's idle monitor");
}

#[test]
#[ignore = "needs Xvfb, dbus and KWin"]
fn it_comes_goes_and_comes_again_on_kwin() {
    comes_goes_and_comes_again(Kind::KWin, "ext_idle_notifier_v1");
}

#[test]
#[ignore = "needs Xvfb, dbus and sway"]
fn it_comes_goes_and_comes_again_on_sway() {
    // Which of the two protocols sway has depends on its version.
    comes_goes_and_comes_again(Kind::Sway, "Wayland");
}

#[test]
#[ignore = "needs Xvfb and dbus"]
fn a_showing_that_fails_is_a_warning_and_the_wait_goes_on() {
    let desktop = Desktop::start(Kind::X11);
    EMBER.choose(&desktop);
    let _program = start(&desktop, &mut idle(&desktop, 1));
    EMBER.comes(&desktop);
    desktop.desk.sandbox.write("scene.toml", "theme = ");
    desktop.xdotool("key a");
    says(&desktop, "warning: could not show the saver: scene.toml:1:");
    OCEAN.choose(&desktop);
    OCEAN.comes(&desktop);
}

#[test]
#[ignore = "needs Xvfb, dbus and sway"]
fn a_login_has_only_one_and_a_crash_leaves_no_lock() {
    for kind in [Kind::X11, Kind::Sway] {
        let desktop = Desktop::start(kind);
        EMBER.choose(&desktop);
        let mut first = start(&desktop, &mut idle(&desktop, 600));
        let mut second = desktop.spawn(&mut idle(&desktop, 600));
        assert!(second.ending().success());
        says(&desktop, "already running");
        assert!(first.is_alive());

        first.signal("KILL");
        first.ending();
        start(&desktop, &mut idle(&desktop, 600));
    }
}

#[test]
#[ignore = "needs Xvfb, dbus and sway"]
fn another_login_of_the_same_user_has_its_own() {
    let desktop = Desktop::start(Kind::Sway);
    EMBER.choose(&desktop);
    let mut first = start(&desktop, &mut idle(&desktop, 600));

    // These logins share a home, a runtime folder and a bus, and differ only in their displays.
    let desks = [Desk::new(), Desk::new()];
    let mut others = desks.each_ref().map(|desk| {
        let mut command = idle(&desktop, 600);
        command.env_remove("WAYLAND_DISPLAY");
        start(&desktop, command.env("DISPLAY", &desk.display))
    });
    let configuration = "xwayland disable\n\
                         swaybg_command -\n\
                         exec printenv WAYLAND_DISPLAY > part && mv part socket\n";
    desktop.desk.sandbox.write("second.conf", configuration);
    let _compositor = desktop.spawn(
        desktop
            .program("sway")
            .args(["-c", "second.conf"])
            .envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman")])
            .env_remove("SWAYSOCK"),
    );
    let socket = eventually("the second sway is up", || {
        std::fs::read_to_string(desktop.desk.sandbox.path("socket")).ok()
    });
    let mut command = idle(&desktop, 600);
    start(&desktop, command.env("WAYLAND_DISPLAY", socket.trim()));

    assert!(first.is_alive());
    assert!(others.iter_mut().all(Running::is_alive));
}

/// Runs `idle` with no bus, and expects a refusal that gives `reason` and a remedy.
#[track_caller]
fn finds_no_source(command: &mut Command, reason: &str) {
    let no_bus = "unix:path=no-bus";
    command.env("DBUS_SESSION_BUS_ADDRESS", no_bus);
    command.env("DBUS_SYSTEM_BUS_ADDRESS", no_bus);
    let words = ["no way to tell", reason, "lifereel --fullscreen"];
    Outcome::from(command.output().unwrap()).refused(1, &words);
}

#[test]
fn with_no_display_it_says_so() {
    finds_no_source(&mut Sandbox::new().command("idle"), "DISPLAY");
}

#[test]
#[ignore = "needs Xvfb, dbus and mutter"]
fn where_there_is_no_source_it_says_so_and_never_trusts_xwayland() {
    let desk = Desk::with("-screen 0 640x480x24 -extension MIT-SCREEN-SAVER");
    let mut command = desk.sandbox.command("idle");
    finds_no_source(command.env("DISPLAY", &desk.display), "MIT-SCREEN-SAVER");

    // Without its bus, mutter is a compositor with no idle protocol.
    let desktop = Desktop::start(Kind::Mutter);
    let mut command = desktop.command("idle");
    finds_no_source(&mut command, "this Wayland compositor");
    finds_no_source(command.env_remove("WAYLAND_DISPLAY"), "XWayland");
}

#[test]
fn bad_flags_fail_before_any_wait() {
    let sandbox = Sandbox::new();
    for (flags, word) in [
        ("--after 0", "--after"),
        ("--after 86401", "--after"),
        ("--kiosk", "lifereel saver --kiosk"),
        ("--root", "lifereel saver --root"),
        ("--window-id 7", "lifereel saver --window-id"),
    ] {
        sandbox.run(&format!("idle {flags}")).refused(2, &[word]);
    }
    sandbox.run("idle pulsat").refused(1, &["pulsar"]);
    assert_contains(&sandbox.out("idle --help"), "no lock");
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_flags_it_waits_and_plays_as_the_settings_say() {
    let desktop = Desktop::start(Kind::X11);
    EMBER.choose(&desktop);
    let settings = "idle-after = 1\nscenes = ['scene.toml']\npace = 8";
    desktop.desk.sandbox.write("config.toml", settings);
    let mut command = desktop.command("idle");
    let _idle = desktop.spawn(command.env("LIFEREEL_CONFIG", "config.toml"));
    EMBER.comes(&desktop);
}
