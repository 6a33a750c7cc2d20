//! Patterns that only HashLife can hold, and places that only it can reach.

use crate::sandbox::{Sandbox, assert_contains};

const BILLION: u64 = 1 << 30;
const GUN_AFTER_A_BILLION: u64 = 178_957_021;

/// A macrocell file of blinkers, one in each square of 8x8 cells, that is `2^level` cells a side.
fn blinkers(level: u32) -> String {
    let branch = |level| format!("{level} {0} {0} {0} {0}\n", level - 3);
    format!(
        "[M2]\n$$.***$\n{}",
        String::from_iter((4..=level).map(branch))
    )
}

#[test]
fn a_gun_is_saved_after_a_billion_steps_and_runs_on_from_the_file() {
    let sandbox = Sandbox::new();
    sandbox.out(&format!("export gosper-gun --skip {BILLION} -o gun.mc"));
    assert!(sandbox.read("gun.mc").len() < 100_000);
    assert_eq!(
        sandbox.info("gun.mc --limit 0")["population"],
        GUN_AFTER_A_BILLION
    );
    let later = sandbox.info("gun.mc --skip 3000 --limit 300");
    assert_eq!(later["population"], GUN_AFTER_A_BILLION + 500);
    assert_eq!(later["period"], 30);

    // The gun itself is where it began, and as it was at that point of its cycle.
    let near =
        |source: &str| sandbox.out(&format!("export {source} --view 40x14@[-2][-2] -n 2 -o -"));
    assert_eq!(
        near("gun.mc"),
        near(&format!("gosper-gun --skip {}", 300 + BILLION % 30))
    );
}

#[test]
fn a_large_every_counts_as_the_steps_between_would() {
    let sandbox = Sandbox::new();
    let counts = sandbox.out("export gosper-gun --every 30000000 -n 4 --format csv -o -");
    let populations = counts
        .lines()
        .skip(1)
        .map(|line| line.rsplit(',').next().unwrap());
    assert_eq!(
        Vec::from_iter(populations),
        ["36", "5000036", "10000036", "15000036"]
    );
}

#[test]
fn a_giant_has_a_fate_and_pictures_but_is_not_written_out_cell_by_cell() {
    let sandbox = Sandbox::new();
    sandbox.write("blinkers.mc", blinkers(30));
    let info = sandbox.info("blinkers.mc");
    assert_eq!(info["population"], 3u64 << 54);
    assert_eq!(info["fate"], "oscillator");
    assert_eq!(info["period"], 2);
    for output in [
        "x.gif", "x.png", "x.svg", "x.pdf", "x.html", "x.csv", "x.mc",
    ] {
        sandbox.out(&format!("export blinkers.mc -n 2 -o {output}"));
    }
    assert_eq!(
        sandbox.info("x.mc --limit 0")["population"],
        info["population"]
    );
    let merged = sandbox.run("export blinkers.mc -n 1 -o x.png");
    assert_contains(&merged.err, "; a smaller --view shows every cell");
    for (arguments, remedy) in [
        ("-o x.rle", ".mc"),
        ("-o x.txt", "--view"),
        ("-o x.json", ".mc"),
        ("--size 99x99 -o x.gif", "limit"),
        ("--rule Bugs -o x.gif", "range 1"),
    ] {
        let outcome = sandbox.run(&format!("export blinkers.mc {arguments}"));
        outcome.refused(1, &[remedy]);
    }
}

#[test]
fn cells_at_the_far_corners_of_the_plane_are_kept_in_every_format() {
    const FAR: i64 = (1 << 60) - 2;
    let sandbox = Sandbox::new();
    let blinker = |at: i64| String::from_iter((-1..=1).map(|col| format!("[{at}][{}]", at + col)));
    let cells = blinker(FAR) + &blinker(-FAR);
    for output in ["x.rle", "x.mc", "x.png", "x.svg", "x.gif"] {
        sandbox.out(&format!("export --cells {cells} -n 3 -o {output}"));
    }
    sandbox.out(&format!("export --cells {cells} --follow -n 3 -o x.gif"));
    for file in ["x.rle", "x.mc"] {
        let info = sandbox.info(file);
        assert_eq!(info["width"], 2 * FAR + 3);
        assert_eq!(info["period"], 2);
        let view = format!("3x1@[{FAR}][{}]", FAR - 1);
        assert_contains(
            &sandbox.out(&format!("export {file} --view {view} -n 1 -o -")),
            "OOO",
        );
    }
    let too_far = sandbox.run(&format!("info glider --skip {}", 1u64 << 62));
    too_far.refused(1, &["2^60"]);
    let too_long = sandbox.run(&format!("info blinker --skip {}", u64::MAX));
    too_long.refused(1, &["2^62 steps"]);
}

#[test]
fn a_b0_rule_on_the_open_plane_keeps_space_empty() {
    let sandbox = Sandbox::new();
    let life = sandbox.out("export glider --edges open -n 9 -o -");
    assert_eq!(
        sandbox.out("export glider --edges open --rule AntiLife -n 9 -o -"),
        life
    );

    // On a torus the same rule is literal, so at odd steps its live cells are the plane's dead
    // ones.
    let population = |board: &str, steps| {
        let info = sandbox.info(&format!(
            "acorn --rule B026/S1 {board} --skip {steps} --limit 0"
        ));
        info["population"].as_u64().unwrap()
    };
    assert_eq!(population("", 6), population("--size 50x50", 6));
    assert_eq!(population("", 7), 2500 - population("--size 50x50", 7));

    let export = |flags: &str| sandbox.run(&format!("export acorn --rule B026/S1 {flags}"));
    export("--skip 7 -o x.rle").refused(1, &["one step more"]);
    export("--explain -o x.png").refused(1, &["shown inverted"]);
    let many_states = sandbox.run("info acorn --rule B0/S1/C3");
    many_states.refused(1, &["--size"]);
}
