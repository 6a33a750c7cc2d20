//! The presets whose cells see further than their eight neighbours.

use super::*;
use crate::core::automaton::Surface;

#[test]
fn bugs() {
    let world = after(&start("bugs"), 400);
    let mut left: Vec<Run> = world.runs().collect();
    let mut travellers = 0;
    while let Some(first) = left.first() {
        let near = first.rect().grown(14);
        let is_near = |run: &mut Run| !run.rect().intersection(near).is_empty();
        let body: Vec<Run> = left.extract_if(.., is_near).collect();
        let alone = World::new(world.rule(), Surface::Plane, body.into_iter()).unwrap();
        let later = after(&alone, 60);
        let has_left = later.bounds().intersection(near).is_empty();
        travellers += usize::from(has_left && (40..100).contains(&later.population()));
    }
    assert!(travellers >= 3, "only {travellers} bugs crawl away");
}

/// Nearly every cell goes round all the colours, in bands whose edges favour no direction.
#[track_caller]
fn assert_round_waves(name: &str) {
    let world = after(&start(name), 250);
    let colours = world.rule().states() as u64 - 1;
    assert_within("stirred", stirred(&world, colours), 0.95..1.01);
    for count in &world.census()[1..] {
        let part = (count * colours) as f64 / world.population() as f64;
        assert_within("a colour's part", part, 0.7..1.3);
    }
    let alike = |rows, cols| {
        share(&world, |cell| {
            beside(&world, cell, rows, cols) == world.state(cell)
        })
    };
    assert_within("bands", alike(0, 1), 0.55..0.95);
    // Both of these lie five cells away.
    let straight = alike(0, 5) + alike(5, 0);
    let slanting = alike(3, 4) + alike(4, -3);
    assert_within("roundness", straight / slanting, 0.8..1.25);
}

#[test]
fn reaction() {
    assert_round_waves("reaction");
}

#[test]
fn maelstrom() {
    assert_round_waves("maelstrom");
}
