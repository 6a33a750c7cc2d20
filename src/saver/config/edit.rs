//! Changing the settings file, and leaving its comments and its other keys as they are.

use std::fs;
use std::path::Path;

use toml_edit::{Array, DocumentMut, Item, RawString, Value};

use super::{BUILT_IN, Config, Entry, Finder, read_bytes};
use crate::console;
use crate::core::base::{Error, Result, fail, file};
use crate::core::pattern::text;
use crate::core::preset::{Overrides, keys};
use crate::core::render::Theme;
use crate::core::show::Show;

const HEADING: &str =
    "# Settings for lifereel's screensaver. `lifereel settings` keeps your comments.\n\n";

#[derive(Clone)]
pub enum Change {
    /// These scenes are to be played.
    Include(Vec<Entry>),
    Exclude(Vec<Entry>),
    Themes(Vec<Theme>),
    Pace(f64),
    Brightness(f64),
    /// These are seconds. A scene time that is infinite has no key.
    SceneTime(f64),
    IdleAfter(u64),
    Switch(Switch, bool),
}

/// A key that is true or false.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Switch {
    Shuffle,
    Captions,
    Clock,
    Economy,
}

impl Switch {
    fn key(self) -> &'static str {
        match self {
            Self::Shuffle => "shuffle",
            Self::Captions => "captions",
            Self::Clock => "clock",
            Self::Economy => "economy",
        }
    }
}

/// Makes the `changes` to this user's file. The `show` that asked is told only of a failure.
pub fn save_changes(changes: Vec<Change>, show: &mut impl Show) {
    for change in changes {
        if let Err(error) = super::path().and_then(|path| change.save(&path)) {
            let message = format!("the settings were not saved: {error}");
            console::warn(&message);
            show.notify(&message);
        }
    }
}

impl Change {
    /// Makes the change to the file as it is now, which is written whole or not at all. A broken
    /// file is left for its owner to mend.
    pub fn save(&self, path: &Path) -> Result<()> {
        let written = self
            .edited(path)
            .and_then(|bytes| file::write(path, |out| Ok(out.write_all(&bytes)?)));
        written
            .map(drop)
            .map_err(|error| error.in_file(path.display()))
    }

    /// Makes the change for the sake of an `action`, and takes it back if that fails.
    pub fn save_for(&self, path: &Path, action: impl FnOnce() -> Result<()>) -> Result<()> {
        let before = fs::read(path).ok();
        self.save(path)?;
        action().or_else(|error| {
            match before {
                Some(bytes) => drop(file::write(path, |out| Ok(out.write_all(&bytes)?))?),
                None => fs::remove_file(path)?,
            }
            Err(error)
        })
    }

    fn edited(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = read_bytes(path)?;
        let config = Config::parse(path, text::read(&bytes[..])?);
        if let Some(fault) = config.fault {
            return Err(fault);
        }
        let text = match config.text.as_str() {
            "" => HEADING.to_owned(),
            text => format!("{text}\n"),
        };
        let mut document = ConfigFile(text.parse().map_err(Error::new)?);
        self.apply(&mut document, &config)?;
        let mut text = document.0.to_string();
        if bytes.contains(&b'\r') {
            text = text.replace('\n', "\r\n");
        }
        // An older encoding is only guessed. Written in the same one, the comments keep their bytes
        // even if the guess was wrong.
        let (_, encoding, _) = text::encoding_of(&bytes).decode(&bytes);
        let (bytes, encoding, has_lost_characters) = encoding.encode(&text);
        if has_lost_characters {
            fail!(
                "{} cannot hold this name; save the file as UTF-8",
                encoding.name()
            );
        }
        Ok(bytes.into_owned())
    }

    fn apply(&self, document: &mut ConfigFile, config: &Config) -> Result<()> {
        let id_of = |entry: &Entry| match entry.id() {
            Some(id) => Ok(id),
            None => fail!("this scene has no file or name to remember it by"),
        };
        match self {
            Self::Include(entries) => {
                let listed = Finder::new(config, Overrides::default()).listed();
                for entry in entries {
                    let id = id_of(entry)?;
                    let words: Vec<&str> = config.words_that_exclude(entry).collect();
                    if !words.is_empty() {
                        document.edit_list("exclude", &[], |list| {
                            remove(list, |word| words.contains(&word))
                        });
                    }
                    if !listed.iter().any(|other| other.id().as_ref() == Some(&id)) {
                        document.edit_list("scenes", &[BUILT_IN], |list| append(list, &id));
                    }
                }
            }
            Self::Exclude(entries) => {
                for entry in entries.iter().filter(|entry| !config.excludes(entry)) {
                    let id = id_of(entry)?;
                    document.edit_list("exclude", &[], |list| append(list, &id));
                }
            }
            Self::Themes(themes) => {
                document.edit_list("themes", &[], |list| set_themes(list, themes))
            }
            Self::Pace(pace) => document.set("pace", (*pace).into()),
            Self::Brightness(brightness) => document.set("brightness", (*brightness).into()),
            Self::SceneTime(f64::INFINITY) => document.unset("scene-time"),
            Self::SceneTime(seconds) => document.set("scene-time", (*seconds as i64).into()),
            Self::IdleAfter(seconds) => document.set("idle-after", (*seconds as i64).into()),
            Self::Switch(switch, is_on) => document.set(switch.key(), (*is_on).into()),
        }
        Ok(())
    }
}

