use image::RgbImage;

use super::desk::Desk;

/// Clicks with no time between down and up, or between one click and the next.
fn clicks(window: &str, cell: usize, cells: impl IntoIterator<Item = (usize, usize)>) -> String {
    let click = |(row, col)| {
        format!(
            "mousemove --window {window} {} {} mousedown 1 mouseup 1 ",
            col * cell + cell / 2,
            row * cell + cell / 2
        )
    };
    cells.into_iter().map(click).collect()
}

/// The default board has 80 by 50 cells, each this many pixels across.
const CELL: u32 = 12;

fn changed_cells(before: &RgbImage, after: &RgbImage) -> usize {
    let middle = |index| index * CELL + CELL / 2;
    (0..50)
        .flat_map(|row| (0..80).map(move |col| (middle(col), middle(row))))
        .filter(|&pixel| before[pixel] != after[pixel])
        .count()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_whole_game_of_instant_clicks_prints_the_scores_that_its_saved_preset_replays() {
    let desk = Desk::new();
    let (mut game, window) = desk.open("play");
    let empty = desk.screenshot(&window);
    let tiles = (0..15).map(|turn| (turn * 17 % 50, turn * 29 % 80));
    desk.xdotool(&clicks(&window, CELL as usize, tiles.clone()));
    desk.sees(&window, "the colours fill most of the board", |picture| {
        changed_cells(&empty, picture) > 3000
    });
    desk.xdotool("key --delay 0 e s");
    desk.saves(1);
    desk.xdotool("key Escape");
    assert!(game.ending().success());

    let opening = desk.sandbox.out("export output/game-1.toml -n 1 -o -");
    assert!(
        tiles
            .zip("ABC".bytes().cycle())
            .all(|((row, col), letter)| opening.as_bytes()[row * 81 + col] == letter)
    );
    let table = desk
        .sandbox
        .out("export output/game-1.toml --format csv -o -");
    let counts = table.lines().last().unwrap().split(',').skip(1);
    assert!(table.lines().count() > 5);
    assert_eq!(
        desk.lines(3),
        ["pink", "yellow", "blue"]
            .iter()
            .zip(counts)
            .map(|(name, count)| format!("{name} {count}"))
            .collect::<Vec<_>>()
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_and_clicks_keep_their_order_and_their_cells_after_a_resize() {
    let desk = Desk::new();
    let (mut game, window) = desk.open("play --size 20x20 --cell 30 --tiles 50");
    desk.xdotool(&format!(
        "windowmove {window} 0 0 windowsize --sync {window} 687 444"
    ));
    let click_and_undo = |col| {
        format!(
            "{} keydown --delay 0 u keyup --delay 0 u {}",
            clicks(&window, 20, [(0, col)]),
            clicks(&window, 20, [(19, col)])
        )
    };
    desk.xdotool(&format!(
        "{} key --delay 0 s Escape",
        (0..20).map(click_and_undo).collect::<String>()
    ));
    assert!(game.ending().success());
    assert_eq!(desk.lines(3), ["pink 7", "yellow 7", "blue 6"]);
    assert!(
        desk.sandbox
            .out("export output/game-1.toml -o -")
            .ends_with("....\nABCABCABCABCABCABCAB\n")
    );
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn on_a_small_laptop_the_window_fits() {
    let desk = Desk::with("-screen 0 1366x768x24");
    let _manager = desk.window_manager();
    let (mut game, window) = desk.open("play --no-grid");
    let picture = desk.screenshot(&window);
    assert!(
        picture.width() <= 1366 && picture.height() < 740,
        "{:?}",
        picture.dimensions()
    );
    let gray = image::Rgb([0x3c, 0x37, 0x3c]);
    assert_eq!(picture[(0, 0)], gray);
    desk.xdotool("key q");
    assert!(game.ending().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_clicker_steps_a_saved_game_from_where_it_was_left() {
    let desk = Desk::new();
    let saved = "rule = 'rps'\n[game]\nstep = 3\n[[move]]\nat = [20, 20]";
    desk.sandbox.write("saved.toml", saved);
    let (mut game, window) = desk.open("play saved.toml");
    let pink = image::Rgb([0xff, 0, 0xff]);
    desk.sees(&window, "it has been replayed", |picture| {
        picture[(17 * CELL + 6, 17 * CELL + 6)] == pink
    });
    desk.xdotool("key Next Next Prior Escape");
    assert!(game.ending().success());
    assert_eq!(desk.lines(3), ["pink 81", "yellow 0", "blue 0"]);
}
