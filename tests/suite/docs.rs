//! The manual says what the program does.

use std::collections::BTreeSet;
use std::fs;
#[cfg(unix)]
use std::path::PathBuf;

use crate::sandbox::{Sandbox, assert_contains, in_repository};

#[cfg(unix)]
fn pages() -> Vec<(PathBuf, String)> {
    let files = fs::read_dir(in_repository("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .chain([in_repository("README.md")])
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn page(name: &str) -> String {
    fs::read_to_string(in_repository(name)).unwrap()
}

/// Runs a page's commands that need no window. A TOML block that opens with a comment naming a
/// file is saved under that name first.
#[cfg(unix)]
fn follow(page: &str, sandbox: &Sandbox) -> usize {
    let mut commands = 0;
    for (language, block) in page
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'))
    {
        if language == "toml" {
            let name = block
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# "))
                .unwrap_or("example.toml");
            sandbox.write(name, block);
            sandbox.out(&format!("info {name} --limit 5"));
        }
        for line in block.lines().filter(|_| language == "sh") {
            let line = line.replace("cargo run --release --", "lifereel");
            // A test of its own covers video, which needs ffmpeg.
            if line.ends_with(".mp4") {
                continue;
            }
            if ["export", "check", "info", "list", "completions"]
                .iter()
                .any(|command| line.starts_with(&format!("lifereel {command}")))
            {
                let shows_a_failure = line.contains("# status 1");
                assert_eq!(
                    sandbox.shell(&line).status,
                    Some(shows_a_failure.into()),
                    "{line}"
                );
                commands += 1;
            }
        }
    }
    commands
}

#[cfg(unix)]
#[test]
fn the_commands_run_and_make_the_pictures_that_are_shown() {
    let mut commands = 0;
    let mut pictures = 0;
    for (path, text) in pages() {
        let sandbox = Sandbox::new();
        commands += follow(&text, &sandbox);
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
        {
            let target = path.with_file_name(link);
            assert!(
                link.is_empty() || link.starts_with("https:") || target.exists(),
                "{} links to {link}",
                path.display()
            );
            let made = [link, link.trim_start_matches("pictures/")]
                .map(|name| sandbox.path(name))
                .into_iter()
                .find(|made| made.is_file());
            if let Some(made) = made {
                let frames = |path: &PathBuf| match fs::read(path).unwrap() {
                    bytes if link.ends_with(".gif") => crate::decode::gif(&bytes).frames,
                    bytes => vec![crate::decode::png(&bytes)],
                };
                assert!(
                    frames(&made) == frames(&target),
                    "{link} is out of date; run docs/pictures/remake"
                );
                pictures += 1;
            }
        }
    }
    assert!(commands > 20, "only {commands} commands were found");
    assert!(pictures > 5, "only {pictures} pictures were found");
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
    let reference = page("docs/presets.md") + &page("docs/figures.md");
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
