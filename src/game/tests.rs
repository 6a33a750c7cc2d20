use super::*;
use crate::core::automaton::World;
use crate::core::preset::{Overrides, Source};
use crate::core::render::Item;
use crate::core::show::test_driver::{TestDriver, UNPAINTED};

fn load(text: &str) -> Preset {
    Preset::load_even_if_empty(&Source::Text(text.into()), &Overrides::default()).unwrap()
}

/// Plays words such as `2,4` for a click on that cell, `1.5s` for a wait, and letters for keys.
fn play(game: &mut Game, script: &str) {
    for word in script.split_whitespace() {
        match (
            word.split_once(','),
            word.strip_suffix('s')
                .and_then(|seconds| seconds.parse().ok()),
        ) {
            (Some((row, col)), _) => {
                let pixel = game
                    .layout
                    .lattice()
                    .inside(Point::new(row.parse().unwrap(), col.parse().unwrap()))
                    .centre();
                game.send(&[Input::Press(pixel)]);
            }
            (_, Some(seconds)) => game.wait(seconds),
            _ => game.type_keys(word),
        }
    }
}

fn game(tiles: usize, script: &str) -> Game {
    let mut game = Game::new(&load("rule = 'rps'"), Some(tiles), None, None).unwrap();
    game.card = None;
    play(&mut game, script);
    game
}

fn world(game: &Game) -> &World {
    game.play.player.world().unwrap()
}

#[test]
fn colours_take_turns_and_the_last_tile_starts_the_board() {
    let mut game = game(2, "1,1 1,9 1,20 9,1 9,9 60s");
    assert_eq!(
        (game.scores().as_str(), game.play.headline().as_str()),
        ("pink 2\nyellow 2\nblue 1\n", "blue to play")
    );
    assert_eq!(
        [1, 2, 3].map(|player| game.play.tiles_left(player)),
        [0, 0, 1]
    );
    play(&mut game, "9,20 2s");
    assert_eq!(game.play.step(), 40);
}

#[test]
fn a_taken_cell_is_refused_before_the_first_step_and_costs_no_turn() {
    let mut game = game(5, "1,1 1,1 1,1 51,1");
    assert_eq!(
        (game.scores().as_str(), game.play.turn()),
        ("pink 1\nyellow 0\nblue 0\n", Some(2))
    );
    play(&mut game, "e 0.05s e 1,1");
    assert_eq!(game.scores(), "pink 8\nyellow 1\nblue 0\n");
}

#[test]
fn e_starts_early_nothing_moves_while_paused_and_the_turns_left_can_still_be_played() {
    let mut game = game(1, "10,10 e 0.1s e 30s");
    assert_eq!(game.play.headline(), "paused: pink leads, yellow to play");
    play(&mut game, "30,30 30,60 30s 40,40");
    assert_eq!(game.scores(), "pink 25\nyellow 1\nblue 1\n");
    play(&mut game, "e 0.05s");
    assert_eq!(game.scores(), "pink 49\nyellow 9\nblue 9\n");
}

#[test]
fn a_pause_names_a_tie() {
    assert_eq!(
        game(1, "10,10 10,40 e 0.1s e").play.headline(),
        "paused: pink and yellow are tied, blue to play"
    );
}

#[test]
fn a_colour_that_holds_the_board_has_won_and_the_game_stops() {
    let mut game = game(1, "25,40 e 10s");
    assert_eq!(
        (game.play.headline().as_str(), game.play.step()),
        ("pink has won", 40)
    );
    play(&mut game, "1,1 e 1s");
    assert_eq!(
        (game.scores().as_str(), game.play.step()),
        ("pink 4000\nyellow 0\nblue 0\n", 40)
    );
}

#[test]
fn u_undoes_only_during_set_up_and_r_starts_again() {
    let mut game = game(5, "u 1,1 5,5 u 9,9");
    assert_eq!(
        [(5, 5), (9, 9)].map(|(row, col)| world(&game).state(Point::new(row, col))),
        [0, 2]
    );
    play(&mut game, "e 0.05s e u");
    assert_eq!(game.scores(), "pink 9\nyellow 9\nblue 0\n");
    play(&mut game, "r 1s");
    assert_eq!(
        (game.scores().as_str(), game.play.headline().as_str()),
        ("pink 0\nyellow 0\nblue 0\n", "pink to play")
    );
}

