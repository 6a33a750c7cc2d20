//! The files to check, and the name that each student is known by.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use walkdir::{DirEntry, WalkDir};

use crate::core::base::{Error, Result, fail};
use crate::core::preset::Source;

pub struct Submission {
    pub name: String,
    pub source: Source,
}

/// A folder may also hold files that are no student's, such as the board, and those are `left_out`.
pub fn gather(paths: &[PathBuf], left_out: impl Fn(&Path) -> bool) -> Result<Vec<Submission>> {
    let paths = Vec::from_iter(paths.iter().flat_map(|path| expanded(path)));
    let is_a_students = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".")
            || entry.file_name() == "__MACOSX";
        entry.depth() == 0 || !(is_hidden || left_out(entry.path()))
    };
    let mut class = Vec::new();
    for path in &paths {
        if !path.is_dir() {
            class.push(Submission::new(path, path));
            continue;
        }
        let before = class.len();
        for entry in WalkDir::new(path)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_a_students)
        {
            let entry = entry.map_err(Error::new)?;
            // Beside other folders, the path below this one might be another student's too.
            let name = entry
                .path()
                .strip_prefix(path)
                .ok()
                .filter(|_| paths.len() == 1);
            if entry.path().is_file() {
                class.push(Submission::new(name.unwrap_or(entry.path()), entry.path()));
            }
        }
        if class.len() == before && paths.len() == 1 {
            fail!("there are no files to check in '{}'", path.display());
        }
    }
    Ok(class)
}

impl Submission {
    fn new(name: &Path, path: &Path) -> Self {
        match path.to_str() {
            Some("-") => Self {
                name: "-".to_owned(),
                source: Source::StandardInput,
            },
            _ => Self {
                name: name.display().to_string(),
                source: Source::File(path.to_owned()),
            },
        }
    }
}

/// Windows' shells leave `*` and `?` to the program.
fn expanded(path: &Path) -> Vec<PathBuf> {
    let pattern = path
        .to_str()
        .filter(|text| text.contains(['*', '?']) && !path.exists());
    let pattern = pattern.map(|text| {
        Pattern::escape(text)
            .replace("[*]", "*")
            .replace("[?]", "?")
    });
    let options = MatchOptions {
        case_sensitive: cfg!(unix),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let matches = pattern
        .iter()
        .flat_map(|pattern| glob::glob_with(pattern, options))
        .flatten()
        .flatten();
    Some(Vec::from_iter(matches))
        .filter(|paths| !paths.is_empty())
        .unwrap_or_else(|| vec![path.to_owned()])
}
