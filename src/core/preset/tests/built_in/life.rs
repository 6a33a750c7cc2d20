//! The presets of Conway's Life.

use super::*;
use crate::core::base::{Rect, Size};

#[test]
fn prelab() {
    let world = start("prelab");
    assert_eq!(
        fate(&world),
        Fate::Oscillator {
            after: 6,
            period: 2
        }
    );
    assert_eq!(after(&world, 6).population(), 4 * 3, "four blinkers");
}

#[test]
fn glider() {
    let world = start("glider");
    assert_eq!(world.population(), 5);
    let expected = Fate::Spaceship {
        after: 0,
        period: 4,
        shift: Point::new(1, 1),
    };
    assert_eq!(fate(&world), expected);
}

#[test]
fn diehard() {
    let world = start("diehard");
    assert_eq!(world.population(), 7);
    assert_eq!(fate(&world), Fate::Extinct { after: 130 });
}

#[test]
fn still_lifes() {
    let world = start("still-lifes");
    // The shapes are a block, a beehive, a loaf, a boat, a tub and a pond.
    assert_eq!(world.population(), 4 + 6 + 7 + 5 + 4 + 8);
    assert_eq!(fate(&world), Fate::Still { after: 0 });
}

#[test]
fn pulsar() {
    let expected = Fate::Oscillator {
        after: 0,
        period: 3,
    };
    assert_eq!(fate(&start("pulsar")), expected);
}

#[test]
fn oscillators() {
    let expected = Fate::Oscillator {
        after: 0,
        period: 120,
    };
    assert_eq!(fate(&start("oscillators")), expected);
}

#[test]
fn gosper_gun() {
    let expected = Fate::Growing {
        after: 0,
        period: 30,
        gain: 5,
    };
    assert_eq!(fate(&start("gosper-gun")), expected);
}

#[test]
fn acorn() {
    let world = start("acorn");
    let expected = Fate::Settled {
        after: 5206,
        period: 1,
    };
    assert_eq!(fate(&world), expected);
    assert_eq!(after(&world, 5206).population(), 633);
}

#[test]
fn r_pentomino() {
    let world = start("r-pentomino");
    let expected = Fate::Settled {
        after: 1103,
        period: 1,
    };
    assert_eq!(fate(&world), expected);
    let mut far_cells = cells(&after(&world, 3000));
    far_cells.retain(|(cell, _)| cell.row.abs() > 200);
    assert_eq!(far_cells.len(), 6 * 5, "six gliders");
}

#[test]
fn spaceships() {
    let world = start("spaceships");
    assert!(world.population() > 200);
    assert_eq!(cells(&after(&world, 40)), moved(&world, Point::new(0, -20)));
}

#[test]
fn collisions() {
    let world = start("collisions");
    assert_eq!(
        after(&world, 4).population(),
        world.population(),
        "the gliders start clear of each other"
    );
    let fate = fate(&world);
    assert!(fate.after() > Some(200), "{fate:?}");
}

#[test]
fn soup() {
    let world = start("soup");
    let density = world.population() as f64 / SOUP_CELLS as f64;
    assert!((0.33..0.37).contains(&density), "the density is {density}");
    let left = after(&world, 5000).population();
    assert!(left < SOUP_CELLS / 20, "{left} cells are left");
}

#[test]
fn inkblot() {
    let later = after(&start("inkblot"), 100);
    assert_symmetric(&later, Orientation::new(true, 0));
    assert_symmetric(&later, Orientation::new(true, 2));
}

#[test]
fn kaleidoscope() {
    let later = after(&start("kaleidoscope"), 100);
    assert_symmetric(&later, Orientation::new(true, 0));
    assert_symmetric(&later, Orientation::new(false, 1));
}

/// A preset's `index`th placed pattern, alone on the open plane.
fn placed(name: &str, index: usize) -> World {
    let text = library::find(name).unwrap().text;
    let rows = text.split("\"\"\"").nth(2 * index + 1).unwrap();
    let alone = format!("edges = 'open'\n[[place]]\npattern = '''{rows}'''");
    crate::core::preset::tests::start(&alone).unwrap()
}

#[test]
fn totem() {
    let world = start("totem");
    assert_within("the coarse soup's borders", borders(&world), 0.3..0.7);
    let later = after(&world, 200);
    assert_symmetric(&later, Orientation::new(true, 0));
    assert_within("the part in motion", stirred(&later, 10), 0.05..1.0);
}

