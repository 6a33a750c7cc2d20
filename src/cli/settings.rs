//! `lifereel settings`.

use super::requests::{Log, run_show};
use crate::config::{self, Config};
use crate::console;
use crate::core::base::Result;
use crate::show::settings::{SettingsWindow, WINDOW};
use crate::window;

pub fn run() -> Result<()> {
    let config = Config::read(&config::path()?);
    if let Some(error) = &config.fault {
        console::warn(error);
    }
    let mut settings = SettingsWindow::new(config);
    let screen = window::open("lifereel settings", WINDOW)?;
    run_show(screen, &mut settings, Log::Discard, |_| Ok(()))
}
