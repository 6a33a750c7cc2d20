//! Animations and frames in a look.

use image::{Rgb, RgbImage};

use crate::decode;
use crate::sandbox::{Sandbox, assert_contains};

const SPIRALS: &str = "export spirals --seed 3 --size 48x32 --cell 6 --no-labels";

/// The mean difference of a channel.
fn difference(one: &RgbImage, other: &RgbImage) -> f64 {
    let differences = one
        .iter()
        .zip(other.iter())
        .map(|(a, b)| f64::from(a.abs_diff(*b)));
    differences.sum::<f64>() / one.len() as f64
}

#[test]
fn squares_are_the_default_whatever_a_presets_own_look() {
    let sandbox = Sandbox::new();
    sandbox.out("export reaction --seed 1 --size 40x30 -n 3 -o plain.gif");
    sandbox.out("export reaction --seed 1 --size 40x30 -n 3 --look squares -o squares.gif");
    assert!(sandbox.read("plain.gif") == sandbox.read("squares.gif"));
}

#[test]
fn a_gif_has_frames_between_its_generations_and_nearly_the_colours_of_png_frames() {
    let sandbox = Sandbox::new();
    for look in ["beads", "contours", "waves"] {
        let export = format!("{SPIRALS} --skip 80 -n 3 --look {look} --theme gilt");
        sandbox.out(&format!("{export} --fps 5 -o x.gif"));
        sandbox.out(&format!("{export} -o frames/"));
        let gif = decode::gif(&sandbox.read("x.gif"));
        assert_eq!(gif.delays, [4; 15]);
        let frames = decode::png_frames(&sandbox, "frames");
        assert_eq!(frames.len(), 3);
        for (generation, exact) in frames.iter().enumerate() {
            let error = difference(exact, &gif.frames[5 * generation]);
            assert!(error < 4.0, "{look}: {error}");
        }
        let from_the_first = gif.frames[..6]
            .iter()
            .map(|frame| difference(frame, &gif.frames[0]));
        assert!(from_the_first.is_sorted_by(|a, b| a < b), "{look}");
        assert!(
            gif.frames[10] == gif.frames[14],
            "the last generation is held"
        );
    }
}

#[test]
fn a_loop_has_no_seam() {
    let sandbox = Sandbox::new();
    for export in [
        format!("{SPIRALS} --loop --look contours --fps 8"),
        "export glider --look beads --cell 12".to_owned(),
    ] {
        sandbox.out(&format!("{export} --theme neon -o x.apng"));
        let frames = decode::apng(&sandbox.read("x.apng"));
        let changes = frames.windows(2).map(|pair| difference(&pair[0], &pair[1]));
        let greatest = changes.fold(0.0, f64::max);
        let at_the_seam = difference(&frames[frames.len() - 1], &frames[0]);
        assert!(
            at_the_seam > 0.0 && at_the_seam < 1.1 * greatest,
            "{export}"
        );
    }
}

#[test]
fn contours_are_where_the_cells_are() {
    let sandbox = Sandbox::new();
    let export = format!("{SPIRALS} --skip 80 -n 1 --no-grid");
    sandbox.out(&format!("{export} -o squares/"));
    sandbox.out(&format!("{export} --look contours -o contours/"));
    let [squares, contours] =
        ["squares", "contours"].map(|name| decode::png_frames(&sandbox, name).remove(0));
    let is_near =
        |(a, b): &(&Rgb<u8>, &Rgb<u8>)| (0..3).all(|channel| a[channel].abs_diff(b[channel]) < 8);
    let agreeing = squares
        .pixels()
        .zip(contours.pixels())
        .filter(is_near)
        .count();
    let share = agreeing as f64 / squares.pixels().len() as f64;
    assert!((0.8..0.97).contains(&share), "{share}");
}

#[test]
fn a_following_camera_moves_in_every_frame() {
    let sandbox = Sandbox::new();
    sandbox.out(
        "export acorn --follow -n 6 --fps 5 --frame 160x120 --no-labels --look beads -o x.gif",
    );
    let frames = decode::gif(&sandbox.read("x.gif")).frames;
    assert!(frames[..26].windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_look_that_cannot_be_had_says_why() {
    let sandbox = Sandbox::new();
    for (flags, warning) in [
        ("--look waves", "B3/S23 is drawn as contours"),
        ("--look contours --cell 2", "try --cell 3"),
        ("--look beads -o x.pdf", "--look has no effect"),
    ] {
        let outcome = sandbox
            .run(&format!("export prelab -n 1 {flags}"))
            .succeeded();
        assert_contains(&outcome.err, warning);
    }
    for (flags, status, remedy) in [
        ("--look beads --explain", 1, "leave out --look"),
        ("--look beads --colors navy,transparent", 1, "solid colour"),
        ("--look beads --cell 600", 1, "2^25 pixels"),
        ("--look beads --grid", 2, "--grid"),
        ("--look wave", 2, "waves"),
    ] {
        sandbox
            .run(&format!("export prelab {flags}"))
            .refused(status, &[remedy]);
    }
}
