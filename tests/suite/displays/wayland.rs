//! A window on Wayland with no XWayland, where minifb reads the input.

use std::fs::File;

use super::desk::Running;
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
