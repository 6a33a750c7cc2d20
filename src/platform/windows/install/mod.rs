//! Installing on Windows, for this user alone.

mod choice;
mod program;
mod registry;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs};

use choice::Found;

use crate::console;
use crate::core::base::{Error, Result, fail, file, misuse};
use crate::platform::InstallOptions;
use crate::platform::status::Status;

/// Windows lets nobody replace or remove a program that is running, as the dialog's preview does.
const IF_IN_USE: &str = "if Screen Saver Settings is open, close it and try again";

pub fn install(options: &InstallOptions, wait: Option<u64>) -> Result<()> {
    refuse_other_systems_flags(options)?;
    let path = screensaver()?;
    choice::refuse_a_new_lock()?;
    put_screensaver(&path)?;
    choice::take(&path, wait)?;
    console::print(format!("{} is now your screensaver", path.display()))
}

pub fn set_wait(seconds: u64) -> Result<()> {
    choice::set_wait(&screensaver()?, seconds)
}

pub fn status(wait: u64) -> Result<Status> {
    choice::status(&screensaver()?, wait)
}

pub fn uninstall(options: &InstallOptions) -> Result<()> {
    refuse_other_systems_flags(options)?;
    let path = screensaver()?;
    console::print(match choice::give_back(&path)? {
        Found::Ours => "you have your earlier screensaver back, if you had one",
        Found::Another => "lifereel is not your screensaver, so your choice stands",
    })?;
    // The settings may have been opened from that very file, which cannot remove itself.
    if file::is_same(&path, &env::current_exe()?) {
        return Ok(());
    }
    match fs::remove_file(&path) {
        Ok(()) => {}
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
        Err(cause) => fail!("{}: {cause}; {IF_IN_USE}", path.display()),
    }
    // This fails, as it should, if the folder holds anything else.
    let _ = path.parent().map(fs::remove_dir);
    console::print(format!("removed {}", path.display()))
}

fn refuse_other_systems_flags(options: &InstallOptions) -> Result<()> {
    if options.idle {
        misuse!("Windows starts the screensaver itself, so --idle is not needed; leave it out");
    }
    if options.system {
        misuse!(
            "--system puts files for Linux desktops under {}; on Windows, leave it out",
            options.prefix.display()
        );
    }
    Ok(())
}

fn screensaver() -> Result<PathBuf> {
    let folder = env::var_os("LOCALAPPDATA").map(PathBuf::from);
    let Some(folder) = folder.filter(|folder| folder.is_absolute()) else {
        fail!("there is no folder to keep lifereel.scr in; set LOCALAPPDATA");
    };
    Ok(folder.join(r"lifereel\lifereel.scr"))
}

fn put_screensaver(path: &Path) -> Result<()> {
    let running = env::current_exe()?;
    let shipped = running.with_extension("scr");
    // Any change would void a signature. A build from source has none, and no `.scr` beside it.
    let bytes = match shipped.is_file() {
        true => fs::read(&shipped).map_err(|cause| Error::from(cause).in_file(shipped.display())),
        false => fs::read(&running)
            .map_err(Error::from)
            .and_then(program::without_console)
            .map_err(|error| error.in_file(running.display())),
    }?;
    if fs::read(path).is_ok_and(|present| present == bytes) {
        return Ok(());
    }
    match file::write(path, |out| Ok(out.write_all(&bytes)?)) {
        Ok(_) => Ok(()),
        Err(_) if path.exists() => fail!("{} cannot be replaced; {IF_IN_USE}", path.display()),
        Err(error) => Err(error.in_file(path.display())),
    }
}