#[test]
fn rabbits() {
    let litter = placed("rabbits", 0);
    assert_eq!(litter.population(), 9);
    assert_eq!(fate(&litter).after(), Some(17_331));
    let world = start("rabbits");
    assert!(after(&world, 100).population() > 3 * world.population());
}

#[test]
fn migration() {
    let world = start("migration");
    assert!(world.population() > 500);
    assert_eq!(
        cells(&after(&world, 80)),
        moved(&world, Point::new(-20, -20))
    );
}

#[test]
fn shoal() {
    let world = start("shoal");
    assert!(world.population() > 500);
    assert_eq!(cells(&after(&world, 60)), moved(&world, Point::new(-20, 0)));
}

#[test]
fn shuttles() {
    let periods = [0, 1].map(|index| fate(&placed("shuttles", index)).period());
    assert_eq!(periods, [46, 30].map(Some));
    let expected = Fate::Oscillator {
        after: 0,
        period: 690,
    };
    assert_eq!(fate(&start("shuttles")), expected);
}

#[test]
fn blossoms() {
    let periods = [0, 1, 2].map(|index| fate(&placed("blossoms", index)).period());
    assert_eq!(periods, [138, 16, 5].map(Some));
    let world = start("blossoms");
    assert_eq!(cells(&after(&world, 5520)), cells(&world), "no two touch");
}

#[test]
fn crossfire() {
    let world = start("crossfire");
    // A gun has 36 cells, and is back as it was after 30 steps unless it has been hit.
    let guns = world.population() / 36;
    assert!(guns >= 8, "only {guns} guns");
    assert_eq!(after(&world, 30).population(), guns * (36 + 5));
    let later = cells(&after(&world, 600));
    let whole = cells(&world).intersection(&later).count() as f64;
    assert_within(
        "what is left of the guns",
        whole / (36 * guns) as f64,
        0.0..0.5,
    );
}

#[test]
fn standoff() {
    let world = start("standoff");
    assert_eq!(world.population(), 8 * 36 + 5 * 48);
    assert_eq!(after(&world, 30).population(), world.population() + 8 * 5);
    let fate = fate(&world);
    assert!(
        matches!(
            fate,
            Fate::Oscillator {
                period: 30 | 60,
                ..
            }
        ),
        "{fate:?}"
    );
    assert!(
        cells(&world).is_subset(&cells(&after(&world, 900))),
        "nothing is hit"
    );
}

#[test]
fn rakes() {
    let fate = fate(&placed("rakes", 0));
    assert!(
        matches!(
            fate,
            Fate::Growing {
                period: 20,
                gain: 5,
                ..
            }
        ),
        "{fate:?}"
    );
    let world = start("rakes");
    assert_within(
        "the wreckage at first",
        lasting(&after(&world, 20), 20),
        0.0..0.05,
    );
    assert_within(
        "the wreckage later",
        lasting(&after(&world, 600), 20),
        0.2..1.0,
    );
}

#[test]
fn pufferfish() {
    let fish = placed("pufferfish", 0);
    let fate = fate(&fish);
    assert!(
        matches!(
            fate,
            Fate::Growing {
                period: 12,
                gain: 8,
                ..
            }
        ),
        "{fate:?}"
    );
    assert_eq!(after(&fish, 120).bounds().right, fish.bounds().right + 60);
    let world = start("pufferfish");
    assert_within(
        "the part in motion",
        stirred(&after(&world, 100), 10),
        0.05..1.0,
    );
}

#[test]
fn spacefiller() {
    let preset = load("spacefiller");
    let world = preset.start(Size::new(300, 170), 1).unwrap();
    let woven = after(&world, 120);
    let middle = Rect::around(woven.bounds().centre(), Size::new(40, 40));
    let is_striped = |cell| {
        let state = woven.state(cell);
        state == beside(&woven, cell, 1, 0) && state != beside(&woven, cell, 0, 1)
    };
    let striped = middle.points().filter(|&cell| is_striped(cell)).count();
    assert_within("the stripes", striped as f64 / 1600.0, 0.9..1.01);
    assert!(after(&world, 700).population() < woven.population() / 2);
}
