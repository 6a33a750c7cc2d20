//! A connection to a Wayland compositor.

use std::fmt::Display;
use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use wayland_client::backend::WaylandError;
use wayland_client::globals::{GlobalList, registry_queue_init};
use wayland_client::{Connection, Dispatch, EventQueue, Proxy};

use super::message::{Handle, Inbox, Message};
use crate::core::base::{Error, Result};

pub struct Wayland {
    pub connection: Connection,
    pub globals: GlobalList,
    pub socket: PathBuf,
    queue: EventQueue<Inbox>,
}

impl Wayland {
    /// The library's own way to connect would change the environment.
    pub fn connect(socket: &Path) -> Option<Self> {
        let connection = Connection::from_socket(UnixStream::connect(socket).ok()?).ok()?;
        let (globals, queue) = registry_queue_init(&connection).ok()?;
        Some(Self {
            connection,
            globals,
            socket: socket.to_owned(),
            queue,
        })
    }

    pub fn handle(&self) -> Handle {
        self.queue.handle()
    }

    /// The latest of these `versions` of an interface that the compositor offers, if any.
    pub fn bind<I: Proxy + 'static>(&self, versions: RangeInclusive<u32>) -> Option<I>
    where
        Inbox: Dispatch<I, ()>,
    {
        self.globals.bind(&self.handle(), versions, ()).ok()
    }

    /// Waits until the compositor has answered all that it has been asked.
    pub fn roundtrip(&mut self) -> Result<Vec<Message>> {
        let mut inbox = Inbox::default();
        self.queue.roundtrip(&mut inbox).map_err(lost)?;
        Ok(inbox.0)
    }

    /// Sends what has been asked, and waits for up to `timeout`, or until there is an event.
    pub fn receive(&mut self, timeout: Duration) -> Result<Vec<Message>> {
        unless_busy(self.queue.flush())?;
        if let Some(reader) = self.queue.prepare_read() {
            // An error here is only a signal cutting the sleep short.
            let _ = poll(
                &mut [PollFd::new(&reader.connection_fd(), PollFlags::IN)],
                Timespec::try_from(timeout).ok().as_ref(),
            );
            unless_busy(reader.read().map(drop))?;
        }
        let mut inbox = Inbox::default();
        self.queue.dispatch_pending(&mut inbox).map_err(lost)?;
        Ok(inbox.0)
    }
}

/// A socket that is full or empty is tried again at the next wait.
fn unless_busy(outcome: Result<(), WaylandError>) -> Result<()> {
    match outcome {
        Err(WaylandError::Io(cause)) if cause.kind() == ErrorKind::WouldBlock => Ok(()),
        _ => outcome.map_err(lost),
    }
}

fn lost(cause: impl Display) -> Error {
    Error::new(format!("lost the compositor ({cause})"))
}
