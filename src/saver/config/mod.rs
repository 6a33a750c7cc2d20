//! The settings file, which every way of starting the screensaver reads and nothing else does.

mod edit;
mod entry;
mod finder;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::Deserialize;
use toml::Spanned;

pub use edit::{Change, Switch, save_changes};
pub use entry::Entry;
pub use finder::Finder;

use entry::Exclusion;

use crate::console;
use crate::core::base::{Error, Result, fail};
use crate::core::pattern::text;
use crate::core::preset::{Brightness, Pace, Parsed, Seconds, TextOrList, Within, keys};
use crate::core::render::Theme;
use crate::platform::idle::DEFAULT_IDLE_SECONDS;

/// Names another file in place of the usual one.
const VARIABLE: &str = "LIFEREEL_CONFIG";

/// The word that stands for the built-in presets that are shuffled by default.
const BUILT_IN: &str = "built-in";

/// A broken file is tried no further than this, which is many times as many keys as there are.
const MAX_STATEMENTS: usize = 100;

/// This is in seconds.
pub const MAX_IDLE_WAIT: i64 = 24 * 60 * 60;

/// What the file says, with the defaults for whatever it leaves out.
#[derive(Debug, Clone)]
pub struct Config {
    /// The file and its text, for the places in messages. Its folder is where paths start from.
    path: PathBuf,
    text: String,
    scenes: Vec<Spanned<String>>,
    exclude: Vec<Exclusion>,
    /// The folders to look in for rule tables.
    rules: Vec<PathBuf>,
    pub shuffle: bool,
    /// There is always at least one.
    pub themes: Vec<Theme>,
    pub pace: f64,
    pub brightness: f64,
    /// The seconds that no scene outlasts, which may be infinite.
    pub scene_time: f64,
    pub captions: bool,
    pub clock: bool,
    pub economy: bool,
    /// The seconds without input after which `lifereel idle` shows the saver.
    pub idle_after: u64,
    /// What is wrong with the file. The keys that are right still hold.
    pub fault: Option<Error>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Keys {
    scenes: Option<Vec<Spanned<String>>>,
    exclude: Option<Vec<String>>,
    rules: Option<TextOrList<String>>,
    shuffle: Option<bool>,
    themes: Option<Vec<Parsed<Theme>>>,
    pace: Option<Pace>,
    brightness: Option<Brightness>,
    scene_time: Option<Seconds>,
    captions: Option<bool>,
    clock: Option<bool>,
    economy: Option<bool>,
    idle_after: Option<Within<1, MAX_IDLE_WAIT>>,
}

impl keys::Keys for Keys {}

/// Where the settings file is, or would be.
pub fn path() -> Result<PathBuf> {
    if let Some(path) = std::env::var_os(VARIABLE).filter(|path| !path.is_empty()) {
        return Ok(std::path::absolute(path)?);
    }
    let Ok(folders) = etcetera::choose_base_strategy() else {
        fail!("there is no home folder to keep settings in; set {VARIABLE} to a file's name");
    };
    Ok(folders.config_dir().join("lifereel").join("config.toml"))
}

impl Config {
    /// Someone with no home folder has the defaults.
    pub fn of_this_user() -> Self {
        path().map(|path| Self::read(&path)).unwrap_or_default()
    }

    /// This user's. A broken file must not leave a black screen, so it only gets a warning.
    pub fn with_warnings() -> Self {
        let config = Self::of_this_user();
        for fault in config.fault.iter().cloned().flat_map(Error::into_faults) {
            console::warn(format!("{fault} (the other settings still hold)"));
        }
        config
    }

    /// A file that does not exist, or cannot be read, gives the defaults.
    pub fn read(path: &Path) -> Self {
        let mut config = match read_text(path) {
            Ok(text) => Self::parse(path, text),
            Err(error) => Self {
                fault: Some(error),
                ..Self::default()
            },
        };
        config.fault = config.fault.map(|fault| fault.in_file(path.display()));
        config
    }

    fn parse(path: &Path, text: String) -> Self {
        let (keys, fault) = match keys::parse(&text) {
            Ok(keys) => (keys, None),
            Err(fault) => (right_keys(&text), Some(fault)),
        };
        Self {
            fault,
            ..Self::resolve(keys, path.to_owned(), text)
        }
    }

