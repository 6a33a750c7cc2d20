//! Where a preset's text comes from.

use std::fs;
use std::path::{Path, PathBuf};

use super::library;
use crate::core::automaton::Rule;
use crate::core::base::words::{did_you_mean, excerpt, listed};
use crate::core::base::{Result, fail};
use crate::core::pattern::text;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Source {
    BuiltIn {
        name: &'static str,
        text: &'static str,
    },
    File(PathBuf),
    StandardInput,
    /// A list of places, from `--cells`.
    Places(String),
    Text(String),
}

impl Source {
    /// What `word` names. A file wins over a built-in preset, so that a preset added later can
    /// never change what an old command means.
    pub fn find(word: &Path) -> Result<Self> {
        let text = word.to_string_lossy();
        let is_a_name = !text.contains(['/', '\\', '.']);
        if text == "-" {
            Ok(Self::StandardInput)
        } else if is_a_name && !word.is_file() {
            Self::built_in(&text).or_else(|error| {
                if word.exists() {
                    Ok(Self::File(word.into()))
                } else {
                    Err(error)
                }
            })
        } else {
            Ok(Self::File(word.into()))
        }
    }

    pub fn built_in(word: &str) -> Result<Self> {
        if let Some(preset) = library::find(word) {
            return Ok(preset.into());
        }
        match word.parse::<Rule>() {
            Ok(rule) => {
                let names = Vec::from_iter(library::of_rule(&rule));
                let remedy = match names[..] {
                    [] => format!("try `soup --rule {}`", excerpt(word)),
                    _ => format!("its presets are {}", listed(names, "and")),
                };
                fail!(
                    "'{}' is a rule, and there is no preset or file of that name; {remedy}",
                    excerpt(word)
                )
            }
            Err(_) => fail!(
                "there is no preset or file '{}'; {}`lifereel list` shows the presets",
                excerpt(word),
                did_you_mean(word, library::names())
            ),
        }
    }

    /// What to call a preset that gives no name of its own.
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn { name, .. } => name.to_string(),
            Self::File(path) => {
                let mut path = path.clone();
                if self.has_extension("gz") {
                    path.set_extension("");
                }
                let stem = path.file_stem().unwrap_or_default();
                stem.to_string_lossy().into()
            }
            Self::Places(_) => "cells".into(),
            Self::StandardInput | Self::Text(_) => "pattern".into(),
        }
    }

    /// How messages refer to it.
    pub fn origin(&self) -> String {
        match self {
            Self::BuiltIn { name, .. } => name.to_string(),
            Self::File(path) => path.display().to_string(),
            Self::StandardInput => "standard input".into(),
            Self::Places(_) => "--cells".into(),
            Self::Text(_) => "text".into(),
        }
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        match self {
            Self::BuiltIn { text, .. } => text::read_bytes(text.as_bytes()),
            Self::Places(text) | Self::Text(text) => text::read_bytes(text.as_bytes()),
            Self::File(path) if path.is_dir() => {
                fail!(
                    "this is a folder; name one of its files (only `saver` and `preview` take a folder)"
                )
            }
            Self::File(path) => text::read_bytes(fs::File::open(path)?),
            Self::StandardInput => text::read_bytes(std::io::stdin().lock()),
        }
    }

    pub(super) fn has_extension(&self, extension: &str) -> bool {
        let Self::File(path) = self else {
            return false;
        };
        path.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// Where the files that it places are looked for.
    pub(super) fn folder(&self) -> &Path {
        match self {
            Self::File(path) => path.parent().unwrap_or(path),
            _ => Path::new(""),
        }
    }
}

impl From<library::BuiltIn> for Source {
    fn from(library::BuiltIn { name, text, .. }: library::BuiltIn) -> Self {
        Self::BuiltIn { name, text }
    }
}
