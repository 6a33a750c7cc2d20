//! Each classic pattern is of the kind that it is filed under, with the period that it is known
//! for.

use super::*;
use crate::core::automaton::Surface;
use crate::core::base::{Rect, Size};
use Behaviour::*;

#[derive(Debug, Clone, Copy)]
enum Behaviour {
    Still,
    /// It has this period.
    Oscillates(u64),
    /// In each period it moves this many cells down and right.
    Flies(u64, i64, i64),
    /// It settles after this many steps.
    Lives(u64),
    /// In each period it fires this many gliders.
    Fires(u64, u64),
    /// In each period it moves this many cells along its faster axis, and leaves more behind.
    Puffs(u64, i64),
    /// It swallows a glider that starts this many cells down and right of its corner.
    Eats(i64, i64),
    /// It turns the glider whose corner lies at this row and column.
    Reflects(i64, i64),
}

const CLASSICS: &[(&str, Behaviour)] = &[
    ("aircraft-carrier", Still),
    ("barge", Still),
    ("beehive", Still),
    ("block", Still),
    ("boat", Still),
    ("loaf", Still),
    ("long-boat", Still),
    ("mango", Still),
    ("pond", Still),
    ("ship", Still),
    ("snake", Still),
    ("tub", Still),
    ("blinker", Oscillates(2)),
    ("toad", Oscillates(2)),
    ("beacon", Oscillates(2)),
    ("clock", Oscillates(2)),
    ("caterer", Oscillates(3)),
    ("jam", Oscillates(3)),
    ("pulsar", Oscillates(3)),
    ("mold", Oscillates(4)),
    ("mazing", Oscillates(4)),
    ("pinwheel", Oscillates(4)),
    ("octagon-2", Oscillates(5)),
    ("fumarole", Oscillates(5)),
    ("unix", Oscillates(6)),
    ("burloaferimeter", Oscillates(7)),
    ("figure-eight", Oscillates(8)),
    ("koks-galaxy", Oscillates(8)),
    ("blocker", Oscillates(8)),
    ("worker-bee", Oscillates(9)),
    ("dinner-table", Oscillates(12)),
    ("tumbler", Oscillates(14)),
    ("pentadecathlon", Oscillates(15)),
    ("achims-p16", Oscillates(16)),
    ("queen-bee-shuttle", Oscillates(30)),
    ("twin-bees-shuttle", Oscillates(46)),
    ("achims-p144", Oscillates(144)),
    ("glider", Flies(4, 1, 1)),
    ("lwss", Flies(4, 0, -2)),
    ("mwss", Flies(4, 0, -2)),
    ("hwss", Flies(4, 0, -2)),
    ("copperhead", Flies(10, -1, 0)),
    ("loafer", Flies(7, 0, -1)),
    ("weekender", Flies(7, -2, 0)),
    ("spider", Flies(5, -1, 0)),
    ("turtle", Flies(3, 0, -1)),
    ("dart", Flies(3, -1, 0)),
    ("canada-goose", Flies(4, -1, -1)),
    ("schick-engine", Flies(12, 0, -6)),
    ("coe-ship", Flies(16, 0, 8)),
    ("sir-robin", Flies(6, -2, -1)),
    ("century", Lives(103)),
    ("herschel", Lives(128)),
    ("diehard", Lives(130)),
    ("b-heptomino", Lives(148)),
    ("pi-heptomino", Lives(173)),
    ("thunderbird", Lives(243)),
    ("r-pentomino", Lives(1103)),
    ("acorn", Lives(5206)),
    ("bunnies", Lives(17_332)),
    ("justyna", Lives(26_458)),
    ("lidka", Lives(29_053)),
    ("gosper-gun", Fires(30, 1)),
    ("new-gun", Fires(46, 1)),
    ("b-52-bomber", Fires(104, 2)),
    ("simkin-gun", Fires(120, 1)),
    ("blinker-puffer", Puffs(8, 4)),
    ("space-rake", Puffs(20, 10)),
    ("first-puffer", Puffs(128, 64)),
    ("puffer-train", Puffs(140, 70)),
    ("eater", Eats(-7, -6)),
    ("snark", Reflects(20, 2)),
    ("buckaroo", Reflects(0, 0)),
];

/// By this step every puffer's debris has fallen into its rhythm.
const STEADY: u64 = 6000;