#[test]
fn a_saved_game_replays_exactly_with_its_late_tiles_and_its_own_matrix() {
    let text = "size = '30x20'\nedges = 'dead'\n[matrix]\nthreshold = 2\nnames = ['fire \"hot\"', 'ice']\nstrengths = [[0, 1, 2], [1, 0, 5], [0, 0, 0]]";
    let mut game = Game::new(&load(text), Some(3), None, None).unwrap();
    game.card = None;
    play(
        &mut game,
        "1,1 15,25 e 0.2s 2,2 0.3s e 3,3 3,3 e 0.5s e 9,9 s",
    );
    let saved = load(&game.saved_preset());
    let replay = saved
        .start(saved.natural_size(), 0)
        .unwrap()
        .after(saved.generations.unwrap() - 1)
        .unwrap();
    assert_eq!((replay.rule(), replay.steps()), (game.play.rule(), 20));
    assert!(replay.runs().eq(world(&game).runs()));
}

#[test]
fn clicks_land_on_the_right_cell_after_a_resize() {
    let mut game = game(5, "");
    for (size, cell) in [
        (Size::new(1700, 1300), (49, 79)),
        (Size::new(410, 900), (2, 1)),
    ] {
        game.resize(size).unwrap();
        let color = game.play.player.shading().color(game.play.turn().unwrap());
        let pixel = game
            .layout
            .lattice()
            .inside(Point::new(cell.0, cell.1))
            .centre();
        game.send(&[Input::Press(pixel), Input::Pointer(Point::new(-1, -1))]);
        assert_eq!(game.screenshot(size)[pixel], color);
    }
    assert_eq!(
        [(49, 79), (2, 1)].map(|(row, col)| world(&game).state(Point::new(row, col))),
        [1, 2]
    );
}

#[test]
fn a_window_of_any_size_is_painted_all_over_even_under_a_card() {
    let mut game = game(5, "m");
    for size in [Size::new(1, 1), Size::new(3, 500), Size::new(1000, 700)] {
        assert!(
            !game.screenshot(size).values().contains(&UNPAINTED),
            "{size}"
        );
    }
}

#[test]
fn the_text_takes_the_corners_colour_and_stays_readable() {
    for (script, expected) in [
        ("", 0x8a878a),
        ("49,79", 0xff00ff),
        ("0,0 49,79", 0xffff00),
        ("0,0 0,9 49,79", 0x00ffff),
    ] {
        let game = game(5, script);
        assert_eq!(game.corner().1, Color(expected), "{script}");
    }
}

#[test]
fn the_right_arrow_takes_one_step_and_pauses_and_q_leaves() {
    let mut game = game(5, "10,10 e 0.1s");
    game.send(&[Input::Key(Key::Right)]);
    play(&mut game, "9s q");
    assert_eq!(game.scores(), "pink 49\nyellow 0\nblue 0\n");
    assert!(game.has_quit());
}

#[test]
fn the_window_opens_to_fit_a_small_desktop_and_a_wider_one_has_the_board_in_its_middle() {
    let laptop = Size::new(1366, 700);
    let mut game = Game::new(&load("rule = 'rps'"), None, None, Some(laptop)).unwrap();
    assert!(laptop.holds(game.window_size()));
    assert_eq!(game.layout.board.cols(), 0..game.layout.side.left);
    game.resize(Size::new(2000, 700)).unwrap();
    assert!((game.layout.board.centre().col - game.layout.room.centre().col).abs() <= 1);
}

#[test]
fn a_life_rule_is_no_game() {
    assert!(
        Game::new(&load("rule = 'B3/S23'"), None, None, None)
            .err()
            .unwrap()
            .to_string()
            .contains("needs a matrix rule")
    );
}

#[test]
fn a_wide_matrix_of_24_colours_fits_a_laptop() {
    let row = |color| {
        Vec::from_iter((0..25).map(|prey| u8::from(color < 24 && prey == (color + 23) % 24)))
    };
    let strengths = Vec::from_iter((0..25).map(row));
    let preset = load(&format!("[matrix]\nrange = 3\nstrengths = {strengths:?}"));
    let laptop = Size::new(1440, 860);
    let game = Game::new(&preset, Some(1), None, Some(laptop)).unwrap();
    let window = game.window_size();
    assert!(laptop.holds(window), "{window}");
    assert!(
        game.side_panel.height() as f32 * game.layout.scale
            <= game.layout.side.size().height as f32 + 1.0
    );
}

/// All the words in the window, with the size of their type.
fn words(items: &[Item]) -> Vec<(String, f32)> {
    let of_one = |item: &Item| match item {
        Item::Text(text) => vec![(text.words.clone(), text.size)],
        Item::Tagged(_, items) => words(items),
        _ => Vec::new(),
    };
    items.iter().flat_map(of_one).collect()
}

fn says(game: &Game, part: &str) -> bool {
    let all = words(&game.window().items)
        .into_iter()
        .map(|(words, _)| words);
    Vec::from_iter(all).join(" ").contains(part)
}

