//! The user's choice of screensaver: making it ours, and giving it back.

use std::path::Path;
use std::ptr::null_mut;

use windows_sys::Win32::UI::WindowsAndMessaging::{
    SPI_SETSCREENSAVEACTIVE, SPI_SETSCREENSAVETIMEOUT, SystemParametersInfoW,
};

use super::registry::{RegistryKey, Value, text};
use crate::core::base::{Result, file};
use crate::platform::idle::DEFAULT_IDLE_SECONDS;

const DESKTOP: RegistryKey = RegistryKey(r"Control Panel\Desktop");
const POLICY: RegistryKey =
    RegistryKey(r"Software\Policies\Microsoft\Windows\Control Panel\Desktop");
/// For each setting that was changed, this holds what it was and what it was changed to.
const RECORD: RegistryKey = RegistryKey(r"Software\lifereel");

const PROGRAM: &str = "SCRNSAVE.EXE";
const IS_ON: &str = "ScreenSaveActive";
const WAIT: &str = "ScreenSaveTimeOut";

/// The wait for a user who has none, without which no screensaver would start.
const DEFAULT_WAIT_SECONDS: u32 = DEFAULT_IDLE_SECONDS as u32;

/// What [`give_back`] found.
pub enum Found {
    Ours,
    Another,
}

/// Makes `program` the screensaver, and gives the seconds for which Windows waits to start it.
pub fn take(program: &Path) -> Result<u32> {
    // A second install must not record the first as the user's own choice.
    if !is_chosen(program)? {
        RECORD.delete()?;
        change(PROGRAM, &text(program))?;
    }
    if number(DESKTOP, IS_ON)? != Some(1) {
        change(IS_ON, &text("1"))?;
    }
    let wait = number(DESKTOP, WAIT)?.filter(|&seconds| seconds > 0);
    if wait.is_none() {
        change(WAIT, &text(DEFAULT_WAIT_SECONDS.to_string()))?;
    }
    tell_the_session()?;
    Ok(wait.unwrap_or(DEFAULT_WAIT_SECONDS))
}

/// Undoes [`take`], but for whatever the user has changed since.
pub fn give_back(program: &Path) -> Result<Found> {
    if !is_chosen(program)? {
        RECORD.delete()?;
        return Ok(Found::Another);
    }
    for name in [IS_ON, WAIT] {
        let written = RECORD.get(&written(name))?;
        if written.is_some() && written == DESKTOP.get(name)? {
            DESKTOP.set(name, RECORD.get(name)?.as_ref())?;
        }
    }
    DESKTOP.set(PROGRAM, RECORD.get(PROGRAM)?.as_ref())?;
    RECORD.delete()?;
    tell_the_session()?;
    Ok(Found::Ours)
}

/// Whether a Group Policy names the screensaver or forbids one, so that the user has no say.
pub fn is_overruled() -> Result<bool> {
    Ok(POLICY.get(PROGRAM)?.is_some() || number(POLICY, IS_ON)? == Some(0))
}

fn is_chosen(program: &Path) -> Result<bool> {
    let Some(chosen) = DESKTOP.get_text(PROGRAM)? else {
        return Ok(false);
    };
    // The Screen Saver dialog writes the path back in its short form, with names like LIFERE~1.
    let chosen = Path::new(&chosen);
    Ok(chosen.as_os_str().eq_ignore_ascii_case(program) || file::is_same(chosen, program))
}

/// The record is written first, so that an interruption loses nothing.
fn change(name: &str, value: &Value) -> Result<()> {
    RECORD.set(name, DESKTOP.get(name)?.as_ref())?;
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
