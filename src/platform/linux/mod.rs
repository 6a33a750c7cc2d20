//! Linux and the BSDs. X11 comes first, even as XWayland, since minifb cannot make a Wayland window
//! fullscreen.

mod awake;
mod bus;
mod compositor;
mod cover;
mod idle;
mod install;
mod power;
mod session;
mod wayland;
mod x11;

use std::any::Any;
use std::{env, io};

pub use session::Session;

use super::idle::IdleSource;
use super::minifb_window::{self, Backend};
use super::window::{Cover, Host, Screen, no_display};
use super::{InstallOptions, InterruptHandler, System, unix_signals};
use crate::core::base::{Result, Size, fail};

impl System for Session {
    /// minifb has no option for any of this. It prefers Wayland, crashes if the input method in
    /// `XMODIFIERS` fails to open, and would remove `WAYLAND_SOCKET` once threads are running.
    #[allow(clippy::disallowed_methods, reason = "no other thread is running")]
    unsafe fn prepare_for_a_window(&self) {
        // SAFETY: The caller has no other thread, and the session has read what it needs.
        unsafe {
            env::set_var("XMODIFIERS", "@im=none");
            env::remove_var("WAYLAND_SOCKET");
            if self.names_wayland() && self.x11().is_ok() {
                env::remove_var("WAYLAND_DISPLAY");
            }
        }
    }

    fn open(&self, title: &str, size: Size) -> Result<Box<dyn Screen>> {
        match self.x11() {
            Ok(display) => Ok(Box::new(x11::Window::open(display, title, size)?)),
            Err(_) if self.names_wayland() => {
                minifb_window::open(title, size, self.wayland_backend())
            }
            Err(cause) => Err(no_display(cause)),
        }
    }

    fn cover(&self) -> Result<Option<Box<dyn Cover>>> {
        let panes = match self.x11() {
            Ok(display) => cover::Panes::open(display)?,
            Err(_) if self.names_wayland() => None,
            Err(cause) => return Err(no_display(cause)),
        };
        Ok(panes.map(|panes| Box::new(panes) as Box<dyn Cover>))
    }

    fn adopt(&self, host: Host) -> Result<Box<dyn Screen>> {
        let display = self.x11();
        let is_wayland = match &display {
            Ok(display) => display.is_xwayland,
            Err(_) => self.names_wayland(),
        };
        if host == Host::Root && is_wayland {
            fail!(
                "Wayland shows no root window for --root to draw in; \
                 use `lifereel idle` for a screensaver, or --fullscreen"
            );
        }
        Ok(Box::new(x11::Window::adopt(
            display.map_err(no_display)?,
            host,
        )?))
    }

    fn max_window_size(&self) -> Option<Size> {
        x11::work_area::max_window_size(&self.x11().ok()?)
    }

    fn keep_awake(&self) -> Option<Box<dyn Any>> {
        awake::keep_awake(self)
    }

    fn is_on_battery(&self) -> bool {
        power::is_on_battery()
    }

    fn idle_source(&self) -> Result<Box<dyn IdleSource>> {
        idle::source(self)
    }

    fn is_screen_in_use(&self) -> bool {
        idle::is_screen_in_use(self)
    }

    fn install(&self, options: &InstallOptions) -> Result<()> {
        install::install(self, options)
    }

    fn uninstall(&self, options: &InstallOptions) -> Result<()> {
        install::uninstall(options)
    }

    fn on_interrupt(&self, handler: InterruptHandler) -> io::Result<()> {
        unix_signals::on_interrupt(handler)
    }

    fn on_exit(&self, handler: extern "C" fn()) {
        unix_signals::on_exit(handler);
    }
}

impl Session {
    fn wayland_backend(&self) -> Backend {
        let decorations = "zxdg_decoration_manager_v1";
        Backend {
            // Wayland measures a scroll down the page, which is towards the user.
            wheel_away: -1,
            repeats_keys: false,
            // minifb complains on standard output if it asks for a frame that cannot be drawn.
            draws_frames: self
                .wayland()
                .is_some_and(|wayland| wayland.offers(decorations)),
        }
    }
}
