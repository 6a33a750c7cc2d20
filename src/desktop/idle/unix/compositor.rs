//! A connection to a Wayland compositor, which lasts as long as the login.

use std::env;
use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use wayland_client::backend::WaylandError;
use wayland_client::globals::{GlobalList, GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle};

use super::source::{Claim, sleep_on};
use crate::core::base::{Error, Result};

pub struct Compositor {
    pub news: News,
    globals: GlobalList,
    queue: EventQueue<News>,
    socket: PathBuf,
    lock: Option<File>,
}

/// What the compositor has told us.
#[derive(Default)]
pub struct News {
    pub is_idle: bool,
}

impl Compositor {
    /// Gives `None` outside a Wayland session.
    pub fn connect() -> Option<Self> {
        // The library's own way to connect would take WAYLAND_SOCKET out of the environment, which
        // is unsound if other threads run. An absolute name replaces the folder.
        let folder = PathBuf::from(env::var_os("XDG_RUNTIME_DIR").unwrap_or_default());
        let socket = folder.join(env::var_os("WAYLAND_DISPLAY")?);
        let connection = Connection::from_socket(UnixStream::connect(&socket).ok()?).ok()?;
        let (globals, queue) = registry_queue_init(&connection).ok()?;
        Some(Self {
            news: News::default(),
            globals,
            queue,
            socket,
            lock: None,
        })
    }

    pub fn handle(&self) -> QueueHandle<News> {
        self.queue.handle()
    }

    /// The first version of an interface, if the compositor offers it.
    pub fn bind<I: Proxy + 'static>(&self) -> Option<I>
    where
        News: Dispatch<I, ()>,
    {
        self.globals.bind(&self.handle(), 1..=1, ()).ok()
    }

    /// Locks a file beside the socket, since each login has a socket of its own.
    pub fn claim(&mut self) -> Result<Claim> {
        let display = self.socket.file_name().unwrap_or_default().display();
        let name = format!("lifereel-idle-{display}.lock");
        let path = self.socket.with_file_name(name);
        let blame_file = |cause| Error::from(cause).in_file(path.display());
        let file = File::create(&path).map_err(blame_file)?;
        match file.try_lock() {
            Ok(()) => self.lock = Some(file),
            Err(TryLockError::WouldBlock) => return Ok(Claim::Taken),
            Err(TryLockError::Error(cause)) => return Err(blame_file(cause)),
        }
        Ok(Claim::Ours)
    }

    /// Sleeps for `longest`, or until there is news.
    pub fn rest(&mut self, longest: Duration) -> Result<()> {
        self.queue.flush().map_err(lost)?;
        if let Some(reader) = self.queue.prepare_read() {
            sleep_on(reader.connection_fd(), longest)?;
            match reader.read() {
                Ok(_) => {}
                Err(WaylandError::Io(cause)) if cause.kind() == ErrorKind::WouldBlock => {}
                Err(cause) => return Err(lost(cause)),
            }
        }
        self.queue.dispatch_pending(&mut self.news).map_err(lost)?;
        Ok(())
    }
}

fn lost(cause: impl Display) -> Error {
    Error::new(format!("lost the compositor ({cause})"))
}

impl Dispatch<WlRegistry, GlobalListContents> for News {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}
