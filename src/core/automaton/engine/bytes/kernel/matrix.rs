//! The kernel for matrix rules of any range.
//!
//! Colours are counted one at a time, and only if the buffer holds both them and something that
//! they press on. Where just one other colour presses on a state, as in a cyclic rule, that is a
//! *duel*, and comes down to "at least n neighbours". Any other state is *contested*, and the
//! pressures on its cells are multiplied out and compared.

use std::iter::{self, zip};

use super::counter::{Count, Counter};
use super::simd::vectorized;
use super::transition::Transition;
use super::{Buffer, Kernel};
use crate::core::automaton::{Matrix, State};
use crate::core::base::Size;

/// A set of states, with a bit for each.
type States = u32;

pub struct Compiled<C> {
    counter: Counter<C>,
    /// There is one for each colour, in order.
    attackers: Vec<Attacker<C>>,
    contested: States,
    threshold: u32,
    contest: Contest,
}

struct Attacker<C> {
    color: State,
    duels: Vec<Transition<C>>,
    /// The contested states that it presses on, and how hard.
    strengths: Vec<(State, u8)>,
    /// All the states that it presses on.
    prey: States,
    /// The colours that it loses to in a tie.
    beaten_by: States,
}

impl<C: Count> Attacker<C> {
    fn new(matrix: &Matrix, color: State, contested: States) -> Self {
        let presses_on = |&state: &State| matrix.strength(color, state) > 0;
        let prey = (0..=matrix.len() as State).filter(presses_on);
        let most = matrix.neighbourhood.size();
        let mut duels = Vec::new();
        let mut strengths = Vec::new();
        for state in prey.clone() {
            let strength = matrix.strength(color, state);
            let needed = matrix.threshold.div_ceil(strength.into()) as usize;
            if contains(contested, state) {
                strengths.push((state, strength));
            } else if needed <= most {
                duels.push(Transition {
                    from: state,
                    to: color,
                    least: C::of(needed),
                    most: C::of(most),
                });
            }
        }
        Self {
            color,
            duels,
            strengths,
            prey: set_of(prey),
            beaten_by: set_of(matrix.players().filter(|&other| matrix.beats(other, color))),
        }
    }
}

impl<C: Count> Compiled<C> {
    pub fn new(matrix: &Matrix) -> Self {
        let is_contested = |&state: &State| {
            let attackers = matrix.players().filter(|&color| matrix.beats(color, state));
            attackers.count() > 1 || matrix.strength(state, state) > 0
        };
        let contested = set_of((0..=matrix.len() as State).filter(is_contested));
        let attacker = |color| Attacker::new(matrix, color, contested);
        Self {
            counter: Counter::new(&matrix.neighbourhood),
            attackers: matrix.players().map(attacker).collect(),
            contested,
            threshold: matrix.threshold,
            contest: Contest::default(),
        }
    }

    /// A tie goes to a colour that no other tied colour beats, and then to the last.
    fn winner(&self, tied: States) -> State {
        let last = tied.ilog2() as State;
        if tied.is_power_of_two() {
            return last;
        }
        let beaten_by = |color: State| self.attackers[usize::from(color) - 1].beaten_by;
        let unbeaten = members(tied).find(|&color| beaten_by(color) & tied == 0);
        unbeaten.unwrap_or(last)
    }
}

impl<C: Count> Kernel for Compiled<C> {
    fn step(&mut self, buffer: &Buffer, next: &mut [State]) {
        let cells = buffer.inner();
        let seen = states_among(&buffer.cells);
        let is_contested = seen & self.contested != 0;
        self.contest
            .start(if is_contested { cells.len() } else { 0 });
        next.copy_from_slice(cells);
        for attacker in &self.attackers {
            if !contains(seen, attacker.color) || attacker.prey & seen == 0 {
                continue;
            }
            let counts = self.counter.count(buffer, attacker.color);
            for duel in attacker
                .duels
                .iter()
                .filter(|duel| contains(seen, duel.from))
            {
                duel.apply(cells, counts, next);
            }
            if attacker.prey & seen & self.contested != 0 {
                self.contest.enter(attacker, cells, counts);
            }
        }
        let outcomes = zip(&self.contest.totals, &self.contest.leaders);
        for (next, (&total, &leaders)) in zip(next, outcomes) {
            if total >= self.threshold {
                *next = self.winner(leaders);
            }
        }
    }

    fn cost_a_cell(&self) -> u64 {
        // The empty state is left out, since it is contested in most rules but is soon gone.
        const COST_OF_A_CONTEST: u64 = 5;
        let contest = if self.contested > 1 {
            COST_OF_A_CONTEST
        } else {
            0
        };
        self.attackers.len() as u64 * (self.counter.cost_a_cell() + 1 + contest)
    }

    fn tile_size(&self) -> Size {
        self.counter.tile_size()
    }
}

/// The pressures so far on each cell of a buffer.
#[derive(Default)]
struct Contest {
    /// How hard one neighbour of the latest colour presses.
    strengths: Vec<u8>,
    totals: Vec<u32>,
    hardest: Vec<u32>,
    /// The colours that press that hard.
    leaders: Vec<States>,
}

impl Contest {
    fn start(&mut self, cells: usize) {
        self.strengths.resize(cells, 0);
        for numbers in [&mut self.totals, &mut self.hardest, &mut self.leaders] {
            numbers.clear();
            numbers.resize(cells, 0);
        }
    }

    fn enter<C: Count>(&mut self, attacker: &Attacker<C>, cells: &[State], counts: &[C]) {
        self.strengths.fill(0);
        for &(prey, strength) in &attacker.strengths {
            let strengths = &mut self.strengths[..];
            vectorized!(for (felt, &cell) in zip(strengths, cells) {
                *felt |= if cell == prey { strength } else { 0 };
            });
        }
        let color = attacker.color;
        let strengths = &self.strengths[..cells.len()];
        let counts = &counts[..cells.len()];
        let totals = &mut self.totals[..cells.len()];
        let hardest = &mut self.hardest[..cells.len()];
        let leaders = &mut self.leaders[..cells.len()];
        vectorized!({
            let inputs = zip(cells, zip(counts, strengths));
            let outputs = zip(totals, zip(hardest, leaders));
            for ((&cell, (&count, &strength)), (total, (hardest, leaders))) in zip(inputs, outputs)
            {
                let neighbours: u32 = count.minus(C::from(cell == color)).into();
                let pressure = neighbours * u32::from(strength);
                let staying = if pressure > *hardest { 0 } else { *leaders };
                let joining = if pressure < *hardest { 0 } else { 1 << color };
                *total += pressure;
                *hardest = pressure.max(*hardest);
                *leaders = staying | joining;
            }
        });
    }
}

fn states_among(cells: &[State]) -> States {
    vectorized!(set_of(cells.iter().copied()))
}

#[inline(always)]
fn set_of(states: impl Iterator<Item = State>) -> States {
    let mut set = 0;
    for state in states {
        set |= 1 << state;
    }
    set
}

fn contains(set: States, state: State) -> bool {
    set >> state & 1 == 1
}

/// The states in `set`, from the last to the first.
fn members(mut set: States) -> impl Iterator<Item = State> {
    iter::from_fn(move || {
        let last = set.checked_ilog2()?;
        set ^= 1 << last;
        Some(last as State)
    })
}
