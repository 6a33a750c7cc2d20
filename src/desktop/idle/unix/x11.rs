//! The X server's own count of idle time, from its MIT-SCREEN-SAVER extension.

use std::env;
use std::time::Duration;

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::randr::{self, ConnectionExt as _};
use x11rb::protocol::res::{self, ConnectionExt as _};
use x11rb::protocol::screensaver::{self, ConnectionExt as _, QueryInfoReply, State};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ConnectionExt as _, CreateWindowAux, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT, CURRENT_TIME, NONE};

use super::source::{Claim, Source, no_source, sleep_on};
use crate::core::base::{Result, fail};

struct Atoms {
    claim: Atom,
    suspension: Atom,
    xscreensaver_status: Atom,
}

impl Atoms {
    fn new(connection: &RustConnection) -> Result<Self> {
        let atom = |name: &str| -> Result<Atom> {
            let only_if_exists = false;
            let cookie = connection.intern_atom(only_if_exists, name.as_bytes())?;
            Ok(cookie.reply()?.atom)
        };
        Ok(Self {
            claim: atom("_LIFEREEL_IDLE")?,
            suspension: atom("SaverSuspend")?,
            xscreensaver_status: atom("_SCREENSAVER_STATUS")?,
        })
    }
}

pub struct X11 {
    connection: RustConnection,
    root: Window,
    atoms: Atoms,
}

impl X11 {
    pub fn connect() -> Result<Self> {
        if env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
            return Err(no_source(
                "neither WAYLAND_DISPLAY nor DISPLAY names a display",
            ));
        }
        let (connection, screen) = x11rb::connect(None).map_err(no_source)?;
        let root = connection.setup().roots[screen].root;
        let atoms = Atoms::new(&connection)?;
        let x11 = Self {
            connection,
            root,
            atoms,
        };
        if x11.is_xwayland()? {
            return Err(no_source(
                "XWayland sees only its own input, and WAYLAND_DISPLAY names no compositor",
            ));
        }
        if !x11.has(screensaver::X11_EXTENSION_NAME)? {
            return Err(no_source("the X server lacks MIT-SCREEN-SAVER"));
        }
        Ok(x11)
    }

    fn has(&self, extension: &'static str) -> Result<bool> {
        Ok(self.connection.extension_information(extension)?.is_some())
    }

    /// Newer versions of XWayland have an extension of that name, and older ones give it to their
    /// outputs.
    fn is_xwayland(&self) -> Result<bool> {
        if self.has("XWAYLAND")? {
            return Ok(true);
        }
        if !self.has(randr::X11_EXTENSION_NAME)? {
            return Ok(false);
        }
        let connection = &self.connection;
        let resources = connection.randr_get_screen_resources_current(self.root)?;
        let Ok(resources) = resources.reply() else {
            return Ok(false);
        };
        let Some(&output) = resources.outputs.first() else {
            return Ok(false);
        };
        let info = connection.randr_get_output_info(output, resources.config_timestamp)?;
        Ok(info.reply()?.name.starts_with(b"XWAYLAND"))
    }

    fn info(&self) -> Result<QueryInfoReply> {
        Ok(self.connection.screensaver_query_info(self.root)?.reply()?)
    }

    /// The extension does not say when a player has suspended it, and goes on counting. Each
    /// suspension is one of that client's resources, though, and those can be listed.
    fn is_suspended(&self) -> Result<bool> {
        if !self.has(res::X11_EXTENSION_NAME)? {
            return Ok(false);
        }
        let connection = &self.connection;
        let clients = connection.res_query_clients()?.reply()?.clients;
        let questions = clients
            .iter()
            .map(|client| connection.res_query_client_resources(client.resource_base))
            .collect::<Result<Vec<_>, _>>()?;
        // A client that has just left gives an error in place of an answer.
        Ok(questions
            .into_iter()
            .filter_map(|question| question.reply().ok())
            .flat_map(|answer| answer.types)
            .any(|kind| kind.resource_type == self.atoms.suspension))
    }

    /// The first word of XScreenSaver's status is zero unless it has blanked or locked the screen.
    fn is_xscreensaver_active(&self) -> Result<bool> {
        let delete = false;
        let status = self.connection.get_property(
            delete,
            self.root,
            self.atoms.xscreensaver_status,
            AtomEnum::INTEGER,
            0,
            1,
        )?;
        Ok(status.reply()?.value.iter().any(|&byte| byte != 0))
    }
}

impl Source for X11 {
    fn name(&self) -> &'static str {
        "X11's screensaver extension"
    }

    /// Owns a selection, which belongs to the display however its name is spelt.
    fn claim(&mut self) -> Result<Claim> {
        let connection = &self.connection;
        let selection = connection.get_selection_owner(self.atoms.claim)?.reply()?;
        if selection.owner != NONE {
            return Ok(Claim::Taken);
        }
        let owner = connection.generate_id()?;
        connection.create_window(
            COPY_DEPTH_FROM_PARENT,
            owner,
            self.root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            COPY_FROM_PARENT,
            &CreateWindowAux::new(),
        )?;
        connection
            .set_selection_owner(owner, self.atoms.claim, CURRENT_TIME)?
            .check()?;
        Ok(Claim::Ours)
    }

    fn idle_time(&mut self) -> Result<Duration> {
        let milliseconds = self.info()?.ms_since_user_input;
        Ok(Duration::from_millis(milliseconds.into()))
    }

    fn has_objection(&mut self) -> Result<bool> {
        let is_blanked = State::from(self.info()?.state) == State::ON;
        Ok(is_blanked || self.is_xscreensaver_active()? || self.is_suspended()?)
    }

    fn rest(&mut self, longest: Duration) -> Result<()> {
        sleep_on(self.connection.stream(), longest)?;
        while let Some(event) = self.connection.poll_for_event()? {
            // Two that start together may both find the selection free, and the later one keeps it.
            if let Event::SelectionClear(_) = event {
                fail!("another `lifereel idle` has taken over this login");
            }
        }
        Ok(())
    }
}
