//! The files to check, and the name that each student is known by.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use walkdir::{DirEntry, WalkDir};

use super::report::Output;
use crate::core::base::{Error, Result, fail, file};
use crate::core::preset::Source;

pub struct Submission {
    pub name: String,
    pub source: Source,
}

/// A folder may also hold the `board_files` and an earlier `output`, which are no student's.
pub fn gather(
    paths: &[PathBuf],
    board_files: &[PathBuf],
    output: Option<&Output>,
) -> Result<Vec<Submission>> {
    let paths = Vec::from_iter(paths.iter().flat_map(|path| expanded(path)));
    let is_a_students = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".")
            || entry.file_name() == "__MACOSX";
        let is_the_board = board_files
            .iter()
            .any(|board| file::is_same(board, entry.path()));
        let is_output = output.is_some_and(|output| output.has_written(entry.path()));
        entry.depth() == 0 || !(is_hidden || is_the_board || is_output)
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
    if let Some(output) = output {
        output.check_apart_from(&class, board_files)?;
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
