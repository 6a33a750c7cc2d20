//! The manual's documents compile, with the figures that its commands make.

use std::fs;

use crate::manual;
use crate::sandbox::{Sandbox, assert_contains, in_repository};

#[test]
#[ignore = "needs Typst, veraPDF and Poppler"]
fn the_prelab_compiles_in_typst_and_meets_pdf_ua() {
    let sandbox = Sandbox::new();
    let source = fs::read_to_string(in_repository("docs/prelab.typ")).unwrap();
    sandbox.write("prelab.typ", &source);
    for command in source.lines().filter_map(|line| line.strip_prefix("//   ")) {
        sandbox.shell(command).succeeded();
    }
    let report = sandbox
        .shell("verapdf -f ua1 --format text prelab.pdf && pdftotext prelab.pdf -")
        .out;
    for part in ["PASS", "Overcrowding", "Generation 8", "Figure 7"] {
        assert_contains(&report, part);
    }
}

#[test]
#[ignore = "needs pdfLaTeX, Beamer and Poppler"]
fn the_lines_for_latex_and_beamer_compile_with_no_warning() {
    let sandbox = Sandbox::new();
    sandbox.out("export prelab-rules -o prelab-rules.pdf");
    sandbox.out("export prelab --paper beamer -o steps.pdf");
    let documents = manual::code(|block| block.language == "latex");
    assert_eq!(documents.len(), 2);
    for (document, pages) in documents.iter().zip([1, 8]) {
        sandbox.write("x.tex", document);
        let log = sandbox
            .shell("pdflatex -interaction=nonstopmode -halt-on-error x.tex")
            .succeeded()
            .out;
        assert!(
            !log.contains("pdfTeX warning") && !log.contains("Overfull"),
            "{log}"
        );
        assert_contains(
            &sandbox.shell("pdfinfo x.pdf | tr -s ' '").out,
            &format!("Pages: {pages}\n"),
        );
    }
}
