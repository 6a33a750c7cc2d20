//! Writing the files by which a desktop knows of a screensaver, and removing them.

mod autostart;
mod entries;
mod programs;
mod system_files;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fs};

use programs::Defaults;
use system_files::Paths;

use super::session::Session;
use crate::console;
use crate::core::base::{Error, Result, fail, file};
use crate::platform::InstallOptions;

/// Where distributions put the hosts, and so where the hosts look for screensavers.
const HOSTS_PREFIX: &str = "/usr";

pub fn install(session: &Session, options: &InstallOptions) -> Result<()> {
    let binary = env::current_exe()?;
    if options.idle {
        return start_at_login(session, &binary);
    }
    let outcome = register_with_hosts(options, &binary);
    if session.has_no_host() {
        console::note(
            "this desktop has no screensaver host of its own; \
             `lifereel install --idle` has it start lifereel without one",
        );
    }
    outcome
}

pub fn uninstall(options: &InstallOptions) -> Result<()> {
    if options.system {
        remove_system_files(&std::path::absolute(&options.prefix)?)?;
    }
    let path = autostart::path()?;
    if path.exists() {
        remove_autostart_entry(&path)?;
    } else if options.idle {
        console::print(format!("there is no {}", path.display()))?;
    }
    if options.idle {
        return Ok(());
    }
    remove_from_list()
}

fn register_with_hosts(options: &InstallOptions, binary: &Path) -> Result<()> {
    if !options.system {
        return add_to_list(binary);
    }
    let prefix = std::path::absolute(&options.prefix)?;
    let paths = Paths::under(&prefix);
    write_system_files(&paths, &prefix, binary)?;
    if programs::can_run(binary) {
        add_to_list(binary)?;
    } else {
        add_to_list(&paths.program)?;
    }
    if env::var_os("SUDO_USER").is_some() {
        console::note("for your own XScreenSaver list, also run `lifereel install` without sudo");
    }
    Ok(())
}

fn write_system_files(paths: &Paths, prefix: &Path, binary: &Path) -> Result<()> {
    if paths.belong_to_a_package() {
        return console::print("the lifereel package has installed the system files already");
    }
    let program = fs::read(binary).map_err(|cause| at(binary, cause))?;
    let files = paths.files(program)?;
    // Every folder is tried first, so that a refusal does not leave half an install.
    for file in &files {
        file.prepare()
            .map_err(|cause| system_error(cause, file.path, "install", prefix))?;
    }
    for file in &files {
        file.write().map_err(|error| at(file.path, error))?;
        console::print(format!("wrote {}", file.path.display()))?;
    }
    if prefix != Path::new(HOSTS_PREFIX) {
        console::warn(format!(
            "MATE, Xfce and XScreenSaver's settings page look only in their own folders, which \
             are usually under {HOSTS_PREFIX}; unless they are installed under {}, MATE and Xfce \
             will show a black screen, so leave out --prefix",
            prefix.display()
        ));
    }
    Ok(())
}

fn remove_system_files(prefix: &Path) -> Result<()> {
    let paths = Paths::under(prefix);
    if paths.belong_to_a_package() {
        console::warn(
            "the system files belong to the lifereel package; remove that to remove them",
        );
        return Ok(());
    }
    for path in paths.all() {
        match fs::symlink_metadata(path).and_then(|_| fs::remove_file(path)) {
            Ok(()) => console::print(format!("removed {}", path.display()))?,
            Err(cause) if is_absent(&cause) => {}
            Err(cause) => return Err(system_error(cause, path, "uninstall", prefix)),
        }
    }
    Ok(())
}

/// Gives a refusal its remedy. The command has the program's full path, since sudo has a `PATH` of
/// its own, which lacks `~/.cargo/bin`.
fn system_error(cause: io::Error, path: &Path, verb: &str, prefix: &Path) -> Error {
    if cause.kind() != ErrorKind::PermissionDenied {
        return at(path, cause);
    }
    let binary = env::current_exe().unwrap_or_else(|_| "lifereel".into());
    let mut command = format!("sudo {} {verb} --system", shell_word(&binary));
    if prefix != Path::new(HOSTS_PREFIX) {
        command += &format!(" --prefix {}", shell_word(prefix));
    }
    at(
        path,
        Error::new(format!("permission denied; run: {command}")),
    )
}

