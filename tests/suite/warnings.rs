//! Nothing that was asked for is dropped in silence.

use crate::decode;
use crate::docs::flags_in;
use crate::sandbox::Sandbox;

const PAGE: &str = "export prelab --format html -o -";
const CHART: &str = "export prelab --chart --format svg -o -";

fn warnings(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let said = sandbox.run(arguments).succeeded().err;
    let warnings = said
        .lines()
        .filter_map(|line| line.strip_prefix("warning: "));
    warnings.map(str::to_owned).collect()
}

#[test]
fn a_flag_that_has_no_effect_is_named_and_changes_nothing() {
    let sandbox = Sandbox::new();
    for (command, flag, why) in [
        ("export prelab -o -", "--title Life", "text has no pictures"),
        ("export prelab -o -", "--axes", "text has no pictures"),
        (
            "export prelab -o -",
            "--number-from 0",
            "text has no generation numbers",
        ),
        (
            "export prelab --format csv -o -",
            "--theme ember",
            "CSV has no pictures",
        ),
        (
            "export prelab --format rle -o -",
            "--cell 4",
            "RLE has no pictures",
        ),
        (
            "export prelab --format svg -o -",
            "--fps 3",
            "a sheet has no timing",
        ),
        (
            "export prelab --format svg -o -",
            "--full-frames",
            "a sheet has no timing",
        ),
        ("export prelab -o -", "--margin 5", "the board is bounded"),
        ("export glider --view 4x4 -o -", "--margin 5", "--view says"),
        (
            "export glider --format csv -o -",
            "--margin 5",
            "CSV has no view",
        ),
        ("export prelab-edges -o -", "--skip 4", "the preset's `at`"),
        (
            "export prelab --format rle -o -",
            "--every 2",
            "there is only one",
        ),
        (PAGE, "--full-frames", "a page has no partial frames"),
        (CHART, "--cell 8", "a chart has no boards"),
        (CHART, "--label x", "a chart has no boards"),
        (CHART, "--no-labels", "a chart has no boards"),
        (CHART, "--no-grid", "a chart has no boards"),
        (CHART, "--trail 4", "a chart has no boards"),
        (
            "export prelab --paper beamer --format pdf -o -",
            "--columns 2",
            "a slide has one panel",
        ),
        (
            "export glider --edges open --format rle -o -",
            "--size 30x30",
            "the open plane",
        ),
        ("info prelab", "--theme ember", "info draws nothing"),
        ("info prelab", "--number-from 0", "info counts in steps"),
    ] {
        let with_flag = format!("{command} {flag}");
        let name = flag.split(' ').next().unwrap();
        let said = warnings(&sandbox, &with_flag);
        assert_eq!(said.len(), 1, "{with_flag}: {said:?}");
        let expected = format!("{name} has no effect, since {why}");
        assert!(said[0].starts_with(&expected), "{with_flag}: {said:?}");
        assert_eq!(sandbox.out(&with_flag), sandbox.out(command), "{with_flag}");
    }
}

#[test]
fn every_flag_changes_each_format_or_is_warned_of_or_refused() {
    let samples = "--generations=2 --every=2 --at=1,4 --loop --chart --fps=7 --follow \
        --frame=300x200 --once --pause=3 --full-frames --view=4x4 --margin=4 --label=x --title=x \
        --caption=x --font=serif.ttf --axes --columns=1 --explain --highlight=[1][1] \
        --neighbours=[1][1] --worksheet --paper=a4 --variants=2 --alive=X --dead=- --separator=, \
        --header --rule=B2/S --layout=count --size=4x4 --edges=dead --skip=1 --number-from=5 \
        --theme=ember --colors=red --cell=9 --trail=3 --look=beads";
    // These say what to read or write, or may ask for just what would have been done anyway.
    let others = "--help --cells --output --format --answers --rules --limit --seed --labels \
        --no-labels --grid --no-grid --no-worksheet";
    let sandbox = Sandbox::new();
    let name = |sample: &'static str| sample.split('=').next().unwrap();
    let known = samples.split(' ').chain(others.split(' ')).map(name);
    assert_eq!(flags_in(&sandbox.out("export --help")), known.collect());

    sandbox.write("serif.ttf", dejavu::serif::regular());
    sandbox.write(
        "x.toml",
        "cells = '[0][1] [0][2] [1][0] [1][1] [2][1]'\ngenerations = 4",
    );
    for format in "gif apng png svg pdf html text json csv rle mc".split(' ') {
        let export = |flag: &str| {
            let arguments = format!("export x.toml --format {format} -o - {flag}");
            sandbox.command(&arguments).output().unwrap()
        };
        let plain = export("");
        assert!(plain.status.success(), "{format}");
        for sample in samples.split(' ') {
            let flagged = export(sample);
            let said = String::from_utf8_lossy(&flagged.stderr);
            let has_changed = flagged.status.success() && flagged.stdout != plain.stdout;
            let is_told = said.contains(&name(sample)[2..]) || said.contains(" write a ");
            assert!(has_changed || is_told, "{format} {sample}: {said}");
        }
    }
}

