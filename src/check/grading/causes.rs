//! The mistakes that students often make, and the boards that each gives.

use std::iter::successors;

use super::Board;
use crate::check::printout::{has_cells, is_striped, live_cells};
use crate::core::automaton::{Edges, Rule, State, Surface};
use crate::core::base::Point;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    AllDead,
    Unchanged,
    Crashed,
    InPlace,
    HalfWrap,
    NoWrap,
    Wraps,
    CountsItself,
    Transposed,
    OffByOne,
    SharedRows,
    OtherRule,
}

impl Cause {
    /// Those that a [`Program`] can make with `rule` on a board with these `edges`.
    pub fn possible(rule: &Rule, edges: Edges) -> Vec<Self> {
        use Cause::*;
        let other_edges = if edges == Edges::Wrap { NoWrap } else { Wraps };
        let mut causes = vec![
            AllDead,
            Unchanged,
            InPlace,
            HalfWrap,
            other_edges,
            Transposed,
            OffByOne,
        ];
        causes.extend(rule.only_counts().then_some(CountsItself));
        causes
    }

    /// The simplest of the `causes` that fit some boards, unless another is just as simple.
    pub fn singled_out(causes: &[Self]) -> Option<Self> {
        let rank = |cause| match cause {
            Self::AllDead => 0,
            Self::Unchanged => 1,
            Self::Crashed => 2,
            Self::HalfWrap => 4,
            _ => 3,
        };
        let beats_all = |&own: &Self| {
            causes
                .iter()
                .all(|&other| other == own || rank(other) > rank(own))
        };
        causes.iter().copied().find(beats_all)
    }

    /// What scripts know it as, and words that fit in "These boards are what … gives."
    pub fn name_and_words(self) -> (&'static str, &'static str) {
        match self {
            Self::AllDead => ("all-dead", "losing every live cell in the first step"),
            Self::Unchanged => ("unchanged", "never changing the board"),
            Self::Crashed => ("crashed", "a crash"),
            Self::InPlace => ("in-place", "updating in place"),
            Self::HalfWrap => ("half-wrap", "wrapping at the top and left edges only"),
            Self::NoWrap => ("no-wrap", "not wrapping at the edges"),
            Self::Wraps => ("wraps", "wrapping at the edges"),
            Self::CountsItself => ("counts-itself", "counting a cell as its own neighbour"),
            Self::Transposed => ("transposed", "swapping rows and columns"),
            Self::OffByOne => ("off-by-one", "an extra step before the first printed board"),
            Self::SharedRows => ("shared-rows", "using one list for every row"),
            Self::OtherRule => ("other-rule", "another rule"),
        }
    }
}

/// A program that keeps its board in an array, as a student's does.
#[derive(Clone)]
pub struct Program {
    pub rule: Rule,
    /// An array has no open edges, so those count as dead.
    pub edges: Edges,
    pub mistake: Option<Cause>,
}

impl Program {
    /// What it prints, without end.
    pub fn boards(self, start: Board) -> impl Iterator<Item = Board> {
        let mistake = self.mistake;
        let boards = successors(Some(start), move |board| Some(self.step(board)));
        let unprinted = usize::from(mistake == Some(Cause::OffByOne));
        boards.skip(unprinted).map(move |board| match mistake {
            Some(Cause::Transposed) => board.transposed(),
            _ => board,
        })
    }

    pub fn making(&self, mistake: Cause) -> Self {
        Self {
            mistake: Some(mistake),
            ..self.clone()
        }
    }

    pub fn step(&self, board: &Board) -> Board {
        let mut next = match self.mistake {
            Some(Cause::AllDead) => return board.map(|_| 0),
            Some(Cause::Unchanged) => return board.clone(),
            _ => board.clone(),
        };
        let mut neighbours = Vec::new();
        for cell in board.rect().points() {
            let seen = if self.mistake == Some(Cause::InPlace) {
                &next
            } else {
                board
            };
            neighbours.clear();
            neighbours.extend(self.neighbours(seen, cell));
            if self.mistake == Some(Cause::CountsItself) {
                neighbours.push(board[cell]);
            }
            next[cell] = self.rule.next(board[cell], &neighbours);
        }
        next
    }

    pub fn neighbours(&self, board: &Board, cell: Point) -> impl Iterator<Item = State> {
        let end = board.rect();
        self.rule.neighbourhood().iter().map(move |&offset| {
            let at = cell + offset;
            let wraps = match self.mistake {
                Some(Cause::NoWrap) => false,
                Some(Cause::Wraps) => true,
                // In Python an index of -1 is the last, and one past the end has to be guarded.
                Some(Cause::HalfWrap) => at.row < end.bottom && at.col < end.right,
                _ => self.edges == Edges::Wrap,
            };
            let folded = || Surface::Torus(board.size()).fold(at).filter(|_| wraps);
            board.get(at).or_else(|| board.get(folded()?)).unwrap_or(0)
        })
    }
}

/// `board` with each cell moved from `[row][column]` to `[column][row]`, if they all stay on it.
pub fn with_places_swapped(board: &Board) -> Option<Board> {
    let fits = live_cells(board).all(|cell| board.rect().contains(cell.transposed()));
    let swapped = |cell: Point| board.get(cell.transposed()).unwrap_or(0);
    fits.then(|| Board::from_fn(board.size(), swapped))
}

/// Whether all the rows of each of the `boards` are the same, without all being empty.
pub fn have_shared_rows(boards: &[Board]) -> bool {
    boards[0].size().height > 2 && boards.iter().all(is_striped) && boards.iter().any(has_cells)
}
