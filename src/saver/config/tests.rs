use std::fs;

use tempfile::TempDir;

use super::*;
use crate::core::preset::{Overrides, Source};

/// A folder with a settings file in it.
struct Home(TempDir);

impl Home {
    fn with(settings: &str) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("config.toml", settings);
        home
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("config.toml")
    }

    fn config(&self) -> Config {
        let config = Config::read(&self.path());
        assert!(config.fault.is_none(), "{config:?}");
        config
    }

    /// The names of the scenes that would play, and the warnings about the rest.
    fn scenes(&self) -> (Vec<String>, Vec<String>) {
        let config = self.config();
        let mut finder = Finder::new(&config, Overrides::default());
        let names = finder.configured().iter().map(Entry::name).collect();
        (names, finder.warnings)
    }

    /// The text of the file after `changes`.
    fn after(&self, changes: &[Change]) -> String {
        for change in changes {
            change.save(&self.path()).unwrap();
        }
        fs::read_to_string(self.path()).unwrap()
    }
}

fn built_in(name: &str) -> Entry {
    Entry::loaded(Source::built_in(name).unwrap(), &Default::default()).unwrap()
}

fn themes(names: &[&str]) -> Vec<Theme> {
    names.iter().map(|name| name.parse().unwrap()).collect()
}

#[test]
fn a_stored_file_with_every_key_is_read() {
    let config = Home::with(include_str!(
        "../../../tests/data/saved/settings/config.toml"
    ))
    .config();
    assert_eq!(config.themes, themes(&["ocean", "ember"]));
    assert_eq!([config.pace, config.brightness], [0.5, 0.7]);
    assert_eq!(config.idle_after, 120);
    assert_eq!(
        [config.shuffle, config.captions, config.economy],
        [false, false, true]
    );
    assert!(config.excludes(&built_in("acorn")));
    assert!(!config.excludes(&built_in("soup")));
}

#[test]
fn a_stored_file_gives_the_scene_time_and_the_clock() {
    let config = Home::with(include_str!(
        "../../../tests/data/saved/settings/clock.toml"
    ))
    .config();
    assert_eq!(
        (config.scene_time, config.clock, config.idle_after),
        (45.0, true, 60)
    );
}

#[test]
fn stored_files_give_one_rule_folder_or_several() {
    let one = include_str!("../../../tests/data/saved/settings/rule-folder.toml");
    let several = include_str!("../../../tests/data/saved/settings/rule-folders.toml");
    for (text, count) in [(one, 1), (several, 2)] {
        let home = Home::with(text);
        let rules = home.config().rules;
        assert_eq!(rules[0], home.0.path().join("tables"));
        assert_eq!(rules.len(), count);
    }
}

