//! Golly reads a file as we do, and computes the same from it.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rayon::prelude::*;

use crate::sandbox::Sandbox;

const RULES: &str = "/usr/share/golly/Rules";

/// Steps a file in bgolly and in lifereel. Returns whether the cells agree, or lifereel's refusal.
fn agrees_with_golly(sandbox: &Sandbox, file: &str, steps: u64) -> Result<bool, String> {
    let outcome = sandbox.run(&format!("export \"{file}\" --skip {steps} -o ours.rle"));
    if outcome.status != Some(0) {
        assert_eq!(outcome.status, Some(1), "{file}");
        return Err(outcome.err);
    }
    let ours = sandbox.text("ours.rle");
    let header = ours.lines().nth(2).unwrap();
    let (_, rule) = header.split_once("rule = ").unwrap();
    let algorithm = golly_algorithm(file, rule);
    // A saved generation would shift the point at which `-m` stops.
    let drop_generation = "s/ Gen=[0-9]*//; /^#G /d";
    // LifeHistory is compared as the Life that it records.
    let history = "/rule = LifeHistory/,$ {s,LifeHistory,B3/S23,; /^x/! y/.ABCDEF/bobobob/}";
    let script = format!(
        "zcat -f \"{file}\" | sed '{drop_generation}; {history}' > in \
         && bgolly -q -q -a '{algorithm}' -s {RULES}/ -i 1 -m {steps} -o golly.rle in"
    );
    sandbox.shell(&script).succeeded();
    Ok(rle_rows(&ours) == rle_rows(&sandbox.text("golly.rle")))
}

fn golly_algorithm(file: &str, rule: &str) -> &'static str {
    let is_macrocell = file.contains(".mc") && !file.contains(".mcl");
    let name = rule.split(':').next().unwrap();
    if name.contains(',') {
        "Larger than Life"
    } else if Path::new(&format!("{RULES}/{name}.rule")).exists() {
        "RuleLoader"
    } else if name.matches('/').count() == 2 && !name.starts_with("MAP") {
        "Generations"
    } else if is_macrocell {
        // A macrocell file opens only in a hashing algorithm.
        "HashLife"
    } else {
        "QuickLife"
    }
}

/// The rows of an RLE file as one line, without the comments and the header.
fn rle_rows(rle: &str) -> String {
    // A row may start with `x` too, as the prefix of a high state.
    let is_header = |line: &str| line.starts_with('x') && line.contains('=');
    let (pattern, _table) = rle.split_once("@RULE").unwrap_or((rle, ""));
    pattern
        .lines()
        .filter(|line| !line.starts_with('#') && !is_header(line))
        .collect()
}

#[test]
#[ignore = "needs Golly"]
fn golly_carries_on_from_our_rle_as_we_do() {
    let sandbox = Sandbox::new();
    for source in [
        "soup --size 67x31",
        "glider --size 21x20 --edges dead --skip 20",
        "star-wars --size 40x41 --edges dead",
        "soup --rule 23/34/200",
        "acorn",
    ] {
        sandbox.out(&format!("export {source} --seed 1 -n 10 -o saved.rle"));
        assert_eq!(
            agrees_with_golly(&sandbox, "saved.rle", 90),
            Ok(true),
            "{source}"
        );
    }
}

#[test]
#[ignore = "needs Golly and its patterns"]
fn gollys_own_collection_matches_bgolly_or_is_refused_by_name() {
    // bgolly opens neither scripts nor zip files.
    let files = Sandbox::new()
        .shell("find /usr/share/golly/Patterns -type f ! -name '*.lua' ! -name '*.zip'")
        .succeeded()
        .out;
    let known_reasons = [
        "self-reproducing",
        "three dimensions",
        "Klein",
        "sphere",
        "cross-surface",
        "shifted",
        "endless",
        "MCell's",
        "limit",
        "dblife",
    ];
    let compare = |file| (file, agrees_with_golly(&Sandbox::new(), file, 8));
    let results: Vec<_> = files.par_lines().map(compare).collect();
    let is_known = |refusal: &str| known_reasons.iter().any(|reason| refusal.contains(reason));
    let mut matched = 0;
    let mut faults = Vec::new();
    for (file, result) in &results {
        match result {
            Ok(true) => matched += 1,
            Err(refusal) if is_known(refusal) => {}
            other => faults.push(format!("{file}: {other:?}")),
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    println!(
        "{matched} of {} match, and the rest are refused by name",
        results.len()
    );
    assert!(matched > 280, "only {matched} match");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2019),
        failure_persistence: None,
        cases: 200,
        ..Default::default()
    })]

    /// Golly emulates B0 on a bounded board too, so those rules run on the open plane alone.
    #[test]
    #[ignore = "needs Golly"]
    fn random_rules_of_each_family_agree_with_bgolly(
        rule in prop_oneof![
            "B(1[ce])?(2-?[ce][ak])?3(-[ceny][qjr])?(4[ta])?/S(1e)?2(-[ikn])?3?(4-?[wz][qy])?(5[aj])?",
            "2[ac]?3(4-[ik])?/2[aek](3n)?/[3-6]",
            "B[01]?2?3?/S0?1?2?4?[VH]",
            "MAP[A-Za-z0-9]{85}A",
            "W(30|90|110|150|22|54)",
            "R[3-5],C[034],M[01],S[3-6]\\.\\.1[0-9],B[4-7]\\.\\.[89],N[MNC]",
            "WireWorld|Langtons-Ant|Codd|Banks-I|Langtons-Loops|HPP",
        ],
        edges in "open|wrap|dead",
        steps in 1..40u64,
        seed in 0..1000,
    ) {
        let sandbox = Sandbox::new();
        let soup = |edges: &str| {
            let export = format!("export soup --size 40x36 --seed {seed} --rule {rule} --edges {edges}");
            sandbox.run(&format!("{export} -n 1 -o soup.rle")).succeeded()
        };
        if soup(&edges).err.contains("B0") {
            soup("open");
        }
        // An odd generation of a rule that flashes cannot be saved.
        prop_assert_eq!(agrees_with_golly(&sandbox, "soup.rle", 2 * steps), Ok(true));
    }
}

