//! The entry that has a desktop start `lifereel idle` at login.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::entries;
use crate::core::base::{Result, fail};

/// This tells the installed entry from one that the user wrote. It is a key, because a desktop that
/// edits the file must keep those, and may drop comments.
const MARK: &str = "X-Lifereel-Installed=true";

pub fn path() -> Result<PathBuf> {
    let Ok(folders) = etcetera::choose_base_strategy() else {
        fail!("there is no home folder to find the autostart folder in; set HOME")
    };
    Ok(folders.config_dir().join("autostart/lifereel.desktop"))
}

pub fn entry(program: &Path) -> Result<String> {
    let command = entries::command_lines(program, "idle")?;
    Ok(format!(
        "# `lifereel install --idle` rewrites this file. Settings belong in lifereel/config.toml.\n\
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
pub fn is_installed_entry(text: &[u8]) -> bool {
    String::from_utf8_lossy(text)
        .lines()
        .any(|line| line == MARK)
}
