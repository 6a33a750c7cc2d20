//! A grade in sentences.

use super::{Comparison, Grade, WrongCell};
use crate::automaton::{Explanation, Reason, Rule, State, StateKind};
use crate::base::Size;
use crate::base::words::{counted, listed};

impl Grade {
    /// What is wrong and why, with the reasons for up to so many `cells`.
    pub fn describe(&self, rule: &Rule, cells: usize) -> String {
        if self.is_right() {
            return match self.printed {
                1 => "The one generation is right.".to_owned(),
                count => format!("All {count} generations are right."),
            };
        }
        let mut sentences = Vec::from_iter(self.comparison.describe(rule, cells));
        if !self.causes.is_empty() {
            let causes = listed(self.causes.iter().map(|cause| cause.words()), "or");
            sentences.push(format!("These boards are what {causes} gives."));
        }
        sentences.extend(self.describe_count());
        sentences.join(" ")
    }

    fn describe_count(&self) -> Option<String> {
        let has = counted(self.printed as u64, "generation");
        let should = self.expected;
        let fault = if self.printed < should {
            "too few"
        } else {
            "too many"
        };
        (self.printed != should)
            .then(|| format!("There are {fault} boards: it has {has}, and should have {should}."))
    }
}

impl Comparison {
    fn describe(&self, rule: &Rule, most_cells: usize) -> Option<String> {
        let generation = self.generation;
        if self.printed.size() != self.expected.size() {
            let has = shape(self.printed.size());
            let should = shape(self.expected.size());
            return Some(format!(
                "Generation {generation} has {has}, and should have {should}."
            ));
        }
        let (first, others) = self.wrong_cells.split_first()?;
        let reason = |cell| self.reason(cell, rule);
        let mut text = format!(
            "Generation {generation} is wrong at {}: it {}.",
            first.place,
            reason(first)
        );
        let (told, untold) = others.split_at(others.len().min(most_cells - 1));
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
                StateKind::Roles => format!("should start as {expected}"),
                _ => format!("should start {expected}"),
            };
        };
        let mut had = format!("had {}", counted(cell.live_neighbours as u64, "neighbour"));
        if !rule.only_counts() && cell.live_neighbours > 0 {
            had += " in that arrangement";
        }
        let count_says_nothing = !rule.only_counts() || rule.counts_for(Reason::Born).is_empty();
        let was = before[cell.place];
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
