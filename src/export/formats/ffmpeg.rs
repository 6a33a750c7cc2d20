//! Running the `ffmpeg` on the path.
//!
//! It is given only pipes, since a snap could not see a file in our `/tmp`. Lifereel writes the
//! result itself, and so can name a full disk as the cause of a failure.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;

use crate::core::base::error::Kind;
use crate::core::base::words::shortened;
use crate::core::base::{Result, fail};

/// This much of ffmpeg's complaint is passed on.
const COMPLAINT_CHARACTERS: usize = 300;

static STARTED: Mutex<Vec<Weak<Mutex<Child>>>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Left alone, an ffmpeg would work for seconds on the frames that it has been given.
pub fn stop_all() {
    for child in lock(&STARTED).iter().filter_map(Weak::upgrade) {
        let _ = lock(&child).kill();
    }
}

/// Runs ffmpeg with the `arguments`, which are split at spaces, and gives what it has written.
pub fn run(arguments: &str, send: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Vec<u8>> {
    let mut child = start(arguments)?;
    let mut input = child.stdin.take().expect("its input is a pipe");
    let output = child.stdout.take().expect("its output is a pipe");
    let errors = child.stderr.take().expect("its errors are a pipe");
    let child = Arc::new(Mutex::new(child));
    let mut started = lock(&STARTED);
    started.retain(|earlier| earlier.strong_count() > 0);
    started.push(Arc::downgrade(&child));
    drop(started);

    let output = thread::Builder::new().spawn(|| read_all(output))?;
    let errors = thread::Builder::new().spawn(|| read_all(errors))?;
    let sent = send(&mut input);
    drop(input);
    let is_our_failure = sent
        .as_ref()
        .is_err_and(|error| error.kind() != Kind::ClosedPipe);
    if is_our_failure {
        let _ = lock(&child).kill();
    }
    let [output, errors] = [output, errors].map(|pipe| pipe.join().expect("reading cannot panic"));
    let has_succeeded = lock(&child).wait()?.success();
    let output = output?;
    match sent {
        Err(error) if is_our_failure => Err(error),
        Ok(()) if has_succeeded && !output.is_empty() => Ok(output),
        _ => {
            let complaint = shortened(
                String::from_utf8_lossy(&errors?).trim(),
                COMPLAINT_CHARACTERS,
            );
            fail!("ffmpeg failed, saying '{complaint}'; install it again, or write a .gif")
        }
    }
}

fn read_all(mut pipe: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn start(arguments: &str) -> Result<Child> {
    let started = Command::new("ffmpeg")
        .args(["-v", "error", "-nostdin"])
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    match started {
        Ok(child) => Ok(child),
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            fail!(
                "video needs ffmpeg, and there is none on the path; install it, or write a .gif or an .apng"
            )
        }
        Err(cause) => {
            fail!("ffmpeg could not be started ({cause}); install it again, or write a .gif")
        }
    }
}
