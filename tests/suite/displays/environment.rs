//! A window opens in whichever environment it is given.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use image::Rgb;

use super::desk::{Desk, Running, eventually};
use super::desktops::{Desktop, Kind};
use crate::decode::count;
use crate::sandbox::{Outcome, Sandbox};

const SCENE: &str = "saver pulsar --theme chalk --seed 1";
const LIVE_CELL: Rgb<u8> = Rgb([0xf4, 0xf4, 0xee]);

/// A Wayland compositor, nested in an X server of its own, which gives it a keyboard and a screen.
pub struct Compositor {
    _weston: Running,
    pub desk: Desk,
}

impl Compositor {
    const SOCKET: &str = "wayland-test";

    pub fn new() -> Self {
        let desk = Desk::new();
        let folder = desk.sandbox.path("");
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o700)).unwrap();
        let mut command = desk.sandbox.program("weston");
        command
            .args(["--backend=x11-backend.so", "--shell=kiosk-shell.so"])
            .args([
                "--use-pixman",
                "--no-config",
                "--width=1400",
                "--height=900",
            ])
            .arg(format!("--socket={}", Self::SOCKET))
            .env("XDG_RUNTIME_DIR", folder);
        let weston = desk.start(&mut command);
        eventually("weston listens", || {
            desk.sandbox.path(Self::SOCKET).exists().then_some(())
        });
        Self {
            _weston: weston,
            desk,
        }
    }

    pub fn offer_to(&self, command: &mut Command) {
        command
            .env("XDG_RUNTIME_DIR", self.desk.sandbox.path(""))
            .env("WAYLAND_DISPLAY", Self::SOCKET);
    }
}

/// Checks that an X11 window draws, takes keys, closes by its button, and goes fullscreen.
fn works_as_an_x11_window(set_environment: impl Fn(&mut Command)) {
    let desk = Desk::new();
    let _manager = desk.window_manager();
    let open = |flags| {
        let mut command = desk.sandbox.command(&format!("{SCENE} {flags}"));
        command.env_remove("XMODIFIERS");
        set_environment(&mut command);
        desk.open_command(&mut command)
    };

    let (mut saver, window) = open("");
    let class = desk.shell(&format!("xprop -id {window} WM_CLASS")).out;
    assert!(class.contains("lifereel"), "{class}");
    desk.xdotool(&format!("windowactivate --sync {window} key s"));
    desk.saves(1);
    // This is openbox's key for the close button. On a busy machine, a press is now and then lost.
    eventually("the window closes", || {
        desk.xdotool("key alt+F4");
        (!saver.is_alive()).then_some(())
    });
    assert!(saver.ending().success());

    let (mut saver, window) = open("--fullscreen");
    desk.sees(&window, "the whole monitor is covered", |picture| {
        picture.dimensions() == (1400, 900)
    });
    desk.xdotool("click 1");
    assert!(saver.ending().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn minifb_makes_the_window_whatever_else_the_environment_names() {
    let desk = Desk::new();
    let variables = [
        ("XMODIFIERS", ""),
        ("XMODIFIERS", "@im=ibus"),
        ("WAYLAND_DISPLAY", "none"),
        ("WAYLAND_SOCKET", "none"),
    ];
    for (name, value) in variables {
        let mut command = desk.sandbox.command(SCENE);
        let (mut saver, _) = desk.open_command(command.env(name, value));
        // Nothing but minifb loads Xlib.
        let libraries = fs::read_to_string(format!("/proc/{}/maps", saver.0.id())).unwrap();
        assert!(libraries.contains("libX11.so"), "with {name}={value}");
        desk.xdotool("mousemove 700 450 key q");
        assert!(saver.ending().success());
    }
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn a_window_works_with_no_input_method() {
    works_as_an_x11_window(|_| {});
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn a_window_works_with_an_input_method_that_is_not_running() {
    works_as_an_x11_window(|command| {
        command.env("XMODIFIERS", "@im=ibus");
    });
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn wayland_is_chosen_when_x11_is_there_too() {
    let compositor = Compositor::new();
    let desk = &compositor.desk;
    let mut command = desk.sandbox.command(SCENE);
    compositor.offer_to(&mut command);
    let x11 = Desk::new();
    let mut saver = x11.start(&mut command);
    desk.sees("root", "the scene is there", |picture| {
        count(picture, LIVE_CELL) > 1000
    });
    desk.xdotool("mousemove 700 450 click 1 key q");
    assert!(saver.ending().success());
}

#[test]
fn the_root_is_refused_on_wayland_alone() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("--root");
    command.env("WAYLAND_DISPLAY", sandbox.path("no-compositor"));
    Outcome::from(command.output().unwrap()).refused(1, &["--root", "`lifereel idle`"]);
}

#[test]
#[ignore = "needs Xvfb, D-Bus, sway and xev"]
fn under_xwayland_the_root_is_refused_but_a_host_s_window_is_drawn_in() {
    let desktop = Desktop::start(Kind::Sway);
    desktop
        .shell("timeout 60 lifereel --root")
        .refused(1, &["--root", "`lifereel idle`"]);

    let _host = desktop.spawn(&mut desktop.program("xev"));
    let window = eventually("the host has a window", || {
        let found = desktop
            .shell("xdotool search --onlyvisible --name Tester")
            .out;
        found.lines().next().map(str::to_owned)
    });
    let mut command = desktop.command(&format!("{SCENE} --root"));
    let _saver = desktop.spawn(command.env("XSCREENSAVER_WINDOW", window));
    desktop.sees("the scene is there", |monitors| {
        monitors
            .iter()
            .any(|picture| count(picture, LIVE_CELL) > 1000)
    });
}
