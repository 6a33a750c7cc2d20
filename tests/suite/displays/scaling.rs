//! On a scaled display, windows are the right size and each pixel is our own.

use image::RgbImage;

use super::desk::Desk;
use super::desktops::{Desktop, Kind};
use super::monitors::{BACKGROUND, LIVE_CELL, cover};
use crate::decode::{BLACK, count};

const SCALES: [(f32, usize); 2] = [(1.25, 25), (2.0, 40)];
const PREVIEW: &str = "preview blinker --cell 20 --no-grid --theme chalk";

/// A picture that had been stretched or shrunk would have other colours at the cells' edges.
fn is_sharp(monitor: &RgbImage) -> bool {
    let [live, empty] = [LIVE_CELL, BACKGROUND].map(|color| count(monitor, color));
    live > 0 && live + empty == monitor.pixels().len()
}

#[test]
#[ignore = "needs Xvfb and xprop"]
fn on_x11_windows_follow_the_desktop_s_dpi() {
    let desk = Desk::with("-screen 0 2900x1800x24");
    let open = |arguments, scale: f32| {
        let dpi = 96.0 * scale;
        desk.shell(&format!(
            "xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: {dpi}'"
        ))
        .succeeded();
        let (_program, window) = desk.open(arguments);
        desk.screenshot(&window)
    };
    for arguments in [PREVIEW, "play", "settings", "saver pulsar"] {
        let (width, height) = open(arguments, 1.0).dimensions();
        for (scale, cell) in SCALES {
            let picture = open(arguments, scale);
            let wanted = [width, height].map(|side| (side as f32 * scale).round() as u32);
            assert_eq!(picture.dimensions(), wanted.into(), "{arguments}");
            assert!(arguments != PREVIEW || count(&picture, LIVE_CELL) == 3 * cell * cell);
            assert!(arguments != "play" || count(&picture, BLACK) == 0);
        }
    }
}

#[test]
#[ignore = "needs Xvfb, D-Bus and sway"]
fn on_sway_the_cover_and_a_window_have_true_pixels() {
    let desktop = Desktop::start(Kind::Sway);
    desktop
        .desk
        .sandbox
        .write(".config/lifereel/config.toml", "captions = false");
    let set_scale = |scale| {
        desktop
            .shell(&format!("swaymsg output '*' scale {scale}"))
            .succeeded()
    };
    desktop.xdotool("mousemove 5 595");
    let preview = desktop.spawn(&mut desktop.command(PREVIEW));
    for (scale, cell) in SCALES {
        set_scale(scale);
        desktop.sees("the cells are larger", |[first, _]| {
            count(first, LIVE_CELL) == 3 * cell * cell
        });
    }
    drop(preview);
    for (scale, _) in SCALES {
        set_scale(scale);
        let _saver = cover(&desktop, "--fullscreen");
        desktop.sees("the cover is sharp", |monitors| {
            monitors.iter().all(is_sharp)
        });
    }
}
