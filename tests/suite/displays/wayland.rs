//! An ordinary window on Wayland.

use std::fs::File;

use image::{Rgb, RgbImage};

use super::desk::{Running, eventually, pause};
use super::desktops::{Desktop, Kind};
use super::environment::Compositor;
use crate::decode::{BLACK, count};

const CELL: usize = 20 * 20;
/// Weston draws its pointer into the picture, which changes fewer black pixels than this.
const POINTER: usize = 100;

/// Previews a row of five cells. It has nine after one step, and twelve once it has settled.
fn preview(compositor: &Compositor) -> Running {
    let sandbox = &compositor.desk.sandbox;
    sandbox.write("x.rle", "5o!");
    let mut command = sandbox.command("preview x.rle --cell 20 --no-grid");
    compositor.offer_to(&mut command);
    command.stdout(File::create(sandbox.path("printed")).unwrap());
    let preview = Running(command.spawn().unwrap());
    sees_black(compositor, "the row is drawn", 5 * CELL);
    compositor.desk.xdotool("mousemove 700 450");
    preview
}

#[track_caller]
fn sees_black(compositor: &Compositor, what: &str, pixels: usize) {
    let desk = &compositor.desk;
    desk.sees("root", what, |picture| {
        count(picture, BLACK).abs_diff(pixels) < POINTER
    });
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn the_wheel_zooms_in_when_turned_away_and_nothing_is_printed() {
    let compositor = Compositor::new();
    let mut preview = preview(&compositor);
    compositor.desk.xdotool("click 4");
    sees_black(&compositor, "the cells are larger", 5 * 25 * 25);
    compositor.desk.xdotool("key q");
    assert!(preview.ending().success());
    assert_eq!(compositor.desk.sandbox.text("printed"), "");
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn a_held_key_repeats() {
    let compositor = Compositor::new();
    let _preview = preview(&compositor);
    compositor.desk.xdotool("keydown Right");
    sees_black(&compositor, "it has taken several steps", 12 * CELL);
}

#[test]
#[ignore = "needs Xvfb, D-Bus and sway"]
fn keys_go_by_the_layout_and_a_russian_one_by_its_latin_letters() {
    let desktop = Desktop::start(Kind::Sway);
    // These are the keycodes at which an American keyboard has A and Q.
    for (layout, keycode) in [("fr", 38), ("ru", 24)] {
        desktop
            .shell(&format!("swaymsg input '*' xkb_layout {layout}"))
            .succeeded();
        desktop.xdotool("mousemove 300 300");
        let mut preview = desktop.spawn(&mut desktop.command("preview blinker"));
        desktop.sees("the preview is there", |[first, _]| {
            count(first, Rgb([255; 3])) > 10_000
        });
        desktop.xdotool(&format!("key {keycode}"));
        assert!(preview.ending().success());
    }
}

/// The left, top and right of our title bar, if it is to be seen.
fn title_bar(screen: &RgbImage) -> Option<[u32; 3]> {
    let mut pixels = screen
        .enumerate_pixels()
        .filter(|(.., pixel)| **pixel == Rgb([0x2a, 0x2d, 0x36]));
    let (left, top, _) = pixels.next()?;
    let (right, ..) = pixels.take_while(|&(_, y, _)| y == top).last()?;
    Some([left, top, right + 1])
}

#[test]
#[ignore = "needs Xvfb, D-Bus and mutter"]
fn on_gnome_a_title_bar_moves_resizes_maximises_and_closes_the_window() {
    let desktop = Desktop::start(Kind::Mutter);
    desktop.xdotool("mousemove 10 590");
    let mut preview = desktop.spawn(&mut desktop.command("preview blinker --cell 20"));
    let look = || title_bar(&desktop.desk.screenshot("root"));
    let sees = |what, is_it: &dyn Fn([u32; 3]) -> bool| {
        eventually(what, || look().filter(|&bar| is_it(bar)))
    };
    let point_at = |x: u32, y: u32| {
        desktop.xdotool(&format!("mousemove {} {y} mousemove_relative 1 0", x - 1));
        pause(0.5);
    };
    let drag = "mousedown 1 sleep 0.5 mousemove_relative 20 0 sleep 0.3 mousemove_relative 20 0 sleep 0.3 mouseup 1";

    // It is as wide as this small monitor, and GNOME opens such a window maximised.
    sees("it is there", &|bar| bar == [0, 0, 800]);
    point_at(800 - 56, 19);
    desktop.xdotool("click 1");
    pause(1.0);
    let [left, top, right] = sees("it is restored", &|bar| bar != [0, 0, 800]);
    point_at(left + 2, top + 200);
    desktop.xdotool(drag);
    let width = right - left - 40;
    let [left, top, _] = sees("it is narrower", &|[left, _, right]| right - left == width);
    point_at(left + 100, top + 20);
    desktop.xdotool(drag);
    let [_, top, right] = sees("it has moved", &|[now, ..]| now == left + 40);
    point_at(right - 56, top + 19);
    desktop.xdotool("click 1");
    sees("it is maximised", &|bar| bar == [0, 0, 800]);
    desktop.xdotool("key F11");
    eventually("it is fullscreen", || look().is_none().then_some(()));
    desktop.xdotool("key F11");
    sees("it is maximised again", &|bar| bar == [0, 0, 800]);
    point_at(778, 19);
    desktop.xdotool("click 1");
    assert!(preview.ending().success());
}
