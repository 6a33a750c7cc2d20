//! Sway, through the socket that sway-ipc(7) describes.
//!
//! Its Wayland protocol for power is no use here. That gives an output to one client at a time, so
//! watching would stop the user's own tools from turning the display off.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;

use serde::Deserialize;

use super::Compositor;
use crate::platform::linux::bus::TIMEOUT;

/// A message is this, then its payload's length and its type as native words, then the payload.
const MAGIC: &[u8] = b"i3-ipc";
const GET_OUTPUTS: u32 = 3;

pub struct Sway(UnixStream);

#[derive(Deserialize)]
struct Output {
    active: Option<bool>,
    power: Option<bool>,
    /// This is the name for `power` before sway 1.8.
    dpms: Option<bool>,
}

impl Sway {
    pub fn find(socket: &Path) -> Option<Self> {
        let socket = UnixStream::connect(socket).ok()?;
        socket.set_read_timeout(Some(TIMEOUT)).ok()?;
        socket.set_write_timeout(Some(TIMEOUT)).ok()?;
        Some(Self(socket))
    }

    fn outputs(&mut self) -> Option<Vec<Output>> {
        let request = [MAGIC, &0_u32.to_ne_bytes(), &GET_OUTPUTS.to_ne_bytes()].concat();
        self.0.write_all(&request).ok()?;
        let mut header = vec![0; request.len()];
        self.0.read_exact(&mut header).ok()?;
        let length = u32::from_ne_bytes(*header.strip_prefix(MAGIC)?.first_chunk()?);
        let mut payload = Vec::new();
        (&self.0)
            .take(length.into())
            .read_to_end(&mut payload)
            .ok()?;
        serde_json::from_slice(&payload).ok()
    }
}

impl Compositor for Sway {
    fn is_asleep(&mut self) -> Option<bool> {
        let is_lit = |output: &Output| {
            output.active == Some(true) && output.power.or(output.dpms) != Some(false)
        };
        Some(!self.outputs()?.iter().any(is_lit))
    }
}
