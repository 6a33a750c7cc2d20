//! What a screen reader is told of a figure.

use crate::sandbox::{Sandbox, assert_contains};

fn description(arguments: &str) -> String {
    let figure = Sandbox::new().out(&format!("export {arguments} --format svg -o -"));
    let (_, rest) = figure.split_once("<desc>").unwrap();
    rest.split_once("</desc>").unwrap().0.to_owned()
}

#[test]
fn a_board_is_told_with_its_colours_outlines_and_marks() {
    assert_eq!(
        description("--cells '[1][0] [1][1] [1][2]' --size 5x4 -n 1 --explain --highlight [1][1]"),
        "Generation 1. Live cells: 3. [1][0] [1][1] [1][2]. Rows: 4. Columns: 5. Outlined: [1][1]. \
         In the next generation, born: [0][1] (3) [2][1] (3). isolation: [1][0] (1) [1][2] (1). \
         survives: [1][1] (2)."
    );
    let matrix = description("rps-matrix");
    assert_contains(
        &matrix,
        "pink: [1][0] [1][1]. yellow: [0][0] [0][1] [0][2].",
    );
    assert_contains(
        &matrix,
        "yellow presses on pink 1, yellow 0, blue 0, gray 9. neighbours: 3; pressure: 1 × 3 = 3.",
    );
}

#[test]
fn a_worksheets_empty_grids_are_told_as_empty() {
    let told = description("prelab -n 3 --worksheet");
    let empty =
        |n| format!("Generation {n}. An empty grid, to be filled in. Rows: 10. Columns: 10.");
    assert_eq!(Vec::from_iter(told.lines().skip(1)), [empty(2), empty(3)]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs veraPDF and Poppler"]
fn every_kind_of_pdf_meets_pdf_ua() {
    let sandbox = Sandbox::new();
    let words = "description = ''\ndescription-size = ''\nlanguage = 'Español de México'";
    sandbox.write(
        "wordless.toml",
        format!("cells = '[0][0]'\n[words]\n{words}"),
    );
    let exports = [
        "prelab --explain --axes",
        "prelab-neighbours prelab-wrapping prelab-rules prelab-edges zoo --title Life --paper letter",
        "block prelab-rules --paper a4",
        "prelab --paper beamer",
        "quiz --variants 3 --seed 1 --answers key.pdf",
        "rps-matrix",
        "wordless.toml",
        "acorn -n 100 --chart",
        "acorn --at 5000 --colors navy,transparent",
        "prelab --title '生命，שלום \u{13000} a\u{feff}b e\u{301}' --caption 'नमस्ते مرحبا'",
    ];
    for (number, arguments) in exports.iter().enumerate() {
        sandbox.out(&format!("export {arguments} -o {number}.pdf"));
    }
    sandbox.out("export prelab --rule B36/S2 -o student.txt");
    assert_eq!(
        sandbox
            .run("check prelab student.txt -o correction.pdf")
            .status,
        Some(1)
    );
    let report = sandbox.shell("verapdf -f ua1 --format text ./*.pdf").out;
    assert_eq!(
        report.matches("PASS").count(),
        exports.len() + 2,
        "{report}"
    );

    let tags = sandbox
        .shell("pdfinfo -struct 1.pdf | tr -d : | awk '/^  [A-Z]/ { printf \"%s \", $1 }'")
        .out;
    assert!(
        tags.starts_with("H1 H2 P Figure H2 H3 Figure H3 Figure H2 H3 P Figure P Figure"),
        "{tags}"
    );
}
