//! Right and wrong programs print soups and sparse boards in random styles, and are graded.

mod printer;

use std::iter::successors;

use printer::Printer;

use super::*;
use crate::core::automaton::{Rule, Run, Surface, World};
use crate::core::base::{Point, Rng, Size};

const CASES: u64 = 1200;

/// A step of Life on a board that wraps, written here so that it owes nothing to the grader.
fn step(old: &Board, mistake: Option<Cause>) -> Board {
    let (height, width) = (old.size().height as i64, old.size().width as i64);
    let mut new = old.clone();
    for cell in old.rect().points() {
        let mut count = 0;
        for index in (0..9).filter(|&index| index != 4 || mistake == Some(Cause::CountsItself)) {
            let (row, col) = (cell.row + index / 3 - 1, cell.col + index % 3 - 1);
            let is_cut_off = match mistake {
                Some(Cause::NoWrap) => row < 0 || col < 0 || row == height || col == width,
                Some(Cause::HalfWrap) => row == height || col == width,
                _ => false,
            };
            let seen = if mistake == Some(Cause::InPlace) {
                &new
            } else {
                old
            };
            count += seen[Point::new(row.rem_euclid(height), col.rem_euclid(width))]
                * u8::from(!is_cut_off);
        }
        new[cell] = match mistake {
            Some(Cause::AllDead) => 0,
            Some(Cause::Unchanged) => old[cell],
            Some(Cause::OtherRule) => u8::from(count == 3 || count == 1 && old[cell] == 1),
            _ => u8::from(count == 3 || count == 2 && old[cell] == 1),
        };
    }
    new
}

struct Case {
    start: Board,
    /// The steps after which it prints: all of them, or only the last.
    steps: Vec<u64>,
    printer: Printer,
    rng: Rng,
}

impl Case {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let size = Size::new(5 + rng.below(12), 5 + rng.below(9));
        let corner = Point::new(
            rng.below(size.height - 3) as i64,
            rng.below(size.width - 3) as i64,
        );
        let start = match seed % 3 {
            0 => Board::from_fn(size, |_| (rng.below(3) == 0).into()),
            1 => Board::from_fn(size, |cell| {
                ((cell - corner).row.abs() + (cell - corner).col.abs() < 3 && rng.below(2) == 0
                    || cell == corner)
                    .into()
            }),
            _ => Board::from_fn(Size::new(10, 10), |cell| {
                (cell.col == 4 && (2..7).contains(&cell.row)).into()
            }),
        };
        let last = 1 + rng.below(11) as u64;
        let first = if rng.below(5) == 0 { last } else { 0 };
        Self {
            start,
            steps: (first..=last).collect(),
            printer: Printer::random(&mut rng),
            rng,
        }
    }

    fn boards(&self, mistake: Option<Cause>) -> Vec<Board> {
        let boards = successors(Some(self.start.clone()), |board| Some(step(board, mistake)));
        let skipped = self.steps[0] as usize + usize::from(mistake == Some(Cause::OffByOne));
        let turned = |board: Board| {
            if mistake == Some(Cause::Transposed) {
                board.transposed()
            } else {
                board
            }
        };
        boards
            .skip(skipped)
            .take(self.steps.len())
            .map(turned)
            .collect()
    }

    fn grade(&self, text: &str) -> Option<Grade> {
        let live = self
            .start
            .rect()
            .points()
            .filter(|&cell| self.start[cell] == 1);
        let runs = live.map(|cell| Run::new(cell, 1, 1));
        let start = World::new(&Rule::default(), Surface::Torus(self.start.size()), runs).unwrap();
        let exercise = Exercise {
            first: start.after(self.steps[0]).unwrap(),
            start,
            steps: Steps::Listed(self.steps.clone()),
            number_from: 0,
            is_placed: true,
        };
        Grader::new(Some(&exercise), None, None)
            .grade(text.into())
            .ok()
    }
}

