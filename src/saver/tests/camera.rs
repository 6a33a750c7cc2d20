//! The camera follows the action, and drifts.

use super::*;
use crate::core::base::Rect;
use crate::core::playback::Region;

const BLOCK: &str = "cells = [[0, 0], [0, 1], [1, 0], [1, 1]]\nedges = 'open'";

fn zoom(saver: &Saver) -> f64 {
    scene(saver).viewpoint.camera().zoom()
}

fn in_sight(saver: &Saver) -> Rect {
    scene(saver).viewpoint.camera().sight(SCREEN, None).area
}

fn world_now(saver: &Saver) -> World {
    let Scene { start, player, .. } = scene(saver);
    start.opening.after(player.step()).unwrap()
}

#[test]
fn a_small_pattern_starts_large_and_the_view_eases_out_as_it_grows() {
    for name in ["r-pentomino", "acorn"] {
        let mut saver = playing(in_order(&[name], 1));
        let first = zoom(&saver);
        assert!(first > 5.0, "{name} starts at {first} pixels a cell");
        for _ in 0..40 * 30 {
            let before = zoom(&saver);
            saver.next_frame();
            let change = (zoom(&saver) / before).ln().abs();
            assert!(change < 0.02, "{name} jumps by {change}");
        }
        assert!(zoom(&saver) < 0.6 * first, "{name}");
    }
}

#[test]
fn the_action_stays_in_sight_and_escaped_gliders_are_let_go() {
    for seed in 0..4 {
        let mut saver = playing(in_order(&["r-pentomino"], seed));
        for _ in 0..60 {
            saver.wait(1.0);
            let now = world_now(&saver);
            let later = now.after(2).unwrap();
            let has_changed = |cell| now.state(cell) != later.state(cell);
            let cells = now.runs().flat_map(|run| run.rect().points());
            let unseen =
                cells.filter(|&cell| has_changed(cell) && !in_sight(&saver).contains(cell));
            // It sends out six gliders, of five cells each.
            assert!(unseen.count() <= 6 * 5, "step {}", now.steps());
        }
        let all = world_now(&saver).bounds().size();
        assert!(in_sight(&saver).size().area() < all.area() / 2);
    }
}

#[test]
fn no_pixel_stays_lit_under_a_scene_that_never_changes() {
    let still = format!("{BLOCK}\n[saver]\nmax-time = 200");
    let preferences = Preferences {
        hold: 200.0,
        has_captions: false,
        ..Preferences::default()
    };
    let mut saver = preferring(&[&still], preferences);
    let mut always_lit = Vec::from_iter(Rect::from(SCREEN).points());
    // This is as long as the slower of the two sways takes.
    for _ in 0..25 {
        saver.wait(6.0);
        let screen = saver.screenshot(SCREEN);
        assert!(screen.values().iter().any(|pixel| pixel.luma() > 100));
        always_lit.retain(|&pixel| screen[pixel].luma() > 100);
    }
    assert_eq!(always_lit, []);
}

#[test]
fn in_economy_the_camera_never_moves_and_has_room_for_what_is_to_come() {
    let thrifty = Preferences {
        wants_economy: || true,
        ..Preferences::default()
    };
    let mut saver = preferring(&["diehard"], thrifty);
    let first = in_sight(&saver);
    for _ in 0..15 {
        saver.wait(1.0);
        assert_eq!(in_sight(&saver), first);
        assert!(first.encloses(world_now(&saver).bounds()));
    }
}

#[test]
fn the_camera_travels_with_a_ship_at_an_even_speed() {
    let mut saver = playing(in_order(&["glider"], 1));
    let first_zoom = zoom(&saver);
    let pixel = |saver: &Saver| {
        let area = world_now(saver).bounds();
        scene(saver)
            .viewpoint
            .lattice(Region { area, shrink: 1 })
            .corner()
    };
    let start = pixel(&saver);
    saver.wait(100.0);
    let moved = pixel(&saver) - start;
    assert!(moved.row.abs().max(moved.col.abs()) < 50, "{moved}");
    assert_eq!(zoom(&saver), first_zoom);
}

#[test]
fn on_a_torus_the_camera_goes_round_with_a_fleet_and_always_has_ships_in_sight() {
    let mut saver = playing(in_order(&["spaceships"], 1));
    let first = in_sight(&saver);
    saver.wait(50.0);
    let moved = in_sight(&saver).corner() - first.corner();
    assert!(moved.row.abs().max(moved.col.abs()) > 130, "{moved}");
    assert!(super::measures::lit_share(&saver.screenshot(SCREEN)) > 0.05);
}
