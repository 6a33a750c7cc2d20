//! The manual says what the program does.

use std::collections::BTreeSet;
use std::fs;
#[cfg(unix)]
use std::path::Path;

#[cfg(unix)]
use crate::manual::{self, Needs, Page};
use crate::sandbox::{Sandbox, assert_contains, in_repository};

fn page(name: &str) -> String {
    fs::read_to_string(in_repository(name)).unwrap()
}

/// Runs a page's commands that need no window. A TOML block that opens with a comment naming a
/// file is saved under that name first.
#[cfg(unix)]
fn follow(page: &Page, sandbox: &Sandbox) {
    for block in page.blocks() {
        if block.language == "toml" {
            let name = block.code.lines().next().unwrap().strip_prefix("# ");
            let name = name.unwrap_or("example.toml");
            sandbox.write(name, block.code);
            sandbox.out(&format!("info {name} --limit 5"));
        }
        for line in block.commands(Needs::Nothing) {
            let status = line.contains("# status 1").into();
            assert_eq!(sandbox.shell(&line).status, Some(status), "{line}");
        }
    }
}

#[cfg(unix)]
#[test]
fn the_commands_run_and_make_the_pictures_that_are_shown() {
    let mut pictures = 0;
    for page in manual::pages() {
        let sandbox = Sandbox::new();
        sandbox.write("downloaded.rle", "x = 3, y = 3\nb2o$2o$bo!");
        follow(&page, &sandbox);
        for link in page.links() {
            let made = [link, link.trim_start_matches("pictures/")].map(|name| sandbox.path(name));
            let Some(made) = made.iter().find(|made| made.is_file()) else {
                continue;
            };
            let frames = |path: &Path| match fs::read(path).unwrap() {
                bytes if link.ends_with(".gif") => crate::decode::gif(&bytes).frames,
                bytes => vec![crate::decode::png(&bytes)],
            };
            assert!(
                frames(made) == frames(&page.path.with_file_name(link)),
                "{link} is out of date; run docs/pictures/remake"
            );
            pictures += 1;
        }
    }
    let commands = manual::commands(Needs::Nothing).len();
    assert!(commands > 20, "only {commands} commands were found");
    assert!(pictures > 10, "only {pictures} pictures were found");
}

#[cfg(unix)]
#[test]
#[ignore = "needs ffmpeg"]
fn the_commands_for_video_run() {
    let commands = manual::commands(Needs::Ffmpeg);
    assert!(!commands.is_empty());
    for line in commands {
        assert_contains(&Sandbox::new().shell(&line).succeeded().out, ".mp4: ");
    }
}

#[cfg(unix)]
#[test]
fn each_command_that_installs_stands_under_a_heading_that_some_test_follows() {
    let followers = [
        ".ci/packages",
        ".ci/source",
        "tests/suite/displays/recipes.rs",
    ];
    let followers = followers.map(page).concat();
    let pages = manual::pages();
    let (followed, others): (Vec<_>, Vec<_>) = pages
        .iter()
        .flat_map(Page::blocks)
        .partition(|block| followers.contains(&format!("\"{}\"", block.heading)));
    for line in others
        .iter()
        .flat_map(|block| block.commands(Needs::Script))
    {
        let command = line.split('#').next().unwrap().trim();
        let is_run =
            command == "cargo test" || followed.iter().any(|block| block.code.contains(command));
        assert!(is_run, "no test runs {line}");
    }
}

