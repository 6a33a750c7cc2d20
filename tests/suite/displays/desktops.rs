//! Whole desktops with two monitors, each inside an X server that is its screens, keyboard and
//! mouse.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use image::RgbImage;
use image::imageops::crop_imm;

use super::bus::Bus;
use super::desk::{Desk, Running, eventually, pause};
use crate::sandbox::{LIFEREEL, Outcome};

/// Compositors refuse to run as root, so root's tests run them as this user and group.
const NOBODY: u32 = 65534;
/// A compositor runs this, to tell the test what it offers to the programs inside it.
const REPORT: &str = "env > report.part && mv report.part report";
const OFFERED: [&str; 4] = ["DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "SWAYSOCK"];
const POLLS_BEFORE_KILLING: u32 = 100;
/// The first monitor has this size, and the second is to its right.
const FIRST: (u32, u32) = (800, 600);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    /// It has no window manager until [`Desk::window_manager`] starts one.
    X11,
    Mutter,
    /// This is mutter with the whole of GNOME's shell, which starts with its overview open.
    Shell,
    KWin,
    Sway,
}

pub struct Desktop {
    pub kind: Kind,
    // Fields are dropped in order, and a compositor should leave before its bus and X server.
    compositor: Option<Group>,
    pub bus: Bus,
    /// This is the outer X server. Its sandbox is the desktop's home folder.
    pub desk: Desk,
    environment: BTreeMap<String, String>,
    user: Option<u32>,
}

/// A process and all that it starts, none of which outlives its test.
struct Group(Child);

impl Group {
    fn signal(&self, name: &str) {
        let line = format!("kill -{name} -- -{} 2> /dev/null", self.0.id());
        let _ = Command::new("bash").args(["-c", &line]).status();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // A compositor that is asked to leave removes its XWayland's socket and lock.
        self.signal("TERM");
        for _ in 0..POLLS_BEFORE_KILLING {
            if !matches!(self.0.try_wait(), Ok(None)) {
                break;
            }
            pause(0.05);
        }
        self.signal("KILL");
        let _ = self.0.wait();
    }
}

impl Desktop {
    pub fn start(kind: Kind) -> Self {
        let desk = Desk::with("-ac -screen 0 1600x600x24");
        let home = desk.sandbox.path("");
        let runtime = desk.sandbox.path("run");
        let user = (home.metadata().unwrap().uid() == 0).then_some(NOBODY);
        fs::create_dir(&runtime).unwrap();
        for folder in [&home, &runtime] {
            fs::set_permissions(folder, fs::Permissions::from_mode(0o700)).unwrap();
            chown(folder, user, user).unwrap();
        }
        // The build folder may be closed to the desktop's user.
        let copy = format!("mkdir -m 755 bin && install '{LIFEREEL}' bin/lifereel");
        desk.shell(&copy).succeeded();
        let bus = Bus::start(&desk.sandbox);
        let inherited = std::env::var("PATH").unwrap();
        let environment = [
            ("PATH", format!("{}bin:{inherited}", home.display())),
            ("HOME", home.display().to_string()),
            ("XDG_RUNTIME_DIR", runtime.display().to_string()),
            ("DBUS_SESSION_BUS_ADDRESS", bus.address.clone()),
            // The real login must have no say.
            ("DBUS_SYSTEM_BUS_ADDRESS", bus.address.clone()),
            ("GSETTINGS_BACKEND", "keyfile".to_owned()),
            ("DISPLAY", desk.display.clone()),
        ];
        let mut desktop = Self {
            kind,
            compositor: None,
            bus,
            desk,
            environment: BTreeMap::from(environment.map(|(name, value)| (name.into(), value))),
            user,
        };
        match kind {
            Kind::X11 => desktop.split_screen(),
            Kind::Mutter => desktop.start_mutter(),
            Kind::Shell => desktop.start_shell(),
            Kind::KWin => desktop.start_kwin(),
            Kind::Sway => desktop.start_sway(),
        }
        if kind != Kind::Shell {
            eventually("the desktop has two monitors", || {
                (desktop.areas().len() == 2).then_some(())
            });
        }
        desktop
    }

    fn split_screen(&self) {
        self.shell(
            "xrandr --setmonitor '*first' 800/212x600/159+0+0 screen && \
             xrandr --setmonitor second 640/169x480/127+800+0 none",
        )
        .succeeded();
    }

    fn start_mutter(&mut self) {
        // Mutter leaves when its command does.
        self.start_compositor(&format!(
            "MUTTER_DEBUG_NUM_DUMMY_MONITORS=2 MUTTER_DEBUG_DUMMY_MODE_SPECS=800x600:640x480 \
             exec mutter --nested --wayland -- sh -c '{REPORT}; exec tail --pid=$PPID -f /dev/null'"
        ));
    }

    /// It has finished starting once its overview is open.
    fn start_shell(&mut self) {
        self.start_compositor(&format!(
            "(until gdbus call --session --dest org.gnome.Shell --object-path /org/gnome/Shell \
                 --method org.freedesktop.DBus.Properties.Get org.gnome.Shell OverviewActive | grep true; \
               do sleep 0.2; done; export WAYLAND_DISPLAY=shell; unset DISPLAY; {REPORT}) & \
             MUTTER_DEBUG_NUM_DUMMY_MONITORS=2 MUTTER_DEBUG_DUMMY_MODE_SPECS=800x600 \
             exec gnome-shell --nested --wayland --no-x11 --wayland-display shell"
        ));
        self.environment.remove("DISPLAY");
    }

