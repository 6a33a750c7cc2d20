use super::*;
use crate::core::preset::{Overrides, Source};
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
                    .lattice()
                    .inside(Point::new(row.parse().unwrap(), col.parse().unwrap()))
                    .centre();
                game.input(Input::Press(pixel)).unwrap();
            }
            (_, Some(seconds)) => game.wait(seconds),
            _ => game.type_keys(word),
        }
    }
}

fn game(tiles: usize, script: &str) -> Game {
    let mut game = Game::new(&load("rule = 'rps'"), Some(tiles), None, None).unwrap();
    play(&mut game, script);
    game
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
    assert_eq!(game.play.world().steps(), 40);
}

#[test]
fn a_taken_cell_is_refused_before_the_first_step_and_costs_no_turn() {
    let mut game = game(5, "1,1 1,1 1,1 55,1");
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
        (game.play.headline().as_str(), game.play.world().steps()),
        ("pink has won", 40)
    );
    play(&mut game, "1,1 e 1s");
    assert_eq!(
        (game.scores().as_str(), game.play.world().steps()),
        ("pink 4000\nyellow 0\nblue 0\n", 40)
    );
}

#[test]
fn u_undoes_only_during_set_up_and_r_starts_again() {
    let mut game = game(5, "u 1,1 5,5 u 9,9");
    assert_eq!(
        [(5, 5), (9, 9)].map(|(row, col)| game.play.world().state(Point::new(row, col))),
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
    assert_eq!(
        (replay.rule(), replay.steps()),
        (game.play.world().rule(), 20)
    );
    assert!(replay.runs().eq(game.play.world().runs()));
}

#[test]
fn clicks_land_on_the_right_cell_after_a_resize() {
    let mut game = game(5, "");
    let picture_after_click = |game: &mut Game, size, pixel| {
        game.resize(size).unwrap();
        game.input(Input::Press(pixel)).unwrap();
        game.screenshot(size)[pixel]
    };
    assert_eq!(
        picture_after_click(&mut game, Size::new(1700, 1300), Point::new(1040, 1670)),
        Color(0xff00ff)
    );
    assert_eq!(
        picture_after_click(&mut game, Size::new(410, 900), Point::new(12, 7)),
        Color(0xffff00)
    );
    assert_eq!(
        [(49, 79), (2, 1)].map(|(row, col)| game.play.world().state(Point::new(row, col))),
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
        ("", 0x3c373c),
        ("49,79", 0xff00ff),
        ("0,0 49,79", 0xffff00),
        ("0,0 0,9 49,79", 0x00ffff),
    ] {
        let game = game(5, script);
        let scoreboard::Colors { text, panel } = scoreboard::colors(&game.play, &game.shading);
        assert_eq!(text, Color(expected), "{script}");
        assert!(text.contrast(panel) >= 4.5, "{script}");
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
    let board = |game: &Game| game.lattice().with_line(0).pixels(game.play.size.into());
    assert!(laptop.holds(game.window_size()));
    assert_eq!(board(&game).cols(), 0..game.window_size().width as i64);
    game.resize(laptop).unwrap();
    assert_eq!(board(&game).cols(), 283..1366 - 283);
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
    assert!(window.holds(matrix_card::size(&game.play)), "{window}");
}
