//! `lifereel install` and `uninstall`.

use crate::console;
use crate::core::base::Result;
use crate::platform::{InstallOptions, system};
use crate::saver::config::{self, Change, Config};

/// Have the screensaver start by itself, from now on
#[derive(clap::Args)]
#[command(after_help = "\
It never changes when the desktop blanks or locks.

Examples:
  lifereel install                                 whatever this desktop needs
  lifereel install --after 60
  sudo \"$(command -v lifereel)\" install --system   for MATE's and Xfce's own lists")]
pub struct Args {
    /// How long to wait without input [default: the wait that you have, or 120]
    #[arg(
        long,
        value_name = "SECONDS",
        conflicts_with = "system",
        value_parser = clap::value_parser!(u64).range(1..=config::MAX_IDLE_WAIT as u64)
    )]
    after: Option<u64>,
    #[command(flatten)]
    options: InstallOptions,
}

pub fn run(Args { after, options }: &Args) -> Result<()> {
    let install = || system().install(options, *after);
    match *after {
        Some(seconds) => Change::IdleAfter(seconds).save_for(&config::path()?, install)?,
        None => install()?,
    }
    // This is run by root, for whom nothing is to start.
    if options.system {
        return Ok(());
    }
    let status = system().status(Config::with_warnings().idle_after);
    status.sentences().iter().try_for_each(console::print)?;
    if let Some(place) = status
        .wait_set_in
        .filter(|_| after.is_some_and(|after| after != status.wait))
    {
        console::warn(format!(
            "--after has no effect, since the wait is set by {place}"
        ));
    }
    status.warnings().iter().for_each(console::warn);
    Ok(())
}

pub fn undo(options: &InstallOptions) -> Result<()> {
    system().uninstall(options)?;
    let [whether_it_starts, _] = system()
        .status(Config::of_this_user().idle_after)
        .sentences();
    console::print(whether_it_starts)
}