    fn resolve(keys: Keys, path: PathBuf, text: String) -> Self {
        let mut themes = Vec::new();
        for Parsed(theme) in keys.themes.unwrap_or_default() {
            if !themes.contains(&theme) {
                themes.push(theme);
            }
        }
        if themes.is_empty() {
            themes = Theme::GLOWING.to_vec();
        }
        let usual_scenes = || vec![Spanned::new(0..0, BUILT_IN.to_owned())];
        let exclusion = |word: String| {
            let path = locate(&path, &word);
            Exclusion::new(word, &path)
        };
        let exclude = keys.exclude.into_iter().flatten().map(exclusion).collect();
        let rules = match keys.rules {
            Some(TextOrList::Text(folder)) => vec![folder],
            Some(TextOrList::List(folders)) => folders,
            None => Vec::new(),
        };
        Self {
            rules: rules.iter().map(|word| locate(&path, word)).collect(),
            path,
            text,
            scenes: keys.scenes.unwrap_or_else(usual_scenes),
            exclude,
            shuffle: keys.shuffle.unwrap_or(true),
            themes,
            pace: keys.pace.map_or(1.0, |pace| pace.0),
            brightness: keys.brightness.map_or(1.0, |brightness| brightness.0),
            scene_time: keys.scene_time.map_or(f64::INFINITY, |time| time.0),
            captions: keys.captions.unwrap_or(true),
            clock: keys.clock.unwrap_or(false),
            economy: keys.economy.unwrap_or(false),
            idle_after: keys
                .idle_after
                .map_or(DEFAULT_IDLE_SECONDS, |seconds| seconds.0 as u64),
            fault: None,
        }
    }

    pub fn excludes(&self, entry: &Entry) -> bool {
        self.words_that_exclude(entry).next().is_some() || self.excludes_folder_of(entry)
    }

    pub fn excludes_folder_of(&self, entry: &Entry) -> bool {
        self.exclude
            .iter()
            .any(|exclusion| exclusion.names_folder_of(entry))
    }

    fn words_that_exclude(&self, entry: &Entry) -> impl Iterator<Item = &str> {
        let naming = self
            .exclude
            .iter()
            .filter(|exclusion| exclusion.names(entry));
        naming.map(|exclusion| exclusion.word.as_str())
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::resolve(Keys::default(), PathBuf::new(), String::new())
    }
}

/// The keys of a broken file that can be read. Each is tried in turn, since after an open quote or
/// bracket the parser cannot tell where the next one starts.
fn right_keys(text: &str) -> Keys {
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let goes_on = |line: &str| line.trim_start().starts_with(['"', '\'', ']', '#']);
    let statements = lines.chunk_by(|_, next| goes_on(next) || next.trim().is_empty());
    let mut kept = String::new();
    let mut right = Keys::default();
    for statement in statements.take(MAX_STATEMENTS).map(<[_]>::concat) {
        match keys::parse(&format!("{kept}{statement}")) {
            Ok(keys) => {
                kept += &statement;
                right = keys;
            }
            // Blanks keep the later keys at their places, which messages give.
            Err(_) => kept += &format!("{}\n", " ".repeat(statement.len() - 1)),
        }
    }
    right
}

/// Where a `word` in the settings `file` leads. It may start with `~`, or from that file's folder.
fn locate(file: &Path, word: &str) -> PathBuf {
    let path = Path::new(word);
    match path.strip_prefix("~").ok().zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => file.with_file_name("").join(path),
    }
}

/// The text of the file, which is empty if there is none yet.
fn read_text(path: &Path) -> Result<String> {
    text::read(&read_bytes(path)?[..])
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    match std::fs::metadata(path) {
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(cause) => Err(Error::from(cause)),
        Ok(file) if file.is_dir() => fail!("this is a folder; the settings are one TOML file"),
        // A device such as /dev/null is a way of saying that there are no settings.
        Ok(file) if !file.is_file() => Ok(Vec::new()),
        Ok(_) => Ok(std::fs::read(path)?),
    }
}
