//! `lifereel idle`, for desktops that have no screensaver host.

use std::time::Duration;

use super::flags::given;
use super::programme::Programme;
use super::saver;
use crate::config::{self, Config};
use crate::console;
use crate::core::base::{Result, fail, misuse};
use crate::desktop::idle::Watch;
use crate::window;

#[derive(clap::Args)]
#[group(skip)]
#[command(
    about = "Stay running, and show the screensaver whenever nobody is there",
    mut_arg("fullscreen", |flag| flag.hide(true)),
    mut_arg("kiosk", |flag| flag.hide(true)),
    mut_arg("root", |flag| flag.hide(true)),
    mut_arg("window_id", |flag| flag.hide(true)),
    after_help = "\
It is no lock: any key or movement of the mouse brings the desktop back.

Examples:
  lifereel idle                             after two minutes without input
  lifereel idle --after 60 spirals --theme ember
  lifereel install --idle                   start it at every login"
)]
pub struct Args {
    /// How long to wait without input [default: the settings' idle-after, or 120]
    #[arg(
        long,
        value_name = "SECONDS",
        value_parser = clap::value_parser!(u64).range(1..=config::LONGEST_IDLE_WAIT as u64)
    )]
    after: Option<u64>,
    #[command(flatten)]
    saver: saver::Args,
}

pub fn run(args: &Args) -> Result<()> {
    refuse_other_places(&args.saver.options)?;
    // A bad flag is reported now, while somebody is there to read it.
    load(args)?;
    let Some(mut watch) = Watch::start()? else {
        console::note("`lifereel idle` is already running in this login");
        return Ok(());
    };
    console::note(format!("watching for idleness with {}", watch.source()));
    loop {
        let wait = args.after.map_or_else(usual_wait, Duration::from_secs);
        // Logging out is the ordinary way to end, and so is no failure.
        if let Err(reason) = watch.until_idle(wait) {
            console::note(format!("no longer watching: {reason}"));
            return Ok(());
        }
        if let Err(error) = watch.during(|is_over| show(args, is_over)) {
            console::warn(format!("could not show the saver: {error}"));
        }
    }
}

/// The wait when no flag gives one.
fn usual_wait() -> Duration {
    // A broken file is warned of when the saver is loaded, and once is enough.
    Duration::from_secs(Config::of_this_user().idle_after)
}

/// A kiosk would hold up the desktop's blanking, and a host decides for itself when to show.
fn refuse_other_places(options: &saver::Options) -> Result<()> {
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

fn load(args: &Args) -> Result<Programme<'_>> {
    Programme::load(&args.saver.presets, &args.saver.options)
}

fn show(args: &Args, is_over: &dyn Fn() -> bool) -> Result<()> {
    let programme = load(args)?;
    // Somebody may have come back while a large folder was loading.
    if is_over() {
        return Ok(());
    }
    let Some(cover) = window::cover()? else {
        fail!("the desktop allows no fullscreen window; turn on XWayland, or use an X11 session");
    };
    programme.play_on(cover, is_over)
}
