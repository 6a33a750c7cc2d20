//! Comparing the boards that a student's program printed with the right ones.

mod blind_spots;
mod mistakes;
mod wording;

use std::iter::successors;

pub use blind_spots::{BlindSpots, Offer};
pub use mistakes::{Board, Mistake};

use mistakes::Program;

use crate::automaton::{Edges, Explanation, Rule, State, World};
use crate::base::{Point, Rect, Result, Size};

/// With fewer boards than this, no step has been taken, and there is nothing to judge.
const LEAST_GENERATIONS: usize = 2;

/// What the students were asked to print.
pub struct Exercise {
    pub start: World,
    /// Without this, a file is checked as far as it goes.
    pub generations: Option<usize>,
    /// What to call the first board.
    pub first_generation: u64,
    /// The size of the grid that an open pattern was drawn in, from the origin.
    pub drawn: Option<Size>,
}

pub struct Grade {
    first_generation: u64,
    printed: usize,
    expected: usize,
    /// The first wrong board, or else the last right one.
    pub comparison: Comparison,
    /// The known mistakes that give exactly the boards that were printed, if those are wrong.
    pub causes: Vec<Mistake>,
}

pub struct Comparison {
    pub generation: u64,
    /// The right board of the generation before, if there is one.
    pub before: Option<Board>,
    pub expected: Board,
    pub printed: Board,
    pub wrong_cells: Vec<WrongCell>,
}

pub struct WrongCell {
    pub place: Point,
    pub expected: State,
    /// How the board before decides it.
    pub why: Option<Explanation>,
    pub live_neighbours: usize,
}

impl Exercise {
    /// Grades a file by the best of its `readings`: the one that is right for longest, or else one
    /// that a known mistake explains. There must be at least one, and each must have a board.
    pub fn grade(&self, readings: &[Vec<Board>]) -> Result<Grade> {
        let merit = |grade: &Grade| {
            let first_wrong = grade.first_wrong_generation().unwrap_or(u64::MAX);
            (first_wrong, !grade.causes.is_empty())
        };
        let mut best = self.grade_boards(&readings[0])?;
        for boards in &readings[1..] {
            let grade = self.grade_boards(boards)?;
            if merit(&grade) > merit(&best) {
                best = grade;
            }
        }
        Ok(best)
    }

    fn grade_boards(&self, boards: &[Board]) -> Result<Grade> {
        let expected = self
            .generations
            .unwrap_or(boards.len().max(LEAST_GENERATIONS));
        let comparison = self.compare(&boards[..boards.len().min(expected)])?;
        let mut causes = Vec::new();
        if !comparison.agrees() {
            let possible = Mistake::possible(self.rule(), self.edges());
            causes.extend(possible.filter(|&mistake| self.is_made_by(mistake, boards)));
        }
        Ok(Grade {
            first_generation: self.first_generation,
            printed: boards.len(),
            expected,
            comparison,
            causes,
        })
    }

    pub fn rule(&self) -> &Rule {
        self.start.rule()
    }

    fn edges(&self) -> Edges {
        self.start.surface().edges()
    }

    fn compare(&self, boards: &[Board]) -> Result<Comparison> {
        let area = self.area_shown(&self.start, &boards[0]);
        let mut before = None;
        let mut world = self.start.clone();
        let mut index = 0;
        while index + 1 < boards.len() && world.sample(area, 1) == boards[index] {
            let next = world.after(1)?;
            before = Some(std::mem::replace(&mut world, next));
            index += 1;
        }
        let expected = world.sample(area, 1);
        let printed = boards[index].clone();
        let wrong_cell = |place: Point| {
            let cell = area.corner() + place;
            let neighbours = before.iter().flat_map(|before| before.neighbours(cell));
            WrongCell {
                place,
                expected: expected.get(place).unwrap_or(0),
                why: before.as_ref().and_then(|before| before.explain(cell)),
                live_neighbours: neighbours.filter(|&state| state == 1).count(),
            }
        };
        Ok(Comparison {
            generation: self.first_generation + index as u64,
            wrong_cells: differences(&expected, &printed)
                .into_iter()
                .map(wrong_cell)
                .collect(),
            before: before.map(|before| before.sample(area, 1)),
            expected,
            printed,
        })
    }

