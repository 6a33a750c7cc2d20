//! Finding the Life-like rule that some boards follow.

use super::Board;
use super::causes::Program;
use super::key::AnswerKey;
use crate::core::automaton::{Rule, State};

/// For a dead cell and then a live one, there is a case for each number of neighbours from 0 to 8.
const CASES: usize = 18;
const COUNTS: usize = 9;
/// A case that is met only once may have gone wrong for any reason.
pub const MIN_EVIDENCE: usize = 2;

/// In which cases a cell is alive after a step.
#[derive(Clone, Copy, PartialEq)]
pub struct Outcomes([bool; CASES]);

impl Outcomes {
    /// Gives `None` unless `rule` is Life-like.
    pub fn of(rule: &Rule) -> Option<Self> {
        let lives = |case: usize| {
            let neighbours: [State; 8] =
                std::array::from_fn(|index| (index < case % COUNTS).into());
            rule.next((case / COUNTS) as State, &neighbours) == 1
        };
        let is_life_like =
            rule.states() == 2 && rule.only_counts() && rule.neighbourhood().len() == 8;
        is_life_like.then(|| Self(std::array::from_fn(lives)))
    }

    /// The rule that differs in just these `cases`.
    pub fn changed_in(mut self, cases: &[usize]) -> Option<Rule> {
        cases.iter().for_each(|&case| self.0[case] ^= true);
        let digits = |lives: &[bool]| {
            String::from_iter(
                ('0'..)
                    .zip(lives)
                    .filter(|(_, lives)| **lives)
                    .map(|(digit, _)| digit),
            )
        };
        let (born, survives) = self.0.split_at(COUNTS);
        format!("B{}/S{}", digits(born), digits(survives))
            .parse()
            .ok()
    }
}

fn cases_on(board: &Board, program: &Program) -> impl Iterator<Item = usize> {
    board.rect().points().map(|cell| {
        let live = program
            .neighbours(board, cell)
            .filter(|&state| state == 1)
            .count();
        usize::from(board[cell]) * COUNTS + live
    })
}

/// How often each case is met in a step from each of the `boards`.
pub fn count_cases(boards: impl Iterator<Item = Board>, program: &Program) -> [usize; CASES] {
    let mut counts = [0; CASES];
    for board in boards {
        cases_on(&board, program).for_each(|case| counts[case] += 1);
    }
    counts
}

/// The one rule that gives the `printed` boards. Where they show nothing, it is the right rule.
pub fn other_rule(key: &AnswerKey, printed: &[Board]) -> Option<Rule> {
    let (program, steps) = (key.exercise.program(), &key.exercise.steps);
    let right = Outcomes::of(&program.rule)?;
    let start = key.exercise.start.sample(key.area, 1);
    if printed.iter().any(|board| board.size() != start.size()) {
        return None;
    }
    let mut shown = Vec::from_iter((steps.at(0) == 1).then_some(&start));
    shown.extend(printed);
    let shows_every_step = steps.at(printed.len() - 1) + 1 == shown.len() as u64;
    let guesses: Vec<Vec<usize>> = if shows_every_step {
        let mut wrong = [0; CASES];
        for pair in shown.windows(2) {
            for (case, &next) in cases_on(pair[0], &program).zip(pair[1].values()) {
                wrong[case] += usize::from(right.0[case] != (next == 1));
            }
        }
        vec![
            (0..CASES)
                .filter(|&case| wrong[case] >= MIN_EVIDENCE)
                .collect(),
        ]
    } else {
        (0..CASES).map(|case| vec![case]).collect()
    };
    let gives_them = |rule: &Rule| {
        let other = Program {
            rule: rule.clone(),
            ..program.clone()
        };
        key.printed_by(other, start.clone(), 0)
            .count_matching(printed)
            == printed.len()
    };
    let mut rules = guesses
        .iter()
        .filter_map(|cases| right.changed_in(cases))
        .filter(gives_them);
    rules.next().filter(|_| rules.next().is_none())
}
