//! Monitors that come, go and change while the saver runs.

use image::imageops::crop_imm;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

use super::desk::{Running, eventually};
use super::desktops::{Desktop, Kind};
use super::monitors::{cover, is_covered, sees_it_stay, windows};

const FIRST: &str = "800x600+0+0";

/// Waits for a scene in each of `areas`, and no other window.
#[track_caller]
fn sees_scenes(desktop: &Desktop, saver: &mut Running, areas: &[&str]) {
    eventually(&format!("there are scenes in {areas:?}"), || {
        assert!(saver.is_alive(), "{}", desktop.desk.sandbox.text("err"));
        // A screenshot fails if an outer window goes meanwhile, so it waits for the change.
        let has_changed = match desktop.kind {
            Kind::X11 => windows(desktop) == areas,
            Kind::Sway => desktop.areas() == areas,
            _ => true,
        };
        if !has_changed {
            return None;
        }
        let screen = desktop.desk.screenshot("root");
        let is_filled = |area: &&str| {
            let numbers = Vec::from_iter(area.split(['x', '+']).map(|word| word.parse().unwrap()));
            let monitor = crop_imm(&screen, numbers[2], numbers[3], numbers[0], numbers[1]);
            is_covered(&monitor.to_image())
        };
        areas.iter().all(is_filled).then_some(())
    });
    sees_it_stay(desktop, saver);
}

#[track_caller]
fn follows(desktop: &Desktop, saver: &mut Running, line: &str, areas: &[&str]) {
    desktop.shell(line).succeeded();
    sees_scenes(desktop, saver, areas);
}

/// KWin and sway have an outer window for each monitor.
fn window_under_pointer(desktop: &Desktop) -> u32 {
    let place = desktop.desk.shell("xdotool getmouselocation").out;
    place.trim().rsplit(':').next().unwrap().parse().unwrap()
}

/// Presses an outer window's close button, as a window manager would.
fn close(desktop: &Desktop, window: u32) {
    let (outer, _) = x11rb::connect(Some(&desktop.desk.display)).unwrap();
    let atom = |name| {
        outer
            .intern_atom(false, name)
            .unwrap()
            .reply()
            .unwrap()
            .atom
    };
    let words = [atom(b"WM_DELETE_WINDOW"), 0, 0, 0, 0];
    let request = ClientMessageEvent::new(32, window, atom(b"WM_PROTOCOLS"), words);
    let sending = outer.send_event(false, window, EventMask::NO_EVENT, request);
    sending.unwrap().check().unwrap();
}

/// The pointer begins on the monitor that is to change, so the desktop may move it.
fn start(kind: Kind) -> (Desktop, Running) {
    let desktop = Desktop::start(kind);
    desktop.xdotool("mousemove 1000 300");
    let saver = cover(&desktop, "--fullscreen");
    (desktop, saver)
}

#[track_caller]
fn still_leaves_on_a_key(desktop: &Desktop, mut saver: Running) {
    desktop.xdotool("key a");
    assert!(saver.ending().success());
}

#[test]
#[ignore = "needs Xvfb, D-Bus and xrandr"]
fn on_x11_monitors_are_unplugged_plugged_in_and_mirrored() {
    let (desktop, mut saver) = start(Kind::X11);
    let unplug = "xrandr --delmonitor second";
    follows(&desktop, &mut saver, unplug, &[FIRST]);
    let plug = "xrandr --setmonitor second 400/100x500/125+900+50 none";
    follows(&desktop, &mut saver, plug, &[FIRST, "400x500+900+50"]);
    let mirror = format!("{unplug} && xrandr --setmonitor second 640/160x480/120+0+0 none");
    follows(&desktop, &mut saver, &mirror, &[FIRST]);
    still_leaves_on_a_key(&desktop, saver);
}

#[test]
#[ignore = "needs Xvfb, D-Bus and sway"]
fn on_sway_a_monitor_is_resized_unplugged_and_plugged_in() {
    let (desktop, mut saver) = start(Kind::Sway);
    let resize = "swaymsg output X11-2 mode 720x400";
    follows(&desktop, &mut saver, resize, &[FIRST, "720x400+800+0"]);
    close(&desktop, window_under_pointer(&desktop));
    sees_scenes(&desktop, &mut saver, &[FIRST]);
    let plug = "swaymsg 'output X11-3 mode 640x480 position 800 0; create_output'";
    desktop.shell(plug).succeeded();
    // The new monitor's outer window opens over the first's.
    let third = eventually("the new monitor has its size", || {
        let tree = desktop.desk.shell("xwininfo -root -children").out;
        let line = tree.lines().find(|line| line.contains(" 640x480+"))?;
        line.split_whitespace().next().map(str::to_owned)
    });
    desktop.xdotool(&format!("windowmove {third} 800 0"));
    sees_scenes(&desktop, &mut saver, &[FIRST, "640x480+800+0"]);
    still_leaves_on_a_key(&desktop, saver);
}

/// A line of shell that has mutter use these of its monitors, each a left edge and a size.
fn mutter_layout(monitors: &[(u32, &str)]) -> String {
    let call = "gdbus call --session --dest org.gnome.Mutter.DisplayConfig \
                --object-path /org/gnome/Mutter/DisplayConfig \
                --method org.gnome.Mutter.DisplayConfig";
    let entries = (1..).zip(monitors).map(|(number, (left, size))| {
        let is_primary = number == 1;
        format!("({left}, 0, 1.0, 0, {is_primary}, [('LVDS{number}', '{size}@60.000', {{}})])")
    });
    let entries = Vec::from_iter(entries).join(", ");
    format!(
        "serial=$({call}.GetCurrentState | sed -E 's/^.uint32 ([0-9]+).*/\\1/') && \
         {call}.ApplyMonitorsConfig $serial 1 \"[{entries}]\" '{{}}'"
    )
}

#[test]
#[ignore = "needs Xvfb, D-Bus, gdbus and mutter"]
fn on_mutter_a_monitor_is_unplugged_and_a_smaller_one_plugged_in() {
    let (desktop, mut saver) = start(Kind::Mutter);
    let one = mutter_layout(&[(0, "800x600")]);
    follows(&desktop, &mut saver, &one, &[FIRST]);
    let two = mutter_layout(&[(0, "800x600"), (800, "640x480")]);
    follows(&desktop, &mut saver, &two, &[FIRST, "640x480+800+0"]);
    still_leaves_on_a_key(&desktop, saver);
}

#[test]
#[ignore = "needs Xvfb, D-Bus and KWin"]
fn on_kwin_a_monitor_is_resized() {
    let (desktop, mut saver) = start(Kind::KWin);
    let second = window_under_pointer(&desktop);
    desktop.xdotool(&format!("windowsize {second} 640 480"));
    sees_scenes(&desktop, &mut saver, &[FIRST, "640x480+800+0"]);
    still_leaves_on_a_key(&desktop, saver);
}
