//! The command line: a module for each subcommand.

mod check;
mod export;
mod flags;
mod help;
mod idle;
mod info;
mod install;
mod list;
mod play;
mod preview;
mod progress;
mod saver;

use std::ffi::OsString;
use std::process::{self, ExitCode};
use std::time::Duration;
use std::{panic, thread};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::console;
use crate::core::base::error::Kind;
use crate::core::base::{Error, Result, file};
use crate::export::stop_encoders;
use crate::platform::{InstallOptions, system};
use crate::runner::save_unsaved;
use crate::saver::settings_window;

/// A screensaver and animation exporter for cellular automata. With no command, lifereel runs the
/// screensaver.
#[derive(Parser)]
#[command(
    name = "lifereel",
    version,
    args_conflicts_with_subcommands = true,
    max_term_width = 100
)]
#[command(after_help = "\
Examples:
  lifereel                             the screensaver, in a window
  lifereel export prelab               the prelab's 8 generations, as output/prelab.gif
  lifereel check prelab student.txt    what is wrong with a student's boards
  lifereel preview gun.rle             look at a pattern file
  lifereel play                        the rock-paper-scissors tile game")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    saver: saver::Options,
}

#[derive(Subcommand)]
enum Command {
    Saver(saver::Args),
    /// Turn the screensaver on, and choose its scenes, themes and pace
    #[command(after_help = "\
Use the mouse, or Tab, the arrows and Space. Changes are saved as they are made.

Examples:
  lifereel settings
  LIFEREEL_CONFIG=lab.toml lifereel settings   another file than the usual one")]
    Settings,
    Idle(idle::Args),
    Preview(preview::Args),
    Export(Box<export::Args>),
    Check(check::Args),
    Play(play::Args),
    Info(info::Args),
    List(list::Args),
    Install(install::Args),
    /// Undo what install did
    #[command(after_help = "\
Examples:
  lifereel uninstall
  sudo \"$(command -v lifereel)\" uninstall --system")]
    Uninstall(InstallOptions),
    /// Print completions for a shell
    #[command(
        after_help = "Examples:\n  lifereel completions bash > ~/.local/share/bash-completion/completions/lifereel\n  \
                            lifereel completions fish | source"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the `lifereel` command with this process's arguments. It takes over the process's signals.
///
/// # Safety
///
/// No other thread may be running, since a command that opens a window changes the environment.
pub unsafe fn run_command_line() -> ExitCode {
    let run_with =
        |argument: &str| run(Cli::try_parse_from(["lifereel", argument]).map_err(Error::new)?);
    let outcome = system().run_if_screensaver(run_with).unwrap_or_else(|| {
        let cli = Cli::from_arguments();
        if cli.opens_a_window() {
            // SAFETY: The caller has no other thread, and none has been started here.
            unsafe { system().prepare_for_a_window() };
        }
        run(cli)
    });
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    if error.kind() == Kind::ClosedPipe {
        return ExitCode::SUCCESS;
    }
    if error.kind() != Kind::AlreadyTold {
        console::error(&error);
    }
    ExitCode::from(if error.kind() == Kind::Usage { 2 } else { 1 })
}

/// Screensaver hosts spell their flags with one dash.
fn with_two_dashes(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(flag @ ("-root" | "-window-id")) => format!("-{flag}").into(),
        _ => argument,
    }
}

impl Cli {
    fn from_arguments() -> Self {
        let arguments = Vec::from_iter(std::env::args_os().map(with_two_dashes));
        let mut command = Self::command();
        if arguments.contains(&"-h".into()) {
            command = help::shortened(command);
        }
        let matches = command.get_matches_from(arguments);
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }

    fn opens_a_window(&self) -> bool {
        use Command::{Play, Preview, Saver, Settings};
        matches!(
            self.command,
            None | Some(Saver(_) | Settings | Preview(_) | Play(_))
        )
    }
}

/// Loses no drawing, and leaves nothing half-written behind.
fn clean_up(exit: &dyn Fn()) {
    save_unsaved();
    file::abandon_all(|| {
        stop_encoders();
        exit();
    });
}

/// A release build does not unwind, so after a panic nothing would be dropped or saved.
fn clean_up_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |cause| {
        report(cause);
        // This thread may hold a lock that is needed, so it waits only for a while.
        let _ = thread::Builder::new().spawn(|| clean_up(&|| process::exit(101)));
        thread::sleep(Duration::from_secs(10));
    }));
}

fn run(cli: Cli) -> Result<()> {
    clean_up_on_panic();
    // Without this the program still works, only less tidily, so a failure is ignored.
    let _ = system().on_interrupt(clean_up);
    match cli.command {
        None => saver::run(&[], &cli.saver),
        Some(Command::Saver(args)) => saver::run(&args.presets, &args.options),
        Some(Command::Idle(args)) => idle::run(&args),
        Some(Command::Preview(args)) => preview::run(&args),
        Some(Command::Export(args)) => export::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Info(args)) => info::run(&args),
        Some(Command::Settings) => settings_window::run(),
        Some(Command::List(args)) => list::run(&args),
        Some(Command::Install(args)) => install::run(&args),
        Some(Command::Uninstall(args)) => install::undo(&args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lifereel", &mut script);
            console::print(String::from_utf8_lossy(&script).trim_end())
        }
    }
}
