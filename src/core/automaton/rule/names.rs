//! The names that well-known rules go by.

use super::map;
use crate::core::base::words::{did_you_mean, folded};

const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

const NAMES: [(&str, &str); 54] = [
    ("Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("2x2", "B36/S125"),
    ("3-4 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("AntiLife", "B0123478/S01234678"),
    ("Coral", "B3/S45678"),
    ("Day & Night", "B3678/S34678"),
    ("Day and Night", "B3678/S34678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("Fredkin", "B1357/S02468"),
    ("Gnarl", "B1/S1"),
    ("HighLife", "B36/S23"),
    ("Life without Death", "B3/S012345678"),
    ("LongLife", "B345/S5"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Persian Rug", "B234/S"),
    ("Plow World", "B378/S012345678"),
    ("Replicator", "B1357/S1357"),
    ("Seeds", "B2/S"),
    ("Serviettes", "B234/S"),
    ("Assimilation", "B345/S4567"),
    ("Coagulations", "B378/S235678"),
    ("DotLife", "B3/S023"),
    ("EightLife", "B3/S238"),
    ("Flock", "B3/S12"),
    ("HoneyLife", "B38/S238"),
    ("Live Free or Die", "B2/S0"),
    ("LowDeath", "B368/S238"),
    ("Pedestrian Life", "B38/S23"),
    ("Pseudo Life", "B357/S238"),
    ("Stains", "B3678/S235678"),
    ("Walled Cities", "B45678/S2345"),
    ("LeapLife", "B2n3/S23-q"),
    ("Just Friends", "B2-a/S12"),
    ("tlife", "B3/S2-i34q"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Bosco", BOSCO),
    ("Bosco's Rule", BOSCO),
    ("Bugs", BOSCO),
    ("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
    ("rock-paper-scissors", "rps"),
];

/// Golly's forms of a rule that also mark where cells have been. They run as the rule itself.
const MARKING_FORMS: [&str; 2] = ["history", "super"];

/// The notation that `text` stands for, which is `text` itself unless that is a name.
pub fn notation(text: &str) -> &str {
    let text = text.trim();
    // Base64 can spell any word, so a whole MAP rule may only seem to end in one of the forms.
    if matches!(map::parse(text), Ok(Some(_))) {
        return text;
    }
    let without_form = |form: &str| {
        let (rule, end) = text.split_at_checked(text.len().checked_sub(form.len())?)?;
        (end.eq_ignore_ascii_case(form) && !rule.is_empty()).then_some(rule)
    };
    let text = MARKING_FORMS
        .into_iter()
        .find_map(without_form)
        .unwrap_or(text);
    let typed = folded(text);
    let named = NAMES.iter().find(|(name, _)| folded(name) == typed);
    named.map_or(text, |&(_, notation)| notation)
}

pub fn suggestion(text: &str) -> String {
    // Hundreds of other rules are named after Life, and none of them is a slip for it.
    let is_named_after_life = folded(text).contains("life");
    let names = NAMES.iter().map(|&(name, _)| name);
    did_you_mean(
        text,
        names.filter(|&name| name != "Life" || !is_named_after_life),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::automaton::Rule;

    #[test]
    fn a_marking_form_runs_as_its_rule_in_every_family() {
        for text in [
            "B2-a/S12",
            "B2/S34H",
            "B2/S013V",
            "MAPAb+/cQ",
            "W30",
            "tlife",
        ] {
            let rule: Rule = text.parse().unwrap();
            for form in ["History", "Super"] {
                assert_eq!(format!("{text}{form}").parse::<Rule>().unwrap(), rule);
            }
        }
    }

    #[test]
    fn life_is_not_offered_for_a_rule_that_is_named_after_it() {
        assert_eq!(notation("leaplife"), "B2n3/S23-q");
        assert_eq!(suggestion("MaritimeLife"), "");
        assert!(suggestion("Lfie").contains("'Life'"));
    }

    #[test]
    fn a_map_rule_is_left_as_it_is() {
        for text in ["MAPASuper", "MAPabcdefghijklmnoHistory", "MAP/Life+"] {
            assert_eq!(notation(text), text);
        }
    }
}
