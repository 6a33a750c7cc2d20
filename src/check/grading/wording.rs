//! A grade in sentences.

use super::comparison::WrongCell;
use super::{Cause, Comparison, Grade};
use crate::core::automaton::{Explanation, Reason, Rule, State, StateKind};
use crate::core::base::Size;
use crate::core::base::words::counted;

impl Grade {
    /// What is wrong and why, with the reasons for up to `cells` cells.
    pub fn describe(&self, rule: &Rule, cells: usize) -> String {
        if self.is_right() {
            return match self.printed {
                1 => "The one generation is right.".to_owned(),
                count => format!("All {count} generations are right."),
            };
        }
        let wrong_board = self.comparison.describe(rule, cells);
        let cause = match (self.cause, &self.rule) {
            (None | Some(Cause::Crashed), _) => None,
            (_, Some(other)) => Some(format!("These boards follow the rule {other}, not {rule}.")),
            (Some(cause), _) => Some(format!(
                "These boards are what {} gives.",
                cause.name_and_words().1
            )),
        };
        let ending = match (&self.crash, &wrong_board) {
            (Some(words), Some(_)) => {
                Some(format!("The program then crashed, saying \"{words}\"."))
            }
            (Some(words), None) => {
                let board = self.comparison.name();
                Some(format!(
                    "The program crashed after {board}, saying \"{words}\"."
                ))
            }
            (None, Some(_)) => None,
            (None, None) => Some(self.describe_count()),
        };
        Vec::from_iter([wrong_board, cause, ending].into_iter().flatten()).join(" ")
    }

    fn describe_count(&self) -> String {
        let has = counted(self.printed as u64, "generation");
        let should = self.expected;
        let fault = if self.printed < should {
            "too few"
        } else {
            "too many"
        };
        format!("There are {fault} boards: it has {has}, and should have {should}.")
    }
}

impl Comparison {
    /// What the student would call the board.
    fn name(&self) -> String {
        match &self.heading {
            Some(heading) => format!("the board headed \"{heading}\""),
            None => format!("generation {}", self.generation),
        }
    }

    fn describe(&self, rule: &Rule, max_cells: usize) -> Option<String> {
        let mut board = self.name();
        board[..1].make_ascii_uppercase();
        if self.printed.size() != self.expected.size() {
            let has = shape(self.printed.size());
            let should = shape(self.expected.size());
            return Some(format!("{board} has {has}, and should have {should}."));
        }
        let (first, others) = self.wrong_cells.split_first()?;
        let reason = |cell| self.reason(cell, rule);
        let mut text = format!("{board} is wrong at {}: it {}.", first.place, reason(first));
        let (told, untold) = others.split_at(others.len().min(max_cells - 1));
        for cell in told {
            text += &format!(" {} {}.", cell.place, reason(cell));
        }
        match untold.len() {
            0 => {}
            1 => text += " One other cell is wrong too.",
            count => text += &format!(" {count} other cells are wrong too."),
        }
        Some(text)
    }

    /// Words that follow "it".
    fn reason(&self, cell: &WrongCell, rule: &Rule) -> String {
        let name = |state: State| match (state, rule.states()) {
            (0, 2) => "dead",
            _ => &rule.label(state).name,
        };
        let expected = name(cell.expected);
        let Some(before) = &self.before else {
            return match rule.state_kind() {
                _ if !self.is_the_start => format!("should be {expected}"),
                StateKind::Roles => format!("should start as {expected}"),
                _ => format!("should start {expected}"),
            };
        };
        let mut had = format!("had {}", counted(cell.live_neighbours as u64, "neighbour"));
        if !rule.only_counts() && cell.live_neighbours > 0 {
            had += " in that arrangement";
        }
        let count_says_nothing = !rule.only_counts() || rule.counts_for(Reason::Born).is_empty();
        let was = before.get(cell.place).unwrap_or(0);
        match cell.why {
            Some(Explanation::Counted { reason, .. }) => {
                format!("{had} and should {}", outcome(reason))
            }
            Some(Explanation::Taken { by }) => format!("should be taken by {}", name(by)),
            None if was != cell.expected => format!("should go from {} to {expected}", name(was)),
            None if count_says_nothing => format!("should stay {expected}"),
            None => format!("{had} and should stay {expected}"),
        }
    }
}

fn outcome(reason: Reason) -> &'static str {
    match reason {
        Reason::Born => "be born",
        Reason::Survives => "survive",
        Reason::Isolation => "die of isolation",
        Reason::Overcrowding => "die of overcrowding",
        Reason::Dies => "die",
    }
}

fn shape(size: Size) -> String {
    let rows = counted(size.height as u64, "row");
    let cells = counted(size.width as u64, "cell");
    format!("{rows} of {cells}")
}
