//! Where Golly keeps its tables.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

// Golly has no installer, and is unpacked under a name such as `golly-5.0-win`. So in each of these
// places, on any system, a folder whose name starts with `golly` or `.golly` is taken for it.
const UNDER_HOME: [&str; 3] = ["", "Library/Application Support", "Applications"];
const VARIABLES: [&str; 4] = [
    "APPDATA",
    "LOCALAPPDATA",
    "ProgramFiles",
    "ProgramFiles(x86)",
];
const SHARED: [&str; 4] = ["/usr/local/share", "/usr/share", "/opt", "/Applications"];

/// Golly's `Rules` folders on this machine, with the user's own before those that came with it.
pub fn folders() -> Vec<PathBuf> {
    let under_home = UNDER_HOME.map(|folder| Some(env::home_dir()?.join(folder)));
    let named = VARIABLES.map(|name| env::var_os(name).map(PathBuf::from));
    let shared = SHARED.map(PathBuf::from);
    let places = under_home.into_iter().chain(named).flatten().chain(shared);
    let places = places.filter(|place| place.is_absolute());
    places.flat_map(|place| folders_in(&place)).collect()
}

fn folders_in(place: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for item in fs::read_dir(place).into_iter().flatten().flatten() {
        let name = item.file_name().to_string_lossy().to_lowercase();
        let rules = item.path().join("Rules");
        if name.trim_start_matches('.').starts_with("golly") && rules.is_dir() {
            folders.push(rules);
        }
    }
    // This puts the user's `.golly` first.
    folders.sort();
    folders
}
