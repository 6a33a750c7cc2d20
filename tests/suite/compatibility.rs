//! What people have stored must open as it did: seeds, presets and saved games.
//! If one of these fails, mend the program, unless the changelog has the upgrade step.

use std::fs;

use crate::decode;
use crate::sandbox::{Sandbox, in_repository};

fn checksum(bytes: impl AsRef<[u8]>) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(bytes.as_ref());
    format!("{:08x}", crc.sum())
}

#[test]
fn seeds_give_the_cells_that_they_always_gave() {
    let sandbox = Sandbox::new();
    let pins = include_str!("../data/saved/seeds.tsv");
    for (expected, arguments) in pins.lines().map(|line| line.split_once('\t').unwrap()) {
        assert_eq!(
            checksum(sandbox.out(&format!("export {arguments} -n 2 -o -"))),
            expected,
            "{arguments}"
        );
    }
    for name in sandbox
        .out("list")
        .lines()
        .filter_map(|line| line.split(' ').next())
    {
        assert!(
            pins.contains(&format!("\t{name} ")),
            "pin {name} in seeds.tsv"
        );
    }
}

/// A GIF is pinned by its pixels, since its compression is free to improve.
#[test]
fn commands_give_the_output_that_they_always_gave() {
    let sandbox = Sandbox::new();
    for line in include_str!("../data/saved/outputs.tsv").lines() {
        let (expected, arguments) = line.split_once('\t').unwrap();
        let mut output = sandbox.command(arguments).output().unwrap().stdout;
        if output.starts_with(b"GIF89a") {
            let frames = decode::gif(&output).frames;
            output = frames
                .into_iter()
                .flat_map(|frame| frame.into_raw())
                .collect();
        }
        assert_eq!(checksum(output), expected, "{arguments}");
    }
}

#[test]
fn stored_presets_give_their_cells_however_an_editor_has_saved_them() {
    let sandbox = Sandbox::new();
    let folder = in_repository("tests/data/saved");
    for name in ["beside.rle", "beside.txt"] {
        fs::copy(folder.join(name), sandbox.path(name)).unwrap();
    }
    // Each preset there has a text file of the cells that it gave.
    let files = fs::read_dir(&folder).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let presets: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|end| end == "toml"))
        .collect();
    assert!(presets.len() >= 13);
    for preset in presets {
        let read = |extension| fs::read_to_string(preset.with_extension(extension)).unwrap();
        let windows = format!("\u{feff}{}", read("toml").replace('\n', "\r\n"));
        let notepad = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [read("toml").into_bytes(), windows.into_bytes(), notepad] {
            sandbox.write("stored.toml", bytes);
            assert_eq!(
                sandbox.out("export stored.toml --no-worksheet -o -"),
                read("txt"),
                "{preset:?}"
            );
        }
    }
}
