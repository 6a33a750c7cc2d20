//! The presets of other rules with two states.

use super::*;

#[test]
fn replicator() {
    let world = start("replicator");
    assert_eq!(world.population(), 12);
    let mut twins = moved(&world, Point::new(-2, -2));
    twins.extend(moved(&world, Point::new(2, 2)));
    assert_eq!(cells(&after(&world, 12)), twins);
}

#[test]
fn highlife() {
    let world = start("highlife");
    assert_eq!(after(&world, 12).population(), 2 * world.population());
    // A replicator has 12 cells, so any remainder is the debris of a meeting.
    assert_ne!(after(&world, 200).population() % 12, 0);
}

#[test]
fn day_and_night() {
    let world = start("day-and-night");
    let board = world.extent();
    let empty_cells = board.points().filter(|&cell| world.state(cell) == 0);
    let runs = empty_cells.map(|cell| Run::new(cell, 1, 1));
    let negative = World::new(world.rule(), world.surface(), runs).unwrap();

    let later = after(&world, 300);
    let later_negative = after(&negative, 300);
    for cell in board.points() {
        assert_ne!(later.state(cell), later_negative.state(cell), "at {cell}");
    }
    let is_inland = |&cell: &Point| later.neighbours(cell) == [later.state(cell); 8];
    let inland = board.points().filter(is_inland).count() as u64;
    assert!(inland > SOUP_CELLS / 2, "only {inland} cells are inland");
}

#[test]
fn diamoeba() {
    let world = start("diamoeba");
    let later = after(&world, 150);
    assert_within("the diamonds' area", alive(&later), 0.05..0.9);
    assert_within("their borders", borders(&later), 0.01..0.25);
    let is_edge = |cell| later.state(cell) == 1 && later.neighbours(cell).contains(&0);
    assert_within("the edges' slant", slant(&later, is_edge), 0.6..1.01);
    assert_within("the part in motion", stirred(&later, 10), 0.005..0.2);
}

#[test]
fn coral() {
    for world in showings("coral") {
        let young = after(&world, 150);
        let old = after(&young, 200);
        assert_within("the growth", alive(&old) / alive(&young), 1.5..50.0);
        assert_within("what has set", lasting(&old, 50), 0.8..1.0);
    }
}

#[test]
fn maze() {
    for world in showings("maze") {
        assert!(world.population() < 100);
        let later = after(&world, 200);
        assert_within("the walls' area", alive(&later), 0.25..0.6);
        assert_within("the walls that stay", lasting(&later, 100), 0.85..1.0);
    }
}
