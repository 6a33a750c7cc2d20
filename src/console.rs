//! Results go to standard output; everything else to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};

use crate::core::base::remark::Level;
use crate::core::base::words::printable;
use crate::core::base::{Error, Remark, Result, Rng};

/// Unlike `println!`, a closed pipe or a full disk is an error and no panic.
pub fn print(line: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{line}").map_err(|cause| Error::from(cause).in_file("standard output"))
}

pub fn note(message: impl Display) {
    tell("", Style::new(), message);
}

pub fn warn(message: impl Display) {
    tell("warning: ", AnsiColor::Yellow.on_default().bold(), message);
}

pub fn remark(remark: &Remark) {
    match remark.level {
        Level::Note => tell("note: ", Style::new().bold(), remark),
        Level::Warning => warn(remark),
    }
}

pub fn error(error: &Error) {
    for fault in error.clone().into_faults() {
        tell("error: ", AnsiColor::Red.on_default().bold(), fault);
    }
}

/// The names of the flags that were given, out of pairs of a name and whether it was.
pub fn given<const N: usize>(flags: [(&'static str, bool); N]) -> Vec<&'static str> {
    let name_if_given = |(name, is_given): (_, bool)| is_given.then_some(name);
    flags.into_iter().filter_map(name_if_given).collect()
}

/// Warns that `flags` are of no use, for a reason that follows "since".
pub fn warn_unused(flags: &[&str], why: &str) {
    for flag in flags {
        warn(format!("{flag} has no effect, since {why}"));
    }
}

/// A new seed, which is printed so that the run can be repeated.
pub fn fresh_seed() -> u64 {
    let seed = Rng::fresh_seed();
    note(format!("seed {seed}"));
    seed
}

fn tell(label: &str, style: Style, message: impl Display) {
    // `anstream` drops the colour for a pipe or NO_COLOR. If this fails, there is nobody left to
    // tell.
    let _ = writeln!(
        anstream::stderr(),
        "{style}{label}{style:#}{}",
        printable(&message.to_string())
    );
}
