//! The system-wide files: XScreenSaver's settings page, and the entry for MATE and Xfce.

use std::env;
use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::entries;
use super::files::{at, is_absent, shell_word};
use crate::console;
use crate::core::base::file::Scratch;
use crate::core::base::{Error, Result};

/// Where distributions put the hosts, and so where the hosts look for screensavers.
const HOSTS_PREFIX: &str = "/usr";

/// The controls that XScreenSaver's settings program shows for lifereel.
const SETTINGS_PAGE: &str = include_str!("settings-page.xml");

/// Where `packaging/deb` points the hosts' program.
const PACKAGES_LINK: &str = "../../bin/lifereel";

/// The mode of a program or a folder. Every user needs these files, whatever root's umask is.
const OPEN_TO_ALL: u32 = 0o755;
const READABLE_BY_ALL: u32 = 0o644;

/// Where a system-wide install puts its files.
pub struct Paths {
    /// MATE and Xfce refuse to run a screensaver from outside a few folders, and this is one.
    pub program: PathBuf,
    settings_page: PathBuf,
    desktop_entry: PathBuf,
}

/// A file that is ready to be written.
struct SystemFile<'a> {
    path: &'a Path,
    content: Vec<u8>,
    mode: u32,
}

pub fn write(paths: &Paths, prefix: &Path, binary: &Path) -> Result<()> {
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

pub fn remove(prefix: &Path) -> Result<()> {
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

impl Paths {
    pub fn under(prefix: &Path) -> Self {
        Self {
            program: prefix.join("libexec/xscreensaver/lifereel"),
            settings_page: prefix.join("share/xscreensaver/config/lifereel.xml"),
            desktop_entry: prefix.join("share/applications/screensavers/lifereel.desktop"),
        }
    }

    fn all(&self) -> [&Path; 3] {
        [&self.program, &self.settings_page, &self.desktop_entry]
    }

    /// Whether a package put the files here. It links to its program, where `install` makes a copy.
    fn belong_to_a_package(&self) -> bool {
        let link = fs::read_link(&self.program);
        link.is_ok_and(|target| target == Path::new(PACKAGES_LINK)) && self.program.exists()
    }

    /// What goes in each place, given the bytes of the `program`.
    fn files(&self, program: Vec<u8>) -> Result<[SystemFile<'_>; 3]> {
        Ok([
            SystemFile {
                path: &self.program,
                content: program,
                mode: OPEN_TO_ALL,
            },
            SystemFile {
                path: &self.settings_page,
                content: SETTINGS_PAGE.into(),
                mode: READABLE_BY_ALL,
            },
            SystemFile {
                path: &self.desktop_entry,
                content: desktop_entry(&self.program)?.into(),
                mode: READABLE_BY_ALL,
            },
        ])
    }
}

impl SystemFile<'_> {
    /// Makes the file's folder, and checks that it can be written in.
    fn prepare(&self) -> io::Result<()> {
        make_folder(self.folder())?;
        tempfile::tempfile_in(self.folder()).map(drop)
    }

    /// Replaces whatever is at the path, even a program that is read-only or running.
    fn write(&self) -> Result<()> {
        let scratch = Scratch::within(self.folder())?;
        let mut draft = scratch.create("draft")?;
        draft.write_all(&self.content)?;
        draft.set_permissions(Permissions::from_mode(self.mode))?;
        drop(draft);
        scratch.commit(|folder| Ok(fs::rename(folder.join("draft"), self.path)?))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(self.path)
    }
}

/// Makes `folder` and any missing above it. Those that exist keep their modes.
fn make_folder(folder: &Path) -> io::Result<()> {
    if let Some(parent) = folder.parent().filter(|parent| !parent.is_dir()) {
        make_folder(parent)?;
    }
    if folder.is_dir() {
        return Ok(());
    }
    fs::create_dir(folder)?;
    fs::set_permissions(folder, Permissions::from_mode(OPEN_TO_ALL))
}

/// The text of the file by which MATE and Xfce list `program` as a screensaver.
fn desktop_entry(program: &Path) -> Result<String> {
    let command = entries::command_lines(program, "--root")?;
    Ok(format!(
        "[Desktop Entry]\n\
         Type=Application\n\
         Name=lifereel\n\
         Comment=The Game of Life and other cellular automata\n\
         {command}\
         Categories=Screensaver;\n\
         OnlyShowIn=MATE;XFCE;\n\
         StartupNotify=false\n\
         Terminal=false\n"
    ))
}
