//! The X server's own count of idle time, from its MIT-SCREEN-SAVER extension.

use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::res::{self, ConnectionExt as _};
use x11rb::protocol::screensaver::{self, ConnectionExt as _, QueryInfoReply, State};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateWindowAux, WindowClass};
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT, CURRENT_TIME, NONE};

use super::claim::Claim;
use crate::core::base::{Result, fail};
use crate::platform::idle::IdleSource;
use crate::platform::linux::x11::Display;

const SELECTION: &str = "_LIFEREEL_IDLE";

pub struct X11Idle {
    display: Display,
}

impl X11Idle {
    pub fn new(display: Display) -> Result<Self> {
        if display.is_xwayland {
            fail!("XWayland sees only its own input, and WAYLAND_DISPLAY names no compositor");
        }
        if !display.has_extension(screensaver::X11_EXTENSION_NAME)? {
            fail!("the X server lacks MIT-SCREEN-SAVER");
        }
        Ok(Self { display })
    }

    /// The window of whoever has the claim.
    fn claimant(&self) -> Result<Option<u32>> {
        let claim = self.display.atom(SELECTION)?;
        let owner = self
            .display
            .connection
            .get_selection_owner(claim)?
            .reply()?
            .owner;
        Ok((owner != NONE).then_some(owner))
    }

    fn info(&self) -> Result<QueryInfoReply> {
        Ok(self
            .display
            .connection
            .screensaver_query_info(self.display.screen.root)?
            .reply()?)
    }

    /// The extension does not say when a player has suspended it, and goes on counting. Each
    /// suspension is one of that client's resources, though, and those can be listed.
    fn is_suspended(&self) -> Result<bool> {
        if !self.display.has_extension(res::X11_EXTENSION_NAME)? {
            return Ok(false);
        }
        let connection = &self.display.connection;
        let suspension = self.display.atom("SaverSuspend")?;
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
            .any(|kind| kind.resource_type == suspension))
    }

    /// The first word of XScreenSaver's status is zero unless it has blanked or locked the screen.
    fn is_xscreensaver_active(&self) -> Result<bool> {
        let status = self.display.root_numbers("_SCREENSAVER_STATUS")?;
        Ok(status.first().is_some_and(|&state| state != 0))
    }
}

impl IdleSource for X11Idle {
    fn name(&self) -> &'static str {
        "X11's screensaver extension"
    }

    /// Owns a selection, which belongs to the display however its name is spelt.
    fn claim(&mut self) -> Result<bool> {
        let connection = &self.display.connection;
        let claim = self.display.atom(SELECTION)?;
        if self.is_claimed()? {
            return Ok(false);
        }
        let owner = connection.generate_id()?;
        connection.create_window(
            COPY_DEPTH_FROM_PARENT,
            owner,
            self.display.screen.root,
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
            .set_selection_owner(owner, claim, CURRENT_TIME)?
            .check()?;
        Ok(true)
    }

    fn idle_time(&mut self) -> Result<Duration> {
        let milliseconds = self.info()?.ms_since_user_input;
        Ok(Duration::from_millis(milliseconds.into()))
    }

    fn is_screen_in_use(&mut self) -> Result<bool> {
        let is_blanked = State::from(self.info()?.state) == State::ON;
        Ok(is_blanked || self.is_xscreensaver_active()? || self.is_suspended()?)
    }

    fn sleep(&mut self, timeout: Duration) -> Result<()> {
        for event in self.display.receive(timeout)? {
            // Two that start together may both find the selection free, and the later one keeps it.
            if let Event::SelectionClear(_) = event {
                fail!("another `lifereel idle` has taken over this login");
            }
        }
        Ok(())
    }
}

impl Claim for X11Idle {
    fn is_claimed(&self) -> Result<bool> {
        Ok(self.claimant()?.is_some())
    }

    /// The server cuts its connection, which it takes for the end of the login.
    fn evict(&self) -> Result<()> {
        if let Some(window) = self.claimant()? {
            self.display.connection.kill_client(window)?.check()?;
        }
        Ok(())
    }
}
