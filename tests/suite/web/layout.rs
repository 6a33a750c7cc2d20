//! A page fits where it is put, and everyone can use it.

use serde_json::json;

use super::browser::{Browser, PHONE};
use crate::sandbox::assert_contains;

/// What shows of the page and lies beyond the frame, or beyond whatever would have to scroll.
const CUT_OFF: &str = "$$('h1, figure *, #controls *, .key *').filter((own) => {
    const box = own.getBoundingClientRect();
    const room = (own.closest('#panel') ?? $('main')).getBoundingClientRect();
    const isOutside = box.top < Math.max(room.top, 0) - 1 || box.bottom > Math.min(room.bottom, innerHeight) + 1
        || box.left < -1 || box.right > innerWidth + 1;
    return box.width > 1 && isOutside && !own.closest('svg, select');
}).map((own) => own.outerHTML.slice(0, 60))";

#[test]
#[ignore = "needs Chromium"]
fn all_of_a_page_fits_a_small_frame_and_a_phone_never_scrolls_sideways() {
    let mut browser = Browser::start();
    for arguments in [
        "prelab --explain --title 'Five cells in a column'",
        "prelab --worksheet --axes",
        "prelab-edges",
        "tile-game --seed 1 -n 2",
        "brians-brain --seed 1 -n 2",
    ] {
        let name = browser.export(arguments);
        for size in [[560, 315], [600, 400], [844, 340], [1366, 650]] {
            browser.frame(&name, size);
            browser.wait_for_the_script();
            assert_eq!(browser.value(CUT_OFF), json!([]), "{arguments} at {size:?}");
        }
        for size in [PHONE, [320, 480]] {
            browser.frame(&name, size);
            browser.wait_for_the_script();
            let root = "document.documentElement";
            assert_eq!(
                browser.value(&format!("{root}.scrollWidth - {root}.clientWidth")),
                0,
                "{arguments}"
            );
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn odd_pages_are_sensible() {
    let mut browser = Browser::start();
    browser.open("soup --size 60x40 --seed 1 -n 2", PHONE);
    browser.click("#marks");
    assert_eq!(browser.value("$('[role=gridcell]').offsetWidth"), 16);

    browser.open("zoo", [560, 315]);
    assert_eq!(
        browser.value("$$('.frame').every((own) => own.offsetWidth > 60)"),
        true
    );

    browser.open("block", PHONE);
    assert!(
        !browser.is_shown("#play") && !browser.is_shown("#slider") && browser.is_shown("#marks")
    );

    browser.open("block -n 2 --rule R20,C0,M0,S2..3,B3..3,NM", PHONE);
    assert!(browser.is_shown("#play") && !browser.is_shown("#marks") && !browser.is_shown("#why"));

    browser.open("prelab --colors navy,transparent", PHONE);
    assert_eq!(
        browser.value("getComputedStyle(document.documentElement).backgroundColor"),
        "rgb(255, 255, 255)"
    );

    let page = browser.sandbox.out("export prelab --format html -o -");
    browser
        .sandbox
        .write("bare.html", page.split("<script").next().unwrap());
    browser.frame("bare.html", PHONE);
    assert!(
        browser.is_shown(".cells") && browser.is_shown("#notice") && !browser.is_shown("#play")
    );
    assert_contains(&browser.text("#notice"), "JavaScript");
}

#[test]
#[ignore = "needs Chromium, and LIFEREEL_AXE to name axe-core's axe.min.js"]
fn axe_finds_no_fault() {
    let axe = std::fs::read_to_string(std::env::var("LIFEREEL_AXE").unwrap()).unwrap();
    let mut browser = Browser::start();
    for (arguments, control) in [
        ("prelab --axes --caption Look", "#marks"),
        ("prelab-edges --theme neon", "[role=gridcell]"),
        ("rps-matrix", "#marks"),
        ("soup --seed 1 -n 2", "#forward"),
        ("prelab --worksheet", "#check"),
        ("tile-game --size 7x7 --seed 1 --worksheet", "#check"),
    ] {
        let name = browser.export(arguments);
        let page = browser.sandbox.text(&name) + &format!("<script>{axe}</script>");
        browser.sandbox.write(&name, page);
        browser.visit(&name);
        browser.wait_for_the_script();
        browser.click(control);
        let faults = "axe.run().then(({violations}) => violations.map((own) => own.id + ': ' + own.nodes[0].html))";
        assert_eq!(browser.value(faults), json!([]), "{arguments}");
    }
}
