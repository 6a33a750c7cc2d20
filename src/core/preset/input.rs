//! What one source holds: telling TOML from a pattern, and finding the rule to read it under.

use super::context::Context;
use super::file::File;
use super::{RuleName, Source};
use crate::core::automaton::Rule;
use crate::core::base::{Result, fail};
use crate::core::pattern::rule_file::{Tables, split_off_table};
use crate::core::pattern::{self, Hints, Pattern, places};

pub struct Contents<'a> {
    pub source: &'a Source,
    /// How messages refer to it. In a zip archive, this names the file within.
    pub origin: String,
    pub rule: Given<'a>,
    pub tables: Tables,
    pub hints: &'a Hints,
}

/// What stands in for a source's own rule.
pub enum Given<'a> {
    /// The name after `--rule`, whose table may turn out to be in the source itself.
    Flag(RuleName),
    /// The rule of the preset that places it, if that has one.
    Rule(Option<&'a Rule>),
}

impl Contents<'_> {
    pub fn picture(&self, bytes: &[u8]) -> Result<Pattern> {
        self.blank(self.rule(&self.tables)?).read_picture(bytes)
    }

    /// The pattern that `text` is, unless it is a preset.
    pub fn pattern(&self, text: &str) -> Result<Option<Pattern>> {
        let claims_to_be_toml = self.source.has_extension("toml");
        let is_a_preset = claims_to_be_toml || matches!(self.source, Source::BuiltIn { .. });
        // A header such as `rows = 5` looks like TOML too.
        let has_a_layout = self.hints.text_layout().is_some() && !is_a_preset;
        if let Source::Places(_) = self.source {
            self.read_places(text).map(Some)
        } else if has_a_layout {
            self.read_pattern(text).map(Some)
        } else if is_toml(text) {
            // Python's `name = [[...]]` looks like TOML. A list of pairs may be a preset's `cells`
            // under a wrong key, but wider lists can only be a program's grid.
            let may_be_python =
                !claims_to_be_toml && !File::has_own_keys(text) && pattern::lists::detect(text);
            match may_be_python.then(|| self.read_pattern(text)) {
                Some(read) if self.source.has_extension("py") => read.map(Some),
                Some(Ok(pattern)) if pattern.drawn_size().is_some_and(|size| size.width > 2) => {
                    Ok(Some(pattern))
                }
                _ => Ok(None),
            }
        } else if claims_to_be_toml {
            // A broken preset may look like nothing at all, and is best explained as what it claims
            // to be.
            let pattern = self.read_pattern(text).ok();
            Ok(pattern.filter(|pattern| pattern.remarks.is_empty()))
        } else {
            self.read_pattern(text).map(Some)
        }
    }

    /// What the keys of `file`, which was read from `text`, are resolved in.
    pub fn context<'a>(&'a self, text: &'a str, file: &File) -> Result<Context<'a>> {
        let mut tables = self.tables.clone();
        if let Some(table) = &file.rule_table {
            let start = text[table.span()].find(table.get_ref()).unwrap_or(0);
            let above = &text[..table.span().start + start];
            tables.carry(above, table.get_ref(), Some(self.origin.clone()));
        }
        let rule = self.rule(&tables)?;
        Ok(Context {
            size: file.size.as_ref().map(|sides| sides.get_ref().size),
            ..Context::new(text, self.source, rule.as_ref(), tables)
        })
    }

    fn read_pattern(&self, text: &str) -> Result<Pattern> {
        let (above, table) = split_off_table(text);
        let mut with_its_own = self.tables.clone();
        with_its_own.carry(above, table, Some(self.origin.clone()));
        self.blank(self.rule(&with_its_own)?).read_text(text)
    }

    fn blank(&self, rule: Option<Rule>) -> Pattern {
        Pattern {
            rule,
            tables: self.tables.clone(),
            hints: self.hints.clone(),
            ..Pattern::default()
        }
    }

    fn read_places(&self, text: &str) -> Result<Pattern> {
        let mut pattern = Pattern::under(self.rule(&self.tables)?.as_ref());
        places::read(text, &mut pattern)?;
        if pattern.cells.is_empty() {
            fail!("no places are given; write them as \"[2][4] [3][4]\"");
        }
        Ok(pattern)
    }

    fn rule(&self, tables: &Tables) -> Result<Option<Rule>> {
        match &self.rule {
            Given::Flag(name) => name.find_for_flag(tables).map(Some),
            Given::Rule(rule) => Ok(rule.cloned()),
        }
    }
}

/// TOML opens with a `[table]` or a `key =`, and that key is not an RLE header's `x`.
fn is_toml(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    let Some(line) = lines.find(|line| !line.is_empty() && !line.starts_with('#')) else {
        return false;
    };
    let table = line
        .strip_prefix('[')
        .and_then(|rest| rest.trim_start_matches('[').split_once(']'));
    let Some((key, _)) = table.or(line.split_once('=')) else {
        return false;
    };
    let key = key.trim();
    let is_a_word = key.len() > 1
        && key
            .chars()
            .all(|c| c.is_ascii_alphabetic() || "-_.\"".contains(c));
    // A spreadsheet may open with `sep=`, and a forum's quoted pattern with `code=`.
    is_a_word && !["sep", "code"].contains(&key)
}
