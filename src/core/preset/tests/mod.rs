//! A preset puts its cells where it says, and a bad one is refused with its place and a remedy.

mod built_in;
mod guesses;
mod tables;

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::core::automaton::{State, World};
use crate::core::base::random::seeded;
use crate::core::base::{Orientation, Point, Rect, Result};

fn start(text: &str) -> Result<World> {
    let preset = Preset::load(&Source::Text(text.into()), &Overrides::default())?;
    preset.start(preset.natural_size(), 1)
}

fn cells(world: &World) -> BTreeSet<(Point, State)> {
    let mut cells = BTreeSet::new();
    for run in world.runs() {
        cells.extend(run.rect().points().map(|cell| (cell, run.state)));
    }
    cells
}

/// Asserts that `world` has live cells, and that `orientation` leaves them as they are.
#[track_caller]
fn assert_symmetric(world: &World, orientation: Orientation) {
    assert!(world.population() > 0, "the board is empty");
    let frame = world.extent();
    for (cell, state) in cells(world) {
        let image = frame.corner() + orientation.apply(cell - frame.corner(), frame.size());
        assert_eq!(world.state(image), state, "{cell} under {orientation:?}");
    }
}

#[test]
fn a_pattern_is_mirrored_then_turned_then_put_at_its_place() {
    let text = "size = '9x9'\n[[place]]\npattern = '3o$o!'\nmirror = true\nturn = 90\nat = [1, 2]";
    let world = start(text).unwrap();
    let expected = [(1, 3), (2, 3), (3, 2), (3, 3)].map(|(row, col)| (Point::new(row, col), 1));
    assert_eq!(cells(&world), expected.into());
}

#[test]
fn a_blank_first_row_of_a_picture_is_a_dead_row() {
    let world = start("size = '5x3'\npicture = '''\n\n..O..\n'''").unwrap();
    assert_eq!(world.bounds().corner(), Point::new(1, 2));
}

#[test]
fn a_soup_keeps_to_its_region_and_its_symmetry() {
    let symmetries = [
        ("mirror", true, 0),
        ("double-mirror", true, 2),
        ("half-turn", false, 2),
        ("quarter-turn", false, 1),
        ("kaleidoscope", true, 1),
    ];
    for (name, mirror, turns) in symmetries {
        let soup = format!("[soup]\ndensity = 1\nregion = '9x9'\nsymmetry = '{name}'");
        let world = start(&format!("rule = 'rps'\nsize = '21x21'\n{soup}")).unwrap();
        assert_eq!(world.bounds(), Rect::new(Point::new(6, 6), Size::new(9, 9)));
        assert_symmetric(&world, Orientation::new(mirror, turns));
    }
}

#[test]
fn a_placed_pattern_brings_its_rule_unless_the_preset_has_one() {
    let place = "[[place]]\npreset = 'replicator'";
    let rule_of = |text: &str| start(text).unwrap().rule().to_string();
    assert_eq!(rule_of(place), "B36/S23");
    assert_eq!(rule_of(&format!("rule = 'Life'\n{place}")), "B3/S23");
}

#[test]
fn panels_with_different_matrices_may_place_the_same_file() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("row.rle", "x = 3, y = 1\n3A!");
    for (name, strength) in [("weak.toml", 1), ("strong.toml", 2)] {
        let matrix = format!("[matrix]\nstrengths = [[0, {strength}, 9], [1, 0, 9], [0, 0, 0]]");
        write(name, &format!("{matrix}\n[[place]]\nfile = 'row.rle'"));
    }
    write(
        "figure.toml",
        "[[panel]]\nfile = 'weak.toml'\n[[panel]]\nfile = 'strong.toml'",
    );
    let source = Source::File(folder.path().join("figure.toml"));
    let figure = Preset::load(&source, &Overrides::default()).unwrap();
    assert_ne!(figure.parts[0].preset.rule, figure.parts[1].preset.rule);
}

#[test]
fn keys_and_names_are_read_in_any_letter_case() {
    let tidy = start("size = '10x10'\nedges = 'dead'\n[[place]]\npreset = 'r-pentomino'").unwrap();
    let text = "
        SIZE = '10 X 10'
        Edges = 'Dead'
        Theme = 'EMBER'
        [[Place]]
        Preset = 'R Pentomino'
        [Saver]
        Max_Time = 3
    ";
    let mixed_case = start(text).unwrap();
    assert_eq!(mixed_case.surface(), tidy.surface());
    assert_eq!(cells(&mixed_case), cells(&tidy));
}

