//! Rock-paper-scissors automata: colours that press on each other as a matrix says.

use std::fmt;
use std::ops::RangeInclusive;

use super::definition::ALL_SYMMETRIES;
use super::{Definition, Neighbourhood, Notation, Rule, StateKind};
use crate::core::automaton::State;
use crate::core::base::words::folded;
use crate::core::base::{Orientation, Point, Result, fail};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Matrix {
    /// `strengths[a][d]` is how hard one neighbour of colour `a` presses on a cell of colour `d`.
    /// The last row and column are the empty cell's.
    pub strengths: Vec<Vec<u8>>,
    pub threshold: u32,
    pub neighbourhood: Neighbourhood,
}

/// How a matrix decides one cell: the cell's column, times the vector of its neighbours.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Product {
    pub state: State,
    /// How many neighbours are in each state, and how hard they press together.
    pub counts: Vec<usize>,
    pub pressures: Vec<usize>,
    pub next: State,
}

impl Product {
    pub fn sum(&self) -> usize {
        self.pressures.iter().sum()
    }

    /// Whether several colours press hardest.
    pub fn is_tied(&self) -> bool {
        let hardest = self.pressures.iter().max();
        self.pressures
            .iter()
            .filter(|&own| Some(own) == hardest)
            .count()
            > 1
    }
}

impl Matrix {
    pub const MAX_COLORS: usize = 24;

    /// The bit kernel holds a plane and a counter for each colour, so it takes only so many.
    pub const MAX_KERNEL_COLORS: usize = 8;

    /// The original game.
    pub fn rps() -> Self {
        Self {
            strengths: vec![
                vec![0, 0, 1, 9],
                vec![1, 0, 0, 9],
                vec![0, 1, 0, 9],
                vec![0, 0, 0, 0],
            ],
            threshold: 3,
            neighbourhood: Neighbourhood::default(),
        }
    }

    /// A matrix whose cells see the eight that touch them.
    pub fn new(strengths: Vec<Vec<u8>>, threshold: impl Into<u32>) -> Result<Self> {
        let rows = strengths.len();
        if !(3..=Self::MAX_COLORS + 1).contains(&rows) {
            fail!(
                "strengths has {rows} rows; it needs one for each of 2 to {} colours, \
                 and a last for the empty cell",
                Self::MAX_COLORS
            );
        }
        if let Some(row) = strengths.iter().position(|row| row.len() != rows) {
            fail!(
                "row {} of strengths has {} numbers; each of its {rows} rows needs {rows}",
                row + 1,
                strengths[row].len()
            );
        }
        if strengths[rows - 1].iter().any(|&strength| strength > 0) {
            fail!(
                "the last row of strengths is the empty cell, which presses on nothing; \
                 make it all 0"
            );
        }
        let threshold = threshold.into();
        if threshold == 0 {
            fail!("a threshold of 0 would change cells that nothing presses on; make it 1 or more");
        }
        Ok(Self {
            strengths,
            threshold,
            neighbourhood: Neighbourhood::default(),
        })
    }

    pub fn with_neighbourhood(self, neighbourhood: Neighbourhood) -> Self {
        Self {
            neighbourhood,
            ..self
        }
    }

    /// Whether the bit engine can run it.
    pub fn has_kernel(&self) -> bool {
        self.neighbourhood == Neighbourhood::default()
            && self.len() <= Self::MAX_KERNEL_COLORS
            && self.threshold <= u8::MAX.into()
    }

    pub fn is_rps(&self) -> bool {
        *self == Self::rps()
    }

    /// How many colours there are, not counting the empty cell.
    pub fn len(&self) -> usize {
        self.strengths.len() - 1
    }

    /// The states of the colours, in the matrix's order.
    pub fn players(&self) -> RangeInclusive<State> {
        1..=self.len() as State
    }

    /// The matrix puts the empty cell last, where the states put it first.
    fn index(&self, state: State) -> usize {
        usize::from(state).checked_sub(1).unwrap_or(self.len())
    }

