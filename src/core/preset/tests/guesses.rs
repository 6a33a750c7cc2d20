//! Presets as people write them before they have read the manual.

use super::*;

/// Asserts that `text` has just these faults, each on its line and with words that lead to its
/// remedy.
#[track_caller]
fn assert_faults(text: &str, expected: &[(usize, &str)]) {
    let message = start(text).err().expect("it is refused").to_string();
    assert_eq!(message.lines().count(), expected.len(), "{message}");
    for (fault, (line, remedy)) in message.lines().zip(expected) {
        assert!(fault.starts_with(&format!("text:{line}:")), "{message}");
        assert!(fault.contains(remedy), "no '{remedy}' in: {fault}");
    }
}

#[test]
fn a_lab_teachers_guess() {
    let guess = "title = 'Prelab'\nrows = 10\nwidth = 10\nwrap = true\nalive = [[2, 4]]\nsteps = 8";
    let faults = [
        (1, "[export]"),
        (2, "size = \"80x50\""),
        (3, "size = \"80x50\""),
        (4, "edges = \"wrap\""),
        (5, "cells = [["),
        (6, "generations = 8"),
    ];
    assert_faults(guess, &faults);
}

#[test]
fn a_guess_at_a_soup() {
    let guess =
        "rule = B36/S23\nsize = 80x50\ndensity = 0.3\nspeed = 20\ntheme = 'dark'\ngrid = True";
    let faults = [
        (1, "write rule = \"B36/S23\""),
        (2, "write size = \"80x50\""),
        (3, "[soup]"),
        (4, "[saver]"),
        (5, "the themes are paper"),
        (6, "write grid = true"),
    ];
    assert_faults(guess, &faults);
}

#[test]
fn a_guess_at_placing_patterns() {
    let guess = "picture = ['.O.', '.O.']\ncolors = 'red'\n[[place]]\npreset = 'glidr'\n\
                 [[place]]\nfiel = 'x.rle'\n[[place]]\npreset = 'glider'\nturn = 45\n[soup]\ndensity = 30";
    let faults = [
        (1, "picture = \"\"\""),
        (2, "colors = [\"navy\""),
        (4, "did you mean 'glider'"),
        (6, "did you mean 'file'"),
        (9, "0, 90, 180 or 270"),
        (11, "such as 0.35"),
    ];
    assert_faults(guess, &faults);
}

#[test]
fn a_guess_at_the_syntax() {
    assert_faults(
        "cells = [(2, 4), (3, 4)]",
        &[(1, "cells = [[2, 4], [3, 4]]")],
    );
    assert_faults("[board]\nsize = '9x9'", &[(1, "at the top of the file")]);
}

#[test]
fn one_fault_does_not_give_rise_to_others() {
    assert_faults(
        "rule = 'rsp!!x'\npicture = 'ABC'\n[[move]]\nat = [0, 0]\nstate = 3",
        &[(1, "the rule")],
    );
    assert_faults(
        "cells = [[0, 0]]\n[[move]]\nat = 5",
        &[(3, "expected a [list]")],
    );
    assert_faults("cells = [[0, 0]\nsize = '3x3'\nedges = 'dead'", &[(2, "")]);
}

#[test]
fn the_forms_that_have_one_meaning_are_read() {
    let tidy =
        start("size = '10x8'\nedges = 'wrap'\nrule = 'B2/S'\ncells = [[2, 4], [3, 4]]").unwrap();
    let guessed =
        start("size = [10, 8]\nedges = 'torus'\nrule = 'Seeds'\ncells = '[2][4] [3][4]'").unwrap();
    assert_eq!(guessed.surface(), tidy.surface());
    assert_eq!(guessed.rule(), tidy.rule());
    assert_eq!(cells(&guessed), cells(&tidy));
}

#[test]
fn python_is_read_for_its_lists_and_a_broken_preset_is_not() {
    let python = start("name = 'Bar'\npattern = [[0, 0, 0], [1, 1, 1]]\noffset_x = 3").unwrap();
    assert_eq!(python.population(), 3);
    assert_faults(
        "szie = '3x3'\ncells = [[0, 1], [1, 1]]",
        &[(1, "did you mean 'size'")],
    );
}
