//! Text comes out in the order and the shapes that its readers expect.

use super::*;

fn seen(text: &str) -> String {
    let glyphs = Font::default().shape(text).glyphs.into_iter();
    glyphs.map(|glyph| glyph.text).collect()
}

fn ids(text: &str) -> Vec<u16> {
    let glyphs = Font::default().shape(text).glyphs.into_iter();
    glyphs.map(|glyph| glyph.id).collect()
}

#[test]
fn hebrew_runs_leftwards_and_the_numbers_and_latin_in_it_do_not() {
    assert_eq!(seen("\u{5d0}\u{5d1} 12 Life"), "Life 12 \u{5d1}\u{5d0}");
    assert_eq!(seen("Life \u{5d0}\u{5d1}"), "Life \u{5d1}\u{5d0}");
}

#[test]
fn arabic_is_joined_even_beside_hebrew() {
    let three_behs = "\u{628}\u{628}\u{628}";
    let last_middle_first = ["\u{fe90}", "\u{fe92}", "\u{fe91}"].map(ids).concat();
    assert_eq!(ids(three_behs), last_middle_first);
    assert_eq!(
        ids(&format!("\u{5d0} {three_behs}"))[..3],
        last_middle_first
    );
}

#[test]
fn wrapping_keeps_gaps_and_line_ends_and_breaks_a_word_only_if_it_must() {
    let room = width("Name:   Date: ", 10.0);
    let lines = wrap("Name:   Date: Class:\n\nEnd", 10.0, room);
    assert_eq!(lines, ["Name:   Date:", "Class:", "", "End"]);
    assert_eq!(wrap("ooooo", 10.0, width("oo.", 10.0)), ["oo", "oo", "o"]);
}

#[test]
fn only_what_would_be_a_box_is_missing() {
    assert_eq!(Font::default().missing("Größe\n生\u{200d}"), "生");
}

#[test]
fn a_line_breaks_where_unicode_says() {
    let lines = |text, sample| wrap(text, 10.0, width(sample, 10.0) + 0.1);
    assert_eq!(
        lines("a rock-paper-scissors", "a rock-paper-sci"),
        ["a rock-paper-", "scissors"]
    );
    // A comma starts no line.
    assert_eq!(lines("生命游戏，规则", "生命游戏"), ["生命游", "戏，规则"]);
    // Thai has no spaces between its words, which here are "language", "Thai" and "easy".
    assert_eq!(lines("ภาษาไทยง่าย", "ภาษาไท")[0], "ภาษา");
}