#[test]
fn a_mistake_gets_its_line_and_a_remedy() {
    for (text, expected) in [
        (
            "pace = 1\npase = 2",
            "config.toml:2:1: unknown key 'pase'; did you mean 'pace'?",
        ),
        (
            "\nthemes = ['embre']",
            "config.toml:2:11: there is no theme 'embre'",
        ),
        (
            "brightness = 70",
            "config.toml:1:14: expected a brightness from 0.05 to 1",
        ),
        ("pace = 0", "expected a pace from 0.01 to 100"),
        ("scenes = 'acorn'", "config.toml:1:10: found string"),
        ("shuffle = yes", "config.toml:1:11: "),
    ] {
        let message = Config::read(&Home::with(text).path())
            .fault
            .unwrap()
            .to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn folders_are_searched_with_their_subfolders_less_what_is_hidden_or_excluded() {
    let home = Home::with(
        "scenes = ['Pulsar', 'mine', 'mine/a.rle']\nexclude = ['Dull', 'mine/old', 'x.rle']",
    );
    for name in ["a", "deep/er/b", "dull", ".hidden/c", "old/d", "x", "z"] {
        home.write(&format!("mine/{name}.rle"), "3o!");
    }
    assert_eq!(
        home.scenes(),
        (
            vec!["pulsar".into(), "a".into(), "b".into(), "z".into()],
            vec![]
        )
    );
}

#[test]
fn a_scene_that_cannot_be_played_is_skipped_with_its_place() {
    let home = Home::with("scenes = [\n'acron',\n'gone/x.rle',\n'bad.rle',\n'soup']");
    home.write("bad.rle", "3o%!");
    let (names, warnings) = home.scenes();
    assert_eq!(names, ["soup"]);
    let expected = [
        "config.toml:2:1: there is no preset",
        "config.toml:3:1: there is no file",
        "bad.rle:1:3",
    ];
    assert_eq!(warnings.len(), expected.len());
    for (warning, expected) in warnings.iter().zip(expected) {
        assert!(warning.contains(expected), "{warning}");
    }
}

#[test]
fn a_change_keeps_every_comment_and_every_other_key_as_it_was_written() {
    let home = Home::with(
        "# Mine.\nPace   = 2  # brisk\nexclude = [\n    'acorn', # slow\n    # These are dull.\n    'soup'  # grey\n]\n\
         themes = ['Ocean', 'moss'] # calm\n# The end.\n",
    );
    let changes = [
        Change::Pace(0.5),
        Change::Exclude(vec![built_in("pulsar")]),
        Change::Include(vec![built_in("soup")]),
        Change::Themes(themes(&["ocean", "ember"])),
        Change::Switch(Switch::Captions, false),
    ];
    assert_eq!(
        home.after(&changes),
        "# Mine.\nPace   = 0.5  # brisk\nexclude = [\n    'acorn', # slow\n    # These are dull.\n    # grey\n    \"pulsar\"\n]\n\
         themes = ['Ocean', \"ember\"] # calm\n# The end.\ncaptions = false\n"
    );
}

#[test]
fn any_run_of_ticks_leaves_a_file_that_has_its_comments_and_plays_what_is_ticked() {
    let names = ["acorn", "soup", "prelab", "pulsar"];
    let mut rng = crate::core::base::Rng::new(1);
    for list in [
        "[] # 1 2",
        "['acorn', # 1\n'soup' # 2\n]",
        "[ # 1\n'acorn'\n# 2\n,'soup',]",
        "['soup'\n# 1 2\n,]",
    ] {
        let home = Home::with(&format!("scenes = ['soup']\r\nexclude = {list}"));
        for _ in 0..12 {
            let name = names[rng.below(names.len())];
            let is_ticked = rng.below(2) == 0;
            let change = if is_ticked {
                Change::Include
            } else {
                Change::Exclude
            };
            let text = home.after(&[change(vec![built_in(name)])]);
            assert!(text.contains(" 1") && text.contains(" 2"), "{text}");
            assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
            assert_eq!(
                home.scenes().0.contains(&name.to_owned()),
                is_ticked,
                "{text}"
            );
        }
    }
}

#[test]
fn the_first_change_makes_the_file_and_keeps_the_usual_scenes() {
    let home = Home::with("");
    let usual = home.scenes().0.len();
    fs::remove_file(home.path()).unwrap();
    let text = home.after(&[Change::Include(vec![built_in("prelab")])]);
    assert!(text.starts_with("# Settings"), "{text}");
    assert!(
        text.ends_with("\n\nscenes = [\"built-in\", \"prelab\"]\n"),
        "{text}"
    );
    assert_eq!(home.scenes().0.len(), usual + 1);
}

#[test]
fn a_broken_file_is_never_written_over() {
    let home = Home::with("# Precious.\npace = fast");
    let message = Change::Pace(1.0)
        .save(&home.path())
        .unwrap_err()
        .to_string();
    assert!(message.contains("config.toml:2:"), "{message}");
    assert_eq!(home.after(&[]), "# Precious.\npace = fast");
}

#[test]
fn tables_are_found_in_the_rules_folder_and_are_not_scenes() {
    let table = "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none";
    let home = Home::with("scenes = ['patterns']\nrules = 'tables'");
    home.write("tables/Still.rule", table);
    home.write("patterns/Unused.rule", table);
    home.write("patterns/dot.rle", "x = 1, y = 1, rule = Still\no!");
    assert_eq!(home.scenes(), (vec!["dot".to_owned()], Vec::new()));
}

#[test]
fn the_saver_comes_well_before_a_desktop_blanks() {
    assert_eq!(Home::with("").config().idle_after, 120);
}

#[test]
fn a_mistake_in_one_key_leaves_the_others() {
    for mistake in [
        "pase = 2",
        "pace = fast",
        "pace = 0",
        "pace: 2",
        "brightness = 0.9",
        "themes = ['ocean'",
        "themes = [\"ocean]",
        "[saver]",
    ] {
        let exclude = "exclude = [\n  'acorn', # dull\n\n  'soup',\n]";
        let home = Home::with(&format!(
            "brightness = 0.1\n{mistake}\n{exclude}\neconomy = true"
        ));
        let config = Config::read(&home.path());
        assert!(config.fault.is_some(), "{mistake}");
        assert_eq!((config.brightness, config.pace), (0.1, 1.0), "{mistake}");
        assert!(
            config.economy && config.excludes(&built_in("soup")),
            "{mistake}"
        );
    }
}

#[test]
fn a_file_in_an_older_encoding_keeps_the_bytes_of_its_comments() {
    for (encoding, comment) in [
        (encoding_rs::WINDOWS_1251, "# Мои настройки\n"),
        (encoding_rs::SHIFT_JIS, "# 設定ファイル\n"),
        (encoding_rs::WINDOWS_1252, "# naïve\n"),
    ] {
        let home = Home::with("");
        let comment = encoding.encode(comment).0;
        fs::write(home.path(), &comment).unwrap();
        Change::Exclude(vec![built_in("soup")])
            .save(&home.path())
            .unwrap();
        let expected = [&comment[..], b"exclude = [\"soup\"]\n"].concat();
        assert_eq!(fs::read(home.path()).unwrap(), expected);
    }
}
