//! Titles in any script and of any length, and lines that show on any screen.

use crate::decode;
use crate::sandbox::{Sandbox, assert_contains};

const CHINESE: &str = "生命游戏";

#[test]
fn an_svg_keeps_gaps_and_lines_and_sets_a_long_title_at_one_size() {
    let sandbox = Sandbox::new();
    let lines_of = |title: &str| {
        let svg = sandbox.out(&format!(
            "export prelab --no-labels --title '{title}' --format svg -o -"
        ));
        let lines = svg.lines().filter(|line| line.starts_with("<text"));
        lines.map(str::to_owned).collect::<Vec<_>>()
    };
    let form = lines_of("Name:      Date:\nLab 3");
    assert_eq!(form.len(), 2);
    assert_contains(&form[0], "xml:space=\"preserve\"");
    assert_contains(&form[0], ">Name:      Date:<");
    let long = lines_of(&"Five cells in a column become four blinkers. ".repeat(4));
    assert!(long.len() > 2);
    let size = |line: &String| line.split("font-size").nth(1).unwrap()[..6].to_owned();
    assert!(long.iter().all(|line| size(line) == size(&form[0])));
}

#[test]
fn a_stored_figure_finds_its_font_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "lab/own-font.toml",
        include_str!("../data/saved/own-font.toml"),
    );
    let export = "export lab/own-font.toml -o x.png";
    sandbox.run(export).refused(1, &["beside.ttf"]);
    sandbox.write("lab/beside.ttf", dejavu::sans::regular());
    sandbox.out(export);
}

#[test]
fn a_file_that_is_no_font_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("x.ttf", "no font");
    sandbox
        .run("export prelab --font x.ttf")
        .refused(1, &["x.ttf", ".otf"]);
}

#[test]
#[ignore = "needs poppler, rsvg-convert, and the Noto CJK and WenQuanYi fonts"]
fn other_scripts_look_the_same_in_every_format_and_stay_text() {
    let sandbox = Sandbox::new();
    for (title, font) in [
        (CHINESE, ""),
        (
            CHINESE,
            "--font /usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc",
        ),
        (
            CHINESE,
            "--font /usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
        ),
        ("משחק החיים", ""),
        ("لعبة الحياة", ""),
    ] {
        for format in ["png", "svg", "pdf"] {
            let export =
                format!("export prelab -n 1 --no-labels --title '{title}' {font} -o x.{format}");
            assert_eq!(sandbox.run(&export).succeeded().err, "");
        }
        let render = "qpdf --check x.pdf > /dev/null && pdftoppm -r 300 -png -singlefile x.pdf pdf \
                      && rsvg-convert -d 300 -p 300 x.svg -o svg.png && pdftotext x.pdf -";
        let text = sandbox.shell(render).succeeded();
        assert_eq!(text.err, "");
        assert_contains(&text.out, title);
        let ink = |name: &str| {
            let picture = decode::png(&sandbox.read(name));
            let pixels = picture
                .enumerate_pixels()
                .filter(|&(_, y, pixel)| y < 105 && pixel[1] < 128);
            pixels.map(|(x, y, _)| (x, y)).collect::<Vec<_>>()
        };
        let ours = ink("x.png");
        assert!(ours.len() > 500, "{title}");
        for theirs in ["pdf.png", "svg.png"].map(ink) {
            let is_near = |&&(x, y): &&(u32, u32)| {
                theirs
                    .iter()
                    .any(|&(a, b)| a.abs_diff(x) <= 2 && b.abs_diff(y) <= 2)
            };
            assert!(
                ours.iter().filter(is_near).count() * 100 > ours.len() * 97,
                "{title} {font}"
            );
        }
    }
}

#[test]
#[ignore = "needs poppler"]
fn every_grid_line_of_a_pdf_shows_on_a_screen() {
    let sandbox = Sandbox::new();
    for side in [10, 40, 60, 100] {
        sandbox.out(&format!(
            "export --cells [0][0] --size {side}x{side} -n 1 --no-labels --cell 19 -o x.pdf"
        ));
        for renderer in ["pdftoppm", "pdftoppm -aaVector no", "pdftocairo"] {
            sandbox
                .shell(&format!("{renderer} -r 96 -png -singlefile x.pdf x"))
                .succeeded();
            let picture = decode::png(&sandbox.read("x.png"));
            // This row of pixels runs through the middle of the second row of cells.
            let is_inked = Vec::from_iter((0..picture.width()).map(|x| picture[(x, 9)][1] < 252));
            let lines = is_inked
                .chunk_by(|a, b| a == b)
                .filter(|run| run[0])
                .count();
            assert_eq!(lines, side + 1, "{renderer}");
        }
    }
}
