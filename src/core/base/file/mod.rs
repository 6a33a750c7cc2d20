//! Files that appear whole or not at all.
//!
//! Everything is written in a scratch folder beside its destination and then renamed into place.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

mod scratch;

use std::env;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::iter::successors;
use std::path::{Component, Path, PathBuf, is_separator};

pub use scratch::{Scratch, abandon_all};

use super::{Result, fail};

/// The folder that files go to when nobody says.
pub const FOLDER: &str = "output";

/// Linux follows no more links than this, and takes a longer chain for a circle.
const MAX_LINKS: usize = 40;

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdout") || descriptor(path) == Some(1)
}

/// Whether `path` is a folder, or is written as one.
pub fn names_a_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(is_separator) || path.is_dir()
}

fn descriptor(path: &Path) -> Option<u32> {
    chain_of_links(path).find_map(|link| system::descriptor(&link))
}

/// `path`, and each path that it leads to in turn. The last need not exist.
fn chain_of_links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1)
}

pub fn label(path: &Path) -> String {
    if is_standard_output(path) {
        "standard output".to_owned()
    } else {
        path.display().to_string()
    }
}

/// Whether two paths lead to one existing file.
pub fn is_same(a: &Path, b: &Path) -> bool {
    let b = resolved(b);
    match descriptor(a) {
        // On macOS such a path is no link to its file, so the open files are compared.
        Some(_) => a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false),
        None => b.is_file() && resolved(a) == b,
    }
}

/// Whether two paths lead to one place, where there need be no file yet.
pub fn is_same_place(a: &Path, b: &Path) -> bool {
    resolved(a) == resolved(b)
}

/// Where `path` will lead once any missing folders in it have been made.
fn resolved(path: &Path) -> PathBuf {
    // A drive may stand for a folder of a share, so it is resolved only together with its root.
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut so_far = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir && !so_far.exists() {
            so_far.pop();
        } else {
            so_far.push(part);
        }
        if !matches!(part, Component::Prefix(_)) {
            so_far = so_far.canonicalize().unwrap_or(so_far);
        }
    }
    so_far
}

/// Replaces the file at `path` with what `produce` writes, and gives its size.
pub fn write(path: &Path, produce: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<u64> {
    if is_standard_output(path) {
        return write_buffered(io::stdout().lock(), produce);
    }
    let existing = match fs::metadata(path) {
        Ok(existing) => Some(existing),
        Err(cause) if is_absent(&cause) => None,
        Err(cause) => return Err(cause.into()),
    };
    // A device or a pipe cannot be replaced, and a file that the shell has opened must not be.
    if descriptor(path).is_some() || existing.is_some_and(|existing| !existing.is_file()) {
        return write_buffered(File::options().append(true).open(path)?, produce);
    }
    if is_read_only(path) {
        fail!("the file is read-only; choose another name");
    }
    // The file that a link leads to is replaced, so that the link stays a link.
    let path = chain_of_links(path).last().unwrap_or_default();
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let scratch = Scratch::within(folder.unwrap_or(Path::new(".")))?;
    let bytes = write_buffered(scratch.create("draft")?, produce)?;
    scratch.commit(|folder| Ok(replace(&path, &folder.join("draft"))?))?;
    Ok(bytes)
}

fn is_absent(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Renaming over a file takes no leave from the file itself, so that has to be asked for.
pub fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|existing| existing.permissions().readonly())
}

/// Moves `draft` to `path`. It takes on the owner and permissions of any file that was there.
pub fn replace(path: &Path, draft: &Path) -> io::Result<()> {
    if let Ok(existing) = fs::metadata(path) {
        system::copy_owner(&existing, draft);
        fs::set_permissions(draft, existing.permissions())?;
    }
    system::rename(draft, path)
}

/// Saves `bytes` under the first free name, such as `soup-2.toml`. They go to the output folder or,
/// if that cannot be written, to `lifereel` in the home folder, or else among the temporary files.
pub fn write_new(name: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
    let write_in = |folder: &Path| write_new_in(folder, name, extension, bytes);
    write_in(Path::new(FOLDER)).or_else(|error| {
        let home = env::home_dir().map(|home| home.join("lifereel"));
        let mut others = home.into_iter().chain([env::temp_dir()]);
        others
            .find_map(|folder| write_in(&folder).ok())
            .ok_or(error)
    })
}

fn write_new_in(folder: &Path, name: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
    let scratch = Scratch::within(folder)?;
    scratch.create("draft")?.write_all(bytes)?;
    scratch.commit(|drafts| {
        let mut number = 1;
        loop {
            let path = folder.join(format!("{name}-{number}.{extension}"));
            // Making the file claims the name, even against another lifereel.
            match File::create_new(&path).map(drop) {
                Ok(()) => return Ok(fs::rename(drafts.join("draft"), &path).map(|()| path)?),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(error.into()),
            }
        }
    })
}

fn write_buffered(
    out: impl Write,
    produce: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<u64> {
    let mut out = BufWriter::with_capacity(1 << 16, Counted { out, bytes: 0 });
    produce(&mut out)?;
    // Dropping a buffer flushes it too, but keeps quiet about a full disk.
    out.flush()?;
    Ok(out.get_ref().bytes)
}

struct Counted<W> {
    out: W,
    bytes: u64,
}

impl<W: Write> Write for Counted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out
            .write(bytes)
            .inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