fn click_on(game: &mut Game, key: Key) {
    let (toolbar, row) = (game.toolbar(), game.layout.toolbar.centre().row);
    let mut pixels = game.layout.toolbar.cols().map(|col| Point::new(row, col));
    let pixel = pixels
        .find(|&pixel| toolbar.key_at(pixel) == Some(key))
        .unwrap();
    game.send(&[Input::Press(pixel), Input::Release]);
}

#[test]
fn the_first_screen_gives_the_aim_and_a_click_on_it_places_no_tile() {
    let mut game = Game::new(&load("rule = 'rps'"), None, None, None).unwrap();
    for part in [
        "Hold the whole board to win",
        "Pink beats blue Yellow beats pink Blue beats yellow",
    ] {
        assert!(says(&game, part), "{part}");
    }
    play(&mut game, "25,40");
    assert!(!says(&game, "beats") && !game.play.has_tiles());
    game.type_keys("m");
    assert!(says(
        &game,
        "pink 0 0 1 9 yellow 1 0 0 9 blue 0 1 0 9 gray 0 0 0 0"
    ));
}

#[test]
fn the_cell_under_the_pointer_has_its_product_worked_out() {
    let mut game = game(5, "10,10 9,9 0,0 1,1 9,10 2,2 3,3 9,11");
    game.send(&[Input::Pointer(
        game.layout.lattice().inside(Point::new(10, 10)).centre(),
    )]);
    assert!(says(&game, "3 1 × 3 = 3") && says(&game, "The sum, 3, reaches the threshold of 3"));
}

#[test]
fn the_buttons_step_back_and_a_new_tile_then_takes_the_place_of_later_ones() {
    let mut game = game(1, "10,10 e 0.1s e 30,30");
    click_on(&mut game, Key::Left);
    assert_eq!(
        (game.scores().as_str(), game.play.turn()),
        ("pink 9\nyellow 0\nblue 0\n", Some(2))
    );
    game.send(&[Input::Key(Key::PageDown)]);
    assert_eq!(game.scores(), "pink 25\nyellow 1\nblue 0\n");
    game.send(&[Input::Key(Key::PageUp)]);
    play(&mut game, "40,40");
    click_on(&mut game, Key::Right);
    assert_eq!(game.scores(), "pink 25\nyellow 9\nblue 0\n");
    click_on(&mut game, Key::Char('+'));
    click_on(&mut game, Key::Char(' '));
    play(&mut game, "0.1s");
    assert_eq!(game.play.step(), 2 + 4);
}

#[test]
fn a_saved_game_opens_where_it_was_left() {
    let mut game = game(2, "1,1 15,25 30,30 e 1s 2,2 20s e s");
    let text = game.saved_preset();
    let mut opened = Game::new(&load(&text), None, None, None).unwrap();
    opened.finish_work();
    let state = |game: &Game| {
        (
            game.play.step(),
            game.scores(),
            game.play.headline(),
            game.play.tiles_left(2),
        )
    };
    assert_eq!(state(&opened), state(&game));
    assert!(world(&opened).runs().eq(world(&game).runs()));
    assert!(opened.card.is_none() && opened.play.history.samples.len() > 10);
}

#[test]
fn a_game_that_was_saved_in_version_1_opens_at_its_last_generation() {
    let saved = load(include_str!("../../tests/data/saved/game.toml"));
    let mut game = Game::new(&saved, None, None, None).unwrap();
    game.finish_work();
    let replay = saved
        .start(saved.natural_size(), 0)
        .unwrap()
        .after(28)
        .unwrap();
    assert_eq!(game.play.step(), 28);
    assert!(replay.runs().eq(world(&game).runs()));
}

#[test]
fn words_keep_their_share_of_a_large_screen() {
    let mut game = game(5, "1,1");
    game.resize(Size::new(3800, 2100)).unwrap();
    for (words, size) in words(&game.window().items) {
        assert!(size > 2100.0 / 70.0, "{words}: {size}");
    }
}

#[test]
fn a_huge_board_fits_its_window_and_is_stepped_elsewhere() {
    let mut game = Game::new(
        &load("rule = 'rps'\nsize = '8192x8192'"),
        Some(1),
        None,
        None,
    )
    .unwrap();
    assert!(Size::new(1400, 700).holds(game.window_size()));
    game.finish_work();
    game.card = None;
    game.send(&[Input::Press(game.layout.board.centre())]);
    game.input(Input::Key(Key::Right)).unwrap();
    assert!(game.is_busy());
    game.finish_work();
    assert_eq!(game.scores(), "pink 9\nyellow 0\nblue 0\n");
}