#[test]
fn a_bad_preset_gets_its_line_and_a_remedy() {
    let matrix = "[matrix]\nstrengths = [[0, 1, 9], [1, 0, 9], [0, 0, 0]]";
    let refusals = [
        (
            "name = 'x'\nszie = '3x3'",
            "text:2:1: unknown key 'szie'; did you mean 'size'?",
        ),
        (
            "[soup]\ndensty = 1",
            "text:2:1: unknown key 'densty'; did you mean 'density'?",
        ),
        (
            "[soup]\nsize = '3x3'",
            "text:2:1: 'size' is no key of this table; move it above",
        ),
        ("theme = 'embre'", "did you mean 'ember'?"),
        (
            "size = 10",
            "text:1:8: found integer `10`, expected text in \"quotes\" or a [list]; write it as size = \"80x50\"",
        ),
        ("size = '3x3'\nSize = '4x4'", "given twice"),
        ("name = 'empty'", "nothing puts cells on the board"),
        ("cells = [[1, 2, 3]]", "text:1:10: a place is two numbers"),
        ("size = '3x3'\ncells = [[3, 0]]", "lies off the 3x3 board"),
        (
            "size = '3x3'\n[[place]]\npreset = 'gosper-gun'",
            "a 36x9 pattern does not fit on a 3x3 board",
        ),
        (
            "name = 'x'\npicture = '''\n..O\n.?O\n'''",
            "text:4:2: unexpected '?'",
        ),
        (
            "[soup]\ndensity = 35",
            "text:2:11: a density is a share from 0 to 1",
        ),
        ("[soup]\ndensity = nan", "a density is a share from 0 to 1"),
        (
            "[[place]]\npreset = 'glidr'",
            "text:2:10: there is no preset or file 'glidr'; did you mean 'glider'?",
        ),
        ("[[place]]\npreset = 'soup'", "cannot be placed"),
        (
            "[[place]]\npreset = 'glider'\nturn = 45",
            "text:3:8: a turn is 0, 90",
        ),
        (
            "rule = 'B0/S8/C3'\nedges = 'open'\ncells = [[0, 0]]",
            "would fill an open board",
        ),
        ("[matrix]\nstrengths = [[0, 1], [0, 0]]", "2 to 24 colours"),
        (
            "[matrix]\nstrengths = [[0, 1, 9], [1, 0], [0, 0, 0]]",
            "row 2 of strengths has 2 numbers",
        ),
        (
            "[matrix]\nstrengths = [[0, 1, 9], [1, 0, 9], [1, 0, 0]]",
            "presses on nothing",
        ),
        (
            "[matrix]\nstrengths = [[0, 256, 9], [1, 0, 9], [0, 0, 0]]",
            "from 0 to 255",
        ),
        (
            &format!("{matrix}\nthreshold = 0"),
            "text:3:13: 0 is too small",
        ),
        (
            &format!("{matrix}\nnames = ['a']"),
            "one for each of the 3 rows",
        ),
        (&format!("rule = 'rps'\n{matrix}"), "in place of `rule`"),
        (
            &format!("picture = 'ABC'\n{matrix}"),
            "text:1:14: 'C' is no state",
        ),
    ];
    for (text, expected) in refusals {
        let Err(error) = start(text) else {
            panic!("{text} was accepted");
        };
        let message = error.to_string();
        assert!(message.contains(expected), "{text}\n{message}");
    }
}

#[test]
fn a_turned_pattern_counts_towards_the_limit_with_the_runs_that_it_will_have() {
    let most = crate::core::base::limits::PATTERN_RUNS;
    let text = format!("[[place]]\npattern = '3o!'\n[[place]]\npattern = '{most}o!'\nturn = 90");
    let loaded = Preset::load(&Source::Text(text), &Overrides::default());
    assert!(loaded.is_err_and(|error| error.to_string().contains("separate runs")));
}

#[test]
fn no_name_can_lead_out_of_a_folder() {
    for (name, slug) in [
        ("../../etc/passwd", "etc-passwd"),
        ("/", "pattern"),
        ("C:\\x", "C-x"),
        ("Prelab 9", "Prelab-9"),
        ("..", "pattern"),
    ] {
        assert_eq!(Preset::named(name, "").slug, slug);
    }
}

/// Asserts that the cells of `world` are in the rule's states and on the board, and that the engine
/// counts the same cells that it lists.
fn assert_sound(world: &World) {
    let live_states = 1..world.rule().states();
    let board = world.surface().size().map(Rect::from);
    let mut listed = 0;
    for run in world.runs() {
        assert!(
            live_states.contains(&run.state.into()),
            "{run:?} is in no state of the rule"
        );
        assert!(
            board.is_none_or(|board| board.encloses(run.rect())),
            "{run:?} lies off the board"
        );
        listed += run.len() as u64;
    }
    assert_eq!(world.population(), listed);
}

/// A change to a text: where it is made, how many characters are cut, and what takes their place.
fn edit() -> impl Strategy<Value = (prop::sample::Index, usize, String)> {
    (
        any::<prop::sample::Index>(),
        0..3usize,
        "[ -~\n]?|-|9{9,20}",
    )
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn mangled_presets_run_or_are_refused_with_a_place(
        text in prop::sample::select(library::staged().map(|preset| preset.text).collect::<Vec<_>>()),
        edits in prop::collection::vec(edit(), 1..3),
    ) {
        let mut characters: Vec<char> = text.chars().collect();
        for (index, cut, insertion) in edits {
            let start = index.index(characters.len());
            characters.splice(start..characters.len().min(start + cut), insertion.chars());
        }
        let mangled = String::from_iter(characters);
        match start(&mangled) {
            Ok(world) => {
                assert_sound(&world);
                assert_sound(&world.after(2).unwrap());
                let again = start(&mangled).unwrap();
                prop_assert!(world.runs().eq(again.runs()), "one seed gave two boards");
            }
            Err(error) => {
                let message = error.to_string();
                for line in message.lines() {
                    prop_assert!(line.starts_with("text:"), "no place in: {}", message);
                }
            }
        }
    }
}
