//! Nothing that was asked for is dropped in silence.

use crate::decode;
use crate::sandbox::Sandbox;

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
fn an_animation_that_strobes_is_warned_of_and_the_remedies_work() {
    let sandbox = Sandbox::new();
    let warns = |arguments: &str| {
        let said = warnings(&sandbox, &format!("export {arguments}"));
        said.iter()
            .any(|line| line.contains("flashes more than three"))
    };
    let strobe = "soup --size 40x30 --seed 1 --rule B0/S";
    for (flags, expected) in [
        ("-o x.gif", true),
        ("-o x.apng --theme ember --fps 90", true),
        ("-o x.gif -n 2 --fps 10", true),
        ("-o x.gif --fps 6", false),
        ("-o x.gif --every 2", false),
        ("-o x.png", false),
    ] {
        assert_eq!(warns(&format!("{strobe} {flags}")), expected, "{flags}");
    }
    for ordinary in ["prelab", "soup", "spirals", "pulsar --loop", "brians-brain"] {
        assert!(!warns(&format!("{ordinary} --cell 2")), "{ordinary}");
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
