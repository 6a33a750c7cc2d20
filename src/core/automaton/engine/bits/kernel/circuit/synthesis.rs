//! Writing a rule as a short list of clauses.
//!
//! For each state and count, some arrangements of the neighbours let a cell live and the rest do
//! not. Either side can be covered with terms that touch nothing of the other, and the side that
//! costs less is kept. The least cover is hard to find, so terms are taken greedily.

use super::super::ageing::Ageing;
use super::signals::Signal;
use super::{Circuit, Clause, Term};
use crate::core::automaton::rule::MOORE;
use crate::core::automaton::{Rule, State};
use crate::core::base::Point;

/// A bit for each cell of the [`MOORE`] neighbourhood.
type Neighbours = u8;

/// Of eight neighbours, the live ones or the others are no more than this.
const MAX_FACTORS: u32 = 4;

pub fn circuit(rule: &Rule) -> Circuit {
    let counted = neighbours_that_matter(rule);
    let mut clauses = Vec::new();
    for count in 0..=counted.count_ones() as usize {
        let has_count = |live: &Neighbours| live.count_ones() as usize == count;
        let arrangements = Vec::from_iter(subsets(counted).filter(has_count));
        let [birth, survival] = [0, 1].map(|cell| Outcomes::of(rule, cell, &arrangements));
        let [remainder, quotient] = Signal::count(count);
        if birth == survival {
            clauses.extend(birth.clause([remainder, quotient, quotient], counted));
        } else {
            for (is_alive, outcomes) in [(false, birth), (true, survival)] {
                let state = Signal::cell(Point::ORIGIN, is_alive);
                clauses.extend(outcomes.clause([remainder, quotient, state], counted));
            }
        }
    }
    let signal = |index: usize| match counted >> index & 1 {
        1 => Signal::cell(MOORE[index], true),
        _ => Signal::NEVER,
    };
    Circuit {
        counted: std::array::from_fn(signal),
        clauses,
        ageing: Ageing::new(rule.states()),
    }
}

fn lives(rule: &Rule, cell: State, live: Neighbours) -> bool {
    // A neighbourhood may include the cell itself.
    let state_at = |offset: &Point| match MOORE.iter().position(|known| known == offset) {
        Some(index) => live >> index & 1,
        None => cell,
    };
    let neighbours = Vec::from_iter(rule.neighbourhood().iter().map(state_at));
    rule.next(cell, &neighbours) == 1
}

/// Counting only these makes a hexagonal rule, say, as simple as it is in its own terms.
fn neighbours_that_matter(rule: &Rule) -> Neighbours {
    let fates = |live| [0, 1].map(|cell| lives(rule, cell, live));
    let table = Vec::from_iter((0..=Neighbours::MAX).map(fates));
    let matters = |&bit: &Neighbours| {
        (0..table.len()).any(|live| table[live] != table[live ^ usize::from(bit)])
    };
    (0..Neighbours::BITS)
        .map(|index| 1 << index)
        .filter(matters)
        .sum()
}

fn subsets(set: Neighbours) -> impl Iterator<Item = Neighbours> {
    std::iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

/// The arrangements of one count, sorted by what they do to a cell in one state.
#[derive(PartialEq)]
struct Outcomes {
    living: Vec<Neighbours>,
    dead: Vec<Neighbours>,
}

impl Outcomes {
    fn of(rule: &Rule, cell: State, arrangements: &[Neighbours]) -> Self {
        let (living, dead) = arrangements
            .iter()
            .partition(|&&live| lives(rule, cell, live));
        Self { living, dead }
    }

    /// There is no clause if no cell lives.
    fn clause(&self, guard: [Signal; 3], counted: Neighbours) -> Option<Clause> {
        if self.living.is_empty() {
            return None;
        }
        let living = cover(&self.living, &self.dead, counted);
        let dead = cover(&self.dead, &self.living, counted);
        let cost = |cubes: &[Cube]| cubes.iter().map(|cube| cube.cost()).sum::<usize>();
        let lives_by_default = cost(&dead) < cost(&living);
        let exceptions = if lives_by_default { dead } else { living };
        Some(Clause {
            guard,
            lives_by_default,
            terms: exceptions.into_iter().map(Cube::term).collect(),
        })
    }
}

/// Cubes that between them hold all that is `wanted`, and nothing that is `unwanted`.
fn cover(wanted: &[Neighbours], unwanted: &[Neighbours], counted: Neighbours) -> Vec<Cube> {
    let is_safe = |cube: &Cube| !unwanted.iter().any(|&live| cube.holds(live));
    let mut candidates = Vec::from_iter(Cube::all_over(counted).filter(is_safe));
    let mut left = wanted.to_vec();
    let mut chosen = Vec::new();
    loop {
        let gain = |cube: &Cube| left.iter().filter(|&&live| cube.holds(live)).count();
        candidates.retain(|cube| gain(cube) > 0);
        let worth = |cube: &Cube| gain(cube) as f32 / cube.cost() as f32;
        let rated = candidates.iter().map(|&cube| (cube, worth(&cube)));
        // Each arrangement has a cube to itself, so the candidates last until none is left.
        let Some((best, _)) = rated.max_by(|(_, a), (_, b)| a.total_cmp(b)) else {
            return chosen;
        };
        left.retain(|&live| !best.holds(live));
        chosen.push(best);
    }
}

/// The arrangements in which, of the `tested` neighbours, just the `live` ones are alive.
#[derive(Clone, Copy)]
struct Cube {
    tested: Neighbours,
    live: Neighbours,
}

impl Cube {
    fn all_over(counted: Neighbours) -> impl Iterator<Item = Self> {
        let small = subsets(counted).filter(|tested| tested.count_ones() <= MAX_FACTORS);
        small.flat_map(|tested| subsets(tested).map(move |live| Self { tested, live }))
    }

    fn holds(self, live: Neighbours) -> bool {
        live & self.tested == self.live
    }

    /// A term costs a load for each factor, and about as much again as one of them to begin.
    fn cost(self) -> usize {
        1 + self.tested.count_ones() as usize
    }

    fn term(self) -> Term {
        let tested = (0..MOORE.len()).filter(|index| self.tested >> index & 1 == 1);
        let signal = |index: usize| Signal::cell(MOORE[index], self.live >> index & 1 == 1);
        match Vec::from_iter(tested.map(signal))[..] {
            [a] => Term::Two([a, a]),
            [a, b] => Term::Two([a, b]),
            [a, b, c] => Term::Three([a, b, c]),
            [a, b, c, d] => Term::Four([a, b, c, d]),
            _ => unreachable!("an exception tests one to {MAX_FACTORS} neighbours"),
        }
    }
}
