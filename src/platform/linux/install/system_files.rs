//! The system-wide files: XScreenSaver's settings page, and the entry for MATE and Xfce.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::entries;
use crate::core::base::Result;
use crate::core::base::file::Scratch;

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
pub struct SystemFile<'a> {
    pub path: &'a Path,
    content: Vec<u8>,
    mode: u32,
}

impl Paths {
    pub fn under(prefix: &Path) -> Self {
        Self {
            program: prefix.join("libexec/xscreensaver/lifereel"),
            settings_page: prefix.join("share/xscreensaver/config/lifereel.xml"),
            desktop_entry: prefix.join("share/applications/screensavers/lifereel.desktop"),
        }
    }

    pub fn all(&self) -> [&Path; 3] {
        [&self.program, &self.settings_page, &self.desktop_entry]
    }

    /// Whether a package put the files here. It links to its program, where `install` makes a copy.
    pub fn belong_to_a_package(&self) -> bool {
        let link = fs::read_link(&self.program);
        link.is_ok_and(|target| target == Path::new(PACKAGES_LINK)) && self.program.exists()
    }

    /// What goes in each place, given the bytes of the `program`.
    pub fn files(&self, program: Vec<u8>) -> Result<[SystemFile<'_>; 3]> {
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
    pub fn prepare(&self) -> io::Result<()> {
        make_folder(self.folder())?;
        tempfile::tempfile_in(self.folder()).map(drop)
    }

    /// Replaces whatever is at the path, even a program that is read-only or running.
    pub fn write(&self) -> Result<()> {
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
