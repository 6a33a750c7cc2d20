//! What a window and a cover both need of the compositor.

use std::time::Duration;

use wayland_client::protocol::wl_compositor::WlCompositor;
use wayland_client::protocol::wl_shm::WlShm;
use wayland_protocols::wp::viewporter::client::wp_viewporter::WpViewporter;
use wayland_protocols::xdg::shell::client::xdg_wm_base::{self, XdgWmBase};

use super::connection::Wayland;
use super::message::Message;
use super::outputs::Outputs;
use super::seat::Seat;
use crate::core::base::Result;

pub struct Client {
    pub wayland: Wayland,
    pub compositor: WlCompositor,
    pub memory: WlShm,
    pub viewporter: WpViewporter,
    pub shell: XdgWmBase,
    pub outputs: Outputs,
    pub seat: Seat,
}

impl Client {
    pub fn new(wayland: Wayland) -> Option<Self> {
        let mut client = Self {
            compositor: wayland.bind(4..=4)?,
            memory: wayland.bind(1..=1)?,
            viewporter: wayland.bind(1..=1)?,
            shell: wayland.bind(1..=2)?,
            outputs: Outputs::new(&wayland),
            seat: Seat::new(&wayland)?,
            wayland,
        };
        let messages = client.wayland.roundtrip().ok()?;
        messages.iter().for_each(|message| client.heed(message));
        Some(client)
    }

    /// Waits for up to `timeout`, and less if there is an event or a held key is to repeat.
    pub fn receive(&mut self, timeout: Duration) -> Result<Vec<Message>> {
        let timeout = timeout.min(self.seat.keyboard.until_repeat());
        let messages = self.wayland.receive(timeout)?;
        messages.iter().for_each(|message| self.heed(message));
        Ok(messages)
    }

    fn heed(&mut self, message: &Message) {
        if let Message::Shell(shell, xdg_wm_base::Event::Ping { serial }) = message {
            shell.pong(*serial);
        }
        self.outputs.heed(message, &self.wayland);
        self.seat.follow_devices(message, &self.wayland.handle());
    }
}
