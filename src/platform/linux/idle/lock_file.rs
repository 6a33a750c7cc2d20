//! The claim on a Wayland login. It is a file beside the socket, since each login has its own.

use std::fs::File;
use std::path::{Path, PathBuf};

use rustix::fs::{FlockOperation, fcntl_lock};
use rustix::io::Errno;
use rustix::process::{Flock, FlockType, Pid, Signal, fcntl_getlk, kill_process};

use crate::core::base::{Error, Result};

pub struct LockFile {
    path: PathBuf,
    held: Option<File>,
}

impl LockFile {
    pub fn beside(socket: &Path) -> Self {
        let display = socket.file_name().unwrap_or_default().display();
        Self {
            path: socket.with_file_name(format!("lifereel-idle-{display}.lock")),
            held: None,
        }
    }

    pub fn claim(&mut self) -> Result<bool> {
        let file = self.open()?;
        match fcntl_lock(&file, FlockOperation::NonBlockingLockExclusive) {
            Ok(()) => self.held = Some(file),
            Err(Errno::AGAIN | Errno::ACCESS) => {}
            Err(cause) => return Err(self.blame(cause)),
        }
        Ok(self.held.is_some())
    }

    /// The process that has the lock. Asking does not take it, and so cannot turn a new watch away.
    pub fn holder(&self) -> Result<Option<Pid>> {
        let lock = fcntl_getlk(self.open()?, &Flock::from(FlockType::WriteLock));
        Ok(lock
            .map_err(|cause| self.blame(cause))?
            .and_then(|lock| lock.pid))
    }

    pub fn evict(&self) -> Result<()> {
        let stop = |holder| kill_process(holder, Signal::TERM).map_err(|cause| self.blame(cause));
        self.holder()?.map_or(Ok(()), stop)
    }

    fn open(&self) -> Result<File> {
        File::create(&self.path).map_err(|cause| self.blame(cause))
    }

    fn blame(&self, cause: impl Into<std::io::Error>) -> Error {
        Error::from(cause.into()).in_file(self.path.display())
    }
}
