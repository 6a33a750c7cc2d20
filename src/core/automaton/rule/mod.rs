//! Rules: a file for each family, and one type that stands for any of them.

mod adjacency;
mod definition;
mod foreign;
mod generations;
mod inverted;
mod isotropic;
mod labels;
mod larger_than_life;
mod life_like;
mod map;
mod matrix;
mod names;
mod shape;
pub mod table;
mod wolfram;

use std::any::Any;
use std::fmt;
use std::ops::{Deref, RangeInclusive};
use std::str::FromStr;
use std::sync::Arc;

pub(super) use definition::MOORE;
pub use definition::{Definition, Explanation, Notation, Reason, StateKind};
pub use labels::Label;
pub(super) use larger_than_life::LargerThanLife;
pub(super) use life_like::LifeLike;
pub use matrix::{Matrix, Product};
pub use shape::{Neighbourhood, Shape};

use super::{Edges, State};
use crate::core::base::words::excerpt;
use crate::core::base::{Error, Result, fail};

/// A count of three digits still fits in a mark.
const MAX_RANGE_EXPLAINED: i64 = 15;

/// Reads the notation of one family, and gives `None` for text that is in some other notation.
type Parser = fn(&str) -> Result<Option<Rule>>;

const FAMILIES: [Parser; 6] = [
    life_like::parse,
    isotropic::parse,
    map::parse,
    wolfram::parse,
    larger_than_life::parse,
    matrix::parse,
];

/// A [`Definition`], to which it derefs, and a label for each of its states.
#[derive(Debug, Clone)]
pub struct Rule {
    definition: Arc<dyn Definition>,
    labels: Arc<[Label]>,
}

impl Rule {
    pub fn new(definition: impl Definition) -> Self {
        let stock = |state| Label::stock(definition.state_kind(), state);
        Self {
            labels: (0..definition.states()).map(stock).collect(),
            definition: Arc::new(definition),
        }
    }

    /// How many states a cell can be in, the empty one included.
    pub fn states(&self) -> usize {
        self.labels.len()
    }

    pub fn label(&self, state: State) -> &Label {
        &self.labels[usize::from(state)]
    }

    pub fn label_mut(&mut self, state: State) -> &mut Label {
        &mut Arc::make_mut(&mut self.labels)[usize::from(state)]
    }

    /// Every state but the empty one.
    pub fn live_states(&self) -> RangeInclusive<State> {
        1..=(self.states() - 1) as State
    }

    /// Every state in the order that people list them in, with the empty one last.
    pub fn listed_states(&self) -> impl Iterator<Item = State> + Clone + use<> {
        self.live_states().chain([0])
    }

    /// Whether an empty cell among empty cells stays empty, as it does unless the rule has B0.
    pub fn keeps_space_empty(&self) -> bool {
        // A wide neighbourhood has a million cells, which a rule that counts need not be shown.
        let count = if self.only_counts() {
            0
        } else {
            self.neighbourhood().len()
        };
        let nobody = vec![0; count];
        self.next(0, &nobody) == 0
    }

    /// Whether it fills all the space that it is given, and so is best run on a bounded board.
    pub fn needs_a_board(&self) -> bool {
        self.floods() || !self.keeps_space_empty()
    }

    /// The period with which an empty board comes to repeat. If it is not 1, the rule strobes.
    pub fn period_of_space(&self) -> u64 {
        if self.keeps_space_empty() {
            return 1;
        }
        let next = |state| self.next(state, &vec![state; self.neighbourhood().len()]);
        let mut history = Vec::new();
        let mut state = 0;
        while !history.contains(&state) {
            history.push(state);
            state = next(state);
        }
        history.iter().skip_while(|&&past| past != state).count() as u64
    }

    /// Whether a population that repeats is a sign that a board has settled. It is not where the
    /// cells that are not empty go on changing into each other.
    pub fn settles_with_its_population(&self) -> bool {
        !self.floods() && self.state_kind() != StateKind::Roles
    }

