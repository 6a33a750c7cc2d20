//! The settings file and its window.

use image::{Rgb, RgbImage};

use super::desk::Desk;
use crate::decode::count;
use crate::sandbox::wait_until;

const FILE: &str = ".config/lifereel/config.toml";

/// A dimmed colour keeps more of its hue than its halved channels would.
fn is_mostly(picture: &RgbImage, color: [u8; 3]) -> bool {
    let is_near =
        |pixel: &&Rgb<u8>| (0..3).all(|channel| pixel[channel].abs_diff(color[channel]) <= 2);
    picture.pixels().filter(is_near).count() > picture.pixels().len() / 2
}

/// The names in the first so many lines of the log.
fn played(desk: &Desk, scenes: usize) -> Vec<String> {
    let name = |line: &String| line.split(' ').next().unwrap().to_owned();
    desk.lines(scenes)[..scenes].iter().map(name).collect()
}

#[test]
#[ignore = "needs Xvfb"]
fn the_saver_obeys_the_file_however_it_is_started_and_a_flag_wins() {
    let settings = "scenes = ['pulsar']\nthemes = ['chalk']\nbrightness = 0.5";
    let dim_slate = [0x0a, 0x0c, 0x0d];
    for (flags, color) in [
        ("", dim_slate),
        ("--root", dim_slate),
        ("--fullscreen", dim_slate),
        ("--root --theme paper", [0x80; 3]),
    ] {
        let desk = Desk::with("-screen 0 1280x720x24");
        desk.sandbox.write(FILE, settings);
        let _saver = desk.start(&mut desk.sandbox.command(flags));
        desk.sees("root", flags, |picture| is_mostly(picture, color));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_broken_file_gets_a_warning_with_its_line_and_the_defaults_play() {
    for (settings, warning) in [
        ("themes = ['chalk']\npace = 'slow'", "lab.toml:2:8: "),
        ("\nscenes = ['nowhere/']", "lab.toml:2:11: "),
        ("scenes = ['soup']\nexclude = ['soup']", "nothing to play"),
    ] {
        let desk = Desk::new();
        desk.sandbox.write("lab.toml", settings);
        let mut command = desk.sandbox.command("--root --log --max-time 0.2");
        let _saver = desk.start(command.env("LIFEREEL_CONFIG", "lab.toml"));
        let names = played(&desk, 2);
        assert_ne!(names[0], names[1]);
        let said = desk.sandbox.text("err");
        assert!(said.contains(warning), "{said}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn d_drops_a_file_of_a_subfolder_from_every_later_show() {
    let desk = Desk::new();
    desk.sandbox
        .write(FILE, "scenes = ['~/mine', 'pulsar'] # few\nshuffle = false");
    for name in ["deep/a", "deep/b"] {
        desk.sandbox
            .write(&format!("mine/{name}.rle"), "bo$2bo$3o!");
    }
    let (mut saver, _) = desk.open("--speed 0.1");
    desk.xdotool("mousemove 700 450 key --delay 0 d Escape");
    assert!(saver.ending().success());
    assert!(desk.sandbox.text(FILE).contains("] # few\n"));

    let _saver = desk.start(&mut desk.sandbox.command("--root --log --time-cap 0.2"));
    assert_eq!(played(&desk, 3), ["b", "pulsar", "b"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_previews_a_theme_and_saves_what_the_mouse_and_the_keys_change() {
    let desk = Desk::new();
    desk.sandbox.write(FILE, "# Mine.\nthemes = ['moss']");
    let (mut settings, window) = desk.open("settings");
    desk.xdotool(&format!("mousemove --window {window} 27 273 click 1"));
    desk.xdotool("key --delay 0 Tab Up Return");
    let ember = Rgb([0x0c, 0x05, 0x04]);
    desk.sees(&window, "the preview in ember", |picture| {
        count(picture, ember) > 5_000
    });
    desk.xdotool("key --delay 0 Tab Left");
    let expected = "# Mine.\nthemes = ['moss', \"ember\"]\nexclude = [\"blossoms\"]\npace = 0.7\n";
    wait_until("the file is saved", || desk.sandbox.text(FILE) == expected);
    desk.xdotool("key Escape");
    assert!(settings.ending().success());
    assert_eq!(desk.sandbox.list(".config/lifereel"), ["config.toml"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn o_leads_from_the_saver_to_the_settings_where_try_it_covers_the_screen() {
    let desk = Desk::new();
    desk.sandbox
        .write(FILE, "scenes = ['pulsar']\nthemes = ['chalk']");
    let (_program, _) = desk.open("");
    desk.xdotool("mousemove 700 450 key o");
    let window = desk.find("'lifereel settings'");
    let slate = [0x14, 0x17, 0x1a];
    desk.sees(&window, "the settings", |picture| {
        count(picture, Rgb(slate)) > 10_000
    });
    desk.xdotool(&format!("mousemove --window {window} 1056 27 click 1"));
    desk.sees("root", "the saver", |picture| {
        is_mostly(picture, slate) && picture[(1399, 899)] == Rgb(slate)
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn scene_time_shortens_scenes_unless_a_flag_gives_their_time() {
    for (flags, steps) in [("", 0..=20), ("--max-time 3", 21..=40)] {
        let desk = Desk::new();
        desk.sandbox
            .write(FILE, "scenes = ['pulsar']\nscene-time = 1");
        let _saver = desk.start(
            &mut desk
                .sandbox
                .command(&format!("--root --log --speed 10 {flags}")),
        );
        let line = desk.lines(1).remove(0);
        let taken = line.split(['=', ' ']).nth(4).unwrap().parse().unwrap();
        assert!(steps.contains::<u32>(&taken), "{line}");
    }
}
