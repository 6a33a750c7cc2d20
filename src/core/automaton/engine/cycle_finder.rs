//! Noticing that a bounded board has come to repeat, so that a long run can leave out whole cycles.
//!
//! This is Brent's method. One earlier board is kept, each for twice as long as the one before.

use super::Engine;
use crate::core::base::Rect;

/// A check costs several steps, so it is made only once in this many. The common periods divide it.
const STEPS_PER_CHECK: u64 = 240;

/// A shorter run is over too soon to be worth watching.
const MIN_STEPS: u64 = 16 * STEPS_PER_CHECK;

#[derive(Default)]
pub enum CycleFinder {
    #[default]
    Unstarted,
    Watching(Kept),
    /// The board is as it was this many steps ago.
    Found(u64),
}

pub struct Kept {
    board: Rect,
    cells: Box<dyn Engine>,
    fingerprint: u128,
    /// The steps since it was kept, and how many there will be before it is replaced.
    age: u64,
    max_age: u64,
}

impl CycleFinder {
    fn keeping(engine: &dyn Engine, board: Rect, max_age: u64) -> Self {
        Self::Watching(Kept {
            board,
            cells: engine.snapshot(),
            fingerprint: engine.fingerprint(board),
            age: 0,
            max_age,
        })
    }

    /// Starts to watch the `engine`, if that has enough `steps` to take.
    pub fn prepare(&mut self, steps: u64, engine: &dyn Engine, board: Rect) {
        if matches!(self, Self::Unstarted) && steps >= MIN_STEPS {
            *self = Self::keeping(engine, board, STEPS_PER_CHECK);
        }
    }

    /// How many of the next `steps` steps are known to bring the board back to what it is now.
    pub fn whole_cycles(&self, steps: u64) -> u64 {
        match self {
            Self::Found(period) => steps - steps % period,
            _ => 0,
        }
    }

    /// The most steps that may be taken before [`record`](Self::record) is told of them.
    pub fn max_steps(&self) -> u64 {
        match self {
            Self::Watching(kept) => STEPS_PER_CHECK - kept.age % STEPS_PER_CHECK,
            _ => u64::MAX,
        }
    }

    /// Hears that the `engine` has taken some more `steps`.
    pub fn record(&mut self, steps: u64, engine: &dyn Engine) {
        let Self::Watching(kept) = self else { return };
        kept.age += steps;
        if !kept.age.is_multiple_of(STEPS_PER_CHECK) {
            return;
        }
        if engine.fingerprint(kept.board) == kept.fingerprint && engine.runs().eq(kept.cells.runs())
        {
            *self = Self::Found(kept.age);
        } else if kept.age == kept.max_age {
            *self = Self::keeping(engine, kept.board, 2 * kept.max_age);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::core::automaton::{Move, Rule, Run, Surface, World};
    use crate::core::base::arithmetic::lcm;
    use crate::core::base::{Point, Size};

    /// It is home again every 308 steps.
    fn glider_on_a_torus(rule: &str) -> World {
        let runs = [(0, 1, 1), (1, 2, 1), (2, 0, 3)];
        let runs = runs.map(|(row, col, len)| Run::new(Point::new(row, col), len, 1));
        let rule: Rule = rule.parse().unwrap();
        World::new(&rule, Surface::Torus(Size::new(7, 11)), runs.into_iter()).unwrap()
    }

    #[test]
    fn a_trillion_steps_end_where_their_remainder_does_on_either_engine() {
        for rule in ["Life", "R1,C0,M0,S2..3,B3..3,NM"] {
            let start = glider_on_a_torus(rule);
            let steps = 1_000_000_000_007;
            let far = start.after(steps).unwrap();
            assert_eq!(far.steps(), steps);
            assert!(far.runs().eq(start.after(steps % 308).unwrap().runs()));
        }
    }

    #[test]
    fn a_move_ends_the_cycle_that_was_found_before_it() {
        let mut world = glider_on_a_torus("Life");
        // This is a whole number of the cycles that are found, so a stale one would skip every step.
        let erase = Move {
            after: lcm(308, super::STEPS_PER_CHECK) << 14,
            cell: Point::new(2, 1),
            state: 0,
        };
        world.play(&[erase]).unwrap();
        world.advance(erase.after).unwrap();
        assert_eq!(world.population(), 4);
        world.advance(erase.after).unwrap();
        assert_eq!(world.population(), 0);
    }
}
