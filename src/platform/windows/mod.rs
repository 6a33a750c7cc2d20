//! Windows.

mod awake;
mod install;
mod power;
mod scr;
mod signals;
mod window;

use std::any::Any;
use std::io;
use std::process::Command;

use super::idle::IdleSource;
use super::status::Status;
use super::window::{Cover, Host, Screen};
use super::{InstallOptions, InterruptHandler, System};
use crate::core::base::{Result, Size, fail};

pub struct Windows;

impl System for Windows {
    fn open(&self, title: &str, size: Size) -> Result<Box<dyn Screen>> {
        Ok(Box::new(window::Window::framed(title, size)?))
    }

    fn cover(&self) -> Result<Option<Box<dyn Cover>>> {
        Ok(Some(Box::new(window::cover())))
    }

    fn adopt(&self, host: Host) -> Result<Box<dyn Screen>> {
        let Host::Window(handle) = host else {
            fail!("Windows has no root window to draw in; use --fullscreen");
        };
        Ok(Box::new(window::Window::inside(handle)?))
    }

    fn max_window_size(&self) -> Option<Size> {
        window::max_size()
    }

    fn keep_awake(&self) -> Option<Box<dyn Any>> {
        Some(Box::new(awake::keep_awake()?))
    }

    fn is_on_battery(&self) -> bool {
        power::is_on_battery()
    }

    fn idle_source(&self) -> Result<Box<dyn IdleSource>> {
        fail!("Windows starts screensavers itself; `lifereel install` makes lifereel yours");
    }

    fn install(&self, options: &InstallOptions, wait: Option<u64>) -> Result<()> {
        install::install(options, wait)
    }

    fn set_wait(&self, seconds: u64) -> Result<()> {
        install::set_wait(seconds)
    }

    fn status(&self, wait: u64) -> Status {
        install::status(wait).unwrap_or_else(|error| Status {
            wait,
            obstacle: Some(error.to_string()),
            ..Status::default()
        })
    }

    fn uninstall(&self, options: &InstallOptions) -> Result<()> {
        install::uninstall(options)
    }

    fn fullscreen_command(&self) -> Result<Command> {
        scr::fullscreen_command()
    }

    fn run_if_screensaver(&self, run: fn(&str) -> Result<()>) -> Option<Result<()>> {
        scr::run_if_screensaver(run)
    }

    fn on_interrupt(&self, handler: InterruptHandler) -> io::Result<()> {
        signals::on_interrupt(handler)
    }
}
