use std::fs;
use std::os::unix::fs::PermissionsExt;

use proptest::prelude::*;

use super::*;
use crate::core::base::random::seeded;

const BINARY: &str = "/no/where/lifereel";

fn defaults() -> Defaults {
    let settings = b"! The programs:\n*mode: random\n*programs:\t\\\n\
                     \t\tmaze --root\t\\n\\\n- GL: \tgears --root\t\\n\n\n*other: 1\n";
    Defaults::listed_in(settings).unwrap()
}

fn try_install(settings: &[u8]) -> Result<Vec<u8>> {
    with_lifereel(settings, Path::new(BINARY), &defaults())
}

fn install(settings: &str) -> String {
    String::from_utf8(try_install(settings.as_bytes()).unwrap()).unwrap()
}

fn uninstall(settings: &str) -> String {
    String::from_utf8(without_lifereel(settings.as_bytes(), &defaults()).unwrap()).unwrap()
}

fn entries(settings: &str) -> Vec<String> {
    let settings = settings.as_bytes();
    let list = syntax::find_value(settings, KEY).unwrap();
    syntax::numbered_entries(settings, &list)
        .iter()
        .map(|entry| String::from_utf8_lossy(syntax::trimmed(settings, entry)).into_owned())
        .collect()
}

#[test]
fn installing_twice_is_installing_once_and_uninstalling_restores_every_byte() {
    let files: [&[u8]; 10] = [
        b"lock: False",
        b"Programs : maze \\n\n",
        b"",
        b"timeout: 0:10:00\n# caf\xe9\n",
        b"mode: one\nprograms:\t\t\\\n\t\tmaze --root\t\\n\\\n\
          - GL: \t\"Gears\" gears --root \\n\\\n\n\nlock: False\n",
        b"programs: \"x\" maze --root \\n\nlock: False\n",
        b"programs: maze --root\nlock: False",
        b"programs: maze \\n\\\n  flame \\\n\nlock: False\n",
        b"programs:\n# programs: lifereel\nprogram: lifereel\n",
        b"programs: noseguy --text a\\\\n\n",
    ];
    for before in files {
        let installed = try_install(before).unwrap();
        let last = entries(&String::from_utf8_lossy(&installed)).pop().unwrap();
        assert!(last.starts_with(NAME), "{last}");
        assert_eq!(try_install(&installed).unwrap(), installed);
        let after = without_lifereel(&installed, &defaults()).unwrap();
        assert_eq!(
            after.escape_ascii().to_string(),
            before.escape_ascii().to_string()
        );
    }
}

#[test]
fn a_new_list_begins_with_the_defaults_so_that_their_numbers_hold() {
    let listed = entries(&install("selected: 1\n"));
    assert_eq!(listed[..2], ["maze --root", "- GL: \tgears --root"]);
    assert_eq!(listed.len(), 3);
}

#[test]
fn a_new_list_outlasts_lifereel_once_the_user_has_changed_it() {
    let changed = install("").replace("- GL:", "GL:");
    assert_eq!(
        entries(&uninstall(&changed)),
        ["maze --root", "GL: \tgears --root"]
    );
}

#[test]
fn a_list_of_lifereel_alone_goes_whatever_the_defaults_have_become() {
    let alone = with_lifereel(b"lock: True\n", Path::new(BINARY), &Defaults::default()).unwrap();
    assert_eq!(
        uninstall(&String::from_utf8(alone).unwrap()),
        "lock: True\n"
    );
}

#[test]
fn without_xscreensaver_the_defaults_are_the_savers_in_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    for (name, mode) in [
        ("qix", 0o755),
        ("maze", 0o755),
        ("README", 0o644),
        ("xscreensaver-text", 0o755),
        ("lifereel", 0o755),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, "").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
    }
    let found = Defaults::kept_in(folder.path()).unwrap();
    assert_eq!(found.0, [&b"maze -root"[..], b"qix -root"]);
}

#[test]
fn an_entry_that_the_settings_program_has_rewritten_is_still_ours() {
    let others = "programs: \\\n\t\tphosphor --program 'lifereel list' \\n";
    let settings =
        format!("{others}\\\n-\t\"lifereel\" \t{BINARY} --root\t\\\n\t\t--theme ember\t\\n\\\n\n");
    assert_eq!(install(&settings), settings);
    assert_eq!(uninstall(&settings), format!("{others}\\\n\n"));
}

#[test]
fn entries_written_by_hand_are_left_alone() {
    for entry in [
        "lifereel --root",
        "\"lifereel\" lifereel --root",
        "\"Slow life\" /no/where/lifereel --root --speed 1",
        "$HOME/bin/lifereel --root",
    ] {
        let settings = format!("programs: {entry} \\n\n");
        assert_eq!(install(&settings), settings);
        assert_eq!(uninstall(&settings), settings);
    }
}

#[test]
fn the_selection_follows_its_saver_when_an_earlier_entry_goes() {
    let list = format!("programs: maze \\n {NAME} {BINARY} \\n\\n qix \\n\n");
    for (before, after) in [("0", "0"), ("1", "-1"), ("2", "1"), ("-1", "-1")] {
        assert_eq!(
            uninstall(&format!("selected:\t{before}\n{list}")),
            format!("selected:\t{after}\nprograms: maze \\n\\n qix \\n\n")
        );
    }
}

#[test]
fn a_path_that_has_gone_is_mended_and_the_flags_are_kept() {
    assert_eq!(
        install("programs: '/old place/lifereel' --root --speed 5 \\n\n"),
        "programs: /no/where/lifereel --root --speed 5 \\n\n"
    );
}

#[test]
fn the_installed_entry_loses_a_path_that_has_it_greyed_out() {
    assert_eq!(
        install("programs: \"lifereel\" '/bin/sh' --root \\n\n"),
        "programs: \"lifereel\" /no/where/lifereel --root \\n\n"
    );
}

#[test]
fn a_renamed_program_is_added_once() {
    let binary = Path::new("/no/where/lifereel-2");
    let once = with_lifereel(b"", binary, &defaults()).unwrap();
    assert_eq!(with_lifereel(&once, binary, &defaults()).unwrap(), once);
    assert_eq!(without_lifereel(&once, &defaults()).unwrap(), b"");
}

#[test]
fn a_last_line_that_would_swallow_the_list_is_refused() {
    let error = try_install(b"lock: True \\\n").unwrap_err();
    assert!(error.to_string().contains("backslash"), "{error}");
}

#[test]
fn a_word_that_only_begins_with_our_path_in_quotes_is_another_program() {
    let installed = install(&format!("programs: '{BINARY}'2 --root"));
    assert_eq!(entries(&installed).len(), 2, "{installed}");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_file_causes_a_panic(pieces in prop::collection::vec(prop::sample::select(vec![
        "programs:", "selected: 1", "\\", "\\n", "\\\n", "\n", " ", "\"", "'", "-", "GL:", "maze",
        NAME, BINARY,
    ]), 0..12)) {
        let settings = pieces.concat();
        let _ = without_lifereel(settings.as_bytes(), &defaults());
        if let Ok(installed) = try_install(settings.as_bytes()) {
            prop_assert!(has_lifereel(&installed));
            let _ = without_lifereel(&installed, &defaults());
        }
    }
}
