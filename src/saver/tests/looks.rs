//! How cells are drawn, from one frame to the next.

use super::measures::brightness;
use super::*;

fn uncaptioned(name: &str, theme: &str) -> Saver {
    let preferences = Preferences {
        themes: vec![theme.parse().unwrap()],
        has_captions: false,
        ..Preferences::default()
    };
    preferring(&[name], preferences)
}

#[test]
fn a_slow_scene_still_moves_thirty_times_a_second() {
    let mut saver = uncaptioned("pulsar", "ocean");
    saver.wait(2.0);
    let first_step = scene(&saver).player.step();
    let mut before = saver.screenshot(SCREEN);
    let mut seconds = 0.0;
    for frame in 0..60 {
        seconds += saver.next_frame().as_secs_f64();
        let now = saver.screenshot(SCREEN);
        assert!(now != before, "frame {frame}");
        before = now;
    }
    assert!(seconds < 2.01, "{seconds}");
    assert_eq!(scene(&saver).player.step() - first_step, 5);
}

#[test]
fn a_dense_scene_has_no_gaps_and_a_sparse_one_has_beads() {
    let look = |name| {
        let mut saver = uncaptioned(name, "aurora");
        let screen = Size::new(1920, 1080);
        saver.resize(screen).unwrap();
        saver.finish_work();
        saver.wait(2.0);
        let picture = saver.screenshot(screen);
        (picture, saver.painter.shown.unwrap().background)
    };
    let (picture, background) = look("nautilus");
    assert!(!picture.values().contains(&background.backdrop));
    let (_, background) = look("spaceships");
    assert!(matches!(background.style, CellStyle::Beads(_)));
}

#[test]
fn a_scene_that_fills_the_screen_with_colour_is_dimmed() {
    for theme in Theme::GLOWING {
        let mut saver = uncaptioned("nautilus", theme.name);
        saver.wait(3.0);
        let mean = brightness(&saver.screenshot(SCREEN));
        assert!((35.0..75.0).contains(&mean), "{}: {mean}", theme.name);
    }
}
