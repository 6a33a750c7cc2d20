//! A folder of PNG files, one a generation.
//!
//! Each ends with a chunk that holds its generation. Only a file whose chunk matches its name is
//! ever replaced or removed, so a frame that has been renamed or edited is its owner's.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::png::{self, Pixels};
use crate::core::base::file::{self, Scratch};
use crate::core::base::{Color, Result, fail};
use crate::export::animation::{Animation, Picture};
use crate::export::pipeline;

/// By the case of its letters, this chunk is optional and private, and an editor that changes the
/// picture must drop it.
const MARK: [u8; 4] = *b"lfRM";

/// A picture and its generation.
type Numbered<'a> = (u64, Pixels<'a>);

struct Stored {
    name: String,
    bytes: u64,
}

/// Writes the files, and gives the size of all of them together.
pub fn write(folder: &Path, animation: &Animation) -> Result<u64> {
    let scratch = Scratch::within(folder)?;
    let earlier = earlier_frames(folder, &animation.inputs())?;
    check_names_are_free(folder, animation, &earlier)?;
    let title = animation.title();
    let store = |(generation, pixels): Numbered| -> Result<Stored> {
        let name = file_name(generation);
        let png = png::frame(&pixels, title, (MARK, &generation.to_be_bytes()))?;
        scratch.create(&name)?.write_all(&png)?;
        Ok(Stored {
            name,
            bytes: png.len() as u64,
        })
    };
    let mut names = BTreeSet::new();
    let mut total = 0;
    let bytes_each = animation.size().area()
        * if animation.has_true_color() {
            size_of::<Color>()
        } else {
            1
        };
    pipeline::run(pictures(animation)?, bytes_each, store, |stored| {
        let Stored { name, bytes } = stored?;
        names.insert(name);
        total += bytes;
        Ok(())
    })?;
    // A link may lead to another disk, where a draft cannot be renamed to.
    let is_link = |name: &&String| folder.join(name).is_symlink();
    let (linked, plain): (Vec<_>, Vec<_>) = names.iter().partition(is_link);
    for name in linked {
        let mut draft = scratch.open(name)?;
        file::write(&folder.join(name), |out| {
            io::copy(&mut draft, out)?;
            Ok(())
        })?;
    }
    scratch.commit(|drafts| {
        for name in plain {
            file::replace(&folder.join(name), &drafts.join(name))?;
        }
        for stale in earlier.difference(&names) {
            fs::remove_file(folder.join(stale))?;
        }
        Ok(total)
    })
}

fn pictures<'a>(
    animation: &'a Animation,
) -> Result<Box<dyn Iterator<Item = Result<Numbered<'a>>> + 'a>> {
    if animation.has_true_color() {
        let pictures = animation.true_colors()?;
        return Ok(Box::new(pictures.map(|picture| {
            picture.map(|(generation, colors)| (generation, Pixels::TrueColor(colors)))
        })));
    }
    let indexed = |picture: Picture| {
        (
            picture.generation,
            Pixels::Indexed(picture.pixels, animation.colors()),
        )
    };
    Ok(Box::new(
        animation
            .pictures()?
            .map(move |picture| picture.map(indexed)),
    ))
}

/// The frames that lifereel wrote in `folder`, each of which will be replaced or removed.
fn earlier_frames(folder: &Path, inputs: &[PathBuf]) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_ours = generation_in(&name).is_some_and(|generation| has_mark(&path, generation));
        if !is_ours || is_among(inputs, &path) {
            continue;
        }
        if file::is_read_only(&path) {
            fail!("the frame {name} is read-only; choose another folder");
        }
        names.insert(name);
    }
    Ok(names)
}

/// Refuses to write over anything but an `earlier` frame.
fn check_names_are_free(
    folder: &Path,
    animation: &Animation,
    earlier: &BTreeSet<String>,
) -> Result<()> {
    for name in animation.generations().map(file_name) {
        let path = folder.join(&name);
        if earlier.contains(&name) || !path.exists() {
            continue;
        }
        if is_among(&animation.inputs(), &path) {
            fail!("{name} is this export's own input; choose another folder");
        }
        fail!(
            "{name} is in the way, and lacks the mark of a frame that lifereel wrote; \
             move or delete it, or choose another folder"
        );
    }
    Ok(())
}

fn is_among(files: &[PathBuf], path: &Path) -> bool {
    files.iter().any(|other| file::is_same(other, path))
}

/// The generation whose frame would have this name. A `gen-notes.png` has none.
fn generation_in(name: &str) -> Option<u64> {
    let digits = name.trim_start_matches("gen-").trim_end_matches(".png");
    let generation = digits.parse().ok()?;
    (file_name(generation) == name).then_some(generation)
}

fn has_mark(path: &Path, generation: u64) -> bool {
    /// The mark's checksum and the closing chunk come after it.
    const BYTES_AFTER: i64 = 4 + 12;
    let mark = [&MARK[..], &generation.to_be_bytes()].concat();
    let read = || -> io::Result<Vec<u8>> {
        let mut file = fs::File::open(path)?;
        let mut found = vec![0; mark.len()];
        file.seek(SeekFrom::End(-BYTES_AFTER - mark.len() as i64))?;
        file.read_exact(&mut found)?;
        Ok(found)
    };
    path.is_file() && read().is_ok_and(|found| found == mark)
}

fn file_name(generation: u64) -> String {
    format!("gen-{generation:04}.png")
}
