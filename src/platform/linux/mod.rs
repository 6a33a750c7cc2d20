//! Linux and the BSDs, on Wayland where there is a compositor, and otherwise on X11.

mod awake;
mod bus;
mod idle;
mod install;
mod keys;
mod overview;
mod power;
mod session;
mod timers;
mod wayland;
mod x11;

use std::any::Any;
use std::{env, io};

pub use session::Session;

use super::idle::IdleSource;
use super::status::Status;
use super::window::{Cover, Host, Screen, no_display};
use super::{InstallOptions, InterruptHandler, System, unix_signals};
use crate::core::base::{Result, Size, fail};

impl System for Session {
    /// minifb crashes if the input method in `XMODIFIERS` fails to open.
    #[allow(clippy::disallowed_methods, reason = "no other thread is running")]
    unsafe fn prepare_for_a_window(&self) {
        // SAFETY: The caller has no other thread.
        unsafe { env::set_var("XMODIFIERS", "@im=none") };
    }

    fn open(&self, title: &str, size: Size) -> Result<Box<dyn Screen>> {
        Ok(match self.wayland_client() {
            Some(client) => Box::new(wayland::Window::open(client, title, size)),
            None => Box::new(x11::Window::open(x11_instead(self)?, title, size)?),
        })
    }

    fn cover(&self) -> Result<Option<Box<dyn Cover>>> {
        overview::close(self);
        Ok(Some(match self.wayland_client() {
            Some(client) => Box::new(wayland::Panes::new(client)),
            None => Box::new(x11::Panes::open(x11_instead(self)?)?),
        }))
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
        match self.wayland_client() {
            Some(client) => wayland::max_window_size(&client),
            None => x11::work_area::max_window_size(&self.x11().ok()?),
        }
    }

    fn keep_awake(&self) -> Option<Box<dyn Any>> {
        awake::keep_awake(self)
    }

    fn is_on_battery(&self) -> bool {
        power::is_on_battery()
    }

    fn idle_source(&self) -> Result<Box<dyn IdleSource>> {
        Ok(idle::source(self)?)
    }

    fn is_screen_in_use(&self) -> bool {
        idle::is_screen_in_use(self)
    }

    fn install(&self, options: &InstallOptions, _wait: Option<u64>) -> Result<()> {
        install::install(self, options)
    }

    fn status(&self, wait: u64) -> Status {
        install::status(self, wait)
    }

    fn uninstall(&self, options: &InstallOptions) -> Result<()> {
        install::uninstall(self, options)
    }

    fn on_interrupt(&self, handler: InterruptHandler) -> io::Result<()> {
        unix_signals::on_interrupt(handler)
    }

    fn on_exit(&self, handler: extern "C" fn()) {
        unix_signals::on_exit(handler);
    }
}

/// The X server, for a window that Wayland cannot show. An error says what is wrong with both.
fn x11_instead(session: &Session) -> Result<x11::Display> {
    session
        .x11()
        .map_err(|cause| match session.names_wayland() {
            true => no_display(format!(
                "WAYLAND_DISPLAY names no compositor that lifereel can use, and {cause}"
            )),
            false => no_display(cause),
        })
}
