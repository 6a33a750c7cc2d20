//! Starting and stopping this login's `lifereel idle`.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::core::base::{Result, fail};
use crate::platform::linux::idle::Claim;

/// A watch tries out its scenes before it claims the login, which may take a while.
const MAX_WAIT: Duration = Duration::from_secs(20);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// One that is running already may be of an older version, so it is replaced.
pub fn restart(login: &dyn Claim, binary: &Path) -> Result<()> {
    stop(login)?;
    let mut command = Command::new(binary);
    command
        .arg("idle")
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    // The present folder may be on a drive that is to be taken out.
    command.current_dir(
        std::env::home_dir()
            .filter(|home| home.is_dir())
            .unwrap_or("/".into()),
    );
    // SAFETY: `setsid` is safe between a fork and an exec. It lets the watch outlive the terminal.
    unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
    let mut watch = command.spawn()?;
    wait_until(|| Ok(login.is_claimed()? || watch.try_wait()?.is_some()))?;
    // The settings window may outlive the watch, which would then stay in the list of processes.
    thread::Builder::new().spawn(move || watch.wait())?;
    if !login.is_claimed()? {
        fail!("`lifereel idle` did not start; run it in a terminal to see why");
    }
    Ok(())
}

/// Says whether there was one.
pub fn stop(login: &dyn Claim) -> Result<bool> {
    let was_running = login.is_claimed()?;
    login.evict()?;
    wait_until(|| Ok(!login.is_claimed()?))?;
    if login.is_claimed()? {
        fail!("`lifereel idle` did not stop; end it yourself, or log out");
    }
    Ok(was_running)
}

fn wait_until(mut is_over: impl FnMut() -> Result<bool>) -> Result<()> {
    let start = Instant::now();
    while !is_over()? && start.elapsed() < MAX_WAIT {
        thread::sleep(POLL_INTERVAL);
    }
    Ok(())
}
