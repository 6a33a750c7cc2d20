//! The built-in presets: the files in `presets/`, embedded. Scenes lie at its top, and figures and
//! each kind of classic pattern have a folder.

use std::str::FromStr;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use crate::core::automaton::Rule;
use crate::core::base::words::{did_you_mean, excerpt, folded};
use crate::core::base::{Error, Result, fail};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/presets");

/// The other names that presets go by. Case and punctuation need no entry.
const ALIASES: [(&str, &[&str]); 26] = [
    ("aircraft-carrier", &["carrier"]),
    ("b-52-bomber", &["b-52"]),
    ("b-heptomino", &["b"]),
    ("beehive", &["hive"]),
    ("blinker-puffer", &["blinker puffer 1"]),
    ("coe-ship", &["coe"]),
    ("eater", &["eater 1", "fishhook"]),
    ("figure-eight", &["figure 8", "big beacon"]),
    ("first-puffer", &["puffer 1"]),
    ("gosper-gun", &["gosper glider gun", "glider gun", "gosper"]),
    ("hwss", &["heavyweight spaceship"]),
    ("koks-galaxy", &["galaxy"]),
    ("lwss", &["lightweight spaceship"]),
    ("mango", &["cigar"]),
    ("mold", &["mould"]),
    ("mwss", &["middleweight spaceship"]),
    ("new-gun", &["new gun 1"]),
    ("octagon-2", &["octagon II", "octagon"]),
    ("pentadecathlon", &["pd"]),
    ("pi-heptomino", &["pi"]),
    ("puffer-train", &["puffer 2"]),
    ("queen-bee-shuttle", &["queen bee"]),
    ("r-pentomino", &["f-pentomino"]),
    ("simkin-gun", &["simkin glider gun", "simkin"]),
    ("sir-robin", &["knightship"]),
    ("twin-bees-shuttle", &["twin bees"]),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Kind(pub &'static str);

impl Kind {
    const SCENE: Self = Self("scene");
    pub const ALL: [Self; 10] = [
        Self("still-life"),
        Self("oscillator"),
        Self("spaceship"),
        Self("methuselah"),
        Self("gun"),
        Self("puffer"),
        Self("eater"),
        Self("reflector"),
        Self::SCENE,
        Self("figure"),
    ];

    fn folder(self) -> Option<&'static Dir<'static>> {
        match self {
            Self::SCENE => Some(&FOLDER),
            Self(name) => FOLDER.get_dir(format!("{name}s")),
        }
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let typed = folded(text);
        let singular = typed.strip_suffix('s').unwrap_or(&typed);
        let names = Self::ALL.map(|kind| kind.0);
        match Self::ALL
            .into_iter()
            .find(|kind| folded(kind.0) == singular)
        {
            Some(kind) => Ok(kind),
            None => fail!(
                "there is no kind '{}'; {}the kinds are {}",
                excerpt(text),
                did_you_mean(text, names),
                names.join(", ")
            ),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct BuiltIn {
    pub name: &'static str,
    pub kind: Kind,
    pub text: &'static str,
}

static ALL: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for kind in Kind::ALL {
        for file in kind.folder().into_iter().flat_map(Dir::files) {
            if let Some(name) = file.path().file_name().and_then(|name| name.to_str())
                && let Some(name) = name.strip_suffix(".toml")
                && let Some(text) = file.contents_utf8()
            {
                all.push(BuiltIn { name, kind, text });
            }
        }
    }
    all.sort_by_key(|preset| preset.name);
    all
});

/// Every preset, in order of name.
pub fn all() -> impl Iterator<Item = BuiltIn> + Clone {
    ALL.iter().copied()
}

/// The presets that say how the screensaver is to show them. Any other plays there only by name.
pub fn staged() -> impl Iterator<Item = BuiltIn> {
    all().filter(|preset| preset.text.contains("[saver]"))
}

pub fn names() -> impl Iterator<Item = &'static str> {
    all().map(|preset| preset.name)
}

/// The names of the presets whose `rule` key gives this rule.
pub fn of_rule(rule: &Rule) -> impl Iterator<Item = &'static str> {
    let own_rule = |preset: &BuiltIn| {
        let keys: toml::Table = preset.text.parse().ok()?;
        keys.get("rule")?.as_str()?.parse::<Rule>().ok()
    };
    all()
        .filter(move |preset| own_rule(preset).as_ref() == Some(rule))
        .map(|preset| preset.name)
}

/// The preset that goes by `word`, in any case and with any punctuation.
pub fn find(word: &str) -> Option<BuiltIn> {
    let typed = folded(word);
    let is_typed = |name: &&str| folded(name) == typed;
    let alias = ALIASES
        .iter()
        .find(|(_, others)| others.iter().any(is_typed));
    all().find(|preset| {
        is_typed(&preset.name) || alias.is_some_and(|&(name, _)| name == preset.name)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_and_alias_finds_its_own_preset() {
        let own = names().map(|name| (name, name));
        let others = ALIASES
            .iter()
            .flat_map(|&(name, others)| others.iter().map(move |&other| (name, other)));
        for (name, word) in own.chain(others) {
            assert_eq!(
                find(&word.to_uppercase()).map(|preset| preset.name),
                Some(name)
            );
        }
    }
}
