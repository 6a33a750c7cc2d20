//! Rule tables: rules that spell out what becomes of a cell, as Golly's `.rule` files do.

mod langtons_ant;
mod symmetry;
mod transitions;
mod tree;
mod wireworld;

use std::fmt;
use std::path::{Path, PathBuf};

pub use symmetry::{Grid, Symmetry};
pub use transitions::{Term, Transition, Transitions};
pub use tree::Tree;

use super::{Definition, Label, Rule, StateKind};
use crate::core::automaton::State;
use crate::core::base::words::folded;
use crate::core::base::{Color, Orientation, Point};

const FAMILY: &str = "a rule table";

/// The symmetries of a rule that is known to have no others.
const AS_IT_LIES: [Orientation; 1] = [Orientation::new(false, 0)];

/// A rule that was read from a file.
#[derive(Debug)]
pub struct Table {
    pub name: String,
    /// The whole of the file, so that a pattern can carry it along.
    pub text: String,
    /// Where it was read, if it has a file to itself.
    pub path: Option<PathBuf>,
    pub lookup: Lookup,
}

/// The two ways in which a file may give the next state.
#[derive(Debug)]
pub enum Lookup {
    Transitions(Transitions),
    Tree(Tree),
}

impl Definition for Table {
    fn family(&self) -> &'static str {
        FAMILY
    }

    fn states(&self) -> usize {
        match &self.lookup {
            Lookup::Transitions(transitions) => transitions.states,
            Lookup::Tree(tree) => tree.states,
        }
    }

    fn state_kind(&self) -> StateKind {
        StateKind::Roles
    }

    fn neighbourhood(&self) -> &[Point] {
        match &self.lookup {
            Lookup::Transitions(transitions) => transitions.grid.neighbourhood(),
            Lookup::Tree(tree) => tree.neighbourhood,
        }
    }

    fn symmetries(&self) -> &[Orientation] {
        match &self.lookup {
            Lookup::Transitions(transitions) => &transitions.orientations,
            Lookup::Tree(_) => &AS_IT_LIES,
        }
    }

    fn next(&self, cell: State, neighbours: &[State]) -> State {
        match &self.lookup {
            Lookup::Transitions(transitions) => transitions.next(cell, neighbours),
            Lookup::Tree(tree) => tree.next(cell, neighbours),
        }
    }
}

/// Two copies of one file are the same rule, wherever they lie.
impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Rule {
    /// The tables that need no file.
    pub fn built_in_tables() -> [Self; 2] {
        [wireworld::rule(), langtons_ant::rule()]
    }

    pub fn built_in_table(name: &str) -> Option<Self> {
        let is_named = |rule: &Self| folded(&rule.to_string()) == folded(name);
        Self::built_in_tables().into_iter().find(is_named)
    }

    /// What a file has to carry after its pattern, for the rule to be known anywhere: a table's
    /// text, from its `@RULE` line to a last line end. A rule whose name is enough has none.
    pub fn file_text(&self) -> Option<&str> {
        Some(&self.as_family::<Table>()?.text)
    }

    /// The `.rule` file that the rule was read from.
    pub fn file_path(&self) -> Option<&Path> {
        self.as_family::<Table>()?.path.as_deref()
    }

    /// The rule with a name and a colour for each state in turn.
    fn labelled(mut self, labels: &[(&str, u32)]) -> Self {
        for (state, &(name, color)) in (0..).zip(labels) {
            *self.label_mut(state) = Label {
                name: name.to_owned(),
                color: Some(Color(color)),
            };
        }
        self
    }
}
