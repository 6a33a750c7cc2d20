//! On Windows a new file takes its permissions from its folder, no path stands for a descriptor,
//! and a file that another program has open cannot be replaced.

use std::fs::{self, File, Metadata};
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

const SHARING_VIOLATION: i32 = 32;

/// A virus scanner or an indexer lets go of a file within moments.
const RETRIES: u32 = 10;
const RETRY_INTERVAL: Duration = Duration::from_millis(100);

pub fn copy_owner(_from: &Metadata, _to: &Path) {}

pub fn descriptor(_path: &Path) -> Option<u32> {
    None
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    for _ in 0..RETRIES {
        match fs::rename(from, to) {
            Err(_) if is_in_use(from) || is_in_use(to) => thread::sleep(RETRY_INTERVAL),
            // Whoever had it may have let go just now.
            outcome => return outcome.or_else(|_| fs::rename(from, to)),
        }
    }
    Err(io::Error::other(
        "another program has the file open; close it there, or choose another name",
    ))
}

/// Renaming says only that access is denied. Asking to have the file alone tells why.
fn is_in_use(path: &Path) -> bool {
    let alone = File::options().read(true).share_mode(0).open(path);
    alone.is_err_and(|cause| cause.raw_os_error() == Some(SHARING_VIOLATION))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_open_elsewhere_is_waited_for_and_then_named_as_such() {
        let folder = tempfile::tempdir().unwrap();
        let [draft, path] = ["draft", "x.pdf"].map(|name| folder.path().join(name));
        fs::write(&draft, "new").unwrap();
        fs::write(&path, "old").unwrap();
        let for_reading_only = 1;
        let viewer = File::options()
            .read(true)
            .share_mode(for_reading_only)
            .open(&path)
            .unwrap();
        let refusal = rename(&draft, &path).unwrap_err().to_string();
        assert!(refusal.starts_with("another program"), "{refusal}");

        thread::spawn(move || {
            thread::sleep(RETRY_INTERVAL);
            drop(viewer);
        });
        rename(&draft, &path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }
}
