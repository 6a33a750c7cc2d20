//! Figures of several boards, their marks and words, and charts.

use image::Rgb;

use crate::decode;
use crate::sandbox::{Sandbox, assert_contains, pictures};

/// The words of an SVG, in order.
fn words(svg: &str) -> Vec<&str> {
    let texts = svg.lines().filter_map(|line| line.strip_suffix("</text>"));
    texts.map(|text| text.split_once('>').unwrap().1).collect()
}

/// The cells that have pixels of a warm colour, and those that have pixels of a cool one, in a flat
/// frame with cells of 20 pixels.
fn marked(sandbox: &Sandbox, arguments: &str) -> Vec<[Vec<[u32; 2]>; 2]> {
    sandbox.out(&format!(
        "export {arguments} --cell 20 --no-grid --no-labels -o marks.apng"
    ));
    let frames = decode::apng(&sandbox.read("marks.apng"));
    let cells_with = |frame: &image::RgbImage, strong: usize, weak: usize| {
        let is_mark =
            |Rgb(channels): Rgb<u8>| channels[strong] > channels[weak].saturating_add(100);
        let mut cells = Vec::new();
        for row in 0..frame.height() / 20 {
            for col in 0..frame.width() / 20 {
                let is_mark_at = |[x, y]: [u32; 2]| is_mark(frame[(col * 20 + x, row * 20 + y)]);
                // The outline of the cell next door can reach into one side, but not into all four.
                let is_outlined_at = |near: u32| {
                    let far = 19 - near;
                    [[10, near], [10, far], [near, 10], [far, 10]]
                        .into_iter()
                        .all(is_mark_at)
                };
                cells.extend((0..4).any(is_outlined_at).then_some([row, col]));
            }
        }
        cells
    };
    let both = |frame| [cells_with(frame, 0, 2), cells_with(frame, 2, 0)];
    frames.iter().map(both).collect()
}

#[test]
fn chosen_generations_are_those_of_a_full_run() {
    let sandbox = Sandbox::new();
    let all = sandbox.out("export prelab -o -");
    let all = pictures(&all);
    let chosen = sandbox.out("export prelab --at 8,1,2,4 -o -");
    assert_eq!(pictures(&chosen), [all[0], all[1], all[3], all[7]]);
    let from_zero = sandbox.out("export prelab --at 0,4 --number-from 0 -o -");
    assert_eq!(pictures(&from_zero), [all[0], all[4]]);
    let too_early = sandbox.run("export prelab --at 0 -o -");
    too_early.refused(2, &["first generation is 1", "--number-from"]);
}

#[test]
fn several_presets_stand_under_their_names_with_the_label_that_is_given() {
    let sandbox = Sandbox::new();
    let svg = sandbox.out("export block toad --at 1,100 --label 'paso {n}' --format svg -o -");
    let expected = ["Block", "paso 1", "paso 100", "Toad", "paso 1", "paso 100"];
    assert_eq!(words(&svg), expected);
    let saved = sandbox.run("export block toad -o both.rle");
    saved.refused(2, &["holds one board", "a picture"]);
}

#[test]
fn figures_that_share_a_sheet_keep_their_titles() {
    let svg = Sandbox::new().out("export prelab-rules zoo --title Both --format svg -o -");
    let words = words(&svg);
    assert_eq!(words[..2], ["Both", "What happens to the middle cell"]);
    assert!(words.contains(&"A zoo of patterns"), "{words:?}");
}

#[test]
fn neighbours_are_marked_across_a_wrapping_edge_and_not_across_a_dead_one() {
    let sandbox = Sandbox::new();
    let wrapped = marked(&sandbox, "prelab -n 1 --neighbours [0][6]");
    let near = [[0, 5], [0, 7], [1, 5], [1, 6], [1, 7]];
    let far = [[9, 5], [9, 6], [9, 7]];
    assert_eq!(wrapped[0][0], [[0, 6]]);
    assert_eq!(wrapped[0][1], [&near[..], &far].concat());
    let walled = marked(&sandbox, "prelab -n 1 --neighbours [0][6] --edges dead");
    assert_eq!(walled[0][1], near);
    let highlighted = marked(&sandbox, "prelab -n 1 --highlight '[2][4] [8][8]'");
    assert_eq!(highlighted[0], [vec![[2, 4], [8, 8]], vec![]]);
}

#[test]
fn a_highlight_follows_one_object_and_leaves_the_other() {
    let sandbox = Sandbox::new();
    let preset = "size = '16x16'\n\
        cells = '[1][2] [2][3] [3][1] [3][2] [3][3] [1][12] [1][13] [2][12] [2][13]'\n\
        [export]\nat = [1, 21]\ntrack = { at = [3, 3] }";
    sandbox.write("two.toml", preset);
    let frames = marked(&sandbox, "two.toml");
    let glider = [[1, 2], [2, 3], [3, 1], [3, 2], [3, 3]];
    assert_eq!(frames[0][0], glider);
    assert_eq!(frames[1][0], glider.map(|cell| cell.map(|index| index + 5)));
}

