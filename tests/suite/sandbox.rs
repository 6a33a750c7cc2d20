//! An empty folder to run lifereel in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

pub const LIFEREEL: &str = env!("CARGO_BIN_EXE_lifereel");

/// This is generous, because a busy machine must not fail a test. Only a real failure waits it out.
const WAIT_LIMIT: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A temporary folder, which is the working and home directory of the programs run in it.
pub struct Sandbox(tempfile::TempDir);

/// A finished program's exit status, standard output and standard error.
pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }
}

impl Outcome {
    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.status, Some(0), "{}{}", self.out, self.err);
        self
    }

    /// Asserts that the program exited with `status` and one error, which mentions each of `words`.
    #[track_caller]
    pub fn refused(self, status: i32, words: &[&str]) {
        assert_eq!(self.status, Some(status), "{}", self.err);
        assert_eq!(self.err.matches("error: ").count(), 1, "{}", self.err);
        for word in words {
            assert_contains(&self.err, word);
        }
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names in `folder`, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<String> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// A command that runs `program` in this folder, with no display to open.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .envs(["HOME", "USERPROFILE", "APPDATA"].map(|name| (name, self.0.path())));
        for name in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "XSCREENSAVER_WINDOW",
            "CLICOLOR_FORCE",
            "LIFEREEL_CONFIG",
            "XDG_CONFIG_HOME",
            "XDG_CURRENT_DESKTOP",
            "XDG_SESSION_TYPE",
            "SWAYSOCK",
            "SUDO_USER",
        ] {
            command.env_remove(name);
        }
        command
    }

    /// Lifereel, with arguments split as a shell would split them. `LIFEREEL_UNDER_TEST` may
    /// name another build of it, such as one for ARM.
    pub fn command(&self, arguments: &str) -> Command {
        let other = std::env::var("LIFEREEL_UNDER_TEST");
        let mut command = self.program(other.as_deref().unwrap_or(LIFEREEL));
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        self.command(arguments).output().unwrap().into()
    }

    /// What lifereel prints, when it must succeed.
    #[track_caller]
    pub fn out(&self, arguments: &str) -> String {
        self.run(arguments).succeeded().out
    }

    /// Runs a line of shell, in which `lifereel` is the program under test.
    pub fn shell(&self, line: &str) -> Outcome {
        let folder = Path::new(LIFEREEL).parent().unwrap();
        let inherited = std::env::var("PATH").unwrap();
        let path = format!("{}:{inherited}", folder.display());
        self.program("bash")
            .env("PATH", path)
            .args(["-o", "pipefail", "-c", line])
            .output()
            .unwrap()
            .into()
    }

    pub fn info(&self, arguments: &str) -> serde_json::Value {
        let json = self.out(&format!("info {arguments} --json"));
        serde_json::from_str(&json).unwrap()
    }
}

/// The generations in text output.
pub fn pictures(text: &str) -> Vec<&str> {
    text.trim_end().split("\n\n").collect()
}

/// Asserts that `text` contains `part`, and shows both if it does not.
#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no '{part}' in: {text}");
}

/// Polls `condition` until it holds. `what` describes it, for the failure if it never does.
#[cfg_attr(not(unix), allow(dead_code))]
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < WAIT_LIMIT, "gave up waiting until {what}");
        std::thread::sleep(POLL_INTERVAL);
    }
}
