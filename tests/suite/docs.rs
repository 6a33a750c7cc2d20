//! The manual says what the program does.

use std::fs;
#[cfg(unix)]
use std::path::PathBuf;

use crate::sandbox::{Sandbox, in_repository};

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

#[test]
fn every_flag_and_every_preset_is_in_the_manual() {
    let sandbox = Sandbox::new();
    let reference = page("docs/commands.md");
    let gallery = page("docs/gallery.md");
    for command in [
        "saver", "idle", "preview", "export", "check", "play", "info", "list", "install",
    ] {
        let help = sandbox.out(&format!("{command} -h"));
        for flag in help
            .split([' ', ',', '\n', '[', ']'])
            .filter(|word| word.starts_with("--") && word.len() > 2)
        {
            assert!(reference.contains(flag), "{flag}");
        }
    }
    for name in sandbox
        .out("list")
        .lines()
        .filter_map(|line| line.split(' ').next())
    {
        assert!(gallery.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn every_preset_key_is_in_the_manual_and_in_a_stored_preset() {
    let reference = page("docs/presets.md") + &page("docs/figures.md");
    let source = page("src/core/preset/file.rs");
    let stored = [
        "every-figure-key",
        "every-life-key",
        "every-matrix-key",
        "filled-scene",
        "laid-out",
        "table-sketch",
        "varied-scene",
        "wide-matrix",
    ];
    let stored = stored
        .map(|name| page(&format!("tests/data/saved/{name}.toml")))
        .concat();
    let fields = source
        .lines()
        .filter_map(|line| line.strip_prefix("    pub ")?.split_once(':'))
        .filter(|(name, _)| !name.contains(' '));
    for key in fields.map(|(name, _)| name.replace('_', "-").replace("moves", "move")) {
        assert!(
            reference.contains(&format!("`{key}`")) || reference.contains(&format!("[{key}]")),
            "{key}"
        );
        assert!(
            stored.contains(&format!("{key} = ")) || stored.contains(&format!("[{key}]")),
            "{key}"
        );
    }
}

#[test]
fn imports_run_the_way_the_architecture_says() {
    let layers = [
        "cli",
        "simulation",
        "desktop",
        "window",
        "export",
        "show",
        "playback",
        "config",
        "preset",
        "render",
        "analysis",
        "pattern",
        "automaton",
        "base",
    ];
    let architecture = page("docs/architecture.md");
    assert!(
        layers
            .map(|layer| architecture.find(&format!("| `{layer}")).expect(layer))
            .is_sorted()
    );
    let mut paths = vec![in_repository("src")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(
                fs::read_dir(path)
                    .unwrap()
                    .map(|entry| entry.unwrap().path()),
            );
        } else if let Some(own) = layers.iter().position(|layer| {
            path.with_extension("")
                .starts_with(in_repository("src").join(layer))
        }) {
            let source = fs::read_to_string(&path).unwrap();
            assert!(
                !layers[..own]
                    .iter()
                    .any(|above| source.contains(&format!("crate::{above}"))),
                "{}",
                path.display()
            );
        }
    }
}