#[cfg(unix)]
#[test]
fn every_link_leads_to_a_file_or_a_heading() {
    let pages = manual::pages();
    let anchor = |heading: &str| {
        let is_dropped = |letter: char| !letter.is_alphanumeric() && !" -".contains(letter);
        heading
            .to_lowercase()
            .replace(is_dropped, "")
            .replace(' ', "-")
    };
    let mut broken = Vec::new();
    for page in &pages {
        for link in page.links() {
            let (file, place) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.path.clone(),
                _ => page.path.with_file_name(file),
            };
            let has_the_place = |other: &Page| {
                other.path == target && other.headings().any(|heading| anchor(heading) == place)
            };
            if !target.exists() || !place.is_empty() && !pages.iter().any(has_the_place) {
                broken.push(format!("{} links to {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

/// Markdown drops any cell that has no heading.
#[cfg(unix)]
#[test]
fn each_row_of_a_table_has_as_many_cells_as_the_one_above() {
    let cells = |row: &str| row.replace("\\|", "").matches('|').count();
    for page in manual::pages() {
        for (above, row) in page.text.lines().zip(page.text.lines().skip(1)) {
            if above.starts_with('|') && row.starts_with('|') {
                assert_eq!(cells(row), cells(above), "{}: {row}", page.path.display());
            }
        }
    }
}

/// The words of `text` that are flags.
pub fn flags_in(text: &str) -> BTreeSet<&str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
    let is_a_flag = |word: &&str| {
        word.strip_prefix("--")
            .is_some_and(|name| name.starts_with(char::is_alphabetic))
    };
    words.filter(is_a_flag).collect()
}

#[test]
fn the_manual_has_every_flag_and_no_other() {
    let sandbox = Sandbox::new();
    let commands = "saver settings idle preview export check play info list install uninstall";
    let help = |command| sandbox.out(&format!("{command} --help"));
    let help: String = commands.split(' ').chain([""]).map(help).collect();
    assert_eq!(flags_in(&page("docs/commands.md")), flags_in(&help));
}

#[test]
fn short_help_has_the_examples_and_then_a_dozen_flags_at_most() {
    let sandbox = Sandbox::new();
    for command in [
        "", "saver", "idle", "preview", "export", "check", "play", "info",
    ] {
        let short = sandbox.out(&format!("{command} -h"));
        let whole = sandbox.out(&format!("{command} --help"));
        let count = |help: &str| {
            let flags = help
                .lines()
                .filter(|line| line.starts_with("  -") || line.starts_with("      --"));
            flags.filter(|line| !line.contains("--help")).count()
        };
        assert!((4..=12).contains(&count(&short)), "{short}");
        assert!(count(&whole) > count(&short), "{whole}");
        let (examples, _) = short.split_once("Options:").unwrap();
        assert_contains(examples, "Examples:");
    }
}

#[test]
fn every_preset_is_in_the_gallery() {
    let gallery = page("docs/gallery.md");
    for line in Sandbox::new().out("list").lines() {
        let name = line.split(' ').next().unwrap();
        assert_contains(&gallery, &format!("`{name}`"));
    }
}

/// The keys of a `table`, which the program lists when it meets one that is like none of them.
fn keys_of(table: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write("x.toml", format!("{table}\nqqqqqq = 1"));
    let error = sandbox.run("info x.toml").err;
    let (_, keys) = error.split_once("the keys here are ").expect(&error);
    let keys = keys.lines().next().unwrap();
    keys.split(", ").map(str::to_owned).collect()
}

/// Whether `value` has `key` in the table, or in one of the tables, of this `name`.
fn has_key(value: &toml::Value, name: &str, key: &str) -> bool {
    match (value.as_array(), name) {
        (Some(tables), _) => tables.iter().any(|table| has_key(table, name, key)),
        (None, "") => value.get(key).is_some(),
        (None, _) => value.get(name).is_some_and(|table| has_key(table, "", key)),
    }
}

#[test]
fn every_preset_key_is_in_the_manual_and_in_a_stored_preset() {
    let reference = page("docs/presets.md");
    let files = fs::read_dir(in_repository("tests/data/saved")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let stored = paths
        .filter(|path| path.extension().is_some_and(|end| end == "toml"))
        .map(|path| toml::from_str(&fs::read_to_string(path).unwrap()).unwrap());
    let stored = toml::Value::Array(stored.collect());
    let commands = page("docs/commands.md");
    let flags = flags_in(&commands);
    let mut lacks = Vec::new();
    for table in [
        "",
        "[matrix]",
        "[soup]",
        "[[place]]",
        "[[move]]",
        "[saver]",
        "[game]",
        "[export]",
        "[[row]]",
    ] {
        let name = table.trim_matches(['[', ']']);
        for key in keys_of(table) {
            // An American spelling is another name for the key before it.
            if key.contains("neighbor") {
                continue;
            }
            let forms = [format!("`{key}`"), format!("[{key}]")];
            // The keys of an export have the names of its flags.
            let is_a_flag = name == "export" && flags.contains(format!("--{key}").as_str());
            if !is_a_flag && !forms.iter().any(|form| reference.contains(form)) {
                lacks.push(format!("the manual lacks {table} {key}"));
            }
            // Rows and panels have the same keys.
            let is_stored =
                has_key(&stored, name, &key) || name == "row" && has_key(&stored, "panel", &key);
            if !is_stored {
                lacks.push(format!("the stored presets lack {table} {key}"));
            }
        }
    }
    assert!(lacks.is_empty(), "{lacks:#?}");
}