fn add_to_list(binary: &Path) -> Result<()> {
    let path = settings_path()?;
    let before = read_if_there(&path)?;
    let after = programs::with_lifereel(&before, binary, &Defaults::of_this_system())
        .map_err(|error| at(&path, error))?;
    if after == before {
        return console::print(format!("lifereel is already in {}", path.display()));
    }
    replace(&path, &after)?;
    console::print(format!(
        "added lifereel to {}; choose it in xscreensaver-settings",
        path.display()
    ))
}

fn remove_from_list() -> Result<()> {
    let path = settings_path()?;
    let name = path.display();
    let before = read_if_there(&path)?;
    let after = programs::without_lifereel(&before, &Defaults::of_this_system())
        .map_err(|error| at(&path, error))?;
    if after != before {
        if after.is_empty() && !path.is_symlink() {
            remove(&path)?;
        } else {
            replace(&path, &after)?;
        }
        console::print(format!("removed lifereel from {name}"))?;
    } else if !programs::has_lifereel(&after) {
        console::print(format!("lifereel is not in {name}"))?;
    }
    if programs::has_lifereel(&after) {
        console::warn(format!(
            "{name} still runs lifereel from an entry that install did not add; \
             delete that by hand if you do not want it"
        ));
    }
    Ok(())
}

fn start_at_login(session: &Session, binary: &Path) -> Result<()> {
    let path = autostart::path()?;
    let entry = autostart::entry(binary)?;
    let before = read_if_there(&path)?;
    if !before.is_empty() && !autostart::is_installed_entry(&before) {
        fail!(
            "{} was not written by lifereel; keep it, or move it away and try again",
            path.display()
        );
    }
    if before != entry.as_bytes() {
        replace(&path, entry.as_bytes())?;
    }
    console::print(format!(
        "{} starts `lifereel idle` from your next login",
        path.display()
    ))?;
    if session.may_be_sway() {
        console::print(format!(
            "sway reads no autostart folder; for sway, add this line to its config file:\n\
             exec {} idle",
            shell_word(binary)
        ))?;
    }
    Ok(())
}

fn remove_autostart_entry(path: &Path) -> Result<()> {
    if !autostart::is_installed_entry(&read_if_there(path)?) {
        console::warn(format!(
            "{} was not written by lifereel; delete it by hand if you do not want it",
            path.display()
        ));
        return Ok(());
    }
    remove(path)?;
    console::print(format!("removed {}", path.display()))
}

fn settings_path() -> Result<PathBuf> {
    match env::home_dir() {
        Some(home) => Ok(home.join(".xscreensaver")),
        None => fail!("there is no home folder to find .xscreensaver in; set HOME"),
    }
}

/// The bytes of a file, which are none if there is no file yet.
fn read_if_there(path: &Path) -> Result<Vec<u8>> {
    match fs::read(path) {
        Err(cause) if is_absent(&cause) => Ok(Vec::new()),
        bytes => bytes.map_err(|cause| at(path, cause)),
    }
}

fn is_absent(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    // The writer's own remedy is to choose another name, and these files have only one.
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        let path = path.display();
        fail!("{path}: the file is read-only; make it writable, and try again");
    }
    file::write(path, |out| Ok(out.write_all(bytes)?))
        .map(drop)
        .map_err(|error| at(path, error))
}

fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).map_err(|cause| at(path, cause))
}

fn at(path: &Path, error: impl Into<Error>) -> Error {
    error.into().in_file(path.display())
}

/// `path` as it must be typed in a shell.
fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = |c: char| c.is_alphanumeric() || "/._-+".contains(c);
    if text.chars().all(is_plain) {
        text.into_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
