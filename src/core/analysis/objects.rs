//! Dividing a board into objects: groups of cells that are too far apart to affect each other yet.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::core::automaton::{Run, World};
use crate::core::base::Rect;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Object {
    pub bounds: Rect,
    /// A number that is the same for the same cells, wherever they lie.
    pub shape: u64,
}

pub fn objects(world: &World) -> Vec<Object> {
    // Cells this far apart have a neighbour in common.
    let reach = 2 * world.rule().range();
    let runs: Vec<Run> = world.runs().collect();
    let mut groups = Groups((0..runs.len()).collect());
    for (index, run) in runs.iter().enumerate() {
        let near = run.rect().grown(reach);
        for row in near.top..=run.start().row {
            let is_before = |other: &Run| (other.end().row, other.end().col) <= (row, near.left);
            let first = runs[..index].partition_point(is_before);
            let is_near = |&other: &usize| !runs[other].rect().intersection(near).is_empty();
            for other in (first..index).take_while(is_near) {
                groups.join(index, other);
            }
        }
    }
    let mut members: Vec<(usize, Run)> = (0..runs.len())
        .map(|index| (groups.leader(index), runs[index]))
        .collect();
    // The sort is stable, so each object's runs stay in reading order.
    members.sort_by_key(|&(leader, _)| leader);
    members
        .chunk_by(|a, b| a.0 == b.0)
        .map(|group| Object::of(group.iter().map(|&(_, run)| run)))
        .collect()
}

impl Object {
    fn of(runs: impl Iterator<Item = Run> + Clone) -> Self {
        let bounds = runs
            .clone()
            .map(Run::rect)
            .fold(Rect::default(), Rect::union);
        let mut hasher = FxHasher::default();
        for run in runs {
            (run.start() - bounds.corner(), run.len(), run.state).hash(&mut hasher);
        }
        let shape = hasher.finish();
        Self { bounds, shape }
    }
}

/// Disjoint sets. Each member names another of its group, and the leader names itself.
struct Groups(Vec<usize>);

impl Groups {
    fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let leader = self.leader(one);
        self.0[leader] = self.leader(other);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::automaton::{Rule, Surface};
    use crate::core::base::Point;

    fn objects_of(cells: &[(i64, i64)]) -> Vec<Object> {
        let run = |&(row, col): &(i64, i64)| Run::new(Point::new(row, col), 1, 1);
        objects(&World::new(&Rule::default(), Surface::Plane, cells.iter().map(run)).unwrap())
    }

    #[test]
    fn cells_are_one_object_if_they_have_a_neighbour_in_common() {
        for other in Rect::around(Point::ORIGIN, Default::default())
            .grown(5)
            .points()
        {
            let apart = other.row.abs().max(other.col.abs());
            let count = objects_of(&[(0, 0), (other.row, other.col)]).len();
            assert_eq!(count, if apart <= 2 { 1 } else { 2 }, "{other}");
        }
    }

    #[test]
    fn a_wide_rule_joins_cells_from_further_apart() {
        let rule: Rule = "R5,C0,M1,S34..58,B34..45,NM".parse().unwrap();
        for (apart, count) in [(10, 1), (11, 2)] {
            let runs = [0, apart].map(|far| Run::new(Point::new(far, far), 1, 1));
            let world = World::new(&rule, Surface::Plane, runs.into_iter()).unwrap();
            assert_eq!(objects(&world).len(), count, "{apart} apart");
        }
    }

    #[test]
    fn two_arms_are_joined_by_a_later_row_and_a_shape_is_the_same_anywhere() {
        let vee = [(0, 0), (0, 8), (2, 2), (2, 6), (4, 4)];
        let moved = vee.map(|(row, col)| (row - 30, col + 7));
        let upturned = vee.map(|(row, col)| (50 - row, col));
        let [first, second, third] = objects_of(&[moved, vee, upturned].concat())[..] else {
            panic!("there should be three objects");
        };
        assert_eq!(first.shape, second.shape);
        assert_ne!(first.shape, third.shape);
    }
}
