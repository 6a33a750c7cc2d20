//! Nothing flashes over a quarter of a field more than three times a second (WCAG 2.3.1).

use super::measures::{Flashes, changed_share};
use super::*;

/// The greatest share of a field that flashes in the first `seconds` of a scene.
fn flashing(name: &str, preferences: Preferences, screen: Size, seconds: f64) -> f64 {
    let mut saver = Saver::new(in_order(&[name], 1), preferences, Controls::Keys);
    let mut picture = saver.screenshot(screen);
    let mut flashes = Flashes::new(screen);
    let mut clock = 0.0;
    while clock < seconds {
        clock += saver.next_frame().as_secs_f64();
        saver.draw(&mut picture.canvas());
        flashes.observe(&picture, clock);
    }
    flashes.worst
}

fn at(pace: f64, is_economical: bool) -> Preferences {
    Preferences {
        pace,
        wants_economy: if is_economical { || true } else { || false },
        ..Preferences::default()
    }
}

#[test]
fn the_measure_counts_more_than_three_flashes_a_second() {
    for (frames_a_swing, expected) in [(4, 1.0), (6, 0.0)] {
        let mut flashes = Flashes::new(SCREEN);
        for frame in 0..90 {
            let color = [Color::BLACK, Color::WHITE][frame / frames_a_swing % 2];
            flashes.observe(&Raster::filled(SCREEN, color), frame as f64 / 30.0);
        }
        assert_eq!(flashes.worst, expected);
    }
}

#[test]
fn strobing_rules_and_fast_spirals_are_calmed() {
    let scenes = [
        "rule = 'B0/S'\n[soup]\ndensity = 0.01",
        "rule = 'B0/S'\ntheme = 'paper'\n[soup]",
        "rule = 'B01/S2'\n[soup]\n[saver]\nspeed = 9",
        "rule = 'B1357/S1357'\n[soup]\n[saver]\nspeed = 20",
        "rule = 'rps'\n[soup]\ndensity = 1\n[saver]\nspeed = 30\nwarm-up = 200",
    ];
    for scene in scenes {
        for is_economical in [false, true] {
            let share = flashing(scene, at(1.0, is_economical), SCREEN, 6.0);
            assert!(share < 0.25, "{share} of {scene}, {is_economical}");
        }
    }
}

#[test]
fn a_calmed_scene_keeps_its_speed_and_is_still_seen_to_move() {
    let mut saver = preferring(&["nautilus"], at(4.0, false));
    let first_step = scene(&saver).player.step();
    let mut picture = saver.screenshot(SCREEN);
    let mut before = picture.clone();
    for frame in 0..150 {
        saver.next_frame();
        saver.draw(&mut picture.canvas());
        if frame == 140 {
            before = picture.clone();
        }
    }
    assert!(changed_share(&before, &picture) > 0.5);
    let Scene {
        player, schedule, ..
    } = scene(&saver);
    let speed = (player.step() - first_step) as f64 / schedule.clock;
    assert!((27.5..28.5).contains(&speed), "{speed}");
}

/// The benchmarks try every pace, at 1920x1080.
#[test]
#[ignore = "takes a minute"]
fn no_built_in_scene_flashes_at_its_own_pace_or_a_faster_one() {
    for name in library::staged().map(|preset| preset.name) {
        for pace in [1.0, 2.0, 4.0] {
            let share = flashing(name, at(pace, false), SCREEN, 5.0);
            assert!(share < 0.25, "{share} of {name} at pace {pace}");
        }
    }
}
