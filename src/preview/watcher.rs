//! Noticing when a file has been saved.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// A save may take several writes, so a change counts only once it has held still for this long.
const SETTLING_TIME: Duration = Duration::from_millis(30);

/// Watches files by their paths, so that it does not matter whether an editor rewrites a file or
/// renames another over it.
pub struct Watcher {
    files: Vec<PathBuf>,
    loaded: Vec<Option<FileVersion>>,
    last_seen: Vec<Option<FileVersion>>,
    changed_at: Instant,
}

/// What tells one save of a file from another.
#[derive(Clone, Copy, PartialEq)]
struct FileVersion {
    modified: SystemTime,
    /// This differs when another file has been renamed over it, where the system records it.
    created: Option<SystemTime>,
    bytes: u64,
}

impl Watcher {
    pub fn new(files: Vec<PathBuf>) -> Self {
        let loaded = stamps(&files);
        Self {
            files,
            last_seen: loaded.clone(),
            loaded,
            changed_at: Instant::now(),
        }
    }

    /// Watches these `files` from now on.
    pub fn follow(&mut self, files: Vec<PathBuf>) {
        if files != self.files {
            *self = Self::new(files);
        }
    }

    pub fn has_new_save(&mut self) -> bool {
        let now = stamps(&self.files);
        if now != self.last_seen {
            self.last_seen = now;
            self.changed_at = Instant::now();
            return false;
        }
        let is_new = now != self.loaded && self.changed_at.elapsed() >= SETTLING_TIME;
        if is_new {
            self.loaded = now;
        }
        is_new
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Option<FileVersion>> {
    files.iter().map(|path| stamp(path)).collect()
}

fn stamp(path: &Path) -> Option<FileVersion> {
    let file = path.metadata().ok().filter(Metadata::is_file)?;
    Some(FileVersion {
        modified: file.modified().ok()?,
        created: file.created().ok(),
        bytes: file.len(),
    })
}