    fn start_kwin(&mut self) {
        // The installed program asks for a capability that a container may lack. A copy does not.
        self.desk
            .shell("install \"$(command -v kwin_wayland)\" bin/")
            .succeeded();
        self.start_compositor(&format!(
            "KWIN_COMPOSE=Q exec kwin_wayland --x11-display $DISPLAY --width 800 --height 600 \
             --output-count 2 --xwayland --no-lockscreen 'sh -c \"{REPORT}\"'"
        ));
        self.place_second_monitor();
    }

    fn start_sway(&mut self) {
        let configuration = format!(
            "output X11-1 mode 800x600 position 0 0\n\
             output X11-2 mode 640x480 position 800 0\n\
             xwayland force\n\
             swaybg_command -\n\
             exec {REPORT}\n"
        );
        // Sway heeds its windows' close buttons only if this atom exists when it starts.
        self.shell("xprop -root -f WM_DELETE_WINDOW 8s -set WM_DELETE_WINDOW ''")
            .succeeded();
        self.desk.sandbox.write("sway.conf", configuration);
        self.start_compositor(
            "WLR_BACKENDS=x11 WLR_X11_OUTPUTS=2 WLR_RENDERER=pixman exec sway -c sway.conf",
        );
        self.place_second_monitor();
    }

    fn start_compositor(&mut self, line: &str) {
        let sandbox = &self.desk.sandbox;
        let log = File::create(sandbox.path("compositor.log")).unwrap();
        // A test that is killed drops nothing, and mutter would outlive its X server.
        let mut command = self.program("setpriv");
        command
            .args(["--pdeathsig", "KILL", "bash", "-c", line])
            .process_group(0)
            .stdout(log.try_clone().unwrap())
            .stderr(log);
        let compositor = self.compositor.insert(Group(command.spawn().unwrap()));
        let report = eventually("the compositor is up", || {
            let has_ended = compositor.0.try_wait().unwrap().is_some();
            assert!(!has_ended, "{}", sandbox.text("compositor.log"));
            fs::read_to_string(sandbox.path("report")).ok()
        });
        for (name, value) in report.lines().filter_map(|line| line.split_once('=')) {
            if OFFERED.contains(&name) {
                self.environment.insert(name.into(), value.into());
            }
        }
    }

    /// KWin and sway open a window for each monitor, one on top of the other.
    fn place_second_monitor(&self) {
        let second = eventually("each monitor has a window", || {
            let tree = self.desk.shell("xwininfo -root -children").out;
            let mut windows: Vec<u32> = tree
                .lines()
                .filter(|line| line.contains(" 800x600+") || line.contains(" 640x480+"))
                .filter_map(|line| line.split_whitespace().next()?.strip_prefix("0x"))
                .filter_map(|id| u32::from_str_radix(id, 16).ok())
                .collect();
            windows.sort();
            windows.get(1).copied()
        });
        self.xdotool(&format!("windowmove {second} {} 0", FIRST.0));
    }

    /// The size and place of each monitor, from left to right.
    pub fn areas(&self) -> Vec<String> {
        let listing = self
            .shell("xrandr --listmonitors | sed -E 's|/[0-9]+||g'")
            .out;
        let areas = listing
            .lines()
            .skip(1)
            .filter_map(|line| line.split_whitespace().nth(2));
        let mut areas = Vec::from_iter(areas.map(str::to_owned));
        areas.sort_by_key(|area| area.split('+').nth(1).map(str::to_owned));
        areas
    }

    pub fn signal_the_compositor(&self, name: &str) {
        self.compositor.as_ref().unwrap().signal(name);
    }

    /// A command that runs `program` inside the desktop, as its user and in its home folder.
    pub fn program(&self, program: &str) -> Command {
        let mut command = self.desk.sandbox.program(program);
        command.env_clear().envs(&self.environment);
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }

    /// Lifereel inside the desktop, with arguments split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program("lifereel");
        command.args(shlex::split(arguments).unwrap());
        command
    }

    /// Starts `command`, with its output going to the files `out` and `err`.
    pub fn spawn(&self, command: &mut Command) -> Running {
        self.desk.spawn(command)
    }

    /// Runs a line of shell inside the desktop, in which `lifereel` is the program under test.
    pub fn shell(&self, line: &str) -> Outcome {
        let mut command = self.program("bash");
        command.args(["-o", "pipefail", "-c", line]);
        command.output().unwrap().into()
    }

    /// Works the desktop's keyboard and mouse. The second monitor begins 800 pixels from the left.
    ///
    /// Mutter tells no program of a `mousemove` within its window, since that is a warp and comes
    /// from no device. A `mousemove_relative` is taken for a real mouse.
    pub fn xdotool(&self, commands: &str) {
        self.desk.xdotool(commands);
    }

    /// A screenshot of each monitor, at the place and size that it has to begin with.
    pub fn monitors(&self) -> [RgbImage; 2] {
        let (width, height) = match self.kind {
            Kind::X11 | Kind::Sway => (640, 480),
            Kind::Mutter | Kind::Shell | Kind::KWin => FIRST,
        };
        let screen = self.desk.screenshot("root");
        [
            crop_imm(&screen, 0, 0, FIRST.0, FIRST.1).to_image(),
            crop_imm(&screen, FIRST.0, 0, width, height).to_image(),
        ]
    }

    #[track_caller]
    pub fn sees(&self, what: &str, is_it: impl Fn(&[RgbImage; 2]) -> bool) -> [RgbImage; 2] {
        let what = format!("{what}, on {:?}", self.kind);
        eventually(&what, || Some(self.monitors()).filter(&is_it))
    }
}
