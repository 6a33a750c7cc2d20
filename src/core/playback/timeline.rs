//! Going back. Life cannot be run in reverse, so it is replayed from a board that was kept.

use crate::core::automaton::World;

const MAX_KEPT: usize = 64;
const MAX_KEPT_BYTES: usize = 256 << 20;
const FIRST_SPACING: u64 = 32;

pub struct Timeline {
    /// These are in order of time. The first is the start, and always stays.
    kept: Vec<World>,
    /// The steps between kept boards, which doubles whenever they grow too many.
    spacing: u64,
}

impl Timeline {
    pub fn new(start: World) -> Self {
        Self {
            kept: vec![start],
            spacing: FIRST_SPACING,
        }
    }

    /// Forgets what comes after `step`, and gives the last board kept before that.
    pub fn rewind(&mut self, step: u64) -> World {
        let until_then = self.kept.partition_point(|world| world.steps() <= step);
        self.kept.truncate(until_then.max(1));
        self.kept[self.kept.len() - 1].clone()
    }

    /// Keeps a copy of `world` if one is due.
    pub fn offer(&mut self, world: &World) {
        let last_kept = self.kept[self.kept.len() - 1].steps();
        if world.steps() - last_kept < self.spacing {
            return;
        }
        if self.kept.len() >= MAX_KEPT || self.kept.len() * world.memory() > MAX_KEPT_BYTES {
            let all = std::mem::take(&mut self.kept);
            self.kept = all.into_iter().step_by(2).collect();
            self.spacing *= 2;
        } else {
            self.kept.push(world.clone());
        }
    }
}
