//! Noticing that a bounded board has come to repeat, so that a long run can leave out whole cycles.
//!
//! This is Brent's method. One earlier board is kept, and is replaced after twice as long each time.

use super::Engine;
use crate::core::base::Rect;

/// A look costs several steps, so it is taken only once in this many. The common periods divide it.
const STEPS_PER_LOOK: u64 = 240;

pub struct CycleFinder {
    board: Rect,
    kept: Box<dyn Engine>,
    fingerprint: u128,
    /// The steps since that board was kept, and how many there will be before it is replaced.
    age: u64,
    max_age: u64,
    has_come_round: bool,
}

impl CycleFinder {
    /// A shorter run is over too soon to be worth watching.
    pub const MIN_STEPS: u64 = 16 * STEPS_PER_LOOK;

    pub fn new(engine: &dyn Engine, board: Rect) -> Self {
        Self {
            board,
            kept: engine.snapshot(),
            fingerprint: engine.fingerprint(board),
            age: 0,
            max_age: STEPS_PER_LOOK,
            has_come_round: false,
        }
    }

    /// How many of the next `steps` steps are known to bring the board back to what it is now.
    pub fn whole_cycles(&self, steps: u64) -> u64 {
        match self.has_come_round {
            true => steps - steps % self.age,
            false => 0,
        }
    }

    /// The most steps that may be taken before [`record`](Self::record) is told of them.
    pub fn steps_to_next_look(&self) -> u64 {
        STEPS_PER_LOOK - self.age % STEPS_PER_LOOK
    }

    /// Hears that the `engine` has taken some more `steps`.
    pub fn record(&mut self, steps: u64, engine: &dyn Engine) {
        if self.has_come_round {
            return;
        }
        self.age += steps;
        if !self.age.is_multiple_of(STEPS_PER_LOOK) {
            return;
        }
        self.has_come_round = engine.fingerprint(self.board) == self.fingerprint
            && engine.runs().eq(self.kept.runs());
        if !self.has_come_round && self.age == self.max_age {
            *self = Self {
                max_age: 2 * self.max_age,
                ..Self::new(engine, self.board)
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::core::automaton::{Move, Rule, Run, Surface, World};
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
        let erase = Move {
            after: 308 << 20,
            cell: Point::new(2, 1),
            state: 0,
        };
        let mut expected = world.clone();
        expected.set(Run::new(erase.cell, 1, 0)).unwrap();
        expected.advance(100).unwrap();
        world.play(&[erase]).unwrap();
        world.advance(2 * erase.after).unwrap();
        assert_eq!(expected.population(), 0);
        assert_eq!(world.population(), 0);
    }
}
