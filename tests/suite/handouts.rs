//! Sheets, their explanations, and the warning about edges.

use crate::decode::{self, BLACK};
use crate::sandbox::{Sandbox, assert_contains};

/// With `--cell 40`, the grid lines leave this many pixels of a cell to be filled.
const PIXELS_IN_A_CELL: usize = 38 * 38;
/// The live cells in the prelab's eight generations together.
const PRELAB_CELLS: usize = 90;

/// A piece of text in an SVG.
struct Text<'a> {
    words: &'a str,
    y: &'a str,
}

impl<'a> Text<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let element = line.strip_prefix("<text ")?.strip_suffix("</text>")?;
        let (attributes, words) = element.split_once('>')?;
        // The attributes begin `x="…" y="…"`.
        let y = attributes.split('"').nth(3).unwrap();
        Some(Self { words, y })
    }
}

fn words(svg: &str) -> Vec<&str> {
    let texts = svg.lines().filter_map(Text::parse);
    texts.map(|text| text.words).collect()
}

/// How many pieces of text stand side by side at each height on the page.
fn texts_per_row(svg: &str) -> Vec<usize> {
    let texts: Vec<Text> = svg.lines().filter_map(Text::parse).collect();
    let rows = texts.chunk_by(|a, b| a.y == b.y);
    rows.map(|row| row.len()).collect()
}

fn svg(arguments: &str) -> String {
    Sandbox::new().out(&format!("export {arguments} --format svg -o -"))
}

#[test]
fn the_prelab_is_eight_numbered_panels_in_two_rows() {
    let labels: Vec<String> = (1..=8)
        .map(|number| format!("Generation {number}"))
        .collect();
    assert_eq!(words(&svg("prelab")), labels);
    assert_eq!(texts_per_row(&svg("prelab")), [4, 4]);
    assert_eq!(texts_per_row(&svg("prelab --columns 3")), [3, 3, 2]);
}

#[test]
fn a_png_sheet_carries_its_resolution_and_every_live_cell() {
    let sandbox = Sandbox::new();
    sandbox.out("export prelab --cell 40 --no-labels -o x.png");
    let reader = png::Decoder::new(std::io::Cursor::new(sandbox.read("x.png")))
        .read_info()
        .unwrap();
    // PNG counts pixels to the metre, and this is 300 to the inch.
    assert_eq!(reader.info().pixel_dims.unwrap().xppu, 11811);
    let sheet = decode::png(&sandbox.read("x.png"));
    assert_eq!(
        decode::count(&sheet, BLACK),
        PRELAB_CELLS * PIXELS_IN_A_CELL
    );
}

#[test]
fn explain_counts_the_neighbours_of_the_cells_that_matter() {
    let svg = svg("prelab -n 1 --explain --no-labels");
    assert_eq!(words(&svg)[..11].concat(), "13233233231");
    let legend = [
        "born (3)",
        "survives (2–3)",
        "isolation (0–1)",
        "overcrowding (4–8)",
    ];
    for entry in legend {
        assert!(words(&svg).contains(&entry), "the legend lacks {entry}");
    }
}

#[test]
fn explain_says_who_takes_a_cell_of_a_matrix_rule() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "x.toml",
        "rule = 'rps'\nedges = 'dead'\npicture = '''\nBBB\nAAA\nCCC\n'''",
    );
    let svg = sandbox.out("export x.toml -n 1 --explain --no-labels --format svg -o -");
    assert_eq!(
        words(&svg)[..6],
        ["Y", "P", "pink", "yellow", "blue", "gray"]
    );
}

#[test]
fn axes_number_the_rows_and_columns_as_places_count() {
    assert_eq!(
        words(&svg("--cells [-1][4] --margin 1 -n 1 --axes --no-labels")),
        ["-2", "-1", "0", "3", "4", "5"]
    );
}

#[test]
fn a_title_stays_text_and_a_missing_glyph_gets_a_warning() {
    // Unicode has no such character as the last, so no font of the system's can have it.
    let outcome = Sandbox::new()
        .run("export prelab --title '<b> & Ωμέγα \u{378}' --format svg -o -")
        .succeeded();
    assert!(words(&outcome.out).contains(&"&lt;b&gt; &amp; Ωμέγα \u{378}"));
    assert_contains(&outcome.err, "glyph for '\u{378}'");
}

/// The value that follows the first `--size` in `text`.
#[track_caller]
fn size_flag(text: &str) -> &str {
    let Some((_, rest)) = text.split_once("--size ") else {
        panic!("no --size in: {text}");
    };
    rest.split(' ').next().unwrap()
}

#[test]
fn edges_that_change_the_outcome_get_one_line_and_a_size_that_works() {
    let sandbox = Sandbox::new();
    let warning = |arguments: &str| {
        sandbox
            .run(&format!("export {arguments} --seed 1 -o x.csv"))
            .succeeded()
            .err
    };
    let prelab = warning("prelab --size 9x9 -n 9");
    assert_eq!(prelab.lines().count(), 1, "{prelab}");
    assert_contains(&prelab, "generation 9 ");
    assert_contains(&prelab, "--size 10x10");
    for pattern in [
        "gosper-gun --size 50x40 -n 600",
        "glider --rule B3/S23:P12,12 --size 12x12 -n 60",
        "pulsar --size 13x13",
        "gosper-gun --size 900x900 --skip 4000 -n 2",
    ] {
        let advice = warning(pattern);
        assert_ne!(advice, "", "{pattern} gets no warning");
        let resized = pattern.replace(size_flag(pattern), size_flag(&advice));
        let outcome = sandbox.run(&format!("export {resized} -o x.csv"));
        assert_eq!(outcome.succeeded().err, "", "{resized}");
    }
    sandbox.out("export soup --size 20x20 --seed 1 -o soup.rle");
    for harmless in [
        "prelab --size 9x9",
        "prelab -n 99",
        "glider --size 8x8 -n 500",
        "soup",
        "soup.rle",
        "spaceships -n 400",
    ] {
        assert_eq!(warning(harmless), "", "{harmless}");
    }
}
