//! The presets and patterns in a folder.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::core::base::{Error, Result};
use crate::core::pattern::rule_file::is_rule_file;

/// The files in `folder` and its subfolders, in order of name, but for those that are hidden.
/// A PNG there is far more likely a screenshot than a board, and is played only by name.
/// A rule table is no scene at all.
pub fn files_under(folder: &Path) -> Result<impl Iterator<Item = Result<PathBuf>> + use<>> {
    std::fs::read_dir(folder).map_err(|cause| Error::from(cause).in_file(folder.display()))?;
    let is_visible = |item: &DirEntry| !item.file_name().to_string_lossy().starts_with('.');
    let is_wanted = |item: &DirEntry| {
        item.file_type().is_file() && !is_png(item.path()) && !is_rule_file(item.path())
    };
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true)
        .sort_by_file_name();
    Ok(walk
        .into_iter()
        .filter_entry(is_visible)
        .filter_map(move |item| match item {
            Ok(item) => is_wanted(&item).then(|| Ok(item.into_path())),
            Err(cause) => Some(Err(Error::new(cause))),
        }))
}

fn is_png(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("png"))
}
