//! All the code that speaks to an operating system or a desktop.
//!
//! The rest of lifereel asks [`system`]. To add one, write a [`System`] and choose it there.

pub mod idle;
#[cfg(all(unix, not(target_os = "macos")))]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod minifb_window;
pub mod status;
#[cfg(unix)]
mod unix_signals;
pub mod window;
#[cfg(windows)]
mod windows;

use std::any::Any;
use std::io;
use std::path::PathBuf;
use std::process::Command;

use status::Status;
use window::{Cover, Host, Screen};

use crate::core::base::{Result, Size, fail};

/// It is given the function that ends the program.
type InterruptHandler = fn(exit: &dyn Fn());

/// What lifereel needs of a system.
pub trait System: Sync {
    /// Changes the environment so that minifb can make a window.
    ///
    /// # Safety
    ///
    /// No other thread may be running.
    unsafe fn prepare_for_a_window(&self) {}

    /// Opens an ordinary window. Its `size` is in logical pixels, which a scaled display enlarges.
    fn open(&self, title: &str, size: Size) -> Result<Box<dyn Screen>>;

    /// Covers every monitor, or gives `None` on a system where lifereel cannot.
    fn cover(&self) -> Result<Option<Box<dyn Cover>>> {
        Ok(None)
    }

    /// Draws in a host's window. The host watches for input, so none is reported.
    fn adopt(&self, host: Host) -> Result<Box<dyn Screen>> {
        let window = match host {
            Host::Root => "the root window".to_owned(),
            Host::Window(handle) => format!("window {handle}"),
        };
        fail!("{window} needs X11; use --fullscreen on this system");
    }

    /// The largest canvas that a window can have on this desktop, in logical pixels, if that is known.
    fn max_window_size(&self) -> Option<Size> {
        None
    }

    /// Keeps the display from blanking for as long as the guard is kept, if there is a way to.
    fn keep_awake(&self) -> Option<Box<dyn Any>> {
        None
    }

    /// This is false when there is no telling.
    fn is_on_battery(&self) -> bool {
        false
    }

    fn idle_source(&self) -> Result<Box<dyn idle::IdleSource>> {
        fail!(
            "lifereel cannot tell when this system is idle; `lifereel` alone runs the saver at once"
        );
    }

    /// Whether the desktop knows of a film, a lock or another saver.
    fn is_screen_in_use(&self) -> bool {
        false
    }

    /// Has the screensaver start by itself from now on. Any `wait` is in the settings file already.
    fn install(&self, _options: &InstallOptions, _wait: Option<u64>) -> Result<()> {
        fail!("this system cannot start lifereel as its screensaver; run `lifereel` yourself");
    }

    /// Passes on a new wait from the settings file, to a system that keeps its own.
    fn set_wait(&self, _seconds: u64) -> Result<()> {
        Ok(())
    }

    /// How things stand for a user whose settings file has this `wait`. It may take a moment.
    fn status(&self, wait: u64) -> Status {
        Status {
            wait,
            ..Status::default()
        }
    }

    fn uninstall(&self, _options: &InstallOptions) -> Result<()> {
        Ok(())
    }

    /// A command that has another lifereel cover the monitors.
    fn fullscreen_command(&self) -> Result<Command> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("--fullscreen");
        Ok(command)
    }

    /// If the system has started this program as its screensaver, or by a double click,
    /// this has `run` do the same job with one argument of lifereel's.
    fn run_if_screensaver(&self, _run: fn(&str) -> Result<()>) -> Option<Result<()>> {
        None
    }

    /// Calls `handler` when the program is told to stop.
    fn on_interrupt(&self, handler: InterruptHandler) -> io::Result<()>;

    /// Calls `handler` if a library ends the program, as Xlib does when its display goes.
    fn on_exit(&self, _handler: extern "C" fn()) {}
}

pub fn system() -> &'static dyn System {
    #[cfg(all(unix, not(target_os = "macos")))]
    return linux::Session::get();
    #[cfg(target_os = "macos")]
    return &macos::MacOs;
    #[cfg(windows)]
    return &windows::Windows;
}

#[derive(clap::Args, Default)]
pub struct InstallOptions {
    /// Use `lifereel idle`, even where XScreenSaver is running
    #[arg(long, conflicts_with = "system")]
    idle: bool,
    /// Also XScreenSaver's settings page, and the entry for MATE and Xfce
    #[arg(long)]
    pub system: bool,
    /// Where --system puts its files
    #[arg(
        long,
        value_name = "FOLDER",
        default_value = "/usr",
        requires = "system"
    )]
    prefix: PathBuf,
}
