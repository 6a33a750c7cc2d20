//! What Unix adds to files: owners, and paths that stand for open descriptors.

use std::fs::Metadata;
pub use std::fs::rename;
use std::os::unix::fs::{MetadataExt, chown};
use std::path::Path;

/// Only root may give a file away, but anyone may keep it in a group that they belong to.
pub fn copy_owner(from: &Metadata, to: &Path) {
    if chown(to, Some(from.uid()), Some(from.gid())).is_err() {
        let _ = chown(to, None, Some(from.gid()));
    }
}

/// The number of the descriptor that `path` itself stands for, as `/dev/fd/1` does.
pub fn descriptor(path: &Path) -> Option<u32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    let folder = path.parent()?.canonicalize().ok()?;
    let is_the_folder = |name| {
        Path::new(name)
            .canonicalize()
            .is_ok_and(|own| own == folder)
    };
    let names = ["/dev/fd", "/proc/self/fd"];
    names.into_iter().any(is_the_folder).then_some(number)
}
