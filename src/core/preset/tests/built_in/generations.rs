//! The presets of Generations rules.

use super::*;

#[test]
fn brians_brain() {
    let now = after(&start("brians-brain"), 200);
    let next = after(&now, 1);
    let firing = now.census()[1];
    assert!(firing > 50, "only {firing} cells are firing");
    for (cell, state) in cells(&now) {
        assert_eq!(next.state(cell), (state + 1) % 3, "at {cell}");
    }
}

#[test]
fn star_wars() {
    let mut world = after(&start("star-wars"), 200);
    let mut fixed = cells(&world);
    let all = fixed.len();
    for _ in 1..40 {
        world.advance(1).unwrap();
        fixed.retain(|&(cell, state)| world.state(cell) == state);
    }
    let fixed = fixed.len();
    assert!(fixed > 20, "only {fixed} cells stand still");
    assert!(all > 2 * fixed, "{fixed} of {all} cells stand still");
}

/// The share of the wave fronts that run diagonally, and not along rows or columns.
fn slant_of_fronts(world: &World) -> f64 {
    slant(world, |cell| world.state(cell) == 1)
}

/// How many dying cells there are to each live one.
fn tail(world: &World) -> f64 {
    let live = world.census()[1];
    (world.population() - live) as f64 / live as f64
}

#[test]
fn bloomerang() {
    for world in showings("bloomerang") {
        assert!(world.bounds().size().longer_side() <= 30);
        let later = after(&world, 400);
        assert_symmetric(&later, Orientation::new(true, 0));
        assert_symmetric(&later, Orientation::new(true, 2));
        assert_within("the part in motion", stirred(&later, 100), 0.9..1.01);
    }
}

#[test]
fn bombers() {
    let later = after(&start("bombers"), 200);
    assert_within("the trails", tail(&later), 3.0..23.0);
    assert_within("the forts", lasting(&later, 30), 0.05..0.6);
}

#[test]
fn faders() {
    let mut world = after(&start("faders"), 200);
    assert_within("the part in motion", stirred(&world, 10), 0.2..1.0);
    let mut fading = cells(&world);
    fading.retain(|&(_, state)| state == 2);
    assert!(fading.len() > 50, "only {} cells fade", fading.len());
    for step in 1..=23 {
        world.advance(1).unwrap();
        let is_gone = |&(cell, _): &(Point, State)| world.state(cell) == 0;
        assert_eq!(fading.iter().any(is_gone), step == 23, "after {step} steps");
    }
}

#[test]
fn fireworks() {
    let world = start("fireworks");
    let sparks = world.population();
    assert!((1..20).contains(&sparks), "{sparks} sparks");
    assert_eq!(
        after(&world, 1).census()[1],
        8 * sparks,
        "each bursts alone"
    );
    assert_within(
        "the part in motion",
        stirred(&after(&world, 300), 60),
        0.9..1.01,
    );
}

#[test]
fn rainzha() {
    let later = after(&start("rainzha"), 300);
    assert_within("the fronts' slant", slant_of_fronts(&later), 0.8..1.01);
    assert_within("the part in motion", stirred(&later, 20), 0.95..1.01);
}

#[test]
fn sticks() {
    for world in showings("sticks") {
        let later = after(&world, 200);
        assert_within("the twigs that stay", lasting(&later, 100), 0.5..1.0);
        assert_within("the sparks' paths", stirred(&later, 10), 0.1..0.6);
    }
}

#[test]
fn lines() {
    let lined = |world: &World| {
        share(world, |cell| {
            let state = world.state(cell);
            let down = beside(world, cell, 1, 0) == state && beside(world, cell, -1, 0) == state;
            let across = beside(world, cell, 0, 1) == state && beside(world, cell, 0, -1) == state;
            down != across
        })
    };
    let world = start("lines");
    assert_within("the lines at first", lined(&world), 0.0..0.45);
    let later = after(&world, 400);
    assert_within("the lines later", lined(&later), 0.7..1.0);
    assert_within("the quarrels", stirred(&later, 10), 0.02..0.3);
}

#[test]
fn comets() {
    let later = after(&start("comets"), 200);
    assert_within("the tails", tail(&later), 10.0..26.0);
    let mut stars = resting(&later, 20);
    stars.retain(|&cell| later.state(cell) == 1 && !later.neighbours(cell).contains(&1));
    assert_within("the stars", stars.len() as f64, 10.0..1000.0);
}

#[test]
fn raindrops() {
    let later = after(&start("raindrops"), 300);
    assert_within("the ripples' slant", slant_of_fronts(&later), 0.0..0.1);
    assert_within("the part in motion", stirred(&later, 40), 0.7..1.01);
}

#[test]
fn ziggurats() {
    for world in showings("ziggurats") {
        let later = after(&world, 300);
        assert_within("the terraces' slant", slant_of_fronts(&later), 0.0..0.1);
        assert_within("the part in motion", stirred(&later, 14), 0.95..1.01);
    }
}

#[test]
fn lanterns() {
    let later = after(&start("lanterns"), 200);
    assert_within("the edges' slant", slant_of_fronts(&later), 0.9..1.01);
    assert_within("the glow", tail(&later), 10.0..26.0);
    assert_within("the part in motion", stirred(&later, 40), 0.6..1.01);
}

#[test]
fn tendrils() {
    for world in showings("tendrils") {
        let later = after(&world, 400);
        assert_within("the threads' area", alive(&later), 0.04..0.2);
        let is_joined = |cell| later.state(cell) == 1 && later.neighbours(cell).contains(&1);
        assert_within(
            "the part joined",
            share(&later, is_joined) / alive(&later),
            0.95..1.01,
        );
        assert_within("the part in motion", stirred(&later, 40), 0.9..1.01);
    }
}

#[test]
fn ivy() {
    for world in showings("ivy") {
        let later = after(&world, 400);
        assert_within("the leaf behind each edge", tail(&later), 2.0..26.0);
        assert_within("the part in motion", stirred(&later, 100), 0.9..1.01);
    }
}
