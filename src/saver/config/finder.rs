//! From the words that name scenes to the entries of a playlist.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entry::is_a_name;
use super::{BUILT_IN, Config, Entry, locate};
use crate::core::base::words::folded;
use crate::core::base::{Error, Result, fail};
use crate::core::pattern::rule_file::Tables;
use crate::core::preset::{Overrides, Preset, Source, files_under, library};

/// Files are tried before the saver starts until they come to this many bytes. The rest are read
/// only when their turn comes, so that a whole collection of patterns starts at once.
const BYTES_TRIED: u64 = 1 << 20;

/// Finds scenes, and gathers a warning for each that cannot be played.
pub struct Finder<'a> {
    config: &'a Config,
    overrides: Arc<Overrides>,
    pub warnings: Vec<String>,
}

impl<'a> Finder<'a> {
    pub fn new(config: &'a Config, mut overrides: Overrides) -> Self {
        overrides.rule_folders.extend_from_slice(&config.rules);
        Self {
            config,
            overrides: overrides.into(),
            warnings: Vec::new(),
        }
    }

    /// Fails if `--rule` names a table that the built-in presets could not find, which would
    /// otherwise be told as a reason to skip each of them.
    pub fn check_rule(&self) -> Result<()> {
        if let Some(name) = &self.overrides.rule {
            name.find_for_flag(&Tables::near(Path::new(""), &self.overrides.rule_folders))?;
        }
        Ok(())
    }

    /// What a word on the command line names. Only a folder's files can be excluded or passed over,
    /// since anything else was asked for by name.
    pub fn named(&mut self, source: Source) -> Result<Vec<Entry>> {
        match source {
            Source::File(folder) if folder.is_dir() => {
                let config = self.config;
                let files = self.files_under(&folder)?;
                let mut entries = self.playable(files.clone(), |entry| !config.excludes(entry));
                // A folder that was asked for is played even if all of it is excluded.
                if entries.is_empty() {
                    entries = self.playable(files, |entry| config.excludes(entry));
                }
                if entries.is_empty() {
                    let folder = folder.display();
                    fail!("{folder} holds no preset or pattern that runs; name another folder");
                }
                Ok(entries)
            }
            source => Ok(vec![self.load(source)?]),
        }
    }

    /// What the settings file says to play.
    pub fn configured(&mut self) -> Vec<Entry> {
        let config = self.config;
        let listed = self.listed();
        self.playable(listed, |entry| !config.excludes(entry))
    }

    /// All that the `scenes` key names, excluded or not, and each only once.
    pub fn listed(&mut self) -> Vec<Entry> {
        let Config {
            path, text, scenes, ..
        } = self.config;
        let mut entries = Vec::new();
        for word in scenes {
            match self.listed_by(word.get_ref()) {
                Ok(found) => entries.extend(found),
                Err(error) => self.skip(&error.at(text, word.span().start).in_file(path.display())),
            }
        }
        let mut seen = HashSet::new();
        entries.retain(|entry| seen.insert(entry.id()));
        entries
    }

    fn listed_by(&mut self, word: &str) -> Result<Vec<Entry>> {
        if is_a_name(word) && folded(word) == folded(BUILT_IN) {
            return Ok(self.usual());
        }
        let path = locate(&self.config.path, word);
        if path.is_file() {
            Ok(vec![self.unread(path)])
        } else if is_a_name(word)
            && (Source::built_in(word).is_ok() || !path.is_dir() || word.is_empty())
        {
            Ok(vec![self.load(Source::built_in(word)?)?])
        } else if path.is_dir() {
            self.files_under(&path)
        } else {
            fail!(
                "there is no file or folder {}; check the path",
                path.display()
            )
        }
    }

    /// The built-in presets that are shuffled by default.
    pub fn usual(&mut self) -> Vec<Entry> {
        let is_shuffled = |preset: &Arc<Preset>| preset.saver.playlist != Some(false);
        let mut entries = self.built_in();
        entries.retain(|entry| entry.preset.as_ref().is_some_and(is_shuffled));
        entries
    }

    /// Every built-in preset that is made for the screensaver, and runs with the flags.
    pub fn built_in(&mut self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for preset in library::staged() {
            match self.load(preset.into()) {
                Ok(entry) => entries.push(entry),
                Err(error) => self.skip(&error),
            }
        }
        entries
    }

    fn load(&mut self, source: Source) -> Result<Entry> {
        let entry = Entry::loaded(source, &self.overrides)?;
        for remark in &entry.preset()?.remarks {
            self.warn(remark.to_string());
        }
        Ok(entry)
    }

    fn unread(&self, path: PathBuf) -> Entry {
        Entry::unread(Source::File(path), &self.overrides)
    }

    fn files_under(&mut self, folder: &Path) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for file in files_under(folder)? {
            match file {
                Ok(path) => entries.push(self.unread(path)),
                Err(error) => self.skip(&error),
            }
        }
        Ok(entries)
    }

    /// Those of `entries` that are wanted, less any of the first files that do not load. If any
    /// are left, one of them is known to load.
    fn playable(&mut self, entries: Vec<Entry>, is_wanted: impl Fn(&Entry) -> bool) -> Vec<Entry> {
        let mut playable = Vec::new();
        let mut bytes_tried = 0;
        for entry in entries.into_iter().filter(is_wanted) {
            if let Source::File(path) = &entry.source {
                bytes_tried += path.metadata().map_or(0, |file| file.len());
                let is_worth_trying = bytes_tried < BYTES_TRIED || playable.is_empty();
                if is_worth_trying && let Err(error) = self.load(entry.source.clone()) {
                    self.skip(&error);
                    continue;
                }
            }
            playable.push(entry);
        }
        playable
    }

    fn skip(&mut self, error: &Error) {
        self.warn(format!("skipping {error}"));
    }

    fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
