//! Working generations by hand, and having them checked.

use super::browser::{Browser, DOWN, PHONE, RIGHT};
use crate::sandbox::{assert_contains, pictures};

/// The places and marks of a text picture.
fn cells(picture: &str) -> impl Iterator<Item = ([usize; 2], char)> {
    let row = |(row, line): (usize, &str)| {
        Vec::from_iter(
            line.chars()
                .enumerate()
                .map(|(column, mark)| ([row, column], mark)),
        )
    };
    picture.lines().enumerate().flat_map(row)
}

/// All that can be seen or heard.
fn told(browser: &Browser) -> String {
    let all = "document.body.innerText + $$('[aria-label]').map((own) => own.ariaLabel) + $('#spoken').textContent";
    browser.value(all).as_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs Chromium"]
fn the_prelab_can_be_worked_to_its_end_on_a_phone() {
    let mut browser = Browser::start();
    browser.open("prelab --worksheet", PHONE);
    let key = browser.sandbox.out("export prelab -o -");
    for (number, picture) in (2..).zip(&pictures(&key)[1..]) {
        assert_contains(
            &browser.text("#task"),
            &format!("alive in generation {number}."),
        );
        for secret in [
            &format!("Generation {number}"),
            "repeats",
            "born (",
            "Live neighbours:",
        ] {
            assert!(!told(&browser).contains(secret), "{secret}");
        }
        assert_eq!(browser.value("$$('.marks *').length"), 0);
        cells(picture)
            .filter(|&(_, mark)| mark == 'O')
            .for_each(|(place, _)| browser.click_cell(place));
        browser.click("#check");
        assert_eq!(
            browser.text("#verdict"),
            format!("Right! That is generation {number}.")
        );
        browser.click("#check");
    }
    assert_contains(&told(&browser), "You have worked them all.");
    assert_contains(&told(&browser), "repeats every 2 generations");
}

#[test]
#[ignore = "needs Chromium"]
fn each_wrong_cell_has_its_reason_and_can_be_mended_by_keyboard() {
    let mut browser = Browser::start();
    browser.open(
        "--cells '[1][0] [1][1] [1][2]' --size 5x5 --worksheet",
        PHONE,
    );
    browser.click_cell([1, 0]);
    [RIGHT, " ", DOWN, " "]
        .iter()
        .for_each(|key| browser.press(key));
    assert_eq!(browser.text("#spoken"), "[2][1] is dead. marked");
    browser.click("#check");
    let verdict = browser.text("#verdict");
    for part in [
        "Wrong cells: 2.",
        "[0][1] is dead. Live neighbours: 3. Birth:",
        "[1][0] is alive. Live neighbours: 1. Isolation:",
    ] {
        assert_contains(&verdict, part);
    }
    assert_contains(&told(&browser), "[1][0] is alive. marked, wrong");
    browser.click_cell([0, 1]);
    browser.click_cell([1, 0]);
    browser.click("#check");
    assert_contains(&browser.text("#verdict"), "Right!");
}

#[test]
#[ignore = "needs Chromium"]
fn under_a_matrix_the_cells_that_change_are_marked_with_their_colours() {
    let mut browser = Browser::start();
    let board = "tile-game --size 7x7 --seed 1 --skip 2 -n 2";
    browser.open(&format!("{board} --worksheet"), PHONE);
    browser.click("#check");
    assert_contains(&browser.text("#verdict"), "reaches the threshold of 3");
    let key = browser.sandbox.out(&format!("export {board} -o -"));
    let key = pictures(&key);
    for ((place, now), (_, next)) in cells(key[0]).zip(cells(key[1])) {
        if now != next {
            browser.click(&format!(
                "#palette label:nth-child({})",
                next as u8 - b'A' + 1
            ));
            browser.click_cell(place);
        }
    }
    browser.click("#check");
    assert_contains(&browser.text("#verdict"), "Right!");
}

#[test]
#[ignore = "needs Chromium"]
fn a_later_panel_of_the_same_pattern_is_to_be_worked_and_not_shown() {
    let mut browser = Browser::start();
    let figure = "size = '5x5'\ncells = '[1][0] [1][1] [1][2]'\n[[panel]]\n[[panel]]\nskip = 3";
    browser.sandbox.write("figure.toml", figure);
    browser.open("figure.toml --worksheet", PHONE);
    assert_eq!(browser.value("$$('figure').length"), 1);
    assert_eq!(browser.text("#progress"), "1 / 3");
}

#[test]
#[ignore = "needs Chromium"]
fn every_generation_is_whole_and_follows_by_the_rule_alone() {
    let mut browser = Browser::start();
    browser.open("blinker --worksheet --margin 0 --every 2 -n 2", PHONE);
    assert_eq!(browser.value("$$('[role=gridcell]').length"), 9);

    let game = "rule = 'rps'\nsize = '9x9'\n[[move]]\nat = [0, 0]\n[[move]]\nafter = 1\nat = [4, 4]\nstate = 2";
    browser.sandbox.write("game.toml", game);
    browser.open("game.toml --worksheet -n 2", PHONE);
    assert_contains(&told(&browser), "In a tie");
    browser.click("#check");
    assert_contains(&browser.text("#verdict"), "Wrong cells: 8.");

    let rows = "size = '5x5'\ncells = '[1][0] [1][1] [1][2]'\ngenerations = 2\n[[row]]\n[[row]]\nskip = 1\nrule = 'B36/S23'";
    browser.sandbox.write("rows.toml", rows);
    browser.open("rows.toml --worksheet", PHONE);
    assert_eq!(browser.value("$$('figure').length"), 2);
}