    /// The cells of `world` that `board` is a picture of. The open plane has no corner to count
    /// from, so there the live cells are lined up.
    fn area_shown(&self, world: &World, board: &Board) -> Rect {
        if let Some(size) = world.surface().size() {
            return size.into();
        }
        if self.drawn == Some(board.size()) {
            return board.rect();
        }
        let live = board.rect().points().filter(|&cell| board[cell] != 0);
        let bounds = live
            .map(|cell| Rect::new(cell, Size::new(1, 1)))
            .fold(Rect::default(), Rect::union);
        let area = board
            .rect()
            .moved(world.bounds().corner() - bounds.corner());
        // A board too small for the pattern must not pass for it.
        area.union(world.bounds())
    }

    /// Whether `mistake` gives exactly these `boards`.
    fn is_made_by(&self, mistake: Mistake, boards: &[Board]) -> bool {
        let program = Program {
            rule: self.rule(),
            edges: self.edges(),
            mistake: Some(mistake),
        };
        let start = || {
            self.start
                .sample(self.area_shown(&self.start, &boards[0]), 1)
        };
        let gives_them = |program: Program, start: Board| {
            program
                .boards(start)
                .zip(boards)
                .all(|(made, printed)| made == *printed)
        };
        match mistake {
            Mistake::OffByOne => self
                .start
                .after(1)
                .is_ok_and(|second| self.leads_to(second, boards)),
            Mistake::Transposed => {
                let swapped: Vec<Board> = boards.iter().map(Board::transposed).collect();
                // The places alone may have been swapped, on a board that kept its shape.
                let careful = Program {
                    mistake: None,
                    ..program
                };
                self.leads_to(self.start.clone(), &swapped)
                    || with_places_swapped(&start()).is_some_and(|start| gives_them(careful, start))
            }
            _ => gives_them(program, start()),
        }
    }

    /// Whether `boards` are the right generations from `first` on.
    fn leads_to(&self, first: World, boards: &[Board]) -> bool {
        let area = self.area_shown(&first, &boards[0]);
        let mut worlds = successors(Some(first), |world| world.after(1).ok());
        boards.iter().all(|board| {
            worlds
                .next()
                .is_some_and(|world| world.sample(area, 1) == *board)
        })
    }
}

/// The places where two boards differ, in reading order. Beyond its edge a board is dead.
fn differences(a: &Board, b: &Board) -> Vec<Point> {
    let only_on_b = b.rect().points().filter(|&cell| !a.rect().contains(cell));
    let cells = a.rect().points().chain(only_on_b);
    let mut places: Vec<Point> = cells
        .filter(|&cell| a.get(cell).unwrap_or(0) != b.get(cell).unwrap_or(0))
        .collect();
    places.sort_unstable();
    places
}

/// `board` with each cell moved from `[row][column]` to `[column][row]`, if they all stay on it.
fn with_places_swapped(board: &Board) -> Option<Board> {
    let mut live = board.rect().points().filter(|&cell| board[cell] != 0);
    let fits = live.all(|cell| board.rect().contains(cell.transposed()));
    fits.then(|| {
        Board::from_fn(board.size(), |cell| {
            board.get(cell.transposed()).unwrap_or(0)
        })
    })
}

impl Comparison {
    pub fn agrees(&self) -> bool {
        self.expected == self.printed
    }
}

impl Grade {
    pub fn is_right(&self) -> bool {
        self.first_wrong_generation().is_none()
    }

    /// It may be one that is missing, or one too many.
    pub fn first_wrong_generation(&self) -> Option<u64> {
        if !self.comparison.agrees() {
            return Some(self.comparison.generation);
        }
        let right = self.printed.min(self.expected) as u64;
        (self.printed != self.expected).then_some(self.first_generation + right)
    }
}