/// Says how many cases went which way, and shows the first that went badly.
fn tally(
    what: &str,
    outcomes: impl Iterator<Item = (&'static str, u64, String)>,
) -> impl Fn(&str) -> f64 {
    let outcomes = Vec::from_iter(outcomes);
    let mut kinds = Vec::from_iter(outcomes.iter().map(|outcome| outcome.0));
    kinds.sort_unstable();
    for kind in kinds.chunk_by(|a, b| a == b) {
        println!("{what}: {} {} of {}", kind[0], kind.len(), outcomes.len());
    }
    for (kind, seed, text) in outcomes
        .iter()
        .filter(|outcome| outcome.0 != "as it should be")
    {
        println!("@@ {kind} at seed {seed}: {text}");
    }
    move |kind| kinds.iter().filter(|&&own| own == kind).count() as f64 / kinds.len() as f64
}

#[test]
fn right_printouts_pass_and_none_is_marked_wrong() {
    let share = tally(
        "right programs",
        (0..CASES).map(|seed| {
            let case = Case::new(seed);
            let text = case.printer.print(&case.boards(None));
            let (kind, words) = match case.grade(&text) {
                Some(grade) if grade.is_right() => ("as it should be", String::new()),
                Some(grade) => ("marked wrong", grade.describe(&Rule::default(), 1)),
                None => ("unreadable", String::new()),
            };
            (
                kind,
                seed,
                format!("{words} {:?} {}\n{text}", case.printer, case.start.size()),
            )
        }),
    );
    assert_eq!(share("marked wrong"), 0.0);
    assert!(share("as it should be") >= 0.98);
}

#[test]
fn wrong_printouts_never_pass_and_get_no_cause_but_their_own() {
    use Cause::*;
    let mistakes = [
        AllDead,
        Unchanged,
        InPlace,
        HalfWrap,
        NoWrap,
        CountsItself,
        Transposed,
        OffByOne,
        OtherRule,
    ];
    let outcomes = (0..CASES).filter_map(|seed| {
        let mut case = Case::new(seed);
        let mistake = mistakes.get(case.rng.below(mistakes.len() + 3)).copied();
        let [right, mut boards] = [None, mistake].map(|mistake| case.boards(mistake));
        if mistake.is_none() {
            let cells = boards[case.rng.below(right.len())].values_mut();
            cells[case.rng.below(cells.len())] ^= 1;
        }
        let index = right
            .iter()
            .zip(&boards)
            .position(|(right, printed)| right != printed)?;
        let text = case.printer.print(&boards);
        let is_possible =
            |cause| cause == SharedRows || cause == OtherRule || case.boards(Some(cause)) == boards;
        let grade = case.grade(&text);
        let words = grade
            .as_ref()
            .map(|grade| grade.describe(&Rule::default(), 1));
        let kind = match grade {
            None => "unreadable",
            Some(grade) if grade.is_right() => "passed",
            Some(grade) if grade.cause.is_some_and(|cause| !is_possible(cause)) => {
                "given a false cause"
            }
            Some(grade)
                if grade.generation != Some(case.steps[index])
                    || grade.comparison.printed != boards[index] =>
            {
                "misplaced"
            }
            Some(_) => "as it should be",
        };
        Some((
            kind,
            seed,
            format!(
                "{mistake:?} {words:?} {:?} {}\n{text}",
                case.printer,
                case.start.size()
            ),
        ))
    });
    let share = tally("wrong programs", outcomes);
    assert_eq!(share("passed") + share("given a false cause"), 0.0);
    assert!(share("as it should be") >= 0.95);
}

#[test]
fn a_mangled_printout_gets_a_verdict_or_an_error() {
    let mut verdicts = 0;
    for seed in 0..CASES / 3 {
        let mut case = Case::new(seed);
        let mut characters = Vec::from_iter(case.printer.print(&case.boards(None)).chars());
        for _ in 0..3 {
            let at = case.rng.below(characters.len());
            let copied = characters[case.rng.below(characters.len())];
            characters.splice(at..characters.len().min(at + case.rng.below(30)), [copied]);
        }
        let grade = case.grade(&String::from_iter(characters));
        verdicts += grade.map_or(0, |grade| grade.describe(&Rule::default(), 4).len());
    }
    assert!(verdicts > 0);
}
