//! When this desktop blanks and locks. Each keeps that in settings of its own, which are read with
//! its own tool, since that knows their defaults and any that an administrator has forced.

use std::process::{Command, Stdio};

use x11rb::protocol::dpms::ConnectionExt as _;
use x11rb::protocol::xproto::ConnectionExt as _;

use super::power;
use super::session::Session;
use crate::platform::status::Effect::{Blanks, Locks};
use crate::platform::status::{Effect, Timer};

const MINUTE: u64 = 60;

type Reader = fn() -> Option<Vec<Timer>>;

const DESKTOPS: [(&str, Reader); 5] = [
    ("GNOME", gnome),
    ("KDE", plasma),
    ("X-Cinnamon", cinnamon),
    ("MATE", mate),
    ("XFCE", xfce),
];

/// There is no list if it cannot be known, as where a program such as swayidle does the work.
pub fn of(session: &Session) -> Option<Vec<Timer>> {
    let desktop = DESKTOPS.iter().find(|(name, _)| session.is_named(name));
    let mut timers = match desktop {
        Some((_, read)) => read()?,
        None => Vec::new(),
    };
    let server = x_server(session);
    if desktop.is_none() && server.is_none() {
        return None;
    }
    timers.extend(server.into_iter().flatten());
    // Each of them takes zero for never.
    timers.retain(|timer| timer.seconds > 0);
    Some(timers)
}

fn timer(effect: Effect, seconds: u64, setting: &'static str) -> Timer {
    Timer {
        effect,
        seconds,
        setting,
    }
}

fn gnome() -> Option<Vec<Timer>> {
    let wait = gsetting("org.gnome.desktop.session", "idle-delay")?;
    blank_then_lock(
        wait,
        "org.gnome.desktop.screensaver",
        1,
        "Screen Blank, under Power in Settings",
    )
}

fn cinnamon() -> Option<Vec<Timer>> {
    let wait = gsetting("org.cinnamon.desktop.session", "idle-delay")?;
    blank_then_lock(
        wait,
        "org.cinnamon.desktop.screensaver",
        1,
        "delay under Screensaver in System Settings",
    )
}

fn mate() -> Option<Vec<Timer>> {
    let saver = "org.mate.screensaver";
    let wait =
        gsetting("org.mate.session", "idle-delay")? * gsetting(saver, "idle-activation-enabled")?;
    blank_then_lock(
        wait * MINUTE,
        saver,
        MINUTE,
        "idle time in Screensaver Preferences",
    )
}

/// GNOME and its offshoots count the lock's delay, in some `unit` of seconds, from the blanking.
fn blank_then_lock(wait: u64, saver: &str, unit: u64, setting: &'static str) -> Option<Vec<Timer>> {
    let locks = wait > 0 && gsetting(saver, "lock-enabled")? > 0;
    let lock = if locks {
        wait + unit * gsetting(saver, "lock-delay")?
    } else {
        0
    };
    Some(vec![
        timer(Blanks, wait, setting),
        timer(Locks, lock, setting),
    ])
}

fn plasma() -> Option<Vec<Timer>> {
    let read = |place: &str, key, usual| {
        let arguments = format!("{place} --key {key} --default {usual}");
        answer("kreadconfig6", &arguments).or_else(|| answer("kreadconfig5", &arguments))
    };
    let locker = "--file kscreenlockerrc --group Daemon";
    let lock = read(locker, "Autolock", 1)? * read(locker, "Timeout", 5)? * MINUTE as f64;
    let (profile, usual) = if power::is_on_battery() {
        ("Battery", 300)
    } else {
        ("AC", 600)
    };
    let display = &format!("--file powerdevilrc --group {profile} --group Display");
    let blank = read(display, "TurnOffDisplayWhenIdle", 1)?
        * read(display, "TurnOffDisplayIdleTimeoutSec", usual)?;
    Some(vec![
        timer(
            Blanks,
            blank as u64,
            "Turn Off Screen, under Power Management in System Settings",
        ),
        timer(
            Locks,
            lock as u64,
            "time under Screen Locking in System Settings",
        ),
    ])
}

/// Xfce's tool fails for a setting that has its default.
fn xfce() -> Option<Vec<Timer>> {
    let read = |property, usual| {
        answer(
            "xfconf-query",
            &format!("-c xfce4-screensaver -p {property}"),
        )
        .map_or(usual, |number| number as u64)
    };
    if Command::new("xfce4-screensaver-command")
        .arg("--version")
        .output()
        .is_err()
    {
        return Some(Vec::new());
    }
    let wait = read("/saver/enabled", 1)
        * read("/saver/idle-activation/enabled", 1)
        * read("/saver/idle-activation/delay", 5);
    let locks =
        wait > 0 && read("/lock/enabled", 1) * read("/lock/saver-activation/enabled", 1) > 0;
    let lock = if locks {
        wait + read("/lock/saver-activation/delay", 0)
    } else {
        0
    };
    let setting = "idle time in Screensaver Preferences";
    Some(vec![
        timer(Blanks, wait * MINUTE, setting),
        timer(Locks, lock * MINUTE, setting),
    ])
}

/// The server's own blanking, and its turning off of the display.
fn x_server(session: &Session) -> Option<[Timer; 2]> {
    let display = session.x11().ok().filter(|display| !display.is_xwayland)?;
    let connection = &display.connection;
    let blank = connection.get_screen_saver().ok()?.reply().ok()?.timeout;
    let power_down = || {
        let times = connection.dpms_get_timeouts().ok()?.reply().ok()?;
        let is_enabled = connection.dpms_info().ok()?.reply().ok()?.state;
        let times = [
            times.standby_timeout,
            times.suspend_timeout,
            times.off_timeout,
        ];
        times
            .into_iter()
            .filter(|&seconds| is_enabled && seconds > 0)
            .min()
    };
    Some([
        timer(Blanks, blank.into(), "time for `xset s`"),
        timer(
            Blanks,
            power_down().unwrap_or(0).into(),
            "time for the display's sleep, in the power settings or `xset dpms`",
        ),
    ])
}

fn gsetting(schema: &str, key: &str) -> Option<u64> {
    answer("gsettings", &format!("get {schema} {key}")).map(|number| number as u64)
}

/// The last word that a `program` prints, as in `uint32 300`. True is 1, and false is 0.
fn answer(program: &str, arguments: &str) -> Option<f64> {
    let output = Command::new(program)
        .args(arguments.split(' '))
        .stdin(Stdio::null())
        .output()
        .ok()?;
    match String::from_utf8_lossy(&output.stdout)
        .split_whitespace()
        .last()?
    {
        "true" => Some(1.0),
        "false" => Some(0.0),
        number => number
            .parse()
            .ok()
            .filter(|number| (..1e9).contains(number)),
    }
}