#[test]
fn a_key_for_the_whole_figure_is_refused_in_a_row() {
    let sandbox = Sandbox::new();
    sandbox.write("x.toml", "[[row]]\npreset = 'glider'\ntitle = 'Glider'");
    let refusal = sandbox.run("export x.toml");
    refusal.refused(1, &["x.toml:", "'title' is for the whole figure"]);
}

#[test]
fn flags_that_apply_and_a_presets_own_keys_get_no_warning() {
    let sandbox = Sandbox::new();
    for arguments in [
        "export prelab -o x.pdf",
        "export prelab --no-grid --no-labels --seed 1 -o -",
        "export glider --title Life --axes --fps 3 --margin 1 --theme ember --grid --full-frames",
        "export gosper-gun --loop --margin 5 --number-from 0 -o x.csv",
    ] {
        assert_eq!(warnings(&sandbox, arguments), [""; 0], "{arguments}");
    }
}

#[test]
fn a_grid_with_no_room_gets_a_warning() {
    let said = warnings(&Sandbox::new(), "export prelab --cell 1 --grid");
    assert_eq!(
        said,
        ["the cells are too small for a grid; try a larger --cell"]
    );
}

#[test]
fn a_picture_that_merges_cells_says_so() {
    let sandbox = Sandbox::new();
    for output in ["--every 300 -o x.png", "--every 9000 -n 2 -o x.gif"] {
        let said = warnings(&sandbox, &format!("export gosper-gun {output}"));
        assert!(said[0].contains("each square merges"), "{output}: {said:?}");
    }
}

#[test]
fn a_vector_sheet_holds_every_cell_however_far_it_is_zoomed_out() {
    let sandbox = Sandbox::new();
    let command = "export gosper-gun --every 300 --highlight [4][0]";
    assert_eq!(warnings(&sandbox, &format!("{command} -o x.svg")), [""; 0]);
    let mut cells = 0;
    for panel in sandbox.text("x.svg").split("<g ").skip(1) {
        let path = panel
            .split(" d=\"")
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap();
        for rect in path.split_terminator('z') {
            let numbers = rect.split(['M', ' ', 'H', 'V']).skip(1);
            let numbers: Vec<i64> = numbers.map(|number| number.parse().unwrap()).collect();
            cells += (numbers[2] - numbers[0]) * (numbers[3] - numbers[1]);
        }
    }
    assert_eq!(cells, 1688);
    assert!(sandbox.text("x.svg").contains("#e8501e"), "no highlight");
}

#[test]
#[ignore = "needs poppler"]
fn a_pdf_that_is_zoomed_out_shows_each_glider_whole_when_magnified() {
    let sandbox = Sandbox::new();
    sandbox.write("far.lif", "#Life 1.06\n0 0\n1 0\n2 0\n2 1\n1 2\n3000 40");
    sandbox.out("export far.lif -n 1 --margin 9 --no-labels -o x.pdf");
    // A cell is half a dot at 300 dpi, and so ten pixels at 6000.
    let magnify = "pdftoppm -r 6000 -W 300 -H 300 -png -singlefile x.pdf x";
    sandbox.shell(magnify).succeeded();
    let picture = decode::png(&sandbox.read("x.png"));
    let is_alive = |row: u32, col: u32| picture[(95 + 10 * col, 95 + 10 * row)] == decode::BLACK;
    let rows = [0, 1, 2].map(|row| [0, 1, 2].map(|col| u8::from(is_alive(row, col))));
    assert_eq!(rows, [[1, 1, 1], [0, 0, 1], [0, 1, 0]]);
}

