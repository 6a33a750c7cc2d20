//! Playing, stepping, and asking why.

use serde_json::json;

use super::browser::{Browser, DOWN, END, ENTER, HOME, LEFT, PHONE, RIGHT, TAB, cell};
use crate::sandbox::{assert_contains, wait_until};

const WINDOW: [u32; 2] = [1000, 600];

fn generation(browser: &Browser) -> u64 {
    browser
        .text(".label")
        .split(' ')
        .nth(1)
        .unwrap()
        .parse()
        .unwrap()
}

fn is_playing(browser: &Browser) -> bool {
    browser.text("#play") == "Pause"
}

fn drawn(browser: &Browser) -> serde_json::Value {
    browser.value("$('.cells').innerHTML")
}

#[test]
#[ignore = "needs Chromium"]
fn the_prelab_goes_on_past_its_last_generation_and_says_so() {
    let mut browser = Browser::start();
    browser.open("prelab --fps 6", PHONE);
    (0..6).for_each(|_| browser.click("#forward"));
    let seventh = drawn(&browser);
    browser.click("#forward");
    assert_ne!(drawn(&browser), seventh);
    browser.click("#forward");
    assert_eq!((generation(&browser), drawn(&browser)), (9, seventh));
    assert_eq!(browser.text(".same"), "(the same as 7)");
    assert_contains(
        &browser.text("#spoken"),
        "Generation 9. Live cells: 12. [1][3] [1][4] [1][5]",
    );
    browser.click("#play");
    wait_until("it has played on", || generation(&browser) > 12);

    browser.open("prelab --once --fps 6", PHONE);
    browser.click("#play");
    wait_until("it has stopped", || !is_playing(&browser));
    assert_eq!(generation(&browser), 8);
}

#[test]
#[ignore = "needs Chromium"]
fn it_plays_by_itself_and_the_keys_work_after_any_click() {
    let mut browser = Browser::start();
    let name = browser.export("prelab");
    browser.visit(&name);
    browser.wait_for_the_script();
    wait_until("it has moved on", || generation(&browser) != 1);
    browser.click("#back");
    for (key, expected) in [(END, 8), (LEFT, 7), (HOME, 1), (RIGHT, 2)] {
        browser.press(key);
        assert_eq!(generation(&browser), expected);
    }
    for control in ["#marks", "#forward", "#slider", &cell([0, 0])] {
        browser.click(control);
        let marks = browser.value("$('#marks').checked");
        browser.press(" ");
        assert!(is_playing(&browser), "{control}");
        browser.press(" ");
        assert!(!is_playing(&browser), "{control}");
        assert_eq!(browser.value("$('#marks').checked"), marks);
    }
    browser.press("x");
    assert_eq!(browser.value("$$('.marks use').length"), 0);
}

#[test]
#[ignore = "needs Chromium"]
fn the_controls_agree_with_the_board_after_going_back() {
    let mut browser = Browser::start();
    let name = browser.export("prelab --fps 0.01");
    browser.sandbox.write("other.html", "<title>Other</title>");
    browser.visit(&name);
    browser.wait_for_the_script();
    for control in ["#forward", "#forward", "#marks", "option[value='4']"] {
        browser.click(control);
    }
    browser.visit("other.html");
    browser.call("/back", json!({}));
    browser.wait_for_the_script();
    assert_eq!(
        browser.value("Number($('#slider').value) + 1"),
        generation(&browser)
    );
    assert_eq!(
        browser.value("$('#marks').checked"),
        browser.value("$$('.marks use').length > 0")
    );
    // A browser that has kept the page has kept its speed too.
    assert_eq!(
        browser.value("$('#speed').value"),
        if generation(&browser) == 3 {
            "4"
        } else {
            "0.01"
        }
    );

    browser.click("#restart");
    browser.click("option[value='6']");
    browser.click("#play");
    wait_until("it has played at the new speed", || {
        generation(&browser) > 3
    });
}

