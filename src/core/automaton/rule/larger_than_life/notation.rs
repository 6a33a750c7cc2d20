//! The three ways to spell a Larger than Life rule.
//!
//! | notation | Bosco's rule | does a cell count itself? |
//! |---|---|---|
//! | MCell's | `R5,C0,M1,S34..58,B34..45,NM` | if `M` is 1 |
//! | Kellie Evans's | `5,34,45,34,58` | yes |
//! | HROT | `R5,C2,S33-57,B34-45` | no |

use super::{Counts, LargerThanLife};
use crate::core::automaton::Rule;
use crate::core::automaton::rule::generations::MAX_STATES;
use crate::core::automaton::rule::{Neighbourhood, Shape};
use crate::core::base::words::{excerpt, listed};
use crate::core::base::{Result, fail};

/// The neighbourhoods that Golly has and lifereel does not.
const OTHER_SHAPES: [(char, &str); 11] = [
    ('B', "checkerboard"),
    ('D', "aligned checkerboard"),
    ('*', "star"),
    ('#', "hash"),
    ('H', "hexagonal"),
    ('A', "asterisk"),
    ('3', "tripod"),
    ('L', "triangular"),
    ('W', "weighted"),
    ('G', "Gaussian"),
    ('@', "custom"),
];

/// The least and the most of some counts.
type Limits = [usize; 2];

/// The numbers of a rule as they were written, before any is checked.
struct Fields {
    range: usize,
    states: usize,
    /// It is 1 if a cell counts itself. HROT has no such field.
    middle: Option<usize>,
    survival: Vec<Limits>,
    birth: Vec<Limits>,
}

/// Reads any of the three notations, in either case.
pub fn parse(text: &str) -> Result<Option<Rule>> {
    let plain = text.to_ascii_uppercase().replace(char::is_whitespace, "");
    let Some((first, _)) = plain.split_once(',') else {
        return Ok(None);
    };
    let is_numeric = |text: &str| text.chars().all(|c| c.is_ascii_digit() || c == ',');
    if !is_numeric(&plain) && !first.strip_prefix('R').is_some_and(is_numeric) {
        return Ok(None);
    }
    let (numbers, letter) = plain.split_once(",N").unwrap_or((&plain, "M"));
    let shape = read_shape(letter)?;
    let fields = read_mcell(numbers)
        .or_else(|| read_evans(numbers))
        .or_else(|| read_hrot(numbers));
    let Some(fields) = fields else {
        fail!(
            "the Larger than Life rule '{}' is not well formed; write it like \
             R5,C0,M1,S34..58,B34..45,NM or 5,34,45,34,58 or R5,C2,S33-57,B34-45",
            excerpt(text.trim())
        );
    };
    Ok(Some(Rule::new(fields.into_rule(shape)?)))
}

fn read_shape(text: &str) -> Result<Shape> {
    if let Some(shape) = Shape::ALL.into_iter().find(|shape| shape.letter() == text) {
        return Ok(shape);
    }
    let known = Shape::ALL.map(|shape| format!("N{} ({})", shape.letter(), shape.name()));
    let known = listed(known.iter().map(String::as_str), "or");
    match OTHER_SHAPES.iter().find(|other| text.starts_with(other.0)) {
        Some((letter, name)) => {
            fail!("lifereel does not run Golly's {name} neighbourhood (N{letter}); choose {known}")
        }
        None => fail!(
            "'N{}' is not a neighbourhood; end the rule with {known}",
            excerpt(text)
        ),
    }
}

fn read_mcell(text: &str) -> Option<Fields> {
    let [range, states, middle, survival, birth] = five_parts(text)?;
    let limits = |text: &str| {
        let (least, most) = text.split_once("..")?;
        Some(vec![[least.parse().ok()?, most.parse().ok()?]])
    };
    Some(Fields {
        range: number_after('R', range)?,
        states: number_after('C', states)?,
        middle: Some(number_after('M', middle)?),
        survival: limits(survival.strip_prefix('S')?)?,
        birth: limits(birth.strip_prefix('B')?)?,
    })
}

fn read_evans(text: &str) -> Option<Fields> {
    let numbers = five_parts(text)?.map(|part| part.parse().ok());
    Some(Fields {
        range: numbers[0]?,
        states: 2,
        middle: Some(1),
        birth: vec![[numbers[1]?, numbers[2]?]],
        survival: vec![[numbers[3]?, numbers[4]?]],
    })
}

fn read_hrot(text: &str) -> Option<Fields> {
    let (range, rest) = text.split_once(',')?;
    let (states, rest) = rest.split_once(",S")?;
    let (survival, birth) = rest.split_once(",B")?;
    let limits = |text: &str| {
        let (least, most) = text.split_once('-').unwrap_or((text, text));
        Some([least.parse().ok()?, most.parse().ok()?])
    };
    let list = |text: &str| -> Option<_> { text.split_terminator(',').map(limits).collect() };
    Some(Fields {
        range: number_after('R', range)?,
        states: number_after('C', states)?,
        middle: None,
        survival: list(survival)?,
        birth: list(birth)?,
    })
}

fn five_parts(text: &str) -> Option<[&str; 5]> {
    Vec::from_iter(text.split(',')).try_into().ok()
}