#[test]
fn only_the_saver_reads_the_settings_file() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.toml", "pace = fast");
    for arguments in ["export prelab", "info prelab", "list"] {
        let mut command = sandbox.command(arguments);
        let output = command
            .env("LIFEREEL_CONFIG", "broken.toml")
            .output()
            .unwrap();
        assert!(output.status.success(), "{arguments}");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{arguments}");
    }
}

#[test]
fn a_rate_that_was_asked_for_is_warned_of_if_it_flashes() {
    let sandbox = Sandbox::new();
    let warns = |arguments: &str| {
        let said = warnings(&sandbox, &format!("export {arguments}"));
        said.iter()
            .any(|line| line.contains("flashes more than three"))
    };
    let strobe = "soup --size 40x30 --seed 1 --rule B0/S";
    for (flags, expected) in [
        ("-o x.gif --fps 15", true),
        ("-o x.html --fps 15", true),
        ("-o x.apng --theme ember --fps 90", true),
        ("-o x.gif -n 2 --fps 10 --cell 1", true),
        ("-o x.gif", false),
        ("-o x.gif --fps 6", false),
        ("-o x.gif --fps 15 --every 2", false),
    ] {
        assert_eq!(warns(&format!("{strobe} {flags}")), expected, "{flags}");
    }
    for ordinary in ["prelab", "soup", "spirals", "gosper-gun", "brians-brain"] {
        assert!(
            !warns(&format!("{ordinary} --seed 1 --cell 2 --fps 15")),
            "{ordinary}"
        );
    }
}

#[test]
fn a_pattern_that_wraps_into_itself_is_warned_of_on_a_sheet_and_by_info() {
    let sandbox = Sandbox::new();
    let alone = warnings(&sandbox, "export prelab --size 9x9 -n 9 -o x.png");
    let among_others = warnings(&sandbox, "export block prelab --size 9x9 -n 9 -o x.png");
    assert_eq!(among_others, [format!("'prelab': {}", alone[0])]);
    assert_eq!(warnings(&sandbox, "info prelab --size 9x9"), alone);
}

#[test]
fn a_field_of_a_label_that_is_not_filled_in_is_named() {
    let sandbox = Sandbox::new();
    let said = warnings(&sandbox, "export prelab --label '{n}: {population}'");
    assert!(
        said[0].starts_with("the label shows {population} as it is"),
        "{said:?}"
    );
    assert_eq!(
        warnings(&sandbox, "export prelab --label '{n} of {1, 2}'"),
        [""; 0]
    );
}

#[test]
fn a_page_has_the_marks_that_were_asked_for_however_small_its_cells() {
    let page = Sandbox::new().out(&format!("{PAGE} --cell 8 --explain"));
    assert!(page.contains(r#""hasMarks":true"#) && page.contains(r#""explain":true"#));
}

#[test]
fn a_flag_wins_over_a_key_that_would_leave_it_unused() {
    let sandbox = Sandbox::new();
    let export = |keys: &str, flags: &str| {
        sandbox.write(
            "x.toml",
            format!("cells = '[0][0] [0][1] [0][2]'\n[export]\n{keys}"),
        );
        sandbox.out(&format!("export x.toml {flags} -o x.gif"));
        sandbox.read("x.gif")
    };
    for (key, flags) in [("follow = true", "--axes"), ("loop = true", "--follow")] {
        assert!(export(key, flags) == export("", flags), "{flags}");
    }
}

#[test]
fn a_built_in_preset_is_meant_for_its_own_board_and_no_other() {
    let sandbox = Sandbox::new();
    for name in ["rule-30", "spacefiller"] {
        assert_eq!(
            warnings(&sandbox, &format!("export {name} -o x.csv")),
            [""; 0]
        );
    }
    assert_eq!(
        warnings(&sandbox, "export spacefiller --size 59x59 -o x.csv").len(),
        1
    );
}
