//! A rule as a flag or a key names it. Which table a name stands for depends on the file that it is
//! used with, so it is looked up only once that is open.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::core::automaton::{Rule, Surface};
use crate::core::base::{Error, Result};
use crate::core::pattern::rule_file::{self, Tables};
use crate::core::pattern::rule_line;

#[derive(Debug, Clone)]
pub struct RuleName {
    name: String,
    /// The table's file, which only the command line may give.
    path: Option<PathBuf>,
    /// The board that a suffix such as `:T30,20` names.
    pub surface: Option<Surface>,
}

impl RuleName {
    /// Reads what follows `--rule`, which may also be the path of a `.rule` file.
    pub fn from_flag(line: &str) -> Result<Self> {
        // A path may hold a colon of its own, so only the last can start a suffix.
        let ends = [Some(line.len()), line.rfind(':')].into_iter().flatten();
        let mut splits = ends.map(|end| line.split_at(end));
        let Some((path, suffix)) =
            splits.find(|(path, _)| rule_file::is_rule_file(Path::new(path)))
        else {
            return line.parse();
        };
        Ok(Self {
            name: path.to_owned(),
            path: Some(path.into()),
            surface: rule_line::split(suffix)?.1,
        })
    }

    pub fn find(&self, tables: &Tables) -> Result<Rule> {
        match &self.path {
            Some(path) => rule_file::read_file(path),
            None => tables.rule(&self.name),
        }
    }

    /// Like [`find`](Self::find), but blames the flag for a name that leads to no file.
    pub fn find_for_flag(&self, tables: &Tables) -> Result<Rule> {
        self.find(tables).map_err(|error| {
            if error.names_a_file() {
                error
            } else {
                error.in_file("--rule").blame_usage()
            }
        })
    }
}

impl FromStr for RuleName {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let (name, surface) = rule_line::split(line)?;
        if !Tables::could_hold(name) {
            name.parse::<Rule>()?;
        }
        Ok(Self {
            name: name.to_owned(),
            path: None,
            surface,
        })
    }
}
