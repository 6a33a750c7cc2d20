//! `lifereel idle`, for desktops that have no screensaver host.

use std::time::Duration;

use super::saver;
use crate::core::base::Result;
use crate::saver::{config, run_when_idle};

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
  lifereel install                          start it now, and at every login"
)]
pub struct Args {
    /// How long to wait without input [default: the settings' idle-after, or 120]
    #[arg(
        long,
        value_name = "SECONDS",
        value_parser = clap::value_parser!(u64).range(1..=config::MAX_IDLE_WAIT as u64)
    )]
    after: Option<u64>,
    #[command(flatten)]
    saver: saver::Args,
}

pub fn run(args: &Args) -> Result<()> {
    let saver::Args { presets, options } = &args.saver;
    let wait = args.after.map(Duration::from_secs);
    run_when_idle(presets, &options.own, &options.overrides()?, wait)
}
