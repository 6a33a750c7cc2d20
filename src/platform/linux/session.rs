//! The user's login: which desktop it is, and the one way to each of its servers.

use std::env;
use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};

use super::bus::Bus;
use super::wayland::{Client, Wayland};
use super::x11::Display;
use crate::core::base::{Result, fail};

static SESSION: LazyLock<Session> = LazyLock::new(Session::from_environment);

pub struct Session {
    /// A desktop may go by several names, as `ubuntu:GNOME` does.
    desktop_names: String,
    pub names_x11: bool,
    wayland_socket: Option<PathBuf>,
    has_sway_socket: bool,
    bus: OnceLock<Option<Bus>>,
    system_bus: OnceLock<Option<Bus>>,
}

impl Session {
    pub fn get() -> &'static Self {
        &SESSION
    }

    fn from_environment() -> Self {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let runtime_folder = PathBuf::from(variable("XDG_RUNTIME_DIR").unwrap_or_default());
        Self {
            desktop_names: env::var("XDG_CURRENT_DESKTOP").unwrap_or_default(),
            names_x11: variable("DISPLAY").is_some(),
            // An absolute name replaces the folder.
            wayland_socket: variable("WAYLAND_DISPLAY").map(|name| runtime_folder.join(name)),
            has_sway_socket: variable("SWAYSOCK").is_some(),
            bus: OnceLock::new(),
            system_bus: OnceLock::new(),
        }
    }

    pub fn names_wayland(&self) -> bool {
        self.wayland_socket.is_some()
    }

    /// From a console or over SSH, there is no desktop to be seen.
    pub fn has_a_display(&self) -> bool {
        self.wayland().is_some() || self.x11().is_ok()
    }

    pub fn is_sway(&self) -> bool {
        self.is_named("sway") || self.has_sway_socket
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.desktop_names
            .split(':')
            .any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Each caller gets a connection of its own, because events, windows and claims belong to one.
    pub fn x11(&self) -> Result<Display> {
        if !self.names_x11 {
            fail!("DISPLAY is not set");
        }
        Display::connect()
    }

    /// As with X11, each caller gets its own.
    pub fn wayland(&self) -> Option<Wayland> {
        Wayland::connect(self.wayland_socket.as_ref()?)
    }

    /// There is none unless the compositor has all that our windows need.
    pub fn wayland_client(&self) -> Option<Client> {
        Client::new(self.wayland()?)
    }

    pub fn bus(&self) -> Option<&Bus> {
        self.bus.get_or_init(Bus::session).as_ref()
    }

    pub fn system_bus(&self) -> Option<&Bus> {
        self.system_bus.get_or_init(Bus::system).as_ref()
    }
}