    pub fn strength(&self, attacker: State, defender: State) -> u8 {
        self.strengths[self.index(attacker)][self.index(defender)]
    }

    pub fn product(&self, state: State, neighbours: &[State]) -> Product {
        let mut counts = vec![0; self.states()];
        for &neighbour in neighbours {
            counts[usize::from(neighbour)] += 1;
        }
        let pressure = |(attacker, count)| usize::from(self.strength(attacker, state)) * count;
        Product {
            state,
            pressures: (0..).zip(&counts).map(pressure).collect(),
            counts,
            next: self.next(state, neighbours),
        }
    }

    pub fn beats(&self, attacker: State, defender: State) -> bool {
        attacker != defender && self.strength(attacker, defender) > 0
    }
}

impl Definition for Matrix {
    fn family(&self) -> &'static str {
        "a matrix rule"
    }

    fn states(&self) -> usize {
        self.strengths.len()
    }

    fn state_kind(&self) -> StateKind {
        StateKind::Colors
    }

    fn neighbourhood(&self) -> &[Point] {
        self.neighbourhood.offsets()
    }

    fn range(&self) -> i64 {
        self.neighbourhood.range() as i64
    }

    fn symmetries(&self) -> &[Orientation] {
        &ALL_SYMMETRIES
    }

    fn next(&self, cell: State, neighbours: &[State]) -> State {
        let mut counts = [0; Self::MAX_COLORS + 1];
        for &state in neighbours {
            counts[usize::from(state)] += 1;
        }
        let pressure = |color| usize::from(self.strength(color, cell)) * counts[usize::from(color)];
        let total: usize = self.players().map(pressure).sum();
        if total < self.threshold as usize {
            return cell;
        }
        // A tie goes to a colour that no other tied colour beats, and then to the last.
        let hardest = self.players().map(pressure).max().unwrap_or(0);
        let tied = || self.players().filter(|&color| pressure(color) == hardest);
        let unbeaten = tied().filter(|&color| !tied().any(|other| self.beats(other, color)));
        unbeaten.max().or(tied().max()).unwrap_or(cell)
    }

    fn only_counts(&self) -> bool {
        true
    }

    fn floods(&self) -> bool {
        true
    }

    fn notation(&self) -> Notation {
        if self.is_rps() {
            Notation::Own
        } else {
            Notation::Table
        }
    }
}

/// Reads `rps`, the one matrix that has a name.
pub fn parse(text: &str) -> Result<Option<Rule>> {
    Ok((folded(text) == "rps").then(|| Rule::new(Matrix::rps())))
}

impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_rps() { "rps" } else { "matrix" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::automaton::rule::Shape;

    #[test]
    fn ties_in_rps_go_as_in_the_original_game() {
        let [pink, yellow, blue] = [1, 2, 3];
        let winner = |neighbours: &[State]| Matrix::rps().next(0, neighbours);
        assert_eq!(winner(&[pink, yellow]), yellow);
        assert_eq!(winner(&[yellow, blue]), blue);
        assert_eq!(winner(&[blue, pink]), pink);
        assert_eq!(winner(&[pink, yellow, blue]), blue);
    }

    #[test]
    fn only_small_matrices_have_a_kernel() {
        let matrix = |colors: usize, threshold: u32| {
            Matrix::new(vec![vec![0; colors + 1]; colors + 1], threshold)
        };
        assert!(matrix(8, 255).unwrap().has_kernel());
        assert!(!matrix(8, 256).unwrap().has_kernel());
        assert!(!matrix(9, 1).unwrap().has_kernel());
        assert!(!matrix(24, 1).unwrap().has_kernel());
        assert!(matrix(25, 1).is_err());
        assert!(matrix(3, 0).is_err());

        let wide = Matrix::rps().with_neighbourhood(Neighbourhood::new(Shape::Moore, 2).unwrap());
        assert!(!wide.has_kernel());
        assert!(!wide.is_rps());
    }
}
