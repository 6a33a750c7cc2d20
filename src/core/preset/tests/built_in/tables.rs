//! The presets of rule tables.

use super::*;
use crate::core::automaton::Surface;

/// The first ant of the preset, alone on the open plane. States from `min_ant` up are ants.
fn lone_ant(name: &str, min_ant: usize) -> World {
    let world = start(name);
    assert_eq!(world.census()[min_ant..].iter().sum::<u64>(), 12);
    let ant = Run::new(Point::ORIGIN, 1, min_ant as State);
    World::new(world.rule(), Surface::Plane, [ant].into_iter()).unwrap()
}

#[test]
fn ants() {
    // A highway gains 12 squares every 104 steps.
    let on_highway = after(&lone_ant("ants", 2), 11_000);
    let later = after(&on_highway, 1040);
    assert_eq!(later.population() - on_highway.population(), 120);
    assert_within("trodden", alive(&after(&start("ants"), 2000)), 0.05..0.5);
}

#[test]
fn turmites() {
    let mut world = lone_ant("turmites", 4);
    let mut colours = std::collections::BTreeMap::new();
    let mut ant = Point::ORIGIN;
    let mut heading = Point::new(-1, 0);
    let mut last_mirrored = 0;
    for step in 1..=2000 {
        let colour: &mut State = colours.entry(ant).or_default();
        heading = match colour {
            0 | 1 => Point::new(-heading.col, heading.row),
            _ => Point::new(heading.col, -heading.row),
        };
        *colour = (*colour + 1) % 4;
        ant = ant + heading;
        world.advance(1).unwrap();
        assert!(world.state(ant) >= 4, "the ant is lost at step {step}");
        let colour_at = |cell| colours.get(&cell).copied().unwrap_or(0);
        let is_mirrored = |sum: i64| {
            colours
                .iter()
                .all(|(cell, &colour)| colour == colour_at(Point::new(sum - cell.row, cell.col)))
        };
        if ant == Point::ORIGIN && (is_mirrored(1) || is_mirrored(-1)) {
            last_mirrored = step;
        }
    }
    assert!(last_mirrored > 1000, "{last_mirrored}");
}

#[test]
fn rule_30() {
    const STEPS: i64 = 300;
    let scroll = after(&start("rule-30"), STEPS as u64);
    let screen = scroll.extent().size();
    // This board is as wide, and tall enough for every row, so both wrap alike.
    let board = crate::core::base::Size::new(screen.width, STEPS as usize + 2);
    let first = Run::new(Point::new(0, 96), 1, 1);
    let rule: Rule = "W30".parse().unwrap();
    let wolfram = World::new(&rule, Surface::Torus(board), [first].into_iter()).unwrap();
    let wolfram = after(&wolfram, STEPS as u64);
    let scrolled = Point::new(STEPS + 1 - screen.height as i64, 0);
    for cell in scroll.extent().points() {
        let is_alive = !matches!(scroll.state(cell), 0 | 3);
        assert_eq!(is_alive, wolfram.state(cell + scrolled) == 1, "{cell}");
    }
}

#[test]
fn circuit() {
    let or: fn(bool, bool) -> bool = |a, b| a | b;
    let xor: fn(bool, bool) -> bool = |a, b| a ^ b;
    for (row, periods, gate) in [(9, [12, 18], or), (27, [24, 36], xor), (45, [18, 30], xor)] {
        let mut world = start("circuit");
        let mut pulses = Vec::new();
        for step in 0..1000 {
            if world.state(Point::new(row, 95)) == 1 {
                pulses.push(step);
            }
            world.advance(1).unwrap();
        }
        let fires = |step: &u64| {
            gate(
                step.is_multiple_of(periods[0]),
                step.is_multiple_of(periods[1]),
            )
        };
        let expected: Vec<u64> = (0..).filter(fires).take(20).collect();
        let delay = pulses[0] - expected[0];
        let heard: Vec<u64> = pulses.iter().take(20).map(|step| step - delay).collect();
        assert_eq!(heard, expected, "the gate in row {row}");
    }
}
