//! Finding the rule that a name stands for.
//!
//! A name is only ever compared with the names that a folder lists, and is never made into a
//! path. So no pattern can lead lifereel out of the folders that it means to search.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{installed, name_on, read};
use crate::core::automaton::Rule;
use crate::core::base::words::{excerpt, listed, nearest};
use crate::core::base::{Error, Result};
use crate::core::pattern::lines::{before, content_lines};
use crate::core::pattern::text;

/// The extensions of a table's file, from the newest of Golly's formats to the oldest.
const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// The places where a table is looked for, before the built-in ones and Golly's own.
#[derive(Debug, Clone, Default)]
pub struct Tables {
    carried: Vec<Carried>,
    folders: Vec<PathBuf>,
}

/// A table that came inside another file. It is read only if it is asked for.
#[derive(Debug, Clone)]
struct Carried {
    name: String,
    bytes: Arc<[u8]>,
    /// The file that errors name. With none, that is left to whoever asks for the table.
    origin: Option<String>,
}

impl Tables {
    /// For a file that lies in the folder `beside`, which is searched before the `others`.
    pub fn near(beside: &Path, others: &[PathBuf]) -> Self {
        let is_current = beside.as_os_str().is_empty();
        let beside = if is_current { Path::new(".") } else { beside };
        Self {
            carried: Vec::new(),
            folders: [&[beside.to_owned()], others].concat(),
        }
    }

    /// Adds a `table` that comes after the text `above` it in its file. One with no `@RULE`
    /// line has no name to be asked for by.
    pub fn carry(&mut self, above: &str, table: &str, origin: Option<String>) {
        if let Some(name) = table.lines().find_map(name_on) {
            // Blank lines stand in for the text above, so that errors give the file's own lines.
            let text = "\n".repeat(above.matches('\n').count()) + table;
            self.carry_file(name, text.as_bytes(), origin);
        }
    }

    /// Adds a whole `.rule` file.
    pub fn carry_file(&mut self, name: &str, bytes: &[u8], origin: Option<String>) {
        let carried = Carried {
            name: name.to_owned(),
            bytes: bytes.into(),
            origin,
        };
        self.carried.push(carried);
    }

    pub fn carries(&self, name: &str) -> bool {
        self.carried(name.trim()).is_some()
    }

    fn carried(&self, name: &str) -> Option<&Carried> {
        let is_named = |table: &&Carried| table.name.eq_ignore_ascii_case(name);
        // The innermost file was opened last.
        self.carried.iter().rfind(is_named)
    }

    /// The rule that `name` spells out or is the usual name of, or else the table of that name.
    pub fn rule(&self, name: &str) -> Result<Rule> {
        let unknown = match name.parse() {
            Ok(rule) => return Ok(rule),
            Err(error) => error,
        };
        let name = name.trim();
        let name = name.strip_suffix(".rule").unwrap_or(name);
        if let Some(table) = self.carried(name) {
            return table.read();
        }
        if let Some(path) = find(name, &self.folders) {
            return read_file(&path);
        }
        if let Some(rule) = Rule::built_in_table(name) {
            return Ok(rule);
        }
        let golly = installed::folders();
        match find(name, &golly) {
            Some(path) => read_file(&path),
            None if Self::could_hold(name) => Err(self.not_found(name, &golly, &unknown)),
            None => Err(unknown),
        }
    }

    /// Whether `name` looks like a table's, and not like a rule that is spelt out wrongly.
    pub fn could_hold(name: &str) -> bool {
        name.contains(char::is_alphabetic) && !name.contains(['/', '\\', ','])
    }

    fn not_found(&self, name: &str, golly: &[PathBuf], unknown: &Error) -> Error {
        let folders = || self.folders.iter().chain(golly);
        let mut places = vec!["the file itself".to_owned()];
        places.extend(folders().map(|folder| match folder.to_string_lossy() {
            name if name == "." => "the current folder".to_owned(),
            name => name.into_owned(),
        }));
        if golly.is_empty() {
            places.push("the usual places for Golly".to_owned());
        }

        let mut known = Vec::from(Rule::built_in_tables().map(|rule| rule.to_string()));
        known.extend(self.carried.iter().map(|table| table.name.clone()));
        known.extend(
            folders()
                .flat_map(|folder| files_in(folder))
                .map(|path| stem(&path)),
        );
        let remedy = match nearest(name, known.iter().map(String::as_str)) {
            Some(other) => format!("there is one called '{other}'"),
            None => "put it beside the pattern, or name its folder with --rules".to_owned(),
        };
        Error::new(format!(
            "{unknown}. No table {}.rule is built in, or in {}; {remedy}",
            excerpt(name),
            listed(places.iter().map(String::as_str), "or")
        ))
    }
}

impl Carried {
    fn read(&self) -> Result<Rule> {
        let rule = text::read(&self.bytes[..]).and_then(|text| read(&self.name, &text, None));
        rule.map_err(|error| match &self.origin {
            Some(origin) => error.in_file(origin),
            None => error,
        })
    }
}

/// Splits `text` into a pattern and the table that follows it, which is empty if there is none.
pub fn split_off_table(text: &str) -> (&str, &str) {
    let opening = text.lines().find(|line| name_on(line).is_some());
    match opening.map(|line| before(text, line)) {
        Some(pattern) if content_lines(pattern).next().is_some() => text.split_at(pattern.len()),
        _ => (text, ""),
    }
}

pub fn is_rule_file(path: &Path) -> bool {
    kind_of(path).is_some()
}

/// The index of the file's extension in [`EXTENSIONS`].
fn kind_of(path: &Path) -> Option<usize> {
    let own = path.extension()?;
    EXTENSIONS
        .iter()
        .position(|extension| own.eq_ignore_ascii_case(extension))
}

/// Reads a table's file, which gives its own name to the rule.
pub fn read_file(path: &Path) -> Result<Rule> {
    let read_it = || read(&stem(path), &text::read(fs::File::open(path)?)?, Some(path));
    read_it().map_err(|error| error.in_file(path.display()))
}

/// The file for `name` in the first of `folders` that has one, in any letter case if need be.
fn find(name: &str, folders: &[PathBuf]) -> Option<PathBuf> {
    // Golly does the same, for the sake of tables that are named after a rule with slashes.
    let name = name.replace(['/', '\\'], "_");
    folders.iter().find_map(|folder| {
        let files = files_in(folder).filter(|path| stem(path).eq_ignore_ascii_case(&name));
        files.min_by_key(|path| (stem(path) != name, kind_of(path), path.clone()))
    })
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let items = fs::read_dir(folder).into_iter().flatten().flatten();
    let paths = items.map(|item| item.path());
    paths.filter(|path| is_rule_file(path) && path.is_file())
}

/// The name of the file, without its folder or its extension.
pub fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
