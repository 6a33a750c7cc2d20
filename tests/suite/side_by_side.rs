//! Several boards in one animation.

use image::RgbImage;
use image::imageops::crop_imm;

use crate::decode::{self, BLACK};
use crate::sandbox::{Sandbox, assert_contains};

/// The live cells of each of the equal parts of a `frame`, where a cell has 10 pixels a side. Only
/// cells have so much black in one piece.
fn populations(frame: &RgbImage, parts: u32) -> Vec<usize> {
    let width = frame.width() / parts;
    let population = |part| {
        let board = crop_imm(frame, part * width, 0, width, frame.height()).to_image();
        let is_black = |x, y| board.get_pixel_checked(x, y) == Some(&BLACK);
        let starts_a_cell =
            |&(x, y, _): &(u32, u32, _)| (0..81).all(|at| is_black(x + at % 9, y + at / 9));
        board.enumerate_pixels().filter(starts_a_cell).count()
    };
    (0..parts).map(population).collect()
}

fn export(arguments: &str, parts: u32) -> Vec<Vec<usize>> {
    let sandbox = Sandbox::new();
    sandbox.out(&format!("export {arguments} --cell 10 -o x/"));
    let frames = decode::png_frames(&sandbox, "x");
    frames
        .iter()
        .map(|frame| populations(frame, parts))
        .collect()
}

#[test]
fn loops_go_round_until_they_end_together() {
    let sandbox = Sandbox::new();
    sandbox.out("export block beacon jam --cell 10 -o x.gif");
    let frames = decode::gif(&sandbox.read("x.gif")).frames;
    let counts = Vec::from_iter(frames.iter().map(|frame| populations(frame, 3)));
    assert_eq!(counts.len(), 2 * 3);
    for (index, counts) in counts.iter().enumerate() {
        let alone = |name| {
            let board = sandbox.out(&format!("export {name} --at {} -o -", index + 1));
            board.matches('O').count()
        };
        assert_eq!(*counts, ["block", "beacon", "jam"].map(alone));
    }
}

#[test]
fn a_figures_rows_play_side_by_side() {
    assert_eq!(
        export("prelab-edges", 2),
        [[5, 5], [5, 5], [4, 5], [4, 5], [4, 5]]
    );
}

#[test]
fn a_shorter_story_goes_on_beside_a_longer_one() {
    let sandbox = Sandbox::new();
    sandbox.write("short.toml", "cells = '[0][0] [0][1] [0][2] [0][3] [0][4]'");
    let page = sandbox.out("export short.toml diehard --format html -o -");
    assert_eq!(page.matches(r#""generation":"131""#).count(), 2);
}

#[test]
fn a_frame_is_filled_exactly_or_refused() {
    let sandbox = Sandbox::new();
    let line = sandbox.out("export block blinker glider --frame 640x360 -o x.gif");
    assert_contains(&line, "640x360 pixels");
    sandbox
        .run("export block blinker glider --frame 40x20 -o x.gif")
        .refused(1, &["larger --frame"]);
    sandbox
        .run("export soup --size 8x8 --seed 1 --variants 37 -o x.gif")
        .refused(1, &["limit of 36 boards"]);
}
