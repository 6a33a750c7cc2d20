//! Finding a scene that is all ships in step, for the camera to travel with.

use crate::core::automaton::{Edges, Surface, World};
use crate::core::base::{Budget, Point};

/// Ships are in step if they are all back in shape within this many steps.
const MAX_PERIOD: u64 = 120;

/// The look for that may take about a fiftieth of a second.
const SEARCH: Budget = Budget::new(200 << 20);
const MAX_CELLS: u64 = 30_000;

/// On a torus the camera has this share of the ships' speed. They then glide past slowly enough to
/// be looked at, and others come round behind them.
const SHARE_ON_A_TORUS: f64 = 0.75;

/// The rows and columns that the camera should move in each step, if it should travel at all.
pub fn velocity(world: &World) -> Option<[f64; 2]> {
    let share = match world.surface().edges() {
        Edges::Open => 1.0,
        Edges::Wrap => SHARE_ON_A_TORUS,
        _ => return None,
    };
    if world.population() > MAX_CELLS || world.awaits_moves() {
        return None;
    }
    let start = World::new(
        world.rule(),
        Surface::Plane,
        Vec::from_iter(world.runs()).into_iter(),
    )
    .ok()?;
    let mut later = start.clone();
    let mut budget = SEARCH;
    for period in 1..=MAX_PERIOD {
        later.advance_towards(period, &mut budget).ok()?;
        if later.steps() < period || later.population() > MAX_CELLS {
            break;
        }
        if let Some(shift) = later.shift_from(&start) {
            let velocity = [shift.row, shift.col].map(|cells| share * cells as f64 / period as f64);
            return (shift != Point::ORIGIN).then_some(velocity);
        }
    }
    None
}
