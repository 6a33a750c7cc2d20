//! The flags that only the screensaver has.

use crate::core::base::{Result, fail};
use crate::core::preset::{Pace, Rate, Seconds};
use crate::platform::window::Host;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Live cells in place of a preset, as in "[2][4] [3][4]"
    #[arg(long, value_name = "PLACES")]
    pub cells: Option<String>,
    /// Cover every monitor, and leave on any key, click or movement of the mouse
    #[arg(long)]
    pub fullscreen: bool,
    /// Cover every monitor, keep the display awake, and leave only on Esc
    #[arg(long)]
    pub kiosk: bool,
    /// Steps a second [default: each preset's own]
    #[arg(long, value_name = "STEPS")]
    pub speed: Option<Rate>,
    /// Multiplies each scene's speed: 0.5 is half as fast [default: the settings', or 1]
    #[arg(long, value_name = "FACTOR")]
    pub pace: Option<Pace>,
    /// How long a finished board runs on [default: 4]
    #[arg(long, value_name = "SECONDS")]
    pub hold: Option<Seconds>,
    /// The longest that a scene lasts [default: the preset's, or 120]
    #[arg(long, value_name = "SECONDS")]
    pub max_time: Option<Seconds>,
    /// Shorten the scenes that would last longer than this, and lengthen none
    #[arg(long, value_name = "SECONDS")]
    pub time_cap: Option<Seconds>,
    /// Keep the camera still and draw nothing between steps, as on battery
    #[arg(long)]
    pub economy: bool,
    /// Print a line as each scene ends
    #[arg(long)]
    pub log: bool,
    /// Draw in the screensaver host's window, or else the root window
    #[arg(long)]
    pub root: bool,
    /// Draw in this X11 window
    #[arg(long, value_name = "ID", value_parser = window_id)]
    pub window_id: Option<u64>,
}

impl Options {
    /// The window that a flag or a screensaver host has named, if any has.
    pub fn host(&self) -> Result<Option<Host>> {
        const VARIABLE: &str = "XSCREENSAVER_WINDOW";
        let from_host = std::env::var(VARIABLE).unwrap_or_default();
        let mut id = self.window_id;
        if id.is_none() && !from_host.trim().is_empty() {
            id = Some(window_id(&from_host).map_err(|error| error.in_file(VARIABLE))?);
        }
        Ok(id.map(Host::Window).or(self.root.then_some(Host::Root)))
    }
}

fn window_id(text: &str) -> Result<u64> {
    let text = text.trim().to_ascii_lowercase();
    let id = match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => text.parse(),
    };
    id.or_else(|_| fail!("'{text}' is not a window id; write it in decimal, or as 0x1a00007"))
}
