//! How cells are drawn, from one frame to the next.

use super::measures::{changed_share, lit_share};
use super::*;
use crate::core::base::Oklch;
use crate::core::render::{Look, Theme};
use crate::core::show::FRAME;

/// The built-in waves are slow to start in a test.
const WAVES: &str =
    "rule = 'rps'\n[soup]\ndensity = 1\n[saver]\nlook = 'waves'\nspeed = 7\nspan = 90";

fn uncaptioned(names: &[&str], theme: &str) -> Saver {
    let preferences = Preferences {
        themes: vec![theme.parse().unwrap()],
        has_captions: false,
        ..Preferences::default()
    };
    preferring(names, preferences)
}

fn mean(screen: &Raster<Color>, measure: impl Fn(Color) -> u8) -> f64 {
    let values = screen
        .values()
        .iter()
        .map(|&pixel| f64::from(measure(pixel)));
    values.sum::<f64>() / screen.values().len() as f64
}

#[test]
fn every_look_moves_sixty_times_a_second() {
    for name in ["pulsar", "maze", "tile-game", WAVES] {
        let mut saver = uncaptioned(&[name], "ocean");
        saver.wait(4.0);
        let mut before = saver.screenshot(SCREEN);
        for frame in 0..30 {
            assert!(saver.is_animating() && saver.next_frame() == FRAME);
            let now = saver.screenshot(SCREEN);
            assert!(now != before, "{name}, frame {frame}");
            before = now;
        }
    }
}

#[test]
fn a_flag_then_the_preset_and_then_the_rule_and_its_density_choose_the_look() {
    let look = |text: &str, flag| {
        let mut flags = Overrides::default();
        flags.appearance.look = flag;
        let entry = Entry::loaded(source(text), &flags.into()).unwrap();
        scene(&playing(Playlist::in_order(vec![entry], 1)))
            .style
            .look
    };
    assert_eq!(look(WAVES, Some(Look::Beads)), Look::Beads);
    assert_eq!(look(WAVES, None), Look::Waves);
    assert_eq!(look("rule = 'rps'\n[soup]", None), Look::Contours);
    assert_eq!(
        look("rule = 'rps'\ngrid = false\n[soup]", None),
        Look::Squares
    );
    assert_eq!(look("rule = 'B3/S12345'\n[soup]", None), Look::Squares);
    assert_eq!(look("[soup]", None), Look::Beads);
}

#[test]
fn scenes_that_fill_the_screen_are_as_dark_as_the_rest_and_keep_their_colour() {
    for theme in Theme::GLOWING {
        let slow_one = (theme.name == "coral").then_some("reaction");
        for name in ["spirals", WAVES].into_iter().chain(slow_one) {
            let mut saver = uncaptioned(&[name], theme.name);
            saver.wait(5.0);
            let screen = saver.screenshot(SCREEN);
            let luma = mean(&screen, Color::luma);
            assert!(
                (30.0..70.0).contains(&luma),
                "{name} in {}: {luma}",
                theme.name
            );
            let lit = screen
                .values()
                .iter()
                .step_by(97)
                .filter(|pixel| pixel.luma() > 50);
            let chromas = Vec::from_iter(lit.map(|&pixel| Oklch::from(pixel).chroma));
            let chroma = chromas.iter().sum::<f32>() / chromas.len() as f32;
            assert!(chroma > 0.08, "{name} in {}: {chroma}", theme.name);
        }
    }
}

#[test]
fn beads_keep_a_steady_tone_between_steps() {
    let mut saver = uncaptioned(&["soup"], "gilt");
    saver.screenshot(Size::new(1280, 720));
    saver.wait(4.0);
    let blueness = |_| {
        saver.next_frame();
        let screen = saver.screenshot(Size::new(1280, 720));
        let lit = screen.map(|pixel| {
            if pixel.luma() > 100 {
                pixel
            } else {
                Color::BLACK
            }
        });
        mean(&lit, |pixel| pixel.channels()[2]) / mean(&lit, |pixel| pixel.channels()[0])
    };
    let mut tones = Vec::from_iter((0..16).map(blueness));
    tones.sort_by(f64::total_cmp);
    assert!(tones[15] - tones[0] < 0.08, "{tones:?}");
}

#[test]
fn a_tables_states_take_the_themes_colours() {
    for name in ["rule-30", "ants", "circuit"] {
        let mut saver = uncaptioned(&[name], "ember");
        saver.wait(4.0);
        let screen = saver.screenshot(SCREEN);
        assert!(lit_share(&screen) > 0.03, "{name}");
        let is_warm = |pixel: &Color| pixel.channels()[0] >= pixel.channels()[2];
        assert!(screen.values().iter().all(is_warm), "{name}");
    }
}

#[test]
fn onyx_leaves_most_of_a_sparse_scene_truly_black() {
    let mut saver = uncaptioned(&["gosper-gun"], "onyx");
    saver.wait(4.0);
    assert!(
        mean(&saver.screenshot(SCREEN), |pixel| u8::from(
            pixel == Color::BLACK
        )) > 0.7
    );
}

#[test]
fn one_scene_plays_on_while_the_next_comes_in_and_the_screen_is_never_empty() {
    let mut saver = uncaptioned(&["spirals", WAVES], "aurora");
    saver.wait(8.0);
    let mut before = saver.screenshot(SCREEN);
    let left_at = scene(&saver).player.step();
    saver.type_keys("n");
    let mut frames = 0;
    let mut last_step = left_at;
    while let Some(former) = &saver.stage.former {
        last_step = former.player.step();
        saver.next_frame();
        let now = saver.screenshot(SCREEN);
        assert!(lit_share(&now) > 0.4 && changed_share(&before, &now) > 0.0);
        assert!((mean(&now, Color::luma) - mean(&before, Color::luma)).abs() < 3.0);
        before = now;
        frames += 1;
    }
    assert!((120..=180).contains(&frames), "{frames}");
    assert!(last_step > left_at + 10);
}
