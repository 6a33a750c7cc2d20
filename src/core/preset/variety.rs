//! What the screensaver may change about a preset from one showing to the next.

use super::Preset;
use super::context::about;
use super::file::File;
use super::matrix::matrix_rule;
use super::soup::Symmetry;
use crate::core::automaton::Rule;
use crate::core::base::{Result, Rng, fail};

/// Copies differ by up to this many steps unless the preset says: all the phases of the common ships.
const STAGGER: usize = 3;

#[derive(Debug, Clone, Default)]
pub struct Variety {
    /// The soup takes one of these in place of its own.
    symmetries: Vec<Symmetry>,
    /// These take turns with the preset's own rule.
    other_rules: Vec<Rule>,
}

impl Variety {
    /// Reads the keys of a `file` whose own rule is `rule`.
    pub(super) fn read(file: &File, text: &str, rule: Option<&Rule>) -> Result<Self> {
        let mut variety = Self::default();
        if let Some(names) = &file.saver.symmetries {
            let has_noise = file
                .soup
                .as_ref()
                .is_some_and(|soup| soup.get_ref().tiles.is_none());
            variety.symmetries = about(text, names, |names| {
                if !has_noise {
                    fail!("`symmetries` needs a [soup] with no `tiles`; add one, or remove this");
                }
                Ok(names.iter().map(|name| name.0).collect())
            })?;
        }
        for keys in &file.saver.matrix {
            variety.other_rules.push(about(text, keys, |keys| {
                let Some(own) = rule.filter(|rule| rule.strengths().is_some()) else {
                    fail!("this matrix takes turns with the preset's own; give it a [matrix] too");
                };
                let other = matrix_rule(keys, text)?;
                if other.states() != own.states() && names_states(file) {
                    fail!(
                        "the preset's cells or `colors` are for {} colours; \
                         give this matrix as many",
                        own.states() - 1
                    );
                }
                Ok(other)
            })?);
        }
        Ok(variety)
    }

    /// Keeps to the rule that a flag has named.
    pub(super) fn with_one_rule(self) -> Self {
        Self {
            other_rules: Vec::new(),
            ..self
        }
    }
}

/// Whether anything in the `file` depends on how many states its rule has.
fn names_states(file: &File) -> bool {
    let has_cells = file.picture.is_some() || !file.place.is_empty() || !file.moves.is_empty();
    has_cells || file.colors.is_some()
}

impl Preset {
    /// The preset as it is for one showing.
    pub fn varied(&self, rng: &mut Rng) -> Self {
        let Variety {
            symmetries,
            other_rules,
        } = &self.variety;
        let mut varied = self.clone();
        if let Some(&symmetry) = symmetries.get(rng.below(symmetries.len())) {
            varied.soup = varied.soup.map(|soup| soup.with_symmetry(symmetry));
        }
        // The one choice past the end of the list is the preset's own rule.
        if let Some(rule) = other_rules.get(rng.below(other_rules.len() + 1)) {
            varied.rule = rule.clone();
        }
        if !varied.rule.needs_a_board() {
            varied.stagger = self.saver.stagger.map_or(STAGGER, |steps| steps.0);
        }
        // A soup is as good on any board, so its `span` can stand in for its `size`.
        if self.saver.span.is_some() && self.is_only_a_soup() {
            varied.size = None;
        }
        varied
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::core::base::Size;
    use crate::core::preset::{Overrides, Source};

    const VARIED: &str = include_str!("../../../tests/data/saved/varied-scene.toml");

    fn load(text: &str, flags: &Overrides) -> Result<Preset> {
        Preset::load(&Source::Text(text.into()), flags)
    }

    fn showings(flags: &Overrides) -> impl Iterator<Item = Preset> {
        let preset = load(VARIED, flags).unwrap();
        (0..30).map(move |seed| preset.varied(&mut Rng::new(seed)))
    }

    #[test]
    fn showings_differ_in_matrix_and_symmetry_and_a_span_frees_a_soup_of_its_size() {
        let mut kinds = HashSet::new();
        for preset in showings(&Overrides::default()) {
            assert_eq!(preset.size, None);
            let world = preset.start(Size::new(20, 20), 1).unwrap();
            let cells = world.sample(world.extent(), 1);
            kinds.insert((preset.rule.states(), cells.row(0) == cells.row(19)));
        }
        let expected = [(4, false), (4, true), (5, false), (5, true)];
        assert_eq!(kinds, expected.into());
    }

    #[test]
    fn flags_for_the_rule_and_the_size_hold_in_every_showing() {
        let flags = Overrides {
            rule: Some("Life".parse().unwrap()),
            size: Some(Size::new(30, 20)),
            ..Overrides::default()
        };
        for preset in showings(&flags) {
            assert_eq!(preset.rule, Rule::default());
            assert_eq!(preset.size, flags.size);
        }
    }

    #[test]
    fn a_variety_that_cannot_be_had_is_refused_with_its_remedy() {
        let pair = "[[saver.matrix]]\nstrengths = [[0, 1, 9], [1, 0, 9], [0, 0, 0]]";
        let cases = [
            (
                "cells = [[0, 0]]\n[saver]\nsymmetries = ['mirror']".to_owned(),
                "needs a [soup]",
            ),
            (format!("[soup]\n{pair}"), "give it a [matrix] too"),
            (
                format!("rule = 'rps'\npicture = 'ABC'\n{pair}"),
                "are for 3 colours",
            ),
        ];
        for (text, remedy) in cases {
            let message = load(&text, &Overrides::default()).unwrap_err().to_string();
            assert!(message.contains(remedy), "{message}");
        }
    }
}