#[test]
#[ignore = "needs Chromium"]
fn any_cell_says_why_by_pointer_or_by_keyboard() {
    let mut browser = Browser::start();
    browser.open("prelab", WINDOW);
    for (place, why) in [
        ([3, 3], "[3][3] is dead. Live neighbours: 3. Birth:"),
        ([3, 4], "[3][4] is alive. Live neighbours: 2. Survival:"),
        ([2, 4], "[2][4] is alive. Live neighbours: 1. Isolation:"),
        (
            [2, 3],
            "[2][3] is dead. Live neighbours: 2. It stays dead, since a birth needs 3.",
        ),
    ] {
        browser.click_cell(place);
        assert_contains(&browser.text("#why"), why);
    }
    browser.click("#forward");
    browser.press("x");
    browser.value("$('#restart').focus()");
    browser.press(TAB);
    browser.press(TAB);
    browser.press(TAB);
    browser.press(" ");
    assert_eq!((generation(&browser), is_playing(&browser)), (3, false));
    browser.press(LEFT);
    browser.value("$('[role=gridcell][tabindex=\"0\"]').focus()");
    [DOWN, DOWN, RIGHT, ENTER]
        .iter()
        .for_each(|key| browser.press(key));
    assert_eq!(
        browser.value("document.activeElement.ariaLabel"),
        "[4][4] is alive. overcrowding (8)"
    );
    assert_contains(&browser.text("#why"), "Live neighbours: 8. Overcrowding:");

    browser.open("rps-matrix", WINDOW);
    assert_contains(
        &browser.text("#why"),
        "yellow: 1 × 3 = 3. blue: 0 × 4 = 0. The sum, 3, reaches",
    );

    // Only some of a large board's cells are elements at a time.
    browser.open("soup --seed 1 -n 2", WINDOW);
    browser.click(".board");
    assert!(
        ["[44]", "[45]"]
            .iter()
            .any(|row| browser.text("#why").starts_with(row))
    );
}

/// The kinds of mark on the cells of a description, as in `[3][3] born (3)`, in order.
fn marks_in_an_svg(description: &str) -> Vec<String> {
    let (_, kinds) = description.split_once("In the next generation, ").unwrap();
    let mut marks = Vec::new();
    for (meaning, places) in kinds
        .split('.')
        .filter_map(|kind| kind.trim().split_once(": "))
    {
        for told in places.replace(" (", "(").split(' ') {
            marks.push(match told.split_once('(') {
                Some((place, count)) => format!("{place} {meaning} ({count}"),
                None => format!("{told} {meaning}"),
            });
        }
    }
    marks.sort();
    marks
}

#[test]
#[ignore = "needs Chromium"]
fn the_marks_are_those_of_a_figure_under_every_kind_of_rule() {
    let mut browser = Browser::start();
    for board in [
        "soup --size 9x7",
        "soup --size 9x7 --edges dead --rule B36/S125 --theme ember",
        "soup --size 30x30 --view 8x8@[22][0]",
        "soup --size 9x9 --rule B2-a/S12",
        "soup --size 9x9 --rule B2/S34H",
        "soup --size 9x9 --rule 345/2/4",
        "soup --size 12x12 --rule R2,C2,S6-11,B7-9",
        "soup --size 9x9 --rule WireWorld",
        "tile-game --size 12x12",
        "r-pentomino",
    ] {
        let arguments = format!("{board} --seed 1 --at 2,5 --explain");
        browser.open(&arguments, WINDOW);
        let figure = browser
            .sandbox
            .out(&format!("export {arguments} --format svg -o -"));
        let descriptions = figure
            .split("<desc>")
            .nth(1)
            .unwrap()
            .split("</desc>")
            .next()
            .unwrap();
        for description in descriptions.lines() {
            let told = browser.value("$('.board svg').ariaLabel");
            let (cells, marks) = told
                .as_str()
                .unwrap()
                .split_once(" In the next generation, ")
                .unwrap();
            assert_contains(&description.replace("empty:", "dead:"), cells);
            let mut marks = Vec::from_iter(marks.split_terminator('.').map(str::trim));
            marks.sort_unstable();
            assert_eq!(marks, marks_in_an_svg(description), "{board}");
            browser.click("#forward");
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_spaceship_goes_on_with_no_seam() {
    let mut browser = Browser::start();
    browser.open("glider --loop", WINDOW);
    let mut middles = Vec::new();
    for expected in 1..=9 {
        assert_eq!(generation(&browser), expected);
        let middle = "$('.cells :last-child').getBoundingClientRect().left / $('[role=gridcell]').offsetWidth";
        middles.push(browser.value(middle).as_f64().unwrap());
        browser.click("#forward");
    }
    // The ship's phases differ by under a cell, and the view takes its own way in quarters.
    assert!(
        middles
            .windows(2)
            .all(|pair| (pair[1] - pair[0]).abs() < 0.8),
        "{middles:?}"
    );
    let told = browser
        .sandbox
        .out("export glider --at 10 --format svg -o -");
    assert_contains(&told, browser.text("#spoken").trim());
}

#[test]
#[ignore = "needs Chromium"]
fn several_boards_play_together() {
    let mut browser = Browser::start();
    browser.open("prelab-edges", WINDOW);
    browser.click("#forward");
    browser.press(END);
    assert_eq!(
        browser.value("$$('.label').map((own) => own.textContent)"),
        json!(["Generation 17", "Generation 17"])
    );
    let spoken = browser.text("#spoken");
    assert_contains(&spoken, "Live cells: 4. [5][5] [5][6] [6][5] [6][6].");
    assert_contains(&spoken, "Live cells: 5.");
    assert_eq!(browser.value("$('#forward').ariaDisabled"), "true");
}
