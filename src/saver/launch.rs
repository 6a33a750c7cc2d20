//! Starting the screensaver: in a window, in a host's, on every monitor, or whenever nobody is
//! there.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use super::config::{Config, save_changes};
use super::setup::Setup;
use super::{Controls, Options, Saver, settings_window};
use crate::console::{self, given, warn_unused};
use crate::core::base::{Result, Rng, Size, fail, misuse};
use crate::core::preset::Overrides;
use crate::platform::idle::IdleWatch;
use crate::platform::system;
use crate::platform::window::Cover;
use crate::runner;

const WINDOW: Size = Size::new(1280, 720);

/// Plays the `named` presets, or else those of the settings file.
pub fn run(named: &[PathBuf], options: &Options, overrides: &Overrides) -> Result<()> {
    let mut setup = Setup::load(named, options, overrides)?;
    let fullscreen_flags = given([
        ("--fullscreen", options.fullscreen),
        ("--kiosk", options.kiosk),
    ]);
    let screen = if let Some(host) = options.host()? {
        let screen = system().adopt(host)?;
        warn_unused(&fullscreen_flags, "the saver is drawing in a host's window");
        screen
    } else {
        if !fullscreen_flags.is_empty() {
            if let Some(mut cover) = system().cover()? {
                let awake = options
                    .kiosk
                    .then(|| (cover.keep_awake(), system().keep_awake()));
                if let Some((false, None)) = awake {
                    console::warn(
                        "the display cannot be kept awake; turn off the desktop's blanking",
                    );
                }
                return run_on_each(cover, &setup, options, &|| false);
            }
            console::warn(
                "lifereel cannot cover the screen on this system; maximise its window instead",
            );
        }
        setup = setup.with_a_hint();
        system().open("lifereel", WINDOW)?
    };
    let mut saver = setup.saver(setup.seed(), Controls::Keys);
    runner::run(screen, &mut saver, |saver| attend(saver, options))?;
    if saver.wants_the_settings {
        drop(saver);
        settings_window::run()?;
    }
    Ok(())
}

/// Covers the monitors each time that there has been no input for the `wait`, or else for that of
/// the settings file.
pub fn run_when_idle(
    named: &[PathBuf],
    options: &Options,
    overrides: &Overrides,
    wait: Option<Duration>,
) -> Result<()> {
    refuse_other_places(options)?;
    // A bad flag is reported now, while somebody is there to read it.
    Setup::load(named, options, overrides)?;
    let Some(mut watch) = IdleWatch::start()? else {
        console::note("`lifereel idle` is already running in this login");
        return Ok(());
    };
    console::note(format!("watching for idleness with {}", watch.source()));
    let show = |is_over: &dyn Fn() -> bool| {
        let setup = Setup::load(named, options, overrides)?;
        // Somebody may have come back while a large folder was loading.
        if is_over() {
            return Ok(());
        }
        let Some(cover) = system().cover()? else {
            fail!("lifereel cannot cover the screen on this system");
        };
        run_on_each(cover, &setup, options, is_over)
    };
    // A broken file is warned of when the saver is loaded, and once is enough.
    let wait = || wait.unwrap_or_else(|| Duration::from_secs(Config::of_this_user().idle_after));
    loop {
        // Logging out is the ordinary way to end, and so is no failure.
        if let Err(reason) = watch.until_idle(wait) {
            console::note(format!("no longer watching: {reason}"));
            return Ok(());
        }
        if let Err(error) = watch.during(show) {
            console::warn(format!("could not show the saver: {error}"));
        }
    }
}

/// A kiosk would hold up the desktop's blanking, and a host decides for itself when to show.
fn refuse_other_places(options: &Options) -> Result<()> {
    let flags = given([
        ("--kiosk", options.kiosk),
        ("--root", options.root),
        ("--window-id", options.window_id.is_some()),
    ]);
    if let Some(flag) = flags.first() {
        misuse!("{flag} does not go with `idle`; leave it out, or use `lifereel saver {flag}`");
    }
    Ok(())
}

/// Plays on every monitor, until somebody ends it or `is_over` says so.
fn run_on_each(
    cover: Box<dyn Cover>,
    setup: &Setup,
    options: &Options,
    is_over: &dyn Fn() -> bool,
) -> Result<()> {
    let controls = if options.kiosk {
        Controls::Kiosk
    } else {
        Controls::LeaveOnTouch
    };
    // The first monitor has the seed itself, so it plays what a window would.
    let mut seed = setup.seed();
    let mut rng = Rng::new(seed.rotate_left(16));
    let new_saver = || setup.saver(std::mem::replace(&mut seed, rng.seed()), controls);
    runner::run_on_each(cover, new_saver, |saver| {
        attend(saver, options)?;
        Ok(match is_over() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        })
    })
}

fn attend(saver: &mut Saver, options: &Options) -> Result<()> {
    save_changes(std::mem::take(&mut saver.changes), saver);
    let lines = saver.log.drain(..);
    lines.filter(|_| options.log).try_for_each(console::print)
}
