//! The manual's recipes, followed with the real screensaver hosts.

use std::env;

use super::desk::{Desk, Running, eventually};
use super::hosted::shows_the_scene;
use crate::manual;
use crate::sandbox::LIFEREEL;

/// The commands under a `heading` of the manual.
fn recipe(heading: &str) -> String {
    manual::code(|block| block.heading == heading && block.language == "sh").remove(0)
}

/// A desk whose user has chosen the scene that [`shows_the_scene`] looks for.
fn small_desk() -> Desk {
    let desk = Desk::with("-screen 0 800x600x24");
    let settings = "scenes = ['pulsar']\nthemes = ['chalk']\npace = 0.04\n";
    desk.sandbox.write(".config/lifereel/config.toml", settings);
    desk
}

/// Starts XScreenSaver with these `settings`.
fn start_xscreensaver(desk: &Desk, settings: &str) -> Running {
    desk.sandbox.write(".xscreensaver", settings);
    // The daemon's user may not be able to reach the build folder.
    desk.shell(&format!("cp {LIFEREEL} . && chmod -R a+rX ."))
        .succeeded();
    // The daemon launches nothing as root.
    let daemon = "exec $([ $EUID = 0 ] && echo setpriv --reuid=65534 --regid=65534 --clear-groups) \
                  xscreensaver --no-splash --verbose";
    let daemon = desk.start(desk.sandbox.program("bash").args(["-c", daemon]));
    eventually("the daemon answers", || {
        (desk.shell("xscreensaver-command --version").status == Some(0)).then_some(())
    });
    daemon
}

#[test]
#[ignore = "needs Xvfb and XScreenSaver"]
fn a_running_xscreensaver_plays_lifereel_after_one_command() {
    let desk = small_desk();
    let settings = "mode: random\nlock: False\nfade: False\nprograms: maze --root \\n\n";
    let _daemon = start_xscreensaver(&desk, settings);
    desk.shell(&format!(
        "set -e; PATH=$PWD:$PATH; {}",
        recipe("XScreenSaver")
    ))
    .succeeded();
    desk.shell("xscreensaver-command --activate").succeeded();
    desk.sees("root", "the scene is on the screen", shows_the_scene);
    assert!(!desk.sandbox.path(".config/autostart").exists());
    desk.shell("./lifereel uninstall").succeeded();
    assert_eq!(desk.sandbox.text(".xscreensaver"), settings);
}

#[test]
#[ignore = "needs Xvfb and XScreenSaver"]
fn xscreensaver_runs_the_same_choice_from_its_defaults_after_a_system_install() {
    let chosen_after = |command: &str| {
        let desk = small_desk();
        let _daemon =
            start_xscreensaver(&desk, "mode: one\nselected: 2\nlock: False\nfade: False\n");
        desk.shell(&format!("{command} && xscreensaver-command --activate"))
            .succeeded();
        eventually("a saver is started", || {
            let log = desk.sandbox.text("err");
            // The daemon forks helpers too, but gives only a saver a window.
            let line = log
                .lines()
                .find(|line| line.contains("forked") && line.contains("on window"))?;
            Some(line.split('"').nth(1)?.to_owned())
        })
    };
    let before = chosen_after("true");
    assert!(before.ends_with("--root"), "{before}");
    assert_eq!(
        chosen_after("lifereel install --system --prefix usr"),
        before
    );
}

#[test]
#[ignore = "needs Xvfb and xsecurelock"]
fn xsecurelock_runs_the_recipe() {
    let desk = small_desk();
    let commands = recipe("xsecurelock");
    let script = format!("PATH=$(dirname {LIFEREEL}):$PATH; exec env {commands}");
    let _lock = desk.start(desk.sandbox.program("bash").args(["-c", &script]));
    desk.sees("root", "the scene is on the screen", shows_the_scene);
}

#[test]
#[ignore = "needs Xvfb, XScreenSaver, xsecurelock and xrdb"]
fn xsecurelock_keeps_its_savers_when_install_makes_the_first_list() {
    let desk = small_desk();
    let sandbox = &desk.sandbox;
    let savers = || {
        let script = "XSECURELOCK_XSCREENSAVER_PATH=/usr/libexec/xscreensaver \
                      /usr/libexec/xsecurelock/saver_xscreensaver --list_all_savers | \
                      sed 's|.*/xscreensaver/||; s| .*||' | grep -v ^xscreensaver- | sort -u";
        desk.shell(script).succeeded().out
    };
    let before = savers();
    assert!(before.lines().count() > 10, "{before}");
    sandbox.out("install --system --prefix usr");
    assert_eq!(savers(), before);
    sandbox.out("uninstall");
    assert!(!sandbox.path(".xscreensaver").exists());
}

/// Follows the recipe under `heading` in the system at `root`, and sees `daemon` play the scene.
///
/// The hosts take screensavers only from `/usr`. In a private view of the system, the folders there
/// are empty and writable, and vanish afterwards with every process that was started.
fn follow_in_private(root: &str, heading: &str, desktop: &str, daemon: &str) {
    let desk = small_desk();
    let script = format!(
        "set -e
         sudo() {{ env PATH=/usr/bin:/bin \"$@\"; }}
         {}
         {daemon} &
         until [[ $({daemon}-command --query) = *' is active'* ]]; do
           {daemon}-command --activate || true
         done
         wait",
        recipe(heading)
    );
    let mut bwrap = desk.sandbox.program("bwrap");
    bwrap.env_clear();
    bwrap.env("PATH", "/run/bin:/usr/bin:/bin");
    bwrap.env("XDG_CURRENT_DESKTOP", desktop);
    bwrap.env("NO_AT_BRIDGE", "1");
    bwrap.args(["--unshare-pid", "--die-with-parent", "--ro-bind", root, "/"]);
    bwrap.args(["--dev", "/dev", "--proc", "/proc"]);
    for folder in [
        "/run",
        "/tmp",
        "/usr/libexec/xscreensaver",
        "/usr/share/xscreensaver/config",
        "/usr/share/applications/screensavers",
    ] {
        bwrap.args(["--tmpfs", folder]);
    }
    bwrap.args(["--ro-bind", "/tmp/.X11-unix", "/tmp/.X11-unix"]);
    bwrap.args(["--ro-bind", LIFEREEL, "/run/bin/lifereel"]);
    bwrap.args(["--bind", ".", "/run/home"]);
    bwrap.args(["--setenv", "HOME", "/run/home", "--chdir", "/run/home"]);
    bwrap.args(["dbus-run-session", "--", "bash", "-c", &script]);

    let mut session = desk.start(&mut bwrap);
    eventually("the scene is on the screen", || {
        assert!(session.is_alive(), "{}", desk.sandbox.text("err"));
        shows_the_scene(&desk.screenshot("root")).then_some(())
    });
    let log = desk.sandbox.text("err");
    assert!(!log.contains("--prefix"), "/usr needs no warning: {log}");
}

#[test]
#[ignore = "needs Xvfb, bubblewrap and mate-screensaver"]
fn mate_runs_the_recipe() {
    follow_in_private("/", "MATE", "MATE", "mate-screensaver");
}

#[test]
#[ignore = "needs Xvfb, bubblewrap, and xfce4-screensaver, installed or from unpack-xfce"]
fn xfce_runs_the_recipe() {
    let root = env::var("LIFEREEL_XFCE_ROOT").unwrap_or("/".to_owned());
    follow_in_private(&root, "Xfce", "XFCE", "xfce4-screensaver");
}
