//! `lifereel saver`, which is also what `lifereel` alone does.

use std::path::PathBuf;

use super::flags::{Flags, given, warn_unused};
use super::programme::Programme;
use super::requests::run_show;
use crate::console;
use crate::core::base::{Result, Size, fail};
use crate::core::preset::{Pace, Rate, Seconds};
use crate::desktop::awake::keep_awake;
use crate::show::saver::Controls;
use crate::window::{self, Host};

const WINDOW: Size = Size::new(1280, 720);

/// Run the screensaver
#[derive(clap::Args)]
#[command(after_help = "\
Keys, in a window: ? lists them all, Esc or Q quits, Space pauses, N and P go to the next and the
previous scene, F fills the screen, and S saves the scene as a preset.

Examples:
  lifereel saver --fullscreen               until a key or the mouse is touched
  lifereel saver spirals acorn --theme ember
  lifereel saver ~/patterns --max-time 30   every file in a folder and its subfolders")]
pub struct Args {
    /// What to play, in this order; with none, what `lifereel settings` has ticked
    #[arg(value_name = "PRESET or FOLDER")]
    pub presets: Vec<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    /// Live cells in place of a preset, as in "[2][4] [3][4]"
    #[arg(long, value_name = "PLACES")]
    pub cells: Option<String>,
    /// Cover every monitor, and leave on any key, click or movement of the mouse
    #[arg(long)]
    fullscreen: bool,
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
    #[command(flatten)]
    pub flags: Flags,
}

pub fn run(named: &[PathBuf], options: &Options) -> Result<()> {
    let programme = Programme::load(named, options)?;
    let wants_every_monitor = options.fullscreen || options.kiosk;
    let screen = if let Some(host) = host(options)? {
        let screen = window::adopt(host)?;
        let flags = given([
            ("--fullscreen", options.fullscreen),
            ("--kiosk", options.kiosk),
        ]);
        warn_unused(&flags, "the saver is drawing in a host's window");
        screen
    } else {
        if wants_every_monitor {
            if let Some(cover) = window::cover()? {
                let awake = options.kiosk.then(keep_awake);
                if let Some(None) = awake {
                    console::warn(
                        "the display cannot be kept awake; turn off the desktop's blanking",
                    );
                }
                return programme.play_on(cover, || false);
            }
            console::warn(
                "fullscreen needs X11 or XWayland and a window manager that allows it; \
                 running in a window",
            );
        }
        window::open("lifereel", WINDOW)?
    };
    let mut saver = programme.saver(programme.seed(), Controls::Keys);
    run_show(screen, &mut saver, programme.log(), |_| Ok(()))
}

/// The window that a flag or a screensaver host has named, if any has.
fn host(options: &Options) -> Result<Option<Host>> {
    const VARIABLE: &str = "XSCREENSAVER_WINDOW";
    let from_host = std::env::var(VARIABLE).unwrap_or_default();
    let mut id = options.window_id;
    if id.is_none() && !from_host.trim().is_empty() {
        id = Some(window_id(&from_host).map_err(|error| error.in_file(VARIABLE))?);
    }
    Ok(id.map(Host::Window).or(options.root.then_some(Host::Root)))
}

fn window_id(text: &str) -> Result<u64> {
    let text = text.trim().to_ascii_lowercase();
    let id = match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => text.parse(),
    };
    id.or_else(|_| fail!("'{text}' is not a window id; write it in decimal, or as 0x1a00007"))
}