    /// Why its cells cannot be explained one by one on a board with these `edges`, if they cannot.
    pub fn why_unexplained(&self, edges: Edges) -> Option<String> {
        if edges == Edges::Open && !self.keeps_space_empty() {
            Some("on the open plane, a B0 rule's cells are shown inverted".to_owned())
        } else if self.range() > MAX_RANGE_EXPLAINED {
            Some(format!(
                "past a range of {MAX_RANGE_EXPLAINED}, a cell has too many neighbours to show"
            ))
        } else {
            None
        }
    }

    /// The strengths of a matrix rule, for the tile game to show and for a preset to store.
    pub fn strengths(&self) -> Option<&Matrix> {
        self.as_family()
    }

    /// The definition as one of family `F`, for an engine that has a faster way to run those.
    pub(super) fn as_family<F: Definition>(&self) -> Option<&F> {
        self.as_any().downcast_ref()
    }

    fn as_any(&self) -> &dyn Any {
        &*self.definition
    }
}

impl Deref for Rule {
    type Target = dyn Definition;

    fn deref(&self) -> &Self::Target {
        &*self.definition
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::new(LifeLike::CONWAY)
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        (*self.definition).equals(other.as_any()) && self.labels == other.labels
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        for parse in FAMILIES {
            if let Some(rule) = parse(names::notation(text))? {
                return Ok(rule);
            }
        }
        fail!(
            "the rule '{}' is {}; {}rules are written as B3/S23, B2-a/S12, 345/2/4, \
             R5,C2,S33-57,B34-45, W30, WireWorld or rps",
            excerpt(text.trim()),
            foreign::describe(text),
            names::suggestion(text)
        )
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.definition, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_are_equal_only_if_their_definitions_and_labels_are() {
        let rule = |text: &str| text.parse::<Rule>().unwrap();
        assert_eq!(rule("Life"), rule("23/3"));
        assert_ne!(rule("Life"), rule("HighLife"));
        assert_ne!(rule("/2/4"), rule("rps"));
        let mut renamed = rule("rps");
        renamed.label_mut(1).name = "rock".to_owned();
        assert_ne!(renamed, rule("rps"));
    }

    #[test]
    fn space_strobes_only_if_it_fills_and_then_empties() {
        for (rule, period) in [("Life", 1), ("B0/S", 2), ("B0/S8", 1), ("rps", 1)] {
            assert_eq!(
                rule.parse::<Rule>().unwrap().period_of_space(),
                period,
                "{rule}"
            );
        }
    }

    #[test]
    fn every_spelling_gives_its_rule() {
        let spellings = [
            (
                "B3/S23",
                &[
                    "b3/s23",
                    "S23/B3",
                    "23/3",
                    "Life",
                    "b3s23",
                    "S23B3",
                    " B3 / S32 ",
                    "B3/23",
                ][..],
            ),
            ("B36/S23", &["23/36", "HighLife", "B36/S23History"]),
            ("B2/S", &["B2/S", "/2", "B2", "seeds"]),
            ("B3678/S34678", &["Day & Night", "day-and-night"]),
            ("/2/3", &["brians-brain"]),
            ("B234/S", &["B234"]),
            ("345/2/4", &["345/2/4", "B2/S345/C4", "B2/S345/4"]),
            ("/2/256", &["/2/256"]),
            ("rps", &["RPS"]),
        ];
        for (canonical, texts) in spellings {
            for text in texts {
                assert_eq!(
                    text.parse::<Rule>().unwrap().to_string(),
                    canonical,
                    "{text}"
                );
            }
        }
    }

    #[test]
    fn other_families_are_refused_by_name() {
        let refusals = [
            ("WireWorld", "rule table"),
            ("sedes", "did you mean 'Seeds'?"),
            ("B9/S23", "0 to 8"),
            ("B3/B4", "not well formed"),
            ("", "not well formed"),
            ("345/2/257", "2 to 256"),
        ];
        for (text, family) in refusals {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(family), "{text}: {message}");
        }
    }
}