fn number_after(letter: char, text: &str) -> Option<usize> {
    text.strip_prefix(letter)?.parse().ok()
}

impl Fields {
    fn into_rule(self, shape: Shape) -> Result<LargerThanLife> {
        let neighbourhood = Neighbourhood::new(shape, self.range)?;
        let states = self.states;
        if states > MAX_STATES {
            fail!("a Larger than Life rule has at most {MAX_STATES} states, not {states}");
        }
        let middle = self.middle.unwrap_or(0);
        if middle > 1 {
            fail!("write M1 if a cell counts itself and M0 if it does not, but not M{middle}");
        }
        // An empty cell adds nothing to its own count, yet Golly lets birth go as high as survival.
        let size = neighbourhood.size();
        check_limits("survival", &self.survival, [middle, size + middle])?;
        check_limits("birth", &self.birth, [0, size + middle])?;

        let births = |&[least, most]: &Limits| least..most.min(size) + 1;
        let survivals = |&[least, most]: &Limits| least - middle..most - middle + 1;
        let mut rule = LargerThanLife {
            neighbourhood,
            birth: Counts::new(self.birth.iter().map(births)),
            survival: Counts::new(self.survival.iter().map(survivals)),
            states: states.max(2),
            spelling: String::new(),
        };
        rule.spelling = match self.middle {
            Some(middle) => self.as_mcell(middle, shape),
            None => as_hrot(&rule),
        };
        Ok(rule)
    }

    fn as_mcell(&self, middle: usize, shape: Shape) -> String {
        let spelt = |[least, most]: Limits| format!("{least}..{most}");
        format!(
            "R{},C{},M{middle},S{},B{},N{}",
            self.range,
            spelt_states(self.states),
            spelt(self.survival[0]),
            spelt(self.birth[0]),
            shape.letter()
        )
    }
}

fn check_limits(event: &str, written: &[Limits], [lowest, highest]: Limits) -> Result<()> {
    for &[least, most] in written {
        if least > most {
            fail!("the counts for {event} go from {least} down to {most}; put the smaller first");
        }
        if least < lowest {
            fail!("in this rule a live cell counts itself, so start {event} at {lowest} or more");
        }
        if most > highest {
            fail!(
                "the rule counts {highest} cells, so {event} cannot ask for {most}; \
                 lower that count, or widen the range"
            );
        }
    }
    Ok(())
}

pub fn as_hrot(rule: &LargerThanLife) -> String {
    let ending = match rule.neighbourhood.shape() {
        Shape::Moore => String::new(),
        shape => format!(",N{}", shape.letter()),
    };
    format!(
        "R{},C{},S{},B{}{ending}",
        rule.neighbourhood.range(),
        spelt_states(rule.states),
        rule.survival,
        rule.birth
    )
}

/// `C0`, `C1` and `C2` all mean two states, and Golly writes the first.
fn spelt_states(states: usize) -> usize {
    if states > 2 { states } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_three_notations_give_the_same_rule() {
        let rule = |text: &str| text.parse::<Rule>().unwrap();
        let bosco = rule("R5,C0,M1,S34..58,B34..45,NM");
        assert_eq!(rule("R5,C0,M0,S33..57,B34..45,NM"), bosco);
        assert_eq!(rule("5,34,45,34,58"), bosco);
        assert_eq!(rule("R5,C2,S33-57,B34-45"), bosco);
        assert_ne!(rule("R5,C2,S34-58,B34-45"), bosco);
    }

    #[test]
    fn rules_are_spelt_as_golly_spells_them() {
        let spellings = [
            ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
            ("r1,c2,m1,s1..1,b1..5,nn", "R1,C0,M1,S1..1,B1..5,NN"),
            ("R5, C2, S33-57, B34-45, NM", "R5,C0,S33-57,B34-45"),
            ("R3,C9,S7,0,8-9,9-12,B8-8,N2", "R3,C9,S0,7-12,B8,N2"),
            ("R500,C256,S,B,N+", "R500,C256,S,B,N+"),
        ];
        for (text, canonical) in spellings {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn a_refusal_says_what_is_wrong() {
        let refusals = [
            ("R0,C2,S2,B3", "range of 1 to 500"),
            ("R501,C2,S2,B3", "range of 1 to 500"),
            ("R2,C257,S2,B3", "at most 256 states"),
            ("R2,C0,M2,S2..3,B3..3,NM", "not M2"),
            ("R2,C0,M1,S0..3,B3..3,NM", "counts itself"),
            ("R2,C2,S2-25,B3", "counts 24 cells"),
            ("R2,C2,S2,B9,NX", "counts 8 cells"),
            ("R2,C2,S5-2,B3", "smaller first"),
            ("R2,C2,S2,B3,NH", "hexagonal"),
            ("R1,C2,S2,B3,NW111101111,01", "weighted"),
            ("R2,C2,S2,B3,NQ", "not a neighbourhood"),
            ("R2,C2,S2..3,B3", "not well formed"),
            ("R2,C2,S2,,3,B3", "not well formed"),
            ("5,34,45,34", "not well formed"),
        ];
        for (text, cause) in refusals {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
