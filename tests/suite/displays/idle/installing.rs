//! One command or one switch, from nothing to a screensaver that comes by itself, and back.

use image::Rgb;

use super::super::desk::{Desk, eventually, pause};
use super::super::desktops::{Desktop, Kind};
use super::EMBER;
use crate::decode::count;
use crate::sandbox::{Sandbox, assert_contains};

const AUTOSTART: &str = ".config/autostart/lifereel.desktop";

fn desktop_with(kind: Kind, more_settings: &str) -> Desktop {
    let desktop = Desktop::start(kind);
    EMBER.choose(&desktop);
    let settings = format!("scenes = ['~/scene.toml']\npace = 8\n{more_settings}");
    let write =
        format!("mkdir -p .config/lifereel && echo \"{settings}\" > .config/lifereel/config.toml");
    desktop.shell(&write).succeeded();
    desktop.xdotool("mousemove 300 300");
    desktop
}

#[track_caller]
fn sees_it_stay_away(desktop: &Desktop) {
    desktop.sees("the desktop is back", |monitors| EMBER.is_away(monitors));
    pause(6.0);
    assert!(EMBER.is_away(&desktop.monitors()));
}

fn one_command_turns_it_on_and_another_off(kind: Kind) {
    let desktop = desktop_with(kind, "");
    assert_contains(
        &desktop.shell("lifereel install").succeeded().out,
        "starts after 2 minutes",
    );
    let said = desktop.shell("lifereel install --after 2").succeeded();
    assert_contains(&said.out, "starts after 2 seconds");
    assert!(!said.err.contains("not running"), "{}", said.err);
    assert_eq!(
        desktop.desk.sandbox.list(".config/autostart"),
        ["lifereel.desktop"]
    );
    assert!(!desktop.desk.sandbox.path(".xscreensaver").exists());
    EMBER.comes(&desktop);

    assert_contains(
        &desktop.shell("lifereel uninstall").succeeded().out,
        "stopped",
    );
    assert!(!desktop.desk.sandbox.path(AUTOSTART).exists());
    sees_it_stay_away(&desktop);
}

#[test]
#[ignore = "needs Xvfb and dbus"]
fn on_x11() {
    one_command_turns_it_on_and_another_off(Kind::X11);
}

#[test]
#[ignore = "needs Xvfb, dbus and mutter"]
fn on_mutter() {
    one_command_turns_it_on_and_another_off(Kind::Mutter);
}

#[test]
#[ignore = "needs Xvfb, dbus, and gnome-shell with its mutter"]
fn on_gnome_shell() {
    one_command_turns_it_on_and_another_off(Kind::Shell);
}

#[test]
#[ignore = "needs Xvfb, dbus and KWin"]
fn on_kwin() {
    one_command_turns_it_on_and_another_off(Kind::KWin);
}

#[test]
#[ignore = "needs Xvfb, dbus and sway"]
fn on_sway() {
    one_command_turns_it_on_and_another_off(Kind::Sway);
}

#[test]
#[ignore = "needs Xvfb, dbus, mutter, KWin and sway"]
fn one_switch_turns_it_on_and_off() {
    for kind in [Kind::X11, Kind::Mutter, Kind::KWin, Kind::Sway] {
        let desktop = desktop_with(kind, "idle-after = 3");
        for is_on in [true, false] {
            let mut settings = desktop.spawn(&mut desktop.command("settings"));
            eventually("the window says how things stand", || {
                desktop.xdotool("mousemove_relative 15 0 mousemove 300 300");
                (count(&desktop.monitors()[0], Rgb([0x12, 0x13, 0x17])) > 10_000).then_some(())
            });
            pause(1.0);
            desktop.xdotool(&format!(
                "key --delay 30 {}Return Escape",
                "Tab ".repeat(10)
            ));
            assert!(settings.ending().success());
            assert_eq!(
                desktop.desk.sandbox.path(AUTOSTART).exists(),
                is_on,
                "{kind:?}"
            );
            if is_on {
                EMBER.comes(&desktop);
                desktop
                    .shell("sed -i 's/= 3/= 30/' .config/lifereel/config.toml")
                    .succeeded();
                desktop.xdotool("key a");
            }
        }
        assert!(
            !desktop
                .shell("lifereel uninstall")
                .succeeded()
                .out
                .contains("stopped")
        );
    }
}

#[test]
#[ignore = "needs Xvfb and dbus"]
fn a_running_watch_takes_a_new_wait_from_the_settings() {
    let desktop = desktop_with(Kind::X11, "idle-after = 60");
    desktop.shell("lifereel install").succeeded();
    desktop
        .shell("sed -i s/60/1/ .config/lifereel/config.toml")
        .succeeded();
    EMBER.comes(&desktop);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_desktop_that_cannot_tell_of_idleness_is_left_as_it_was() {
    let desk = Desk::with("-screen 0 640x480x24 -extension MIT-SCREEN-SAVER");
    desk.shell("lifereel install")
        .refused(1, &["no way to tell"]);
    assert_eq!(desk.sandbox.list(""), [""; 0]);
}

#[test]
#[ignore = "needs gsettings with the schemas of mutter and mate-screensaver, and KWin's kreadconfig5"]
fn it_tells_when_each_desktop_goes_dark_and_changes_none_of_that() {
    let lock_time = "kwriteconfig5 --file kscreenlockerrc --group Daemon --key Timeout 1.5";
    for (name, change, times, setting) in [
        (
            "ubuntu:GNOME",
            "true",
            "blanks and locks after 5 minutes",
            None,
        ),
        (
            "GNOME",
            "gsettings set org.gnome.desktop.session idle-delay 0",
            "No time was found",
            None,
        ),
        (
            "GNOME",
            "gsettings set org.gnome.desktop.session idle-delay 60; gsettings set org.gnome.desktop.screensaver lock-delay 30",
            "blanks after 1 minute, and locks after 90 seconds",
            Some("Screen Blank"),
        ),
        (
            "KDE",
            "true",
            "locks after 5 minutes, and blanks after 10 minutes",
            None,
        ),
        (
            "KDE",
            lock_time,
            "locks after 90 seconds, and",
            Some("Screen Locking"),
        ),
        (
            "MATE",
            "gsettings set org.mate.session idle-delay 2",
            "after 2 minutes.",
            Some("Screensaver Preferences"),
        ),
    ] {
        let sandbox = Sandbox::new();
        let run = |line: &str| {
            sandbox
                .shell(&format!(
                    "export GSETTINGS_BACKEND=keyfile XDG_CURRENT_DESKTOP={name}; {line}"
                ))
                .succeeded()
        };
        let digest = "find . -type f -exec cksum {} +";
        let before = run(&format!("{change}; {digest}")).out;
        let said = run("lifereel install");
        assert_contains(&said.out, times);
        assert_eq!(
            said.err.contains("goes dark first"),
            setting.is_some(),
            "{}",
            said.err
        );
        assert_contains(&said.err, setting.unwrap_or("next login"));
        run("lifereel uninstall");
        assert_eq!(run(digest).out, before);
    }
}
