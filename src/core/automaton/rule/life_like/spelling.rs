//! The notation of birth and survival, apart from how each of the two is written.

use std::fmt;

use crate::core::automaton::rule::adjacency::Adjacency;

/// A rule cut into its parts. They are in lower case, and have lost their `B` and `S`.
pub struct Spelling {
    pub birth: String,
    pub survival: String,
    pub states: usize,
    pub neighbourhood: Adjacency,
}

impl Spelling {
    /// Reads `B3/S23`, `b3s23`, `S23/B3`, `23/3`, `B2`, `345/2/4`, `B2/S345/C4` and `B2/S345/4`,
    /// each perhaps with a last `V` or `H`. An underscore may stand for a slash, as it must in the
    /// name of a file.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase().replace(char::is_whitespace, "");
        let neighbourhood = match text.chars().last()? {
            'v' => Adjacency::VonNeumann,
            'h' => Adjacency::Hexagonal,
            _ => Adjacency::Moore,
        };
        let text = &text[..text.len() - neighbourhood.suffix().len()];
        let (first, second, states) = match Vec::from_iter(text.split(['/', '_']))[..] {
            [whole] => {
                // With no slash, it is the last letter that divides the two parts.
                let (first, second) = whole.split_at(whole.rfind(['b', 's'])?);
                (first, second, 2)
            }
            [first, second] => (first, second, 2),
            [first, second, last] => {
                let states = last.strip_prefix(['c', 'g']).unwrap_or(last);
                (first, second, states.parse().ok()?)
            }
            _ => return None,
        };
        // Without letters, survival comes first.
        let (birth, survival) = if first.starts_with('b') || second.starts_with('s') {
            (first, second)
        } else {
            (second, first)
        };
        Some(Self {
            birth: birth.strip_prefix('b').unwrap_or(birth).to_owned(),
            survival: survival.strip_prefix('s').unwrap_or(survival).to_owned(),
            states,
            neighbourhood,
        })
    }
}

/// Spells the rule as Golly does.
impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = self.neighbourhood.suffix();
        match self.states {
            2 => write!(f, "B{}/S{}{suffix}", self.birth, self.survival),
            states => write!(f, "{}/{}/{states}{suffix}", self.survival, self.birth),
        }
    }
}