struct ConfigFile(DocumentMut);

impl ConfigFile {
    /// The value of `key`, in whatever letter case the file has it.
    fn get(&mut self, key: &str) -> Option<&mut Value> {
        let mut entries = self.0.iter_mut();
        let (_, item) = entries.find(|(own, _)| keys::folded(own.get()) == key)?;
        item.as_value_mut()
    }

    fn set(&mut self, key: &str, mut value: Value) {
        if let Some(old) = self.get(key) {
            *value.decor_mut() = old.decor().clone();
            *old = value;
            return;
        }
        // A new key goes at the very end, below any comments that close the file.
        let comments = self.0.trailing().clone();
        self.0.set_trailing("");
        self.0.insert(key, Item::Value(value));
        if let Some(mut key) = self.0.key_mut(key) {
            key.leaf_decor_mut().set_prefix(comments);
        }
    }

    /// Takes out `key`, and moves any comments on it to the end of the file.
    fn unset(&mut self, key: &str) {
        let mut names = self.0.iter().map(|(own, _)| own.to_owned());
        let name = names.find(|own| keys::folded(own) == key);
        drop(names);
        let Some((key, item)) = name.and_then(|name| self.0.remove_entry(&name)) else {
            return;
        };
        let above = text_of(key.leaf_decor().prefix());
        let beside = text_of(item.as_value().and_then(|value| value.decor().suffix()));
        let beside = beside.trim_start().to_owned() + if beside.contains('#') { "\n" } else { "" };
        let closing = text_of(Some(self.0.trailing()));
        self.0.set_trailing(above + &beside + &closing);
    }

    /// Edits the list under `key`, which starts as the `usual` words if the file has none.
    fn edit_list(&mut self, key: &str, usual: &[&str], edit: impl FnOnce(&mut Array)) {
        let own = self.get(key).and_then(|value| value.as_array()).cloned();
        let mut list = own.unwrap_or_else(|| usual.iter().copied().collect());
        edit(&mut list);
        self.set(key, list.into());
    }
}

fn set_themes(list: &mut Array, themes: &[Theme]) {
    let is_name_of =
        |word: &str, theme: &Theme| word.parse().is_ok_and(|named: Theme| named == *theme);
    remove(list, |word| {
        !themes.iter().any(|theme| is_name_of(word, theme))
    });
    for theme in themes {
        if !list
            .iter()
            .filter_map(Value::as_str)
            .any(|word| is_name_of(word, theme))
        {
            append(list, theme.name);
        }
    }
}

/// Adds `word` at the end, on a line of its own if the list has a line for each.
fn append(list: &mut Array, word: &str) {
    let mut before = String::new();
    if let Some(last) = list.iter_mut().last() {
        // The comma that is about to follow the last word must come before any comment on it.
        before = text_of(last.decor().suffix());
        last.decor_mut().set_suffix("");
    }
    before += &text_of(Some(list.trailing()));
    if before.contains('\n') {
        let last_prefix = list
            .iter()
            .last()
            .map(|last| text_of(last.decor().prefix()));
        let indent = last_prefix
            .as_deref()
            .and_then(|prefix| Some(prefix.rsplit_once('\n')?.1));
        before = format!("{}\n{}", before.trim_end(), indent.unwrap_or("  "));
        list.set_trailing("\n");
    } else {
        before = if list.is_empty() { "" } else { " " }.to_owned();
    }
    list.push_formatted(Value::from(word).decorated(before, ""));
}

/// Takes out the words that are `unwanted`, and hands their comments on to whatever follows them.
fn remove(list: &mut Array, is_unwanted: impl Fn(&str) -> bool) {
    for index in (0..list.len()).rev() {
        if !list
            .get(index)
            .and_then(Value::as_str)
            .is_some_and(&is_unwanted)
        {
            continue;
        }
        let removed = list.remove(index);
        let around = text_of(removed.decor().prefix()) + &text_of(removed.decor().suffix());
        let joined = |following: String| match (around.contains('#'), following.starts_with('\n')) {
            (true, true) => format!("{}{following}", around.trim_end()),
            (true, false) => format!("{around}{}", following.trim_start()),
            (false, _) if index == 0 && following == " " => around.clone(),
            (false, _) => following,
        };
        match list.get_mut(index) {
            Some(next) => {
                let prefix = joined(text_of(next.decor().prefix()));
                next.decor_mut().set_prefix(prefix);
            }
            None => list.set_trailing(joined(text_of(Some(list.trailing())))),
        }
    }
}

fn text_of(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str)
        .unwrap_or_default()
        .to_owned()
}
