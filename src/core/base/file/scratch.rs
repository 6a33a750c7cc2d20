//! Folders for unfinished work, which go when they are dropped, or when a signal ends the program.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::core::base::{Error, Result};

/// The scratch folders in use. Whoever adds to one or moves out of one holds the lock, so that an
/// interruption comes before or after, never during.
static IN_USE: Mutex<Vec<Folders>> = Mutex::new(Vec::new());

fn lock() -> MutexGuard<'static, Vec<Folders>> {
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes all unfinished work, and keeps any more from starting while `exit` ends the program.
pub fn abandon_all(exit: impl FnOnce()) {
    let in_use = lock();
    in_use.iter().rev().for_each(Folders::remove);
    exit();
}

#[derive(Clone)]
struct Folders {
    scratch: PathBuf,
    /// The folders that had to be made to hold it, innermost first.
    made: Vec<PathBuf>,
}

impl Folders {
    fn remove(&self) {
        let _ = fs::remove_dir_all(&self.scratch);
        remove_if_empty(&self.made);
    }
}

fn remove_if_empty(folders: &[PathBuf]) {
    for folder in folders {
        let _ = fs::remove_dir(folder);
    }
}

pub struct Scratch(Folders);

impl Scratch {
    /// Makes `folder` too, if it is missing. It then stays only if something is put in it.
    pub fn within(folder: &Path) -> Result<Self> {
        let mut in_use = lock();
        let is_missing = |path: &&Path| path.symlink_metadata().is_err();
        let missing = folder.ancestors().take_while(is_missing);
        let made: Vec<PathBuf> = missing.map(Path::to_owned).collect();
        let scratch = make_scratch(folder).inspect_err(|_| remove_if_empty(&made))?;
        let folders = Folders { scratch, made };
        in_use.push(folders.clone());
        Ok(Self(folders))
    }

    pub fn create(&self, name: &str) -> io::Result<File> {
        let _no_interruption = lock();
        File::create(self.0.scratch.join(name))
    }

    pub fn open(&self, name: &str) -> io::Result<File> {
        File::open(self.0.scratch.join(name))
    }

    /// Runs `deliver`, which is given the scratch folder and moves its files out.
    pub fn commit<T>(self, deliver: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        let _no_interruption = lock();
        deliver(&self.0.scratch)
    }
}

fn make_scratch(folder: &Path) -> Result<PathBuf> {
    fs::create_dir_all(folder).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory => Error::new(format!(
            "a file stands where the folder {} should be; write somewhere else",
            folder.display()
        )),
        _ => cause.into(),
    })?;
    let mut builder = tempfile::Builder::new();
    Ok(builder.prefix(".lifereel-").tempdir_in(folder)?.keep())
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut in_use = lock();
        self.0.remove();
        in_use.retain(|folders| folders.scratch != self.0.scratch);
    }
}
