//! A connection to a Wayland compositor, and the few events that lifereel listens for.

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use wayland_client::backend::WaylandError;
use wayland_client::globals::{GlobalList, GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::WlRegistry;
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle};

use crate::core::base::{Error, Result};

pub struct Wayland {
    pub received: Received,
    pub globals: GlobalList,
    queue: EventQueue<Received>,
    socket: PathBuf,
    lock: Option<File>,
}

/// What the compositor's events have said.
#[derive(Default)]
pub struct Received {
    pub is_idle: bool,
    /// The power mode of each output that KWin has answered for.
    pub power_modes: Vec<u32>,
}

impl Wayland {
    /// The library's own way to connect would change the environment.
    pub fn connect(socket: &Path) -> Option<Self> {
        let connection = Connection::from_socket(UnixStream::connect(socket).ok()?).ok()?;
        let (globals, queue) = registry_queue_init(&connection).ok()?;
        Some(Self {
            received: Received::default(),
            globals,
            queue,
            socket: socket.to_owned(),
            lock: None,
        })
    }

    pub fn handle(&self) -> QueueHandle<Received> {
        self.queue.handle()
    }

    pub fn offers(&self, interface: &str) -> bool {
        let offers = self.globals.contents().clone_list();
        offers.iter().any(|offer| offer.interface == interface)
    }

    /// The first version of an interface, if the compositor offers it.
    pub fn bind<I: Proxy + 'static>(&self) -> Option<I>
    where
        Received: Dispatch<I, ()>,
    {
        self.globals.bind(&self.handle(), 1..=1, ()).ok()
    }

    /// Waits until the compositor has answered all that it has been asked.
    pub fn roundtrip(&mut self) -> Option<()> {
        self.queue.roundtrip(&mut self.received).ok().map(drop)
    }

    /// Locks a file beside the socket, since each login has a socket of its own.
    pub fn claim(&mut self) -> Result<bool> {
        let display = self.socket.file_name().unwrap_or_default().display();
        let name = format!("lifereel-idle-{display}.lock");
        let path = self.socket.with_file_name(name);
        let blame_file = |cause| Error::from(cause).in_file(path.display());
        let file = File::create(&path).map_err(blame_file)?;
        match file.try_lock() {
            Ok(()) => self.lock = Some(file),
            Err(TryLockError::WouldBlock) => {}
            Err(TryLockError::Error(cause)) => return Err(blame_file(cause)),
        }
        Ok(self.lock.is_some())
    }

    /// Waits for up to `timeout`, or until there is an event.
    pub fn receive(&mut self, timeout: Duration) -> Result<()> {
        self.queue.flush().map_err(lost)?;
        if let Some(reader) = self.queue.prepare_read() {
            // An error here is only a signal cutting the sleep short.
            let _ = poll(
                &mut [PollFd::new(&reader.connection_fd(), PollFlags::IN)],
                Timespec::try_from(timeout).ok().as_ref(),
            );
            match reader.read() {
                Ok(_) => {}
                Err(WaylandError::Io(cause)) if cause.kind() == ErrorKind::WouldBlock => {}
                Err(cause) => return Err(lost(cause)),
            }
        }
        self.queue
            .dispatch_pending(&mut self.received)
            .map_err(lost)?;
        Ok(())
    }
}

fn lost(cause: impl Display) -> Error {
    Error::new(format!("lost the compositor ({cause})"))
}

/// Has each event of an `$interface` change what has been received, as the closure says.
macro_rules! on_event {
    ($interface:ty, |$received:pat_param, $event:pat_param| $body:expr) => {
        on_event!($interface, (), |$received, $event| $body);
    };
    ($interface:ty, $data:ty, |$received:pat_param, $event:pat_param| $body:expr) => {
        impl wayland_client::Dispatch<$interface, $data> for Received {
            fn event(
                $received: &mut Self,
                _: &$interface,
                $event: <$interface as wayland_client::Proxy>::Event,
                _: &$data,
                _: &wayland_client::Connection,
                _: &wayland_client::QueueHandle<Self>,
            ) {
                $body
            }
        }
    };
}

pub(super) use on_event;

on_event!(WlRegistry, GlobalListContents, |_, _| {});
