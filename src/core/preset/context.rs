//! What the keys of one preset file are resolved in.

use toml::Spanned;

use super::{Parsed, RuleName, Source};
use crate::core::automaton::Rule;
use crate::core::base::words::excerpt;
use crate::core::base::{Result, Size, fail};
use crate::core::pattern::rule_file::Tables;

/// Places any error from `work` at `value` in the file's `text`.
pub fn about<V, T>(
    text: &str,
    value: &Spanned<V>,
    work: impl FnOnce(&V) -> Result<T>,
) -> Result<T> {
    work(value.get_ref()).map_err(|error| error.at(text, value.span().start))
}

pub struct Context<'a> {
    pub text: &'a str,
    pub source: &'a Source,
    /// The rule that the preset or a flag names, which stands in for each pattern's own.
    pub given: Option<Rule>,
    /// The rule that a flag names, which stands in even for that of a row or a panel.
    pub flagged: Option<Rule>,
    /// The rule of all the patterns so far that have one.
    pub agreed: Option<Rule>,
    pub tables: Tables,
    /// The size of its board, for a file whose layout needs one.
    pub size: Option<Size>,
}

impl<'a> Context<'a> {
    pub fn new(text: &'a str, source: &'a Source, given: Option<&Rule>, tables: Tables) -> Self {
        Self {
            text,
            source,
            given: given.cloned(),
            flagged: given.cloned(),
            agreed: None,
            tables,
            size: None,
        }
    }

    /// The rule of this `name`. If another rule `stands_in` for it, a table that is missing or
    /// broken is no error, and gives `None`.
    pub fn rule_unless(
        &self,
        stands_in: &Option<Rule>,
        name: Option<&Spanned<Parsed<RuleName>>>,
    ) -> Result<Option<Rule>> {
        let find = |name| {
            about(self.text, name, |name: &Parsed<RuleName>| {
                name.0.find(&self.tables)
            })
        };
        match name.map(find).transpose() {
            Err(_) if stands_in.is_some() => Ok(None),
            found => found,
        }
    }

    /// The file of this `name` in the preset's folder.
    pub fn file_beside(&self, name: &Spanned<String>) -> Result<Source> {
        about(self.text, name, |word| {
            let path = self.source.folder().join(word);
            if !path.is_file() {
                let word = excerpt(word);
                fail!("there is no file '{word}' beside this preset; check the name");
            }
            Ok(Source::File(path))
        })
    }
}
