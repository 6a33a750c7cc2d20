//! A scene that may be played, and telling whether the settings exclude it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::core::base::Result;
use crate::core::base::words::{folded, printable};
use crate::core::preset::{Overrides, Preset, Source};

#[derive(Clone)]
pub struct Entry {
    pub(super) source: Source,
    /// A file's one true path, whichever way it was reached.
    real_path: Option<PathBuf>,
    overrides: Arc<Overrides>,
    /// A file that was found rather than named is read each time that it is played.
    pub(super) preset: Option<Arc<Preset>>,
}

impl Entry {
    pub(super) fn unread(source: Source, overrides: &Arc<Overrides>) -> Self {
        let real_path = match &source {
            Source::File(path) => Some(real(path)),
            _ => None,
        };
        Self {
            source,
            real_path,
            overrides: overrides.clone(),
            preset: None,
        }
    }

    /// Loads `source` now, and if it has a size, tries it out.
    pub fn loaded(source: Source, overrides: &Arc<Overrides>) -> Result<Self> {
        let mut entry = Self::unread(source, overrides);
        let preset = entry.preset()?;
        if let Some(size) = preset.size {
            preset.start(size, 0)?;
        }
        entry.preset = Some(preset);
        Ok(entry)
    }

    pub fn preset(&self) -> Result<Arc<Preset>> {
        match &self.preset {
            Some(preset) => Ok(preset.clone()),
            None => Ok(Preset::load(&self.source, &self.overrides)?.into()),
        }
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.source, Source::BuiltIn { .. })
    }

    /// The name that is typed for it, which needs no reading.
    pub fn name(&self) -> String {
        printable(&self.source.name())
    }

    /// Its description if it has been read, and otherwise where it is.
    pub fn description(&self) -> String {
        let described = self
            .preset
            .as_ref()
            .and_then(|preset| preset.description.clone());
        described.unwrap_or_else(|| printable(&self.source.origin()))
    }

    /// Whether both have been read, and say that they have the same look.
    pub fn looks_like(&self, other: &Self) -> bool {
        self.look().is_some_and(|look| Some(look) == other.look())
    }

    /// Whether it has been read, and says that a shuffle may start with it.
    pub fn is_an_opener(&self) -> bool {
        self.preset
            .as_ref()
            .is_some_and(|preset| preset.saver.opener)
    }

    fn look(&self) -> Option<&str> {
        self.preset.as_ref()?.saver.looks_like.as_deref()
    }

    /// What the settings file calls it, unless it has neither a built-in name nor a path.
    pub fn id(&self) -> Option<String> {
        if self.is_built_in() {
            return Some(self.name());
        }
        self.real_path.as_ref()?.to_str().map(str::to_owned)
    }
}

/// One word of the `exclude` key.
#[derive(Debug, Clone)]
pub struct Exclusion {
    pub word: String,
    /// Where the word leads, if it is taken for a path.
    real_path: PathBuf,
}

impl Exclusion {
    pub fn new(word: String, path: &Path) -> Self {
        Self {
            word,
            real_path: real(path),
        }
    }

    /// Whether it names this very `entry`, by its name, its file's name or its path.
    pub fn names(&self, entry: &Entry) -> bool {
        if is_a_name(&self.word) && folded(&self.word) == folded(&entry.name()) {
            return true;
        }
        let is_the_file = |path: &PathBuf| {
            *path == self.real_path || path.file_name() == Some(self.word.as_ref())
        };
        entry.real_path.as_ref().is_some_and(is_the_file)
    }

    /// Whether it names a folder that `entry` is somewhere within.
    pub fn names_folder_of(&self, entry: &Entry) -> bool {
        let folder = entry.real_path.as_ref().and_then(|path| path.parent());
        !self.word.is_empty() && folder.is_some_and(|folder| folder.starts_with(&self.real_path))
    }
}

/// Whether `word` could be a preset's name, rather than a path.
pub fn is_a_name(word: &str) -> bool {
    !word.contains(['/', '\\', '.', '~'])
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