#[test]
fn the_built_in_figures_show_what_their_captions_say() {
    let sandbox = Sandbox::new();
    let boards = |name: &str| {
        let text = sandbox.out(&format!("export {name} -o -"));
        Vec::from_iter(pictures(&text).into_iter().map(str::to_owned))
    };
    let population = |board: &String| board.matches('O').count();

    let rules = boards("prelab-rules");
    let middles: String = rules.iter().map(|board| &board[5..6]).collect();
    assert_eq!(middles, ".OOOO.O.");
    let before = rules.iter().step_by(2).map(population);
    assert_eq!(Vec::from_iter(before), [3, 3, 2, 5]);

    let edges = Vec::from_iter(boards("prelab-edges").iter().map(population));
    assert_eq!(edges, [5, 5, 4, 4, 4, 5, 5, 5, 5, 5]);

    let zoo = boards("zoo");
    for (first, again) in [(0, 1), (2, 3), (4, 6), (9, 11)] {
        assert_eq!(zoo[first], zoo[again]);
    }
    assert_eq!(population(&zoo[18]), 0);
    // A row down and a column along is eight characters on.
    assert_eq!(zoo[19].find('O').map(|at| at + 8), zoo[23].find('O'));
}

#[test]
fn a_figure_can_be_wholly_in_spanish_with_one_legend() {
    let sandbox = Sandbox::new();
    let preset = "generations = 1\n\
        [export]\nexplain = true\nlabel = 'Generación {n}'\n\
        [words]\nborn = 'nace'\nsurvives = 'sobrevive'\nisolation = 'soledad'\novercrowding = 'multitud'\n\
        [[row]]\npreset = 'block'\n[[row]]\npreset = 'toad'";
    sandbox.write("es.toml", preset);
    let svg = sandbox.out("export es.toml --format svg -o -");
    let mut words = words(&svg);
    words.retain(|word| word.contains(char::is_alphabetic));
    let legend = [
        "nace (3)",
        "sobrevive (2–3)",
        "soledad (0–1)",
        "multitud (4–8)",
    ];
    assert_eq!(words[..2], ["Generación 1"; 2]);
    assert_eq!(words[2..], legend);
}

#[test]
fn a_fault_in_a_figure_is_told_with_its_place() {
    let sandbox = Sandbox::new();
    for (keys, remedy) in [
        ("[words]\nbron = 'nace'", "born"),
        ("[export]\npaper = 'a9'", "a4, letter or beamer"),
        ("[[row]]\npreset = 'glidr'", "glider"),
        ("[export]\nhighlight = '[2'", "[2][4]"),
    ] {
        sandbox.write("bad.toml", format!("cells = '[1][1]'\n{keys}"));
        let outcome = sandbox.run("export bad.toml -o bad.png");
        outcome.refused(1, &["bad.toml:", remedy]);
    }
}

#[test]
fn a_flag_wins_over_the_same_key_of_a_preset() {
    let sandbox = Sandbox::new();
    let preset = "cells = '[1][1]'\n[export]\nformat = 'svg'\ntitle = 'Key'\nat = [3]";
    sandbox.write("one.toml", preset);
    sandbox.out("export one.toml");
    assert_eq!(
        words(&sandbox.text("output/one.svg")),
        ["Key", "Generation 3"]
    );
    sandbox.out("export one.toml --title Flag --at 5");
    assert_eq!(
        words(&sandbox.text("output/one.svg")),
        ["Flag", "Generation 5"]
    );
}

#[test]
fn a_chart_has_a_point_for_each_count_with_axes_and_a_legend() {
    let sandbox = Sandbox::new();
    let svg = sandbox.out("export prelab --chart --format svg -o -");
    for word in ["Population", "Generation", "alive", "0"] {
        assert!(words(&svg).contains(&word), "{word}");
    }
    let heights_of = |line: &str| {
        let points = line.split('"').nth(1).unwrap().split(' ');
        Vec::from_iter(points.map(|point| point.split_once(',').unwrap().1.parse::<f64>().unwrap()))
    };
    let lines = svg.lines().filter(|line| line.starts_with("<polyline"));
    let heights = lines.map(heights_of).max_by_key(Vec::len).unwrap();
    let text = sandbox.out("export prelab -o -");
    let counts = Vec::from_iter(
        pictures(&text)
            .iter()
            .map(|board| board.matches('O').count() as f64),
    );
    assert_eq!(heights.len(), counts.len());
    let scale = (heights[1] - heights[0]) / (counts[1] - counts[0]);
    assert!(scale < 0.0);
    for (height, count) in heights.iter().zip(&counts) {
        let expected = heights[0] + scale * (count - counts[0]);
        assert!((height - expected).abs() < 0.1, "{count}");
    }
    let animated = sandbox.run("export prelab --chart -o chart.gif");
    animated.refused(2, &["--chart", ".csv"]);
}

#[test]
fn an_svg_describes_each_generation() {
    let svg = Sandbox::new().out("export prelab -n 2 --format svg -o -");
    assert_contains(&svg, "<desc>Generation 1. Live cells: 5. [2][4] [3][4]");
    assert_contains(&svg, "Generation 2. Live cells: 9.");
}
