//! The presets of matrix rules.

use super::*;

#[track_caller]
fn assert_every_colour_thrives(world: &World) {
    for (state, count) in world.census().into_iter().enumerate().skip(1) {
        assert!(count > 500, "state {state} has only {count} cells");
    }
}

#[test]
fn tile_game() {
    let world = start("tile-game");
    assert_eq!(world.census(), [0, 5, 5, 5]);
    let later = after(&world, 50);
    assert_eq!(later.population(), 4000, "the board is full");
    assert!(
        cells(&later) != cells(&after(&later, 1)),
        "the colours have stopped fighting"
    );
}

#[test]
fn spirals() {
    let world = start("spirals");
    let fate = fate(&world);
    assert!(
        matches!(fate, Fate::Oscillator { period: 12.., .. }),
        "{fate:?}"
    );
    assert_every_colour_thrives(&after(&world, 2000));
}

#[test]
fn five_colours() {
    let world = start("five-colours");
    assert_every_colour_thrives(&after(&world, 300));
    let matrix = world.rule().strengths().unwrap();
    for color in matrix.players() {
        let beaten = matrix.players().filter(|&other| matrix.beats(color, other));
        assert_eq!(beaten.count(), 2, "the colours that {color} beats");
    }
}

#[test]
fn target_waves() {
    let world = start("target-waves");
    assert_eq!(fate(&world).period(), Some(24));

    // Rings cross a line from the middle in the same order whichever way it points.
    let later = after(&world, 400);
    let middle = world.extent().centre();
    let state_at = |row, col| later.state(middle + Point::new(row, col));
    let eastwards: Vec<State> = (20..40).map(|col| state_at(0, col)).collect();
    let southwards: Vec<State> = (20..40).map(|row| state_at(row, 0)).collect();
    assert_eq!(eastwards, southwards);
    let rings = eastwards.chunk_by(|a, b| a == b).count();
    assert!(rings >= 4, "only {rings} rings");
}

/// The showings of a preset that has the given number of `matrices`, under each of which a chase
/// goes on.
#[track_caller]
fn thriving(name: &str, matrices: usize) -> Vec<World> {
    let worlds = showings(name);
    assert_eq!(worlds.len(), matrices);
    for world in &worlds {
        let later = after(world, 200);
        let colours = later.census().into_iter().skip(1);
        assert!(colours.filter(|&cells| cells > 100).count() >= 3, "{name}");
        assert_within("the part in motion", stirred(&later, 10), 0.1..1.01);
    }
    worlds
}

/// The share of the fronts between colours that run diagonally.
fn slant_of_fronts(world: &World) -> f64 {
    let next = after(world, 1);
    slant(world, |cell| next.state(cell) != world.state(cell))
}

#[test]
fn carpet() {
    for world in thriving("carpet", 2) {
        assert!(world.population() < 100);
        let later = after(&world, 600);
        assert_eq!(later.population(), SOUP_CELLS);
        assert_symmetric(&later, Orientation::new(true, 0));
        assert_symmetric(&later, Orientation::new(true, 2));
        assert_within("the part in motion", stirred(&later, 30), 0.95..1.01);
    }
}

#[test]
fn nautilus() {
    for world in thriving("nautilus", 3) {
        let later = after(&world, 600);
        assert_within("the bands' borders", borders(&later), 0.3..0.9);
        assert_within("the part in motion", stirred(&later, 60), 0.8..1.01);
    }
}

#[test]
fn crystals() {
    for world in thriving("crystals", 3) {
        let later = after(&world, 300);
        assert_within("the fronts' slant", slant_of_fronts(&later), 0.7..1.01);
        let left = borders(&later) / borders(&after(&world, 30));
        assert_within("the borders that are left", left, 0.1..0.9);
    }
}

#[test]
fn facets() {
    for world in thriving("facets", 3) {
        let later = after(&world, 300);
        assert_within("the fronts' slant", slant_of_fronts(&later), 0.6..1.01);
        assert_symmetric(&later, Orientation::new(true, 0));
        assert_symmetric(&later, Orientation::new(true, 2));
    }
}

#[test]
fn whirlpools() {
    for world in thriving("whirlpools", 3) {
        let later = after(&world, 400);
        assert_within("the waves' area", stirred(&later, 10), 0.15..0.7);
        let forecast = Forecast::of(&world, Some(600), &Unwatched).unwrap();
        assert_eq!(forecast.fate, Fate::Unsettled);
    }
}

#[test]
fn rivers() {
    for world in showings("rivers") {
        let later = after(&world, 300);
        assert_every_colour_thrives(&later);
        assert_within("the channels' area", stirred(&later, 5), 0.08..0.3);
        assert_within("their area over a long time", stirred(&later, 50), 0.1..0.6);
    }
}

#[test]
fn foam() {
    for world in thriving("foam", 2) {
        let left = borders(&after(&world, 300)) / borders(&after(&world, 30));
        assert_within("the borders that are left", left, 0.05..0.6);
    }
}

#[test]
fn petals() {
    for world in thriving("petals", 2) {
        let early = stirred(&after(&world, 30), 5);
        let late = stirred(&after(&world, 300), 5);
        assert_within("the flakes' area", late, 0.03..0.3);
        assert_within("the flakes that are left", late / early, 0.05..0.8);
    }
}
