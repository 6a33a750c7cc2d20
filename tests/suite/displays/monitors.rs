//! The fullscreen saver, on each desktop with two monitors.

use image::imageops::crop_imm;
use image::{Rgb, RgbImage};

use super::desk::{Running, eventually};
use super::desktops::{Desktop, Kind};
use crate::decode::count;

pub const LIVE_CELL: Rgb<u8> = Rgb([0xf4, 0xf4, 0xee]);
pub const BACKGROUND: Rgb<u8> = Rgb([0x14, 0x17, 0x1a]);
/// It fills a monitor, changes at every step, and never ends.
const RESTLESS: &str = "rule = 'B1357/S1357'\n[soup]";
const CORNER: u32 = 60;

/// Makes a module of tests, which call the function of that name with each kind of desktop.
macro_rules! on_each_desktop {
    ($check:ident) => {
        on_each_desktop!($check: x11 = X11, mutter = Mutter, kwin = KWin, sway = Sway);
    };
    ($check:ident: $($name:ident = $kind:ident),*) => {
        mod $check {$(
            #[test]
            #[ignore = "needs Xvfb, D-Bus and the desktop"]
            fn $name() {
                super::$check(super::Kind::$kind);
            }
        )*}
    };
}

/// Whether the scene reaches each corner. Its colours are exact only once it has faded in, and by
/// then the saver heeds all input.
pub fn is_covered(monitor: &RgbImage) -> bool {
    let right = monitor.width() - CORNER;
    let bottom = monitor.height() - CORNER;
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
    corners.into_iter().all(|(x, y)| {
        let corner = crop_imm(monitor, x, y, CORNER, CORNER).to_image();
        let live = count(&corner, LIVE_CELL);
        let empty = count(&corner, BACKGROUND);
        live > 0 && empty > 0 && live + empty > corner.pixels().len() / 2
    })
}

pub fn is_bare(monitor: &RgbImage) -> bool {
    count(monitor, LIVE_CELL) == 0
}

pub fn arguments(desktop: &Desktop, flags: &str) -> String {
    desktop.desk.sandbox.write("restless.toml", RESTLESS);
    // In economy nothing is blended, so every picture has the theme's exact colours.
    let scene = "restless.toml --theme chalk --seed 1 --speed 4 --max-time 600 --economy";
    format!("saver {scene} {flags}")
}

#[track_caller]
pub fn cover(desktop: &Desktop, flags: &str) -> Running {
    let mut saver = desktop.spawn(&mut desktop.command(&arguments(desktop, flags)));
    eventually("both monitors are covered", || {
        if let Some(status) = saver.0.try_wait().unwrap() {
            panic!(
                "it left with {status}: {}",
                desktop.desk.sandbox.text("err")
            );
        }
        desktop.monitors().iter().all(is_covered).then_some(())
    });
    saver
}

#[track_caller]
pub fn sees_both_covered(desktop: &Desktop) -> [RgbImage; 2] {
    desktop.sees("both monitors are covered", |monitors| {
        monitors.iter().all(is_covered)
    })
}

/// Waits until the saver has dealt with all that came before, and asserts that it is still there.
#[track_caller]
pub fn sees_it_stay(desktop: &Desktop, saver: &mut Running) {
    for _ in 0..3 {
        let [before, _] = desktop.monitors();
        eventually("a new frame", || {
            assert!(saver.is_alive(), "{}", desktop.desk.sandbox.text("err"));
            let [now, _] = desktop.monitors();
            (now != before && is_covered(&now)).then_some(())
        });
    }
}

#[track_caller]
fn sees_it_leave(desktop: &Desktop, mut saver: Running, after: &str) {
    let status = eventually(&format!("it leaves after '{after}'"), || {
        saver.0.try_wait().unwrap()
    });
    assert!(status.success(), "{}", desktop.desk.sandbox.text("err"));
    desktop.sees("the desktop is back", |monitors| {
        monitors.iter().all(is_bare)
    });
}

