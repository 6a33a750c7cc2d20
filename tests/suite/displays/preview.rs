use std::os::unix::process::ExitStatusExt;

use image::{Rgb, RgbImage};

use super::desk::{Desk, Running};
use crate::decode::{self, BLACK, count};

fn live_cells(picture: &RgbImage) -> usize {
    count(picture, BLACK) / (20 * 20)
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_follow_the_layout_and_the_modifiers() {
    let desk = Desk::new();
    desk.sandbox.write("x.rle", "3o!");
    let (mut preview, window) = desk.open("preview x.rle");
    desk.xdotool(&format!("mousemove --window {window} 30 30 key ctrl+q s"));
    desk.saves(1);

    // Keycode 24 is Q on an American keyboard, and A on a French one.
    desk.shell("setxkbmap fr").succeeded();
    desk.xdotool("key 24 s");
    desk.saves(2);

    // A question mark needs Shift, and brings up a list of keys that is far larger than any notice.
    let before = desk.screenshot(&window);
    desk.xdotool("key question");
    desk.sees(&window, "the list of keys", |picture| {
        let pairs = picture.pixels().zip(before.pixels());
        pairs.filter(|(now, then)| now != then).count() > before.pixels().len() / 4
    });

    // Only the second of these layouts has a Q, so xdotool switches to it.
    desk.shell("setxkbmap ru,us").succeeded();
    desk.xdotool("key q");
    assert!(preview.ending().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn saving_the_file_changes_the_window_and_a_broken_save_keeps_the_board() {
    let desk = Desk::new();
    let has_error = |picture: &RgbImage| count(picture, Rgb([0xa8, 0x26, 0x1e])) > 1000;
    desk.sandbox.write("x.rle", "3o!");
    let (mut preview, window) = desk.open("preview x.rle --cell 20 --no-grid");
    assert_eq!(live_cells(&desk.screenshot(&window)), 3);

    desk.sandbox.write("x.rle", "4o!");
    desk.sees(&window, "the rewritten file", |picture| {
        live_cells(picture) == 4
    });
    desk.shell("echo '5o%!' > new && mv new x.rle").succeeded();
    desk.sees(&window, "the error over the old board", |picture| {
        has_error(picture) && live_cells(picture) == 4
    });
    desk.shell("echo '5o!' > new && mv new x.rle").succeeded();
    desk.sees(&window, "the mended file", |picture| {
        !has_error(picture) && live_cells(picture) == 5
    });

    desk.xdotool(&format!(
        "mousemove --window {window} 30 30 key --delay 0 Right Right Left s"
    ));
    desk.saves(1);
    assert_eq!(
        live_cells(&decode::png(&desk.sandbox.read("output/x-1.png"))),
        9
    );
    desk.xdotool(&format!("mousemove --window {window} 320 210 click 4"));
    desk.sees(&window, "larger cells", |picture| {
        count(picture, BLACK) == 9 * 25 * 25
    });
    desk.xdotool("key Escape");
    assert!(preview.ending().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_glider_that_is_drawn_run_stepped_back_and_saved_is_a_spaceship() {
    let desk = Desk::new();
    let (mut preview, window) = desk.open("preview --cell 20 --no-grid");
    let click = |(row, col): (u32, u32)| {
        format!(
            "mousemove --window {window} {} {} click --delay 0 1",
            100 + 20 * col,
            100 + 20 * row
        )
    };
    let clicks = [
        (0, 1),
        (1, 2),
        (5, 5),
        (5, 5),
        (2, 0),
        (2, 1),
        (2, 2),
        (7, 7),
    ]
    .map(click);
    desk.xdotool(&format!("{} key ctrl+z", clicks.join(" ")));
    let drawn = desk.sees(&window, "the glider", |picture| {
        live_cells(picture) == 5 && picture[(140, 140)] == BLACK
    });
    desk.xdotool("key space");
    desk.sees(&window, "it has flown off its place", |picture| {
        let mut pixels = picture.pixels().zip(drawn.pixels());
        !pixels.any(|(now, then)| *now == BLACK && *then == BLACK)
    });
    desk.xdotool("key Left Left w");
    desk.saves(1);
    assert_eq!(
        desk.sandbox.info("output/sketch-1.toml")["fate"],
        "spaceship"
    );
    desk.xdotool("key r w Escape");
    assert!(preview.ending().success());
    assert!(
        desk.sandbox
            .text("output/sketch-2.toml")
            .contains("\n.O.\n..O\nOOO\n")
    );
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn f11_fills_the_monitor_and_closing_the_window_saves_the_drawing() {
    let desk = Desk::new();
    let _manager = desk.window_manager();
    let (mut preview, window) = desk.open("preview blinker");
    desk.xdotool(&format!("windowactivate --sync {window} key F11"));
    desk.sees(&window, "the whole monitor", |picture| {
        picture.dimensions() == (1400, 900)
    });
    desk.xdotool("mousemove 100 100 click 1");
    desk.sees(&window, "the new cell", |picture| {
        picture[(100, 100)] == BLACK
    });
    desk.xdotool("key alt+F4");
    assert!(preview.ending().success());
    assert_eq!(desk.sandbox.info("output/sketch-1.toml")["population"], 4);
}

/// Opens a preview, and adds one cell to its blinker.
fn draw_a_cell(desk: &Desk) -> (Running, String) {
    let (preview, window) = desk.open("preview blinker --cell 20 --no-grid");
    desk.xdotool(&format!("mousemove --window {window} 100 100 click 1"));
    desk.sees(&window, "the new cell", |picture| live_cells(picture) == 4);
    (preview, window)
}

/// The population of the one file that the program says it has saved.
fn saved_population(desk: &Desk) -> serde_json::Value {
    let said = desk.sandbox.text("err");
    let paths = Vec::from_iter(said.lines().filter_map(|line| line.strip_prefix("saved ")));
    assert_eq!(paths.len(), 1, "{said}");
    desk.sandbox.info(paths[0])["population"].clone()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_signal_saves_the_drawing_and_then_ends_the_program() {
    for (name, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
        let desk = Desk::new();
        let (mut preview, _) = draw_a_cell(&desk);
        preview.signal(name);
        assert_eq!(preview.ending().signal(), Some(number));
        assert_eq!(saved_population(&desk), 4, "{name}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_drawing_outlasts_its_display() {
    let desk = Desk::new();
    let (mut preview, _) = draw_a_cell(&desk);
    desk.stop_the_server();
    preview.ending();
    assert_eq!(saved_population(&desk), 4);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_drawing_goes_to_the_home_folder_if_there_can_be_no_output_folder() {
    let desk = Desk::new();
    desk.sandbox.write("output", "a file is in the way");
    let (mut preview, window) = draw_a_cell(&desk);
    desk.xdotool(&format!("windowkill {window}"));
    preview.ending();
    assert_eq!(saved_population(&desk), 4);
    assert_eq!(desk.sandbox.list("lifereel"), ["sketch-1.toml"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn tab_goes_through_a_folder_and_past_a_file_that_is_no_pattern() {
    let desk = Desk::new();
    std::fs::create_dir(desk.sandbox.path("lecture")).unwrap();
    desk.sandbox.write("lecture/1.toml", "oops =");
    desk.sandbox.write(
        "lecture/2.toml",
        "cells = '[0][0]'\ncolors = ['#0000ff', 'white']",
    );
    let (mut preview, window) = desk.open("preview block lecture");
    let has = |color: [u8; 3]| {
        move |picture: &image::RgbImage| {
            picture.pixels().filter(|pixel| pixel.0 == color).count() > 500
        }
    };
    desk.xdotool("key Tab");
    desk.sees(&window, "the error is shown", has([0xa8, 0x26, 0x1e]));
    desk.xdotool("key Tab");
    desk.sees(&window, "the last file is shown", has([0, 0, 0xff]));
    desk.sandbox.write(
        "lecture/2.toml",
        "cells = '[0][0]'\ncolors = ['#00ff00', 'white']",
    );
    desk.sees(&window, "it is reloaded", has([0, 0xff, 0]));
    desk.xdotool("key BackSpace BackSpace");
    desk.sees(&window, "the block is back", has([0, 0, 0]));
    desk.xdotool("key q");
    assert!(preview.ending().success());
}