#[test]
#[ignore = "needs Golly"]
fn golly_reads_our_macrocell_files() {
    let sandbox = Sandbox::new();
    for source in [
        "gosper-gun --skip 100000",
        "soup --size 67x31",
        "star-wars --size 40x41 --edges dead",
        "soup --size 50x50 --edges open --rule Codd",
    ] {
        sandbox.out(&format!("export {source} --seed 1 -o saved.mc"));
        assert_eq!(
            agrees_with_golly(&sandbox, "saved.mc", 9),
            Ok(true),
            "{source}"
        );
    }
}

/// Where a pattern starts shows in what it has become once it has met the walls.
#[test]
#[ignore = "needs Golly"]
fn comments_rules_boards_and_placement_are_read_as_golly_reads_them() {
    let files = [
        "#R B36/S23\nx = 4, y = 3\nb3o$3o$bo!",
        "#r 23/36\nx = 4, y = 3\nb3o$3o$bo!",
        "#r23/36 HighLife\nx = 4, y = 3\nb3o$3o$bo!",
        "#r 23/36\nx = 4, y = 3, rule = B3/S23\nb3o$3o$bo!",
        "x = 4, y = 3, rule = B36/S23 by Thompson\nb3o$3o$bo!",
        "x = 4, y = 3, rule = B3/S23:T\nb3o$3o$bo!",
        "x = 3, y = 3, rule = B3/S23:PSIDES\nb2o$2o$bo!",
        "x = 6, y = 5, rule = B3/S23:PSIDES\nb2o$2o$bo!",
        "x = 1, y = 2, rule = B3/S23:PSIDES\nb2o$2o$bo!",
        "x = 0, y = 0, rule = B3/S23:PSIDES\n2$3b2o$2b2o$3bo!",
        "x = 3, y = 99, rule = B3/S23:PSIDES\n2$3b2o$2b2o$3bo!",
        "x = 3, y = 3, rule = B3/S23:P11,\nb2o$2o$bo!",
        "#r B3/S23:PSIDES\nb2o$2o$bo!",
        "#CXRLE Gen=0 Pos=1,-3\nx = 3, y = 3, rule = B3/S23:PSIDES\nb2o$2o$bo!",
        "#C late\n#CXRLE Pos=1,-3\nx = 3, y = 3, rule = B3/S23:PSIDES\nb2o$2o$bo!",
        "#Life 1.05\n#R 23/36\n#N\n#P 0 0\n.***\n***\n.*",
        "#Life 1.05\n#N\n#R23/36\n#P-1 -1\n.***\n\n***\n#D between\n.*",
        "#Life 1.05\n#r 23/36\n#P 0 0\n.***\n***\n#P\n.*",
        "#Life 1.05\n#R 23/3:PSIDES\n#P 1 -3\n.**\n**\n.*",
        "#Life 1.05\n0 0\n1 0\n-1 1\n0 1\n0 2",
        "#Life 1.06\n#R 23/3:PSIDES\n2 0\n3 0\n1 1\n2 1\n2 2",
        "#MCell 4\n#RULE 23/3\n#BOARD 12x11\n#L .2A$2A$.A",
        "#MCell 4\n#RULE 23/3\n#BOARD 13x12\n#WRAP 0\n#L $2.2A$.2A$2.A",
        "#MCell 4\n#GOLLY 23/36\n#BOARD 12x12\n#WRAP 1\n#L .3A$3B$.aA",
        "#MCell 4\n#L .3A$3A$.A\n#RULE 23/36",
        "[M2]\n#R B3/S23:PSIDES\n.**$**$.*$\n4 0 0 0 1",
        "[M2]\n#R B3/S23\n#RB36/S23\n.***$***$.*$\n4 0 1 0 0",
    ];
    let sandbox = Sandbox::new();
    let mut faults = Vec::new();
    for file in files {
        for sides in ["12,11", "11,14"] {
            let name = if file.starts_with('[') {
                "x.mc"
            } else {
                "x.txt"
            };
            sandbox.write(name, file.replace("SIDES", sides) + "\n");
            let outcomes = [12, 25].map(|steps| agrees_with_golly(&sandbox, name, steps));
            if outcomes != [Ok(true), Ok(true)] {
                faults.push(format!("{file} on {sides}: {outcomes:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
