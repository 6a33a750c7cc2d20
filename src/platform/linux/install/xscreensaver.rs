//! Being XScreenSaver's saver. Its wait also sets when it locks, and so is left alone.

use std::env;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use x11rb::protocol::xproto::ConnectionExt as _;

use super::files::{self, at, read_if_there};
use super::programs::{self, Defaults, choice};
use crate::console;
use crate::core::base::{Result, fail};
use crate::platform::linux::session::Session;
use crate::platform::linux::x11::Display;
use crate::platform::status::{Effect, Status, Timer};

/// This is in seconds.
const USUAL_WAIT: u64 = 600;

/// With no desktop to be seen, its settings file is the only sign.
pub fn is_the_host(session: &Session) -> bool {
    if !session.has_a_display() {
        return settings_path().is_ok_and(|path| path.exists());
    }
    session.wayland().is_none()
        && session
            .x11()
            .and_then(|display| is_running(&display))
            .unwrap_or(false)
}

/// It marks a window of its own, which is how its own tools find it.
fn is_running(display: &Display) -> Result<bool> {
    let tree = display
        .connection
        .query_tree(display.screen.root)?
        .reply()?;
    let is_marked = |&window: &u32| {
        display
            .property(window, "_SCREENSAVER_VERSION")
            .is_ok_and(|version| !version.is_empty())
    };
    Ok(tree.children.iter().any(is_marked))
}

/// Puts `binary` in its list, and changes nothing else.
pub fn add(binary: &Path) -> Result<()> {
    edit("added lifereel to", |before| {
        programs::with_lifereel(before, binary, &Defaults::of_this_system())
    })
}

/// Also makes that the one saver that it plays.
pub fn choose(binary: &Path) -> Result<()> {
    edit("chose lifereel in", |before| {
        let listed = programs::with_lifereel(before, binary, &Defaults::of_this_system())?;
        // The record is written first, and a second install must not replace it with our own choice.
        if !choice::is_lifereel(&listed) {
            files::replace(&record_path()?, &choice::lines_of(before))?;
        }
        Ok(choice::with_lifereel(&listed))
    })
}

/// Takes out what was added, and gives back the earlier choice unless the user has made another.
pub fn remove() -> Result<()> {
    let record = record_path()?;
    edit("removed lifereel from", |before| {
        let restored = match record.exists() && choice::is_lifereel(before) {
            true => choice::with_lines(before, &read_if_there(&record)?),
            false => before.to_vec(),
        };
        programs::without_lifereel(&restored, &Defaults::of_this_system())
    })?;
    if record.exists() {
        files::remove(&record)?;
    }
    let path = settings_path()?;
    if programs::has_lifereel(&read_if_there(&path)?) {
        console::warn(format!(
            "{} still runs lifereel from an entry that install did not add; \
             delete that by hand if you do not want it",
            path.display()
        ));
    }
    Ok(())
}

/// Adds to what is known of the `desktop` without it.
pub fn status(desktop: Status) -> Status {
    let settings = settings_path()
        .and_then(|path| read_if_there(&path))
        .unwrap_or_default();
    let wait = choice::seconds(&settings, "timeout").unwrap_or(USUAL_WAIT);
    let lock = choice::is_true(&settings, "lock").then(|| Timer {
        effect: Effect::LocksBehindIt,
        seconds: wait + choice::seconds(&settings, "lockTimeout").unwrap_or(0),
        setting: "Lock Screen After, in xscreensaver-settings",
    });
    Status {
        is_on: choice::is_lifereel(&settings),
        wait,
        wait_set_in: Some("Blank After, in xscreensaver-settings"),
        timers: Some(desktop.timers.into_iter().flatten().chain(lock).collect()),
        obstacle: None,
    }
}

/// Makes a `change` to the settings, and if it is any, says that it was `done`.
fn edit(done: &str, change: impl FnOnce(&[u8]) -> Result<Vec<u8>>) -> Result<()> {
    let path = settings_path()?;
    let before = read_if_there(&path)?;
    let after = change(&before).map_err(|error| at(&path, error))?;
    if after == before {
        return Ok(());
    }
    if after.is_empty() && !path.is_symlink() {
        files::remove(&path)?;
    } else {
        files::replace(&path, &after)?;
    }
    console::print(format!("{done} {}", path.display()))
}

fn settings_path() -> Result<PathBuf> {
    match env::home_dir() {
        Some(home) => Ok(home.join(".xscreensaver")),
        None => fail!("there is no home folder to find .xscreensaver in; set HOME"),
    }
}

/// Where the user's own choice is kept meanwhile. XScreenSaver would drop it from its own file.
fn record_path() -> Result<PathBuf> {
    let Ok(folders) = etcetera::choose_base_strategy() else {
        fail!("there is no home folder to keep your choice of screensaver in; set HOME")
    };
    Ok(folders.config_dir().join("lifereel/xscreensaver-choice"))
}
