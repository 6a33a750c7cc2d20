//! The course page, and the page to practise on.

mod browser;
mod layout;
mod player;
mod practice;

use crate::sandbox::{Sandbox, assert_contains};
use browser::{Browser, PHONE};

fn page(arguments: &str) -> String {
    Sandbox::new().out(&format!("export {arguments} --format html -o -"))
}

#[test]
fn a_page_is_small_and_needs_no_other_file() {
    let prelab = page("prelab");
    assert!(prelab.len() < 64_000, "{}", prelab.len());
    assert_contains(&prelab, "aria-label=\"Generation 1. Live cells: 5.");
    for outside in ["src=", "href=", "url(", "\nimport ", "http"] {
        assert!(!prelab.contains(outside), "{outside}");
    }
    let soup = page("soup --seed 1 -n 300");
    assert!(soup.len() < 600_000, "{}", soup.len());
}

#[test]
fn a_page_says_what_becomes_of_its_pattern() {
    for (arguments, fate) in [
        (
            "prelab",
            "From generation 7 on, the pattern repeats every 2 generations.",
        ),
        (
            "prelab --number-from 0",
            "From generation 6 on, the pattern repeats every 2 generations.",
        ),
        ("diehard", "The pattern dies out: generation 131 is empty."),
        ("block", "From generation 1 on, nothing changes."),
        (
            "glider",
            "every 4 generations it has the same shape in a new place.",
        ),
        (
            "gosper-gun",
            "The pattern grows without end, by 5 cells every 30 generations.",
        ),
        (
            "r-pentomino -n 2",
            "From generation 1104 on, the pattern has settled",
        ),
    ] {
        assert_contains(&page(arguments), fate);
    }
}

#[test]
fn the_key_teaches_the_rule() {
    for (arguments, lessons) in [
        (
            "prelab",
            &[
                "8 cells that touch it",
                "The edges wrap",
                "a dead cell with 3 live neighbours comes alive",
                "a live cell with 2–3 stays alive",
                "a live cell with 0–1 dies",
                "a live cell with 4–8 dies",
            ][..],
        ),
        (
            "tile-game --seed 1 -n 2",
            &[
                "pink beats blue; yellow beats pink; blue beats yellow",
                "<td>9</td>",
                "is 3 or more",
            ],
        ),
        (
            "brians-brain --size 9x9 --seed 1 -n 2",
            &["</svg>dying</li>"],
        ),
    ] {
        let page = page(arguments);
        let (markup, _) = page.split_once("<script").unwrap();
        lessons
            .iter()
            .for_each(|lesson| assert_contains(markup, lesson));
    }
}

#[test]
fn what_nobody_could_work_by_hand_is_no_practice() {
    let sandbox = Sandbox::new();
    for arguments in ["soup --seed 1", "prelab -n 401"] {
        let outcome = sandbox.run(&format!("export {arguments} --worksheet -o x.html"));
        outcome.refused(1, &["400 generations and 2,500 cells"]);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_users_words_stay_words() {
    let mut browser = Browser::start();
    let markup = r#""></title></script><!--<b>&amp;{count}$&"#;
    let preset = format!(
        "cells = '[1][1]'\ngenerations = 2\n\
         [export]\ntitle = '{markup}'\nlabel = '{markup}'\ncaption = '{markup}'\n\
         [words]\nplay = '{markup}'\nrule-born = '{markup}'\nlanguage = '{markup}'\nhint = '{markup}'\n\
         description = '{markup}'\nrate = '{markup}'"
    );
    browser.sandbox.write("words.toml", preset);
    browser.open("words.toml", PHONE);
    for element in [
        "title", "h1", ".label", "#caption", "#play", "#why", "option",
    ] {
        assert_eq!(browser.text(element), markup, "{element}");
    }
    assert_eq!(browser.value("$$('b').length"), 0);
}
