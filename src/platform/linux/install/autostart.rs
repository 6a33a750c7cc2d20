//! The entry that has a desktop start `lifereel idle` at login.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::entries;
use super::files::{self, read_if_there, shell_word};
use crate::console;
use crate::core::base::{Result, fail};
use crate::platform::linux::session::Session;

/// This tells the installed entry from one that the user wrote. It is a key, because a desktop that
/// edits the file must keep those, and may drop comments.
const MARK: &str = "X-Lifereel-Installed=true";

/// These desktops are known to start what is in the autostart folder.
const READERS: [&str; 11] = [
    "GNOME",
    "KDE",
    "X-Cinnamon",
    "MATE",
    "XFCE",
    "LXQt",
    "LXDE",
    "Budgie",
    "Pantheon",
    "Unity",
    "COSMIC",
];

pub fn add(binary: &Path) -> Result<()> {
    let path = path()?;
    let entry = entry(binary)?;
    let before = read_if_there(&path)?;
    if !before.is_empty() && !is_installed_entry(&before) {
        fail!(
            "{} was not written by lifereel; keep it, or move it away and try again",
            path.display()
        );
    }
    files::replace(&path, entry.as_bytes())?;
    console::print(format!("wrote {}", path.display()))
}

pub fn remove() -> Result<()> {
    let path = path()?;
    if is_added() {
        files::remove(&path)?;
        return console::print(format!("removed {}", path.display()));
    }
    if path.exists() {
        console::warn(format!(
            "{} was not written by lifereel; delete it by hand if you do not want it",
            path.display()
        ));
    }
    Ok(())
}

pub fn is_added() -> bool {
    path()
        .and_then(|path| read_if_there(&path))
        .is_ok_and(|text| is_installed_entry(&text))
}

/// What a user must do for later logins, unless the entry is known to be enough.
pub fn advice(session: &Session) -> Option<String> {
    let command = format!("{} idle", shell_word(&std::env::current_exe().ok()?));
    if session.is_sway() {
        return Some(format!(
            "Sway reads no autostart folder, so for later logins its config file needs: exec {command}"
        ));
    }
    (!READERS.iter().any(|name| session.is_named(name))).then(|| {
        format!("If your desktop reads no autostart folder, as Hyprland does not, have it run this at login: {command}")
    })
}

fn path() -> Result<PathBuf> {
    let Ok(folders) = etcetera::choose_base_strategy() else {
        fail!("there is no home folder to find the autostart folder in; set HOME")
    };
    Ok(folders.config_dir().join("autostart/lifereel.desktop"))
}

fn entry(program: &Path) -> Result<String> {
    let command = entries::command_lines(program, "idle")?;
    Ok(format!(
        "# `lifereel install` rewrites this file. Settings belong in lifereel/config.toml.\n\
         [Desktop Entry]\n\
         Type=Application\n\
         Name=lifereel\n\
         Comment=Shows the screensaver when the computer is idle\n\
         {command}\
         StartupNotify=false\n\
         Terminal=false\n\
         {MARK}\n"
    ))
}

/// Whether `text` began as what [`entry`] gives.
fn is_installed_entry(text: &[u8]) -> bool {
    String::from_utf8_lossy(text)
        .lines()
        .any(|line| line == MARK)
}
