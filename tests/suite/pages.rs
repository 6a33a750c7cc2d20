//! Whole pages, worksheets and quizzes.

use std::collections::HashSet;

use crate::sandbox::{Sandbox, assert_contains, pictures};

const QUIZ: &str = "export soup --size 8x8 --seed 7 --variants 30";

#[test]
fn a_quiz_has_different_lively_boards_of_like_size() {
    let text = Sandbox::new().out(&format!("{QUIZ} -n 5 -o -"));
    let boards = pictures(&text);
    assert_eq!(boards.len(), 30 * 5);
    assert_eq!(HashSet::<&&str>::from_iter(&boards).len(), boards.len());
    assert!(boards.iter().all(|board| board.contains('O')));
    let starts = boards.iter().step_by(5);
    let populations = Vec::from_iter(starts.map(|board| board.matches('O').count()));
    let least = populations.iter().min().unwrap();
    let most = populations.iter().max().unwrap();
    assert!(10 * most <= 14 * least, "{populations:?}");
}

#[test]
fn a_key_has_the_boards_of_its_quiz_whatever_its_length() {
    let sandbox = Sandbox::new();
    let quiz = sandbox.out(&format!("{QUIZ} -n 1 -o -"));
    let key = sandbox.out(&format!("{QUIZ} -n 3 -o -"));
    let starts = Vec::from_iter(pictures(&key).into_iter().step_by(3));
    assert_eq!(pictures(&quiz), starts);
}

#[test]
fn what_cannot_be_a_quiz_or_a_page_is_refused() {
    let sandbox = Sandbox::new();
    for (arguments, status, remedy) in [
        ("prelab --variants 3", 2, "soup"),
        ("soup --size 2x2 --seed 1 --variants 30", 1, "larger --size"),
        ("prelab --paper a4 -o page.png", 2, ".pdf"),
        ("prelab --size 60x60 --worksheet --paper a4", 1, "5 mm"),
    ] {
        let outcome = sandbox.run(&format!("export {arguments}"));
        outcome.refused(status, &[remedy]);
    }
    assert_eq!(sandbox.list("."), [""; 0]);
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn pages_are_sound_and_of_the_paper_that_is_asked_for() {
    let sandbox = Sandbox::new();
    let read = |arguments: &str| {
        sandbox.out(&format!("{arguments} -o x.pdf"));
        let tools = "qpdf --check x.pdf && pdfinfo x.pdf | tr -s ' ' && pdftotext x.pdf -";
        sandbox.shell(tools).succeeded().out
    };
    let worksheet = read("export prelab --worksheet -n 20 --paper a4");
    for part in ["Pages: 2\n", "(A4)", "Name:", "Generation 20", "2/2"] {
        assert_contains(&worksheet, part);
    }
    let quiz = read(&format!("{QUIZ} -n 3 --worksheet --paper letter"));
    for part in ["Pages: 30\n", "(letter)", "Board 30"] {
        assert_contains(&quiz, part);
    }
    assert_eq!(quiz.matches("Name:").count(), 30);
    assert_contains(&read("export prelab --paper beamer"), "Pages: 8\n");
}

#[test]
#[ignore = "needs Poppler"]
fn a_long_worksheet_keeps_cells_of_five_millimetres() {
    let sandbox = Sandbox::new();
    let board = "--cells [0][0] --size 10x10";
    sandbox.out(&format!(
        "export {board} --worksheet -n 60 --paper a4 -o x.pdf"
    ));
    // At this resolution a millimetre is ten pixels.
    let render = "pdftoppm -r 254 -png -singlefile x.pdf page";
    sandbox.shell(render).succeeded();
    let page = crate::decode::png(&sandbox.read("page.png"));
    let is_dark = |x, y| {
        page.get_pixel_checked(x, y)
            .is_some_and(|pixel| pixel[0] < 128)
    };
    let is_in_the_cell =
        |&(x, y, _): &(u32, u32, _)| (0..20).all(|step| is_dark(x + step, y + step));
    let (x, y, _) = page.enumerate_pixels().find(is_in_the_cell).unwrap();
    let side = (0..).take_while(|step| is_dark(x + step, y + 20)).count();
    assert!(side >= 50, "{side}");
}

#[test]
fn the_built_in_quiz_has_few_cells_and_edges_that_matter_at_once() {
    let sandbox = Sandbox::new();
    let key = sandbox.out("export quiz --variants 30 --seed 5 --no-worksheet -o -");
    let boards = pictures(&key);
    assert_eq!(boards.len(), 30 * 3);
    for generations in boards.chunks(3) {
        assert!(
            (5..=9).contains(&generations[0].matches('O').count()),
            "{}",
            generations[0]
        );
        sandbox.write("board.txt", generations[0]);
        let walled = sandbox.out("export board.txt --size 6x6 --edges dead -n 2 -o -");
        assert_eq!(pictures(&walled)[0].trim(), generations[0].trim());
        assert_ne!(pictures(&walled)[1].trim(), generations[1].trim());
    }
}

#[test]
fn a_built_in_figure_can_be_printed_and_used_as_a_file() {
    let sandbox = Sandbox::new();
    for line in sandbox.out("list --kind figure").lines() {
        let name = line.split(' ').next().unwrap();
        sandbox.write("own.toml", sandbox.out(&format!("list --print {name}")));
        let figure = |preset| sandbox.out(&format!("export {preset} --seed 1 --format svg -o -"));
        assert_eq!(figure("own.toml"), figure(name));
    }
    sandbox
        .run("list --print prelab-rule")
        .refused(1, &["prelab-rules"]);
}

#[test]
fn each_figure_fits_the_text_of_a_page_and_a_wide_one_fills_it() {
    let sandbox = Sandbox::new();
    for (name, least) in [
        ("prelab-wrapping", 1800),
        ("prelab-rules", 1800),
        ("prelab-edges", 1800),
        ("zoo", 1650),
        ("rps-matrix", 1600),
    ] {
        sandbox.out(&format!("export {name} -o x.png"));
        let (width, height) = crate::decode::png(&sandbox.read("x.png")).dimensions();
        assert!(
            (least..=1950).contains(&width) && height <= 2700,
            "{name}: {width}x{height}"
        );
    }
}

#[test]
#[ignore = "needs Poppler"]
fn no_figure_of_the_handout_is_split_between_pages() {
    let sandbox = Sandbox::new();
    for paper in ["a4", "letter"] {
        let figures = "prelab-neighbours prelab-wrapping prelab-rules prelab-edges zoo";
        sandbox.out(&format!(
            "export {figures} --title Life --paper {paper} -o x.pdf"
        ));
        let text = sandbox.shell("pdftotext x.pdf -").succeeded().out;
        let page_of = |words| text.split('\u{c}').position(|page| page.contains(words));
        let ends = [
            "The neighbours",
            "in column 0",
            "Birth",
            "far side",
            "A zoo",
            "The glider travels",
        ];
        assert_eq!(ends.map(page_of), [0, 0, 1, 1, 2, 2].map(Some), "{paper}");
    }
}
