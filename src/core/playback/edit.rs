//! Changes that a person makes to a board part way through its run.

use crate::core::automaton::{Run, State, StateKind, World};
use crate::core::base::{Point, Rect, Result, Rng};

/// The share of the cells that a fill brings to life.
const DENSITY: f64 = 0.35;

/// It is made again whenever the world comes to its step.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edit {
    pub step: u64,
    pub change: Change,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Change {
    Set(Point, State),
    Clear,
    /// Replaces what is in `area` with random cells.
    Fill {
        area: Rect,
        seed: u64,
    },
}

impl Change {
    pub fn make(self, world: &mut World) -> Result<()> {
        match self {
            Self::Set(cell, state) => world.set(Run::new(cell, 1, state)),
            Self::Clear => world.clear(),
            Self::Fill { area, seed } => fill(world, area, seed),
        }
    }
}

fn fill(world: &mut World, area: Rect, seed: u64) -> Result<()> {
    let colors = match world.rule().state_kind() {
        StateKind::Ages => 1,
        StateKind::Colors | StateKind::Roles => world.rule().states() - 1,
    };
    let mut rng = Rng::new(seed);
    for row in area.rows() {
        world.set(Run::new(Point::new(row, area.left), area.size().width, 0))?;
    }
    for cell in area.points() {
        if rng.fraction() < DENSITY {
            world.set(Run::new(cell, 1, 1 + rng.below(colors) as State))?;
        }
    }
    Ok(())
}
