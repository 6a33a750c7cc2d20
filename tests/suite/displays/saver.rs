use x11rb::protocol::xfixes::ConnectionExt as _;

use super::desk::{Desk, eventually};

/// Xvfb repeats a key 25 times a second, so this many outlast the moment after launch in which the
/// saver ignores every key.
const REPEATS: usize = 15;

/// Waits until a key that is held down has been repeating in `window`.
fn wait_for_repeats(desk: &Desk, window: &str) {
    desk.sandbox.write("keys", "");
    let watch = format!("exec xev -id {window} -event keyboard > keys");
    let _watcher = desk.start(desk.sandbox.program("bash").args(["-c", &watch]));
    eventually("the key repeats", || {
        (desk.sandbox.text("keys").matches("KeyPress").count() >= REPEATS).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_draws_and_reseeds_by_itself() {
    let desk = Desk::new();
    desk.sandbox
        .write("folder/a-soup.toml", "size = '16x16'\n[soup]");
    desk.sandbox.write("folder/b-broken.rle", "3o%!");
    let (mut saver, window) =
        desk.open("saver folder diehard --seed 1 --speed 200 --hold 0.3 --log");
    let first = desk.screenshot(&window);
    desk.sees(&window, "the picture moves", |picture| *picture != first);
    let lines = desk.lines(3);
    assert!(lines[0].starts_with("a-soup seed=1 "), "{lines:?}");
    assert!(lines[1].ends_with("steps=130 end=extinct"), "{lines:?}");
    assert!(lines[2].starts_with("a-soup seed="), "{lines:?}");
    assert_ne!(lines[2], lines[0]);
    assert!(
        desk.sandbox
            .text("err")
            .contains("skipping folder/b-broken.rle:1:3")
    );
    desk.xdotool("mousemove 700 450 key q");
    assert!(saver.ending().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_pause_save_and_skip_and_any_resize_is_survived() {
    let desk = Desk::new();
    let (mut saver, window) = desk.open("--seed 1 --log");
    desk.xdotool("mousemove 700 450 key space s s");
    let mut saved = 2;
    desk.saves(saved);
    let paused = desk.screenshot(&window);
    desk.xdotool(&format!(
        "windowunmap --sync {window} windowmap --sync {window}"
    ));
    desk.sees(&window, "the paused picture is back", |picture| {
        *picture == paused
    });
    for name in desk.sandbox.list("output") {
        assert!(
            desk.sandbox.info(&format!("output/{name} --limit 0"))["population"].as_u64() > Some(0)
        );
    }
    desk.xdotool("key n");
    assert!(desk.lines(1)[0].ends_with("end=skipped"));
    // A tiny window is no longer under the pointer, so it needs the focus to get keys.
    desk.xdotool(&format!("windowfocus --sync {window}"));
    for size in ["1 1", "3 700", "1300 800"] {
        desk.xdotool(&format!("windowsize {window} {size}"));
        // A save shows that all before it was handled: first the resize, then a new scene at this
        // size.
        for keys in ["s", "n n s"] {
            desk.xdotool(&format!("key {keys}"));
            saved += 1;
            desk.saves(saved);
        }
    }
    desk.xdotool("key Escape");
    assert!(saver.ending().success());
}

#[test]
#[ignore = "needs Xvfb, xev and openbox"]
fn fullscreen_covers_the_monitor_and_leaves_on_a_real_touch() {
    for is_managed in [false, true] {
        let desk = Desk::new();
        let _manager = is_managed.then(|| desk.window_manager());
        for touch in ["key shift", "click 3", "mousemove_relative 40 0"] {
            desk.xdotool("mousemove 300 300 keydown Return");
            let (mut saver, window) = desk.open("saver spirals --fullscreen");
            desk.sees(&window, "the whole monitor is covered", |picture| {
                picture.dimensions() == (1400, 900)
            });
            wait_for_repeats(&desk, &window);
            desk.xdotool("keyup Return mousemove_relative 3 2");
            desk.sees_it_carry_on(&window);
            assert!(saver.is_alive(), "{}", desk.sandbox.text("err"));
            desk.xdotool(touch);
            assert!(saver.ending().success());
        }
    }
}

#[test]
#[ignore = "needs Xvfb and setxkbmap"]
fn letter_keys_work_in_any_layout() {
    // These are keycodes. The French Q is where others have A, and Greek has no letter on Q.
    for (layout, s, q) in [("ru", 39, 24), ("gr", 39, 24), ("fr", 39, 38)] {
        let desk = Desk::new();
        // The layout is set after the first key, which makes xdotool's keyboard the current one.
        desk.xdotool("mousemove 700 450 key shift");
        desk.shell(&format!("setxkbmap {layout}")).succeeded();
        let (mut saver, _) = desk.open("saver pulsar");
        desk.xdotool(&format!("key {s}"));
        desk.saves(1);
        desk.xdotool(&format!("key {q}"));
        assert!(saver.ending().success(), "in {layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_16_bit_display_gets_a_message_for_a_window() {
    Desk::with("-screen 0 640x480x16")
        .shell("lifereel")
        .refused(1, &["16-bit", "--root"]);
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn f_fills_the_screen_with_no_pointer_and_gives_the_window_back() {
    for is_managed in [false, true] {
        let desk = Desk::new();
        let _manager = is_managed.then(|| desk.window_manager());
        let (_saver, window) = desk.open("saver pulsar");
        for (size, has_pointer) in [((1400, 900), false), ((1280, 720), true)] {
            desk.xdotool("mousemove 700 450 key f");
            desk.sees(&window, "the size changes", |picture| {
                picture.dimensions() == size
            });
            eventually("the pointer goes or comes", || {
                (shows_a_pointer(&desk) == has_pointer).then_some(())
            });
        }
    }
}

fn shows_a_pointer(desk: &Desk) -> bool {
    let (connection, _) = x11rb::connect(Some(&desk.display)).unwrap();
    connection
        .xfixes_query_version(4, 0)
        .unwrap()
        .reply()
        .unwrap();
    let pointer = connection
        .xfixes_get_cursor_image()
        .unwrap()
        .reply()
        .unwrap();
    pointer.cursor_image.iter().any(|pixel| pixel >> 24 != 0)
}
