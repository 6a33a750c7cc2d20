//! Past a limit comes a refusal that names it, before the memory is taken.

use crate::sandbox::Sandbox;

/// Runs under this cap fail if lifereel takes the memory before it checks the limit.
const MEMORY_CAP_KIB: usize = 2 << 20;

#[track_caller]
fn refuses(sandbox: &Sandbox, arguments: &str, words: &[&str]) {
    sandbox
        .shell(&format!("ulimit -v {MEMORY_CAP_KIB}; lifereel {arguments}"))
        .refused(1, words);
}

#[test]
fn boards_pictures_and_exports_have_limits() {
    let sandbox = Sandbox::new();
    refuses(
        &sandbox,
        "export soup --seed 1 --size 16385x16384",
        &["2^28", "--size"],
    );
    refuses(
        &sandbox,
        "export prelab --size 4000000000x4000000000",
        &["2^28", "--size"],
    );
    refuses(&sandbox, "export prelab --cell 2000", &["16384", "--cell"]);
    refuses(
        &sandbox,
        "export prelab --cell 500 -o x.pdf",
        &["16384", "--cell"],
    );
    refuses(
        &sandbox,
        "export glider --margin 1000000 -o -",
        &["16384", "--view"],
    );
    refuses(&sandbox, "export prelab -n 100001", &["100,000", "-n"]);
    refuses(&sandbox, "export prelab -n 401 -o x.png", &["400", "-n"]);
    refuses(&sandbox, "info --cells [1152921504606846977][0]", &["2^60"]);
    assert_eq!(sandbox.list("."), [""; 0]);
}

#[test]
fn small_files_that_expand_hugely_are_refused() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("head -c 70M /dev/zero | tr '\\0' o | gzip -1 > bomb.gz")
        .succeeded();
    refuses(&sandbox, "info bomb.gz", &["64 MiB"]);
    refuses(&sandbox, "info /dev/zero", &["64 MiB"]);

    sandbox.write("long.rle", "1000000000o$1000000000o!");
    refuses(&sandbox, "info long.rle", &["1 GiB"]);
    for (leaf, levels) in [("********$", 32), ("*$", 60), ("*$", 300)] {
        let branches: String = (1..levels)
            .map(|node| format!("{} {node} {node} {node} {node}\n", node + 3))
            .collect();
        sandbox.write("bomb.mc", format!("[M2]\n{leaf}\n{branches}"));
        refuses(&sandbox, "info bomb.mc", &["limit"]);
    }
}

#[test]
fn a_picture_of_too_many_pixels_is_refused_from_its_header() {
    let sandbox = Sandbox::new();
    sandbox.write("huge.pbm", "P4\n16384 16384\n");
    refuses(&sandbox, "info huge.pbm", &["2^26 pixels", "RLE"]);
}

#[test]
fn a_bounded_board_that_repeats_skips_any_number_of_steps() {
    let sandbox = Sandbox::new();
    let after = |steps: u64| sandbox.out(&format!("export prelab --skip {steps} -n 2 -o -"));
    assert_eq!(after(1_000_000_000_000), after(6));
    assert_eq!(after(1_000_000_000_001), after(7));
}

/// Writes `1.toml` to `9.toml`, each of which places `copies` of the one before, one below another.
fn write_nested_presets(sandbox: &Sandbox, copies: usize) {
    for level in 1..=9 {
        let inner = level - 1;
        let spacing = 2 * copies.pow(inner).min(1000);
        let mut preset = String::new();
        for copy in 0..copies {
            let row = copy * spacing;
            preset += &format!("[[place]]\nfile = '{inner}.toml'\nat = [{row}, 0]\n");
        }
        sandbox.write(&format!("{level}.toml"), preset);
    }
}

#[test]
fn presets_place_presets_eight_deep_and_no_deeper() {
    let sandbox = Sandbox::new();
    sandbox.write("0.toml", "cells = [[0, 0]]");
    write_nested_presets(&sandbox, 1);
    assert_eq!(sandbox.info("8.toml")["population"], 1);
    refuses(&sandbox, "info 9.toml", &["8 deep"]);
    write_nested_presets(&sandbox, 40);
    refuses(&sandbox, "info 8.toml", &["limit"]);
    sandbox.write("0.toml", "[[place]]\nfile = './2.toml'");
    refuses(&sandbox, "info 2.toml", &["places itself", "8 deep"]);
}
