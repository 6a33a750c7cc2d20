//! The user's choice of screensaver: making it ours, and giving it back.

use std::path::Path;
use std::ptr::null_mut;

use windows_sys::Win32::UI::WindowsAndMessaging::{
    SPI_SETSCREENSAVEACTIVE, SPI_SETSCREENSAVETIMEOUT, SystemParametersInfoW,
};

use super::registry::{self, RegistryKey, Value, text};
use crate::core::base::{Result, fail, file};
use crate::platform::idle::DEFAULT_IDLE_SECONDS;
use crate::platform::status::{Effect, Status, Timer};
use crate::platform::windows::power;

const DESKTOP: RegistryKey = RegistryKey(r"Control Panel\Desktop");
const POLICY: RegistryKey =
    RegistryKey(r"Software\Policies\Microsoft\Windows\Control Panel\Desktop");
/// For each setting that was changed, this holds what it was and what it was changed to.
const RECORD: RegistryKey = RegistryKey(r"Software\lifereel");

const PROGRAM: &str = "SCRNSAVE.EXE";
const IS_ON: &str = "ScreenSaveActive";
const WAIT: &str = "ScreenSaveTimeOut";
const LOCKS: &str = "ScreenSaverIsSecure";

/// What [`give_back`] found.
pub enum Found {
    Ours,
    Another,
}

/// Makes `program` the screensaver. A user who has no wait is given one, or none would start.
pub fn take(program: &Path, wait: Option<u64>) -> Result<()> {
    // A second install must not record the first as the user's own choice.
    if !is_chosen(program)? {
        RECORD.delete()?;
        change(PROGRAM, &text(program))?;
    }
    if number(DESKTOP, IS_ON)? != Some(1) {
        change(IS_ON, &text("1"))?;
    }
    if number(DESKTOP, WAIT)?.is_none_or(|seconds| seconds == 0) {
        change(
            WAIT,
            &text(wait.unwrap_or(DEFAULT_IDLE_SECONDS).to_string()),
        )?;
    }
    wait.map_or(Ok(()), |seconds| set_wait(program, seconds))?;
    tell_the_session()
}

/// Windows locks with the screensaver if it is told to, so turning one on could start a lock.
pub fn refuse_a_new_lock() -> Result<()> {
    let is_timed =
        in_force(IS_ON)? == Some(1) && in_force(WAIT)?.is_some_and(|seconds| seconds > 0);
    if locks()? && !is_timed {
        fail!(
            "a screensaver would also start Windows' lock; in Screen Saver Settings, choose a wait or untick On resume, and try again"
        );
    }
    Ok(())
}

/// It changes nothing for another screensaver, or where that would move the lock.
pub fn set_wait(program: &Path, seconds: u64) -> Result<()> {
    if !is_chosen(program)? || wait_set_in()?.is_some() {
        return Ok(());
    }
    change(WAIT, &text(seconds.to_string()))?;
    tell_the_session()
}

/// While `program` is not the screensaver, its wait is the `usual` one.
pub fn status(program: &Path, usual: u64) -> Result<Status> {
    let is_on = is_chosen(program)? && number(DESKTOP, IS_ON)? == Some(1);
    let wait_set_in = wait_set_in()?;
    let own = in_force(WAIT)?.filter(|_| is_on || wait_set_in.is_some());
    let wait = own.map_or(usual, u64::from);
    let timer = |effect, seconds, setting| {
        (seconds > 0).then_some(Timer {
            effect,
            seconds,
            setting,
        })
    };
    let locks = is_on && locks()?;
    let locks = [
        timer(Effect::LocksBehindIt, if locks { wait } else { 0 }, ""),
        timer(
            Effect::Locks,
            registry::inactivity_limit(),
            "machine inactivity limit, from whoever manages this computer",
        ),
    ];
    let with_locks = |seconds| {
        timer(
            Effect::Blanks,
            seconds,
            "time to turn off the screen, under Power in Settings",
        )
        .into_iter()
        .chain(locks.into_iter().flatten())
        .collect()
    };
    let is_overruled = POLICY.get(PROGRAM)?.is_some()
        || number(POLICY, IS_ON)? == Some(0)
        || number(POLICY, WAIT)? == Some(0);
    let policy = "A Group Policy decides your screensaver, so Windows will not start lifereel; ask whoever manages this computer.";
    Ok(Status {
        is_on,
        wait,
        wait_set_in,
        timers: power::screen_timeout().map(with_locks),
        obstacle: is_overruled.then(|| policy.to_owned()),
    })
}

/// Where the wait is set, if that is not for lifereel to change.
fn wait_set_in() -> Result<Option<&'static str>> {
    let by_policy = number(POLICY, WAIT)?.map(|_| "a Group Policy");
    Ok(by_policy.or(locks()?.then_some("Screen Saver Settings, where it also times the lock")))
}

fn locks() -> Result<bool> {
    Ok(in_force(LOCKS)? == Some(1))
}

/// A policy comes before the user's own setting.
fn in_force(name: &str) -> Result<Option<u32>> {
    Ok(number(POLICY, name)?.or(number(DESKTOP, name)?))
}

/// Undoes [`take`], but for whatever the user has changed since.
pub fn give_back(program: &Path) -> Result<Found> {
    if !is_chosen(program)? {
        RECORD.delete()?;
        return Ok(Found::Another);
    }
    for name in [IS_ON, WAIT] {
        let written = RECORD.get(&written(name))?;
        // If the user has since had it lock, these two time that lock.
        if !locks()? && written.is_some() && written == DESKTOP.get(name)? {
            DESKTOP.set(name, RECORD.get(name)?.as_ref())?;
        }
    }
    DESKTOP.set(PROGRAM, RECORD.get(PROGRAM)?.as_ref())?;
    RECORD.delete()?;
    tell_the_session()?;
    Ok(Found::Ours)
}

fn is_chosen(program: &Path) -> Result<bool> {
    let Some(chosen) = DESKTOP.get_text(PROGRAM)? else {
        return Ok(false);
    };
    // The Screen Saver dialog writes the path back in its short form, with names like LIFERE~1.
    let chosen = Path::new(&chosen);
    Ok(chosen.as_os_str().eq_ignore_ascii_case(program) || file::is_same(chosen, program))
}

/// The record is written first, so that an interruption loses nothing. It keeps the user's own value
/// through any number of our changes.
fn change(name: &str, value: &Value) -> Result<()> {
    let present = DESKTOP.get(name)?;
    if present.is_none() || present != RECORD.get(&written(name))? {
        RECORD.set(name, present.as_ref())?;
    }
    RECORD.set(&written(name), Some(value))?;
    DESKTOP.set(name, Some(value))
}

fn written(name: &str) -> String {
    format!("{name} as installed")
}

/// The desktop's settings hold numbers as text.
fn number(key: RegistryKey, name: &str) -> Result<Option<u32>> {
    Ok(key
        .get_text(name)?
        .and_then(|text| text.trim().parse().ok()))
}

/// Windows looks up the program each time, but reads the other settings only at sign-in. If it
/// refuses them now, they therefore still take effect then.
fn tell_the_session() -> Result<()> {
    let wait = number(DESKTOP, WAIT)?.unwrap_or(0);
    let is_on = number(DESKTOP, IS_ON)?.unwrap_or(0);
    // SAFETY: Neither action reads the pointer. With no flags, they leave the registry alone.
    unsafe {
        SystemParametersInfoW(SPI_SETSCREENSAVETIMEOUT, wait, null_mut(), 0);
        SystemParametersInfoW(SPI_SETSCREENSAVEACTIVE, is_on, null_mut(), 0);
    }
    Ok(())
}
