//! Having the screensaver start by itself: from XScreenSaver where that runs, and everywhere else
//! from `lifereel idle`.

mod autostart;
mod entries;
mod files;
mod programs;
mod system_files;
mod watch;
mod xscreensaver;

use std::env;
use std::path::Path;

use system_files::Paths;

use super::session::Session;
use super::{idle, timers};
use crate::console;
use crate::core::base::Result;
use crate::platform::InstallOptions;
use crate::platform::status::{Effect, Status, Timer};

pub fn install(session: &Session, options: &InstallOptions) -> Result<()> {
    let binary = env::current_exe()?;
    if options.system {
        return register_with_hosts(options, &binary);
    }
    if !options.idle && xscreensaver::is_the_host(session) {
        xscreensaver::choose(&binary)?;
        return remove_the_watch(session);
    }
    // A desktop that cannot tell of idleness is refused before anything is written.
    let login = session
        .has_a_display()
        .then(|| idle::source(session))
        .transpose()?;
    let was_added = autostart::is_added();
    autostart::add(&binary)?;
    let outcome = login.map_or(Ok(()), |login| watch::restart(&*login, &binary));
    if outcome.is_err() && !was_added {
        autostart::remove()?;
    }
    outcome
}

pub fn uninstall(session: &Session, options: &InstallOptions) -> Result<()> {
    if options.system {
        system_files::remove(&std::path::absolute(&options.prefix)?)?;
    }
    remove_the_watch(session)?;
    if options.idle {
        return Ok(());
    }
    xscreensaver::remove()
}

pub fn status(session: &Session, wait: u64) -> Status {
    let is_running = idle::source(session)
        .and_then(|login| login.is_claimed())
        .unwrap_or(false);
    let is_added = autostart::is_added();
    let mut status = Status {
        is_on: is_running || is_added,
        wait,
        timers: timers::of(session),
        ..Status::default()
    };
    if xscreensaver::is_the_host(session) {
        let host = xscreensaver::status(status.clone());
        if !status.is_on {
            return host;
        }
        // Its own saver takes the screen from ours.
        let blanking = host.wait_set_in.map(|setting| Timer {
            effect: Effect::Blanks,
            seconds: host.wait,
            setting,
        });
        status.timers = Some(host.timers.into_iter().flatten().chain(blanking).collect());
    }
    if is_added {
        let dormant = (!is_running)
            .then(|| "It is not running now, and starts with your next login.".to_owned());
        let sentences = Vec::from_iter(dormant.into_iter().chain(autostart::advice(session)));
        status.obstacle = Some(sentences.join(" ")).filter(|words| !words.is_empty());
    }
    status
}

fn remove_the_watch(session: &Session) -> Result<()> {
    match idle::source(session) {
        Ok(login) if watch::stop(&*login)? => console::print("stopped `lifereel idle`")?,
        Err(_) if autostart::is_added() => {
            console::note(
                "any `lifereel idle` that a desktop is running lasts until you log out there",
            );
        }
        _ => {}
    }
    autostart::remove()
}

fn register_with_hosts(options: &InstallOptions, binary: &Path) -> Result<()> {
    let prefix = std::path::absolute(&options.prefix)?;
    let paths = Paths::under(&prefix);
    system_files::write(&paths, &prefix, binary)?;
    xscreensaver::add(if programs::can_run(binary) {
        binary
    } else {
        &paths.program
    })
}
