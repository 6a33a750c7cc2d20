//! A private X server, and hands and eyes for it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use image::RgbImage;

use crate::decode;
use crate::sandbox::{Outcome, Sandbox};

pub struct Desk {
    pub sandbox: Sandbox,
    pub display: String,
    server: Running,
}

/// A process that does not outlive its test.
pub struct Running(pub Child);

impl Running {
    pub fn is_alive(&mut self) -> bool {
        self.0.try_wait().unwrap().is_none()
    }

    #[track_caller]
    pub fn ending(&mut self) -> ExitStatus {
        eventually("the program ends", || self.0.try_wait().unwrap())
    }

    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("bash")
                .args(["-c", &format!("kill -{name} {}", self.0.id())])
                .status()
                .unwrap()
                .success()
        );
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.is_alive() {
            self.signal("TERM");
            self.signal("CONT");
            let _ = self.0.wait();
        }
    }
}

#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(
            start.elapsed() < Duration::from_secs(40),
            "gave up waiting until {what}"
        );
        pause(0.05);
    }
}

pub fn pause(seconds: f64) {
    std::thread::sleep(Duration::from_secs_f64(seconds));
}

impl Desk {
    pub fn new() -> Self {
        Self::with("-screen 0 1400x900x24")
    }

    pub fn with(options: &str) -> Self {
        Self::served_by(Sandbox::new(), "Xvfb", options)
    }

    pub fn served_by(sandbox: Sandbox, program: &str, options: &str) -> Self {
        // KWin gives XWayland the lowest number that has no lock file, and a server that reports
        // its number makes none. So these keep clear of the low numbers.
        static LAST_NUMBER: Mutex<u32> = Mutex::new(200);
        // Servers start one at a time. A machine's first two would race to make the folder for
        // sockets, and the loser would run without a socket that lifereel can open.
        let mut last_number = LAST_NUMBER.lock().unwrap_or_else(PoisonError::into_inner);
        let (display, server) = eventually("an X server finds a free display", || {
            *last_number += 1;
            let display = format!(":{last_number}");
            let mut command = sandbox.program(program);
            command
                .args([&display, "-displayfd", "1", "-nolisten", "tcp", "-noreset"])
                .args(options.split(' '))
                .stdout(Stdio::piped())
                .stderr(Stdio::null());
            let mut server = Running(command.spawn().expect("the X server is installed"));
            let mut number = String::new();
            BufReader::new(server.0.stdout.as_mut().unwrap())
                .read_line(&mut number)
                .unwrap();
            (!number.is_empty()).then_some((display, server))
        });
        Self {
            sandbox,
            display,
            server,
        }
    }

    pub fn stop_the_server(&self) {
        self.server.signal("TERM");
    }

    pub fn shell(&self, line: &str) -> Outcome {
        self.sandbox
            .shell(&format!("export DISPLAY={}; {line}", self.display))
    }

    pub fn xdotool(&self, commands: &str) {
        self.shell(&format!("xdotool {commands}")).succeeded();
    }

    /// Starts `command` on this display, with its output going to the files `out` and `err`.
    pub fn start(&self, command: &mut Command) -> Running {
        self.spawn(command.env("DISPLAY", &self.display))
    }

    /// Does what [`Self::start`] does, on whichever display `command` names.
    pub fn spawn(&self, command: &mut Command) -> Running {
        let file = |name| {
            File::options()
                .create(true)
                .append(true)
                .open(self.sandbox.path(name))
                .unwrap()
        };
        Running(
            command
                .stdout(file("out"))
                .stderr(file("err"))
                .spawn()
                .unwrap(),
        )
    }

    pub fn window_manager(&self) -> Running {
        let manager = self.start(
            self.sandbox
                .program("openbox")
                .args(["--startup", "touch managed"]),
        );
        eventually("openbox is up", || {
            self.sandbox.path("managed").exists().then_some(())
        });
        manager
    }

    /// Starts lifereel, and gives its window once that has been drawn in.
    pub fn open(&self, arguments: &str) -> (Running, String) {
        self.open_command(
            self.sandbox
                .command(arguments)
                .env("XMODIFIERS", "@im=ibus"),
        )
    }

    /// Does what [`Self::open`] does, for a command whose environment the test has chosen.
    pub fn open_command(&self, command: &mut Command) -> (Running, String) {
        let program = self.start(command);
        let window = self.find("lifereel");
        self.sees(&window, "something drawn", |picture| {
            picture.pixels().any(|pixel| *pixel != picture[(0, 0)])
        });
        (program, window)
    }

    pub fn find(&self, title: &str) -> String {
        eventually("the window opens", || {
            self.shell(&format!("xdotool search --onlyvisible --name {title}"))
                .out
                .lines()
                .next()
                .map(str::to_owned)
        })
    }

    pub fn screenshot(&self, window: &str) -> RgbImage {
        let which = if window == "root" {
            "-root".to_owned()
        } else {
            format!("-id {window}")
        };
        self.shell(&format!(
            "xwd -silent -nobdrs {which} | convert xwd:- -define png:compression-level=1 \
             png24:shot.png"
        ))
        .succeeded();
        decode::png(&self.sandbox.read("shot.png"))
    }

    #[track_caller]
    pub fn sees(&self, window: &str, what: &str, is_it: impl Fn(&RgbImage) -> bool) -> RgbImage {
        eventually(what, || Some(self.screenshot(window)).filter(&is_it))
    }

    /// Waits until a moving show has dealt with all that happened before this call. That takes two
    /// new frames, since the first may already have been under way.
    #[track_caller]
    pub fn sees_it_carry_on(&self, window: &str) {
        let before = self.screenshot(window);
        let first = self.sees(window, "a new frame", |picture| *picture != before);
        self.sees(window, "another new frame", |picture| *picture != first);
    }

    /// Waits until the program has reported so many saved files.
    #[track_caller]
    pub fn saves(&self, count: usize) {
        eventually("enough files are saved", || {
            (self.sandbox.text("err").matches("saved output/").count() == count).then_some(())
        });
    }

    /// Waits for so many lines on standard output.
    pub fn lines(&self, count: usize) -> Vec<String> {
        let lines = || {
            self.sandbox
                .text("out")
                .lines()
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };
        eventually("enough is printed", || {
            Some(lines()).filter(|lines| lines.len() >= count)
        })
    }
}
