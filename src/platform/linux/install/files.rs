//! Reading and replacing the few files that installing touches, with errors that name them.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::core::base::{Error, Result, fail, file};

/// The bytes of a file, which are none if there is no file yet.
pub fn read_if_there(path: &Path) -> Result<Vec<u8>> {
    match fs::read(path) {
        Err(cause) if is_absent(&cause) => Ok(Vec::new()),
        bytes => bytes.map_err(|cause| at(path, cause)),
    }
}

pub fn is_absent(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    // The writer's own remedy is to choose another name, and these files have only one.
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        let path = path.display();
        fail!("{path}: the file is read-only; make it writable, and try again");
    }
    file::write(path, |out| Ok(out.write_all(bytes)?))
        .map(drop)
        .map_err(|error| at(path, error))
}

pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).map_err(|cause| at(path, cause))
}

pub fn at(path: &Path, error: impl Into<Error>) -> Error {
    error.into().in_file(path.display())
}

/// `path` as it must be typed in a shell.
pub fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = |c: char| c.is_alphanumeric() || "/._-+".contains(c);
    if text.chars().all(is_plain) {
        text.into_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
