//! The savers that a user has while `~/.xscreensaver` lists none.
//!
//! A list in that file takes the place of these: XScreenSaver looks `selected:` up in it, and
//! xsecurelock plays nothing else. So a new list must begin with them, in their order.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::syntax;

/// Where systems keep XScreenSaver's default settings.
const SETTINGS: [&str; 6] = [
    "/etc/X11/app-defaults/XScreenSaver",
    "/usr/share/X11/app-defaults/XScreenSaver",
    "/usr/lib/X11/app-defaults/XScreenSaver",
    "/usr/local/share/X11/app-defaults/XScreenSaver",
    "/usr/local/lib/X11/app-defaults/XScreenSaver",
    "/usr/X11R6/lib/X11/app-defaults/XScreenSaver",
];

/// Where systems keep the savers, which can be installed without XScreenSaver itself.
const FOLDERS: [&str; 2] = ["/usr/libexec/xscreensaver", "/usr/lib/xscreensaver"];

/// The text of each entry, in order.
#[derive(Default)]
pub struct Defaults(pub(super) Vec<Vec<u8>>);

impl Defaults {
    /// XScreenSaver's own list, or without one, the programs that xsecurelock would choose from.
    pub fn of_this_system() -> Self {
        let listed = SETTINGS
            .iter()
            .find_map(|path| Self::listed_in(&fs::read(path).ok()?));
        let installed = || {
            FOLDERS
                .iter()
                .find_map(|path| Self::kept_in(Path::new(path)))
        };
        listed.or_else(installed).unwrap_or_default()
    }

    pub(super) fn listed_in(settings: &[u8]) -> Option<Self> {
        let list = ["XScreenSaver.programs", "*programs", "*.programs"]
            .iter()
            .find_map(|key| syntax::find_value(settings, key))?;
        let entries = syntax::numbered_entries(settings, &list);
        let text = |entry| syntax::trimmed(settings, entry).to_vec();
        Some(Self(entries.iter().map(text).collect()))
    }

    pub(super) fn kept_in(folder: &Path) -> Option<Self> {
        let mut entries: Vec<Vec<u8>> = fs::read_dir(folder)
            .ok()?
            .flatten()
            .filter(|file| is_program(&file.path()))
            .filter_map(|file| file.file_name().into_string().ok())
            .filter(|name| is_another_saver(name))
            .map(|name| format!("{name} -root").into_bytes())
            .collect();
        entries.sort();
        (!entries.is_empty()).then_some(Self(entries))
    }
}

fn is_program(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// The folder also holds XScreenSaver's helpers, and the copy that `install --system` makes.
fn is_another_saver(name: &str) -> bool {
    name != "lifereel" && !name.starts_with("xscreensaver-") && super::is_plain(name)
}
