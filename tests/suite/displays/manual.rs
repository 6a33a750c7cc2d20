//! The manual's commands that need a display.

use super::desk::{Desk, eventually};
use crate::manual::{self, Needs};

/// A desk with the files that the manual supposes its reader to have, and a short wait for idleness.
fn readers_desk() -> Desk {
    let desk = Desk::with("-screen 0 1000x700x24");
    for name in ["downloaded.rle", "lecture/1.rle", "patterns/1.rle"] {
        desk.sandbox.write(name, "x = 3, y = 3\nb2o$2o$bo!");
    }
    desk.sandbox
        .write(".config/lifereel/config.toml", "idle-after = 1");
    for code in manual::code(|block| block.language == "toml") {
        let name = code.lines().next().unwrap().trim_start_matches("# ");
        desk.sandbox.write(name, &code);
    }
    desk
}

/// The commands without their comments, each once, that install and uninstall or that do not.
fn commands(installing: bool) -> Vec<String> {
    let bare = |line: String| line.split('#').next().unwrap().trim().to_owned();
    let mut commands: Vec<String> = manual::commands(Needs::Display)
        .into_iter()
        .map(bare)
        .collect();
    commands.retain(|line| line.contains("install") == installing);
    commands.sort();
    commands.dedup();
    assert!(commands.len() > 1);
    commands
}

#[test]
#[ignore = "needs Xvfb"]
fn each_command_for_a_window_draws_and_has_no_warning() {
    let desk = readers_desk();
    for line in commands(false) {
        let script = line.replacen("lifereel", &format!("exec {}", crate::sandbox::LIFEREEL), 1);
        let is_blank =
            |picture: &image::RgbImage| picture.pixels().all(|pixel| *pixel == picture[(0, 0)]);
        desk.sees("root", "the screen is empty", is_blank);
        let mut program = desk.start(desk.sandbox.program("bash").args(["-c", &script]));
        eventually(&format!("{line} draws"), || {
            assert!(program.is_alive(), "{line}: {}", desk.sandbox.text("err"));
            (!is_blank(&desk.screenshot("root"))).then_some(())
        });
        let said = desk.sandbox.text("err");
        assert!(!said.contains("warning: "), "{line}: {said}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn each_command_that_installs_is_undone_by_the_last() {
    let desk = readers_desk();
    let entry = desk.sandbox.path(".config/autostart/lifereel.desktop");
    for line in commands(true) {
        desk.shell(&line).succeeded();
        assert_eq!(entry.exists(), !line.contains("uninstall"), "{line}");
    }
    assert!(!entry.exists());
}
