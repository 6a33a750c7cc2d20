//! Windows obey their keys while they work on something that would never finish.

use image::{Rgb, RgbImage};

use super::desk::Desk;
use crate::decode::count;

/// Its skip would take years.
const ENDLESS: &str = "rule = 'Seeds'\nsize = '512x512'\nskip = 1_000_000_000_000\n[soup]";

fn has_a_progress_bar(picture: &RgbImage) -> bool {
    count(picture, Rgb([0xf2, 0xb8, 0x4b])) >= 6 * 6
}

#[test]
#[ignore = "needs Xvfb"]
fn the_saver_shows_that_it_is_busy_and_leaves_on_a_key_meanwhile() {
    let desk = Desk::new();
    desk.sandbox.write("x.toml", ENDLESS);
    for flags in ["", "--fullscreen"] {
        desk.xdotool("mousemove 700 450");
        let (mut saver, window) = desk.open(&format!("saver x.toml {flags}"));
        desk.sees(&window, "the progress bar", has_a_progress_bar);
        desk.xdotool("key Escape");
        assert!(saver.ending().success());
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_preview_shows_that_it_is_busy_with_a_saved_skip_and_leaves_on_escape() {
    let desk = Desk::new();
    desk.sandbox.write("x.toml", "cells = [[0, 0]]");
    let (mut preview, window) = desk.open("preview x.toml");
    desk.sandbox.write("x.toml", ENDLESS);
    desk.sees(&window, "the progress bar", has_a_progress_bar);
    desk.xdotool(&format!("mousemove --window {window} 30 30 key Escape"));
    assert!(preview.ending().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn the_preview_leaves_without_taking_the_steps_that_a_held_key_has_asked_of_a_giant() {
    let desk = Desk::new();
    let (mut preview, window) = desk.open("preview acorn --size 16000x16000");
    desk.xdotool(&format!("mousemove --window {window} 30 30"));
    desk.xdotool("key --delay 0 --repeat 3000 --repeat-delay 0 Up");
    desk.xdotool("key --delay 0 s Escape");
    assert!(preview.ending().success());
    assert_eq!(desk.sandbox.list("output"), ["acorn-1.png"]);
}
