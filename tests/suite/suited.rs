//! With no length given, an animation is the one that suits its pattern.

use crate::decode::{self, BLACK, Gif};
use crate::sandbox::{Sandbox, assert_contains};

/// A GIF that got no warning, and the line that tells of it.
#[track_caller]
fn export(sandbox: &Sandbox, arguments: &str) -> (Gif, String) {
    let outcome = sandbox
        .run(&format!("export {arguments} -o x.gif"))
        .succeeded();
    assert_eq!(outcome.err, "", "{arguments}");
    (decode::gif(&sandbox.read("x.gif")), outcome.out)
}

fn seconds(delays: &[u16]) -> f64 {
    delays.iter().map(|&delay| f64::from(delay)).sum::<f64>() / 100.0
}

#[test]
fn a_still_life_is_one_frame_and_an_oscillator_is_a_period_of_a_second_or_more() {
    let sandbox = Sandbox::new();
    for (name, period) in [
        ("block", 1),
        ("blinker", 2),
        ("pulsar", 3),
        ("queen-bee", 30),
    ] {
        let (gif, _) = export(&sandbox, &format!("{name} --cell 4"));
        assert_eq!(gif.frames.len(), period, "{name}");
        assert!(seconds(&gif.delays) >= 1.0, "{name}");
        let (run, _) = export(
            &sandbox,
            &format!("{name} --cell 4 --no-labels -n {}", period + 1),
        );
        assert!(
            run.frames
                .iter()
                .eq(gif.frames.iter().chain([&gif.frames[0]])),
            "{name}"
        );
    }
}

#[test]
fn a_ship_or_a_gun_is_its_loop_from_a_file_too() {
    let sandbox = Sandbox::new();
    for (name, words) in [
        ("glider", "a spaceship of period 4"),
        ("gosper-gun", "a gun of period 30"),
    ] {
        sandbox.out(&format!("export {name} -o x.rle"));
        sandbox.out(&format!("export {name} --cell 6 --loop -o loop.gif"));
        for preset in [name, "x.rle"] {
            assert_contains(&export(&sandbox, &format!("{preset} --cell 6")).1, words);
            assert!(
                sandbox.read("x.gif") == sandbox.read("loop.gif"),
                "{preset}"
            );
        }
    }
    let (slow, _) = export(&sandbox, "schick-engine --cell 2");
    assert!(seconds(&slow.delays) >= 12.0 / 8.0);
}

#[test]
fn a_pattern_that_dies_is_shown_to_its_death_which_is_held() {
    let sandbox = Sandbox::new();
    let (gif, line) = export(&sandbox, "diehard --cell 1 --no-labels");
    assert!(line.ends_with("to its death at generation 131\n"), "{line}");
    let populations = Vec::from_iter(gif.frames.iter().map(|frame| decode::count(frame, BLACK)));
    let counts = sandbox.out("export diehard -n 131 --format csv -o -");
    let counts = counts
        .lines()
        .skip(1)
        .map(|row| row.split_once(',').unwrap().1);
    assert!(
        counts
            .map(|count| count.parse::<usize>().unwrap())
            .eq(populations)
    );
    assert!(gif.delays[130] >= 200);

    let (_, line) = export(&sandbox, "diehard --cell 1 --skip 100 --number-from 0");
    assert_contains(&line, "31 frames");
    assert_contains(&line, "death at generation 130");
}

#[test]
fn a_story_of_any_length_lasts_from_4_to_40_seconds_in_at_most_500_frames() {
    let sandbox = Sandbox::new();
    for (arguments, end) in [
        ("--cells [0][0]", "death at generation 2"),
        ("--cells '[0][0] [0][1] [1][0]'", "still at generation 2"),
        (
            "--cells '[0][0] [0][1] [0][2] [0][3] [0][4]'",
            "repeats from generation 7",
        ),
        ("buckaroo", "settles at generation 12"),
        ("r-pentomino --skip 660", "settles at generation 1104"),
        ("acorn", "settles at generation 5207"),
    ] {
        let (gif, line) = export(&sandbox, &format!("{arguments} --cell 1"));
        assert_contains(&line, end);
        assert!(gif.frames.len() <= 500, "{line}");
        assert!((4.0..=40.0).contains(&seconds(&gif.delays)), "{line}");
    }
}

#[test]
fn the_view_of_a_long_story_starts_close_and_ends_on_all_the_debris() {
    let sandbox = Sandbox::new();
    let (gif, _) = export(&sandbox, "r-pentomino --no-labels --frame 480x270");
    let [first, last] = [&gif.frames[0], gif.frames.last().unwrap()];
    assert!(decode::count(first, BLACK) >= 5 * 10 * 10);
    assert!(decode::count(last, BLACK) >= 86 * 2 * 2);
    // Of its 116 cells, 30 are gliders that have left.
    let (still, _) = export(&sandbox, "r-pentomino --no-labels --cell 1");
    assert_eq!(decode::count(still.frames.last().unwrap(), BLACK), 86);
}

#[test]
fn a_length_that_is_given_a_soup_and_other_formats_are_left_alone() {
    let sandbox = Sandbox::new();
    for (arguments, frames) in [
        ("prelab", 8),
        ("blinker -n 5", 5),
        ("blinker --every 2", 100),
        ("glider --axes", 100),
        ("soup --size 40x30 --seed 1", 100),
        ("blinker-puffer", 100),
    ] {
        let (gif, _) = export(&sandbox, &format!("{arguments} --cell 2"));
        assert_eq!(gif.frames.len(), frames, "{arguments}");
    }
    for (output, count) in [
        ("x/", "100 frames"),
        ("x.png", "8 panels"),
        ("x.txt", "8 frames"),
    ] {
        assert_contains(
            &sandbox.out(&format!("export blinker --cell 2 -o {output}")),
            count,
        );
    }
}

#[test]
fn what_would_flash_is_slow_and_as_a_page_waits_to_be_played() {
    let sandbox = Sandbox::new();
    let strobe = "soup --rule B0/S --size 60x40 --seed 1";
    assert_eq!(
        export(&sandbox, &format!("{strobe} --cell 4")).0.delays,
        [20; 100]
    );
    let (calm, _) = export(&sandbox, "soup --size 40x30 --seed 1");
    assert_eq!(calm.delays[..3], [7, 6, 7]);
    for (arguments, fps, autoplay) in [(strobe, 5, false), ("diehard", 15, true)] {
        let page = sandbox.out(&format!("export {arguments} --format html -o -"));
        assert_contains(&page, &format!(r#""fps":{fps}.0"#));
        assert_contains(&page, &format!(r#""autoplay":{autoplay}"#));
    }
}

#[test]
#[ignore = "needs half a minute"]
fn no_built_in_preset_gets_a_warning() {
    let sandbox = Sandbox::new();
    for line in sandbox.out("list").lines() {
        let name = line.split(' ').next().unwrap();
        let outcome = sandbox.run(&format!("export {name} --seed 1")).succeeded();
        assert_eq!(outcome.err, "", "{name}");
    }
}

#[test]
fn a_pattern_that_spreads_fast_and_has_no_end_is_followed() {
    let (gif, line) = export(&Sandbox::new(), "block --rule B2/S --no-labels");
    assert_contains(&line, "its first 100 generations");
    assert!(decode::count(&gif.frames[0], BLACK) > 4 * 6 * 6);
}
