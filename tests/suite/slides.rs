//! Animations for slides: their size, their end, their ground, and their camera.

use image::RgbImage;

use crate::decode::{self, BLACK};
use crate::sandbox::{Sandbox, assert_contains};

#[test]
fn a_frame_is_exactly_the_size_that_is_asked_for() {
    let sandbox = Sandbox::new();
    for (preset, width, height) in [("prelab", 640, 360), ("acorn --follow", 301, 499)] {
        sandbox.out(&format!(
            "export {preset} -n 3 --frame {width}x{height} -o x.gif"
        ));
        let frames = decode::gif(&sandbox.read("x.gif")).frames;
        assert_eq!(frames[2].dimensions(), (width, height));
    }
    let crowded = sandbox.run("export prelab --cell 50 --frame 200x200");
    crowded.refused(1, &["smaller --cell"]);
    let odd = sandbox.run("export prelab --frame 641x360 -o x.mp4");
    odd.refused(2, &["even", "642x360"]);
}

#[test]
fn a_gif_can_play_once_and_hold_its_last_frame() {
    let sandbox = Sandbox::new();
    sandbox.out("export prelab -n 3 --fps 10 --once --pause 2 -o x.gif");
    let gif = decode::gif(&sandbox.read("x.gif"));
    assert_eq!(gif.delays, [10, 10, 210]);
    assert!(!gif.loops_for_ever);
}

#[test]
fn empty_cells_can_be_transparent() {
    let sandbox = Sandbox::new();
    let flat = "prelab -n 2 --colors navy,transparent --cell 1 --no-grid --no-labels";
    sandbox.out(&format!("export {flat} -o frames/"));
    let frame = image::load_from_memory(&sandbox.read("frames/gen-0002.png")).unwrap();
    let solid = frame
        .to_rgba8()
        .pixels()
        .filter(|pixel| pixel[3] > 0)
        .count();
    assert_eq!(solid, 9);

    sandbox.out(&format!("export {flat} -o x.gif"));
    let bytes = sandbox.read("x.gif");
    let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    for live in [5, 9] {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        let solid = frame
            .buffer
            .iter()
            .filter(|&&index| Some(index) != frame.transparent);
        assert_eq!(solid.count(), live);
        // Otherwise the cells that have died would stay on the screen.
        assert_eq!(frame.dispose, gif::DisposalMethod::Background);
    }
}

#[test]
fn following_keeps_the_acorn_large_and_is_suggested_where_it_would_be_a_speck() {
    let sandbox = Sandbox::new();
    let run = "export acorn -n 40 --every 50 --no-labels --frame 640x360 -o x.gif";
    let ink = || {
        let frames = decode::gif(&sandbox.read("x.gif")).frames;
        let ink = |frame: &RgbImage| decode::count(frame, BLACK);
        [ink(&frames[0]), ink(&frames[39])]
    };
    assert_contains(&sandbox.run(run).succeeded().err, "--follow");
    let still = ink();
    let outcome = sandbox.run(&format!("{run} --follow")).succeeded();
    assert!(!outcome.err.contains("--follow"), "{}", outcome.err);
    let followed = ink();
    assert!(followed[0] >= 7 * 16, "{followed:?}");
    assert!(followed[1] > still[1], "{followed:?} {still:?}");
}

#[test]
fn a_long_legend_leaves_room_for_the_board_in_a_frame() {
    let sandbox = Sandbox::new();
    for board in ["maelstrom --size 20x20 --explain", "rps-matrix"] {
        let outcome = sandbox.run(&format!(
            "export {board} --seed 1 -n 1 --frame 1920x1080 -o x.gif"
        ));
        assert_eq!(outcome.succeeded().err, "", "{board}");
    }
}
