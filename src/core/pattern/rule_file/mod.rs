//! Golly's `.rule` files: reading one, and finding the one that a name stands for.

mod installed;
mod labels;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use std::ops::RangeInclusive;
use std::path::Path;

pub(super) use search::stem;
pub use search::{Tables, is_rule_file, read_file, split_off_table};

use super::lines::{after, before, strip_label};
use crate::core::automaton::table::{Lookup, Table};
use crate::core::automaton::{Rule, State};
use crate::core::base::words::excerpt;
use crate::core::base::{Error, Result, fail};

/// It opens a table, and is followed by the table's name.
const OPENING: &str = "@RULE";

const STATE_COUNTS: RangeInclusive<usize> = 2..=State::MAX as usize + 1;

/// Reads `text` as the rule called `name`. As in Golly, that need not be the name that it gives.
fn read(name: &str, text: &str, path: Option<&Path>) -> Result<Rule> {
    let missing_title = title_of_older_format(text);
    let whole = missing_title.map(|title| Section {
        text,
        title,
        body: text,
    });
    let mut candidates = whole.into_iter().chain(sections(text));
    let lookup = candidates.find_map(|section| match section.title {
        "@TABLE" => Some(table::read(&section).map(Lookup::Transitions)),
        "@TREE" => Some(tree::read(&section).map(Lookup::Tree)),
        _ => None,
    });
    let Some(lookup) = lookup else {
        fail!("this has no @TABLE or @TREE line, so it holds no rule; put one above the rows");
    };
    let name = fit_for_a_header(name);
    let titled = missing_title.map(|title| format!("{title}\n{text}"));
    let mut rule = Rule::new(Table {
        text: under_name(&name, titled.as_deref().unwrap_or(text)),
        name,
        path: path.map(Path::to_owned),
        lookup: lookup?,
    });
    for section in sections(text) {
        match section.title {
            "@COLORS" => labels::read_colors(&section, &mut rule),
            "@NAMES" => labels::read_names(&section, &mut rule),
            _ => {}
        }
    }
    Ok(rule)
}

/// Golly's `.table` and `.tree` files are each one section of a `.rule` file, without its title.
fn title_of_older_format(text: &str) -> Option<&'static str> {
    if text.lines().any(is_a_heading) {
        return None;
    }
    text.lines().find_map(|line| {
        let is_labelled = |label| strip_label(line, label).is_some();
        let table = is_labelled("n_states").then_some("@TABLE");
        table.or(is_labelled("num_states").then_some("@TREE"))
    })
}

/// `name`, changed if a pattern's header would cut it short or take it for another rule.
fn fit_for_a_header(name: &str) -> String {
    let is_unfit = |c: char| c.is_whitespace() || c.is_control() || ":,;=$!/\\".contains(c);
    let name = name.replace(is_unfit, "_");
    if name.is_empty() || name.parse::<Rule>().is_ok() {
        name + "-table"
    } else {
        name
    }
}

/// `text` with a first line that gives this `name`, in place of its own opening.
fn under_name(name: &str, text: &str) -> String {
    let first_heading = text.lines().find(|line| is_a_heading(line));
    let rest = match first_heading.filter(|line| name_on(line).is_some()) {
        Some(opening) => [before(text, opening).trim_start(), after(text, opening)].concat(),
        None => text.to_owned(),
    };
    format!("{OPENING} {name}\n{}\n", rest.trim_end())
}

fn is_a_heading(line: &str) -> bool {
    line.trim_start().starts_with('@')
}

/// The name that `line` gives, if it opens a table.
fn name_on(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix(OPENING)?;
    Some(rest.split_whitespace().next().unwrap_or_default())
}

/// A line that starts with `@`, and the lines from there to the next.
struct Section<'a> {
    /// The whole file, of which the others are slices.
    text: &'a str,
    title: &'a str,
    body: &'a str,
}

fn sections(text: &str) -> impl Iterator<Item = Section<'_>> {
    let headings = text.lines().filter(|line| is_a_heading(line));
    headings.map(move |heading| {
        let rest = after(text, heading);
        let next = rest.lines().find(|line| is_a_heading(line));
        Section {
            text,
            title: without_comment(heading),
            body: next.map_or(rest, |next| before(rest, next)),
        }
    })
}

fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(code, _)| code).trim()
}

impl<'a> Section<'a> {
    /// The lines that say something, without their comments.
    fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let lines = self.body.lines().map(without_comment);
        lines.filter(|line| !line.is_empty())
    }

    fn error(&self, part: &str, message: impl std::fmt::Display) -> Error {
        Error::new(message).at_part(self.text, part)
    }

    fn state_count(&self, word: &str) -> Result<usize> {
        let count = word.parse().ok();
        count
            .filter(|count| STATE_COUNTS.contains(count))
            .ok_or_else(|| {
                let message = format!(
                    "a rule cannot have '{}' states; give a number from {} to {}",
                    excerpt(word),
                    STATE_COUNTS.start(),
                    STATE_COUNTS.end()
                );
                self.error(word, message)
            })
    }

    /// Checks that `number`, which was written as `word`, is below the number of `states`.
    fn state(&self, word: &str, number: usize, states: usize) -> Result<State> {
        if number >= states {
            let message = format!(
                "there is no state {} among {states}; use 0 to {}, or declare more states",
                excerpt(word),
                states - 1
            );
            return Err(self.error(word, message));
        }
        Ok(number as State)
    }
}