impl Behaviour {
    fn kind(self) -> &'static str {
        match self {
            Still => "still-life",
            Oscillates(_) => "oscillator",
            Flies(..) => "spaceship",
            Lives(_) => "methuselah",
            Fires(..) => "gun",
            Puffs(..) => "puffer",
            Eats(..) => "eater",
            Reflects(..) => "reflector",
        }
    }

    fn is_shown_by(self, world: &World) -> bool {
        match self {
            Still => fate(world) == Fate::Still { after: 0 },
            Oscillates(period) => fate(world) == Fate::Oscillator { after: 0, period },
            Flies(period, row, col) => {
                let shift = Point::new(row, col);
                fate(world)
                    == Fate::Spaceship {
                        after: 0,
                        period,
                        shift,
                    }
            }
            Lives(steps) => {
                Forecast::of(world, Some(steps + 3000), &Unwatched)
                    .unwrap()
                    .fate
                    .after()
                    == Some(steps)
            }
            Fires(period, gliders) => fires(world, period, gliders),
            Puffs(period, distance) => puffs(world, period, distance),
            Eats(row, col) => {
                let glider = start("glider").cells().unwrap();
                let glider = glider.runs().map(|run| run.moved(Point::new(row, col)));
                let meal = life(world.runs().chain(glider).collect());
                meal.population() == world.population() + 5
                    && cells(&after(&meal, 60)) == cells(world)
            }
            Reflects(row, col) => reflects(world, Rect::new(Point::new(row, col), Size::new(3, 3))),
        }
    }
}

fn life(runs: Vec<Run>) -> World {
    World::new(&Rule::default(), Surface::Plane, runs.into_iter()).unwrap()
}

/// The cells of `world` that `is_wanted` picks, on their own.
fn part(world: &World, is_wanted: impl Fn(Point) -> bool) -> World {
    let wanted = cells(world)
        .into_iter()
        .filter(|&(cell, _)| is_wanted(cell));
    life(
        wanted
            .map(|(cell, state)| Run::new(cell, 1, state))
            .collect(),
    )
}

fn fires(gun: &World, period: u64, gliders: u64) -> bool {
    let busy = after(gun, 3 * period);
    let is_as_it_was =
        |steps| after(&busy, steps).fingerprint(gun.bounds()) == busy.fingerprint(gun.bounds());
    let gain = after(&busy, period).population() - busy.population();
    (1..=period).find(|&steps| is_as_it_was(steps)) == Some(period) && gain == 5 * gliders
}

fn puffs(puffer: &World, period: u64, distance: i64) -> bool {
    // Pulsars among the debris come back into step only after three periods.
    let steady = after(puffer, STEADY);
    let worlds = [0, 3, 6].map(|periods| after(&steady, periods * period));
    let [first, second, third] = worlds.each_ref().map(World::population);
    let sides = |world: &World| {
        let bounds = world.bounds();
        [bounds.top, bounds.left, bounds.bottom, bounds.right]
    };
    let mut moves = sides(&worlds[0]).into_iter().zip(sides(&worlds[1]));
    second > first
        && third - second == second - first
        && moves.any(|(from, to)| (to - from).abs() == 3 * distance)
}

fn reflects(world: &World, glider: Rect) -> bool {
    let heading = |ship: &World| match fate(ship) {
        Fate::Spaceship { shift, .. } => shift,
        other => panic!("this is no glider, but {other:?}"),
    };
    let around = world.bounds().grown(5);
    let later = after(world, 600);
    let coming = heading(&part(world, |cell| glider.contains(cell)));
    let going = heading(&part(&later, |cell| !around.contains(cell)));
    let is_unharmed = cells(&part(&later, |cell| around.contains(cell)))
        == cells(&part(world, |cell| !glider.contains(cell)));
    is_unharmed && coming.row * going.row + coming.col * going.col == 0
}

#[test]
fn each_classic_is_of_its_kind_and_has_its_period() {
    let classics = library::all().filter(|preset| !["scene", "figure"].contains(&preset.kind.0));
    assert_eq!(classics.clone().count(), CLASSICS.len());
    assert!(CLASSICS.len() >= 60);
    let is_wrong = |preset: &library::BuiltIn| {
        let row = CLASSICS.iter().find(|(name, _)| *name == preset.name);
        !row.is_some_and(|&(_, behaviour)| {
            behaviour.kind() == preset.kind.0 && behaviour.is_shown_by(&start(preset.name))
        })
    };
    let wrong: Vec<&str> = classics
        .filter(is_wrong)
        .map(|preset| preset.name)
        .collect();
    assert_eq!(wrong, [""; 0]);
}