/// The size and place of each of the saver's X11 windows, from left to right.
pub fn windows(desktop: &Desktop) -> Vec<String> {
    let tree = desktop.shell("xwininfo -root -tree").out;
    let mut areas: Vec<(&str, &str)> = tree
        .lines()
        .filter(|line| line.contains(r#"("lifereel" "lifereel")"#))
        .filter_map(|line| {
            let mut words = line.split_whitespace().rev();
            Some((words.next()?, words.next()?.split('+').next()?))
        })
        .collect();
    areas.sort();
    Vec::from_iter(areas.iter().map(|(place, size)| format!("{size}{place}")))
}

on_each_desktop!(each_monitor_has_a_scene_of_its_own);
fn each_monitor_has_a_scene_of_its_own(kind: Kind) {
    let desktop = Desktop::start(kind);
    let _saver = cover(&desktop, "--fullscreen");
    let [first, second] = sees_both_covered(&desktop);
    let (width, height) = second.dimensions();
    let second_area = format!("{width}x{height}+800+0");
    let on_x11 = ["800x600+0+0", &second_area];
    assert_eq!(
        windows(&desktop),
        if kind == Kind::X11 { &on_x11[..] } else { &[] }
    );
    let is_unlike = |&(x, y, pixel): &(u32, u32, &Rgb<u8>)| first[(x, y)] != *pixel;
    let unlike = second.enumerate_pixels().filter(is_unlike).count();
    assert!(unlike > second.pixels().len() / 5, "only {unlike} differ");
}

on_each_desktop!(input_on_the_second_monitor_ends_it);
fn input_on_the_second_monitor_ends_it(kind: Kind) {
    let desktop = Desktop::start(kind);
    // Sway gives the wheel only to a window that the pointer has moved in.
    let wheel = "mousemove_relative 1 0 click 5";
    for touch in ["key a", "key shift", "click 1", wheel] {
        desktop.xdotool("mousemove 1000 300");
        let saver = cover(&desktop, "--fullscreen");
        desktop.xdotool(touch);
        sees_it_leave(&desktop, saver, touch);
    }
}

on_each_desktop!(a_bump_does_not_end_it_but_a_move_does);
fn a_bump_does_not_end_it_but_a_move_does(kind: Kind) {
    let desktop = Desktop::start(kind);
    desktop.xdotool("mousemove 1000 300");
    let mut saver = cover(&desktop, "--fullscreen");
    desktop.xdotool("mousemove_relative 3 2");
    sees_it_stay(&desktop, &mut saver);
    desktop.xdotool("mousemove_relative 400 0");
    sees_it_leave(&desktop, saver, "a move");
}

// On Wayland, the pointer's place is not known until it first moves.
on_each_desktop!(one_jump_of_400_pixels_ends_it: x11 = X11);
fn one_jump_of_400_pixels_ends_it(kind: Kind) {
    let desktop = Desktop::start(kind);
    desktop.xdotool("mousemove 200 300");
    let mut saver = cover(&desktop, "--fullscreen");
    sees_it_stay(&desktop, &mut saver);
    desktop.xdotool("mousemove_relative 400 0");
    sees_it_leave(&desktop, saver, "a jump");
}

// Mutter, when nested, passes on no such movement.
on_each_desktop!(a_pointer_that_a_program_moves_ends_it: x11 = X11, kwin = KWin, sway = Sway);
fn a_pointer_that_a_program_moves_ends_it(kind: Kind) {
    let desktop = Desktop::start(kind);
    desktop.xdotool("mousemove 200 300");
    let mut saver = cover(&desktop, "--fullscreen");
    sees_it_stay(&desktop, &mut saver);
    desktop.xdotool("mousemove 400 300 sleep 0.2 mousemove 600 300");
    sees_it_leave(&desktop, saver, "a jump");
}

on_each_desktop!(a_key_held_since_launch_counts_only_when_pressed_again);
fn a_key_held_since_launch_counts_only_when_pressed_again(kind: Kind) {
    let desktop = Desktop::start(kind);
    if kind != Kind::X11 {
        // A real keyboard sends a compositor no repeats.
        desktop.desk.shell("xset r off").succeeded();
    }
    desktop.xdotool("mousemove 300 300 keydown a");
    let mut saver = cover(&desktop, "--fullscreen");
    sees_it_stay(&desktop, &mut saver);
    desktop.xdotool("keyup a");
    sees_it_stay(&desktop, &mut saver);
    desktop.xdotool("key a");
    sees_it_leave(&desktop, saver, "the key");
}

#[test]
#[ignore = "needs Xvfb, D-Bus, and gnome-shell with its mutter"]
fn a_shortcut_that_the_compositor_keeps_to_itself_ends_it() {
    let desktop = Desktop::start(Kind::Shell);
    desktop.xdotool("mousemove 300 300");
    let mut saver = cover(&desktop, "--fullscreen");
    sees_it_stay(&desktop, &mut saver);
    desktop.xdotool("key super");
    sees_it_leave(&desktop, saver, "the overview's key");
}

on_each_desktop!(a_kiosk_ends_only_on_escape);
fn a_kiosk_ends_only_on_escape(kind: Kind) {
    let desktop = Desktop::start(kind);
    desktop.xdotool("mousemove 300 300");
    let mut saver = cover(&desktop, "--kiosk");
    desktop.xdotool("key q space Return alt+F4 click 1 mousemove_relative 800 0 click 3 click 1");
    sees_it_stay(&desktop, &mut saver);
    desktop.xdotool("key Escape");
    sees_it_leave(&desktop, saver, "Escape");
}

#[test]
#[ignore = "needs Xvfb, D-Bus, gdbus, and gnome-shell with its mutter"]
fn it_is_seen_over_gnome_s_overview() {
    let desktop = Desktop::start(Kind::Shell);
    let saver = cover(&desktop, "--fullscreen");
    desktop.xdotool("mousemove 300 300 key a");
    sees_it_leave(&desktop, saver, "a key");
}

#[test]
#[ignore = "needs Xvfb, D-Bus, openbox and xev"]
fn the_waking_key_does_not_reach_the_window_beneath_which_gets_its_focus_back() {
    let desktop = Desktop::start(Kind::X11);
    let desk = &desktop.desk;
    let _manager = desk.window_manager();
    let _beneath = desktop.spawn(desktop.program("xev").args(["-event", "keyboard"]));
    let window = desk.find("Tester");
    desktop.xdotool(&format!("windowactivate --sync {window}"));
    let saver = cover(&desktop, "--fullscreen");
    desktop.xdotool("keydown a keyup a");
    sees_it_leave(&desktop, saver, "a key");
    desktop.xdotool("key b");
    let keys = eventually("the next key arrives", || {
        Some(desk.sandbox.text("out")).filter(|keys| keys.contains("(keysym 0x62, b)"))
    });
    assert_eq!(keys.matches("KeyPress").count(), 1, "{keys}");
}

#[test]
#[ignore = "needs Xvfb and D-Bus"]
fn a_locker_can_grab_everything_and_input_still_ends_the_saver() {
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ConnectionExt, EventMask, GrabMode, GrabStatus};
    use x11rb::{CURRENT_TIME as NOW, NONE};

    let desktop = Desktop::start(Kind::X11);
    let saver = cover(&desktop, "--fullscreen");
    let (locker, screen) = x11rb::connect(Some(&desktop.desk.display)).unwrap();
    let root = locker.setup().roots[screen].root;
    let mode = GrabMode::ASYNC;
    let keys = locker.grab_keyboard(false, root, NOW, mode, mode).unwrap();
    assert_eq!(keys.reply().unwrap().status, GrabStatus::SUCCESS);
    let events = EventMask::POINTER_MOTION;
    let pointer = locker.grab_pointer(false, root, events, mode, mode, NONE, NONE, NOW);
    let status = pointer.unwrap().reply().unwrap().status;
    assert_eq!(status, GrabStatus::SUCCESS);
    desktop.xdotool("mousemove_relative 100 0");
    sees_it_leave(&desktop, saver, "a move");
}
