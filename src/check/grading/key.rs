//! The answer key: the right boards, and those that each known mistake gives in their place.

use std::cell::RefCell;
use std::iter::successors;
use std::rc::Rc;

use super::causes::{Program, with_places_swapped};
use super::{Board, Cause};
use crate::core::automaton::World;
use crate::core::base::Rect;

/// A mistake is followed for no more than this many cells of Life, which take about a second.
pub const MAX_WORK: usize = 1 << 25;

/// What the students were asked to print.
#[derive(Clone)]
pub struct Exercise {
    pub start: World,
    /// The start, after the first of the `steps`.
    pub first: World,
    pub steps: Steps,
    /// What to call the starting board.
    pub number_from: u64,
    /// Its file says where the cells are. Otherwise a student may put them anywhere.
    pub is_placed: bool,
}

/// The steps after which a board is printed.
#[derive(Clone)]
pub enum Steps {
    /// Without a count, a file is checked as far as it goes.
    From { first: u64, count: Option<usize> },
    /// They are in rising order, and there is at least one.
    Listed(Vec<u64>),
}

impl Steps {
    pub fn count(&self) -> Option<usize> {
        match self {
            Self::From { count, .. } => *count,
            Self::Listed(steps) => Some(steps.len()),
        }
    }

    /// Past the last board, the steps go on one at a time.
    pub fn at(&self, index: usize) -> u64 {
        match self {
            Self::From { first, .. } => first.saturating_add(index as u64),
            Self::Listed(steps) => {
                let listed = index.min(steps.len() - 1);
                steps[listed] + (index - listed) as u64
            }
        }
    }
}

impl Exercise {
    pub fn program(&self) -> Program {
        Program {
            rule: self.start.rule().clone(),
            edges: self.start.surface().edges(),
            mistake: None,
        }
    }

    /// How many steps a [`Program`] can take on `area`, within [`MAX_WORK`].
    pub fn steps_within_work(&self, area: Rect) -> u64 {
        let neighbours = self.start.rule().neighbourhood().len();
        let work = area.size().area().saturating_mul(neighbours.div_ceil(8));
        (MAX_WORK / work.max(1)) as u64
    }
}

/// Boards that are worked out once, when they are first asked for.
pub struct Boards {
    made: RefCell<Vec<Rc<Board>>>,
    more: RefCell<Box<dyn Iterator<Item = Board>>>,
}

impl Boards {
    fn new(boards: impl Iterator<Item = Board> + 'static, count: Option<usize>) -> Self {
        Self {
            made: RefCell::default(),
            more: RefCell::new(Box::new(boards.take(count.unwrap_or(usize::MAX)).fuse())),
        }
    }

    pub fn get(&self, index: usize) -> Option<Rc<Board>> {
        let mut made = self.made.borrow_mut();
        while made.len() <= index {
            made.push(self.more.borrow_mut().next()?.into());
        }
        Some(made[index].clone())
    }

    /// How many of the `printed` boards are these, before the first that is not.
    pub fn count_matching(&self, printed: &[Board]) -> usize {
        let matches = |&(index, board): &(usize, &Board)| self.get(index).as_deref() == Some(board);
        printed.iter().enumerate().take_while(matches).count()
    }
}

pub struct AnswerKey {
    pub exercise: Exercise,
    /// The cells that a printed board shows.
    pub area: Rect,
    pub right: Boards,
    /// A cause may come more than once, since it can be made in more than one way.
    pub wrong: Vec<(Cause, Boards)>,
}

impl AnswerKey {
    pub fn new(exercise: &Exercise, area: Rect) -> Self {
        let steps = exercise.steps.clone();
        let next = move |(index, world): &(usize, World)| {
            let later = world.after(steps.at(index + 1) - steps.at(*index));
            Some((index + 1, later.ok()?))
        };
        let worlds = successors(Some((0, exercise.first.clone())), next);
        let boards = worlds.map(move |(_, world)| world.sample(area, 1));
        let mut key = Self {
            exercise: exercise.clone(),
            area,
            right: Boards::new(boards, exercise.steps.count()),
            wrong: Vec::new(),
        };
        // After --skip, the students may have been given the board from before or after it.
        let was_skipped = matches!(exercise.steps, Steps::From { first: 1.., .. });
        for start in [&exercise.start, &exercise.first]
            .into_iter()
            .take(1 + usize::from(was_skipped))
        {
            let program = exercise.program();
            let board = start.sample(area, 1);
            for cause in Cause::possible(&program.rule, program.edges) {
                let boards = key.printed_by(program.making(cause), board.clone(), start.steps());
                key.wrong.push((cause, boards));
            }
            if let Some(swapped) = with_places_swapped(&board) {
                let boards = key.printed_by(program, swapped, start.steps());
                key.wrong.push((Cause::Transposed, boards));
            }
        }
        key
    }

    /// What `program` prints, if it is given the `board` that comes after the given number of
    /// steps.
    pub fn printed_by(&self, program: Program, board: Board, steps_taken: u64) -> Boards {
        let steps = self.exercise.steps.clone();
        let reach = self.exercise.steps_within_work(self.area);
        let mut boards = (steps_taken..).zip(program.boards(board));
        let printed = (0..).map_while(move |index| {
            let wanted = Some(steps.at(index)).filter(|wanted| wanted - steps_taken <= reach)?;
            boards
                .find(|&(step, _)| step == wanted)
                .map(|(_, board)| board)
        });
        Boards::new(printed, self.exercise.steps.count())
    }
}
