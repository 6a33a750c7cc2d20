//! The `@TABLE` section: three settings, and then variables and transitions.

use std::collections::HashMap;
use std::rc::Rc;

use super::Section;
use crate::core::automaton::State;
use crate::core::automaton::table::Symmetry::{Permute, Rotate, RotateReflect};
use crate::core::automaton::table::{Grid, Symmetry, Term, Transition, Transitions};
use crate::core::base::words::{excerpt, grouped, listed};
use crate::core::base::{Result, limits};
use crate::core::pattern::lines::strip_label;

const GRIDS: [(&str, Grid); 4] = [
    ("Moore", Grid::Moore),
    ("vonNeumann", Grid::VonNeumann),
    ("hexagonal", Grid::Hexagonal),
    ("oneDimensional", Grid::OneDimensional),
];

/// A table with no more states than there are digits may leave out its commas.
const DIGITS: usize = 10;

fn symmetries_of(grid: Grid) -> &'static [(&'static str, Symmetry)] {
    match grid {
        Grid::Moore => &[
            ("none", Rotate(1)),
            ("rotate4", Rotate(4)),
            ("rotate8", Rotate(8)),
            ("reflect_horizontal", RotateReflect(1)),
            ("rotate4reflect", RotateReflect(4)),
            ("rotate8reflect", RotateReflect(8)),
            ("permute", Permute),
        ],
        Grid::VonNeumann => &[
            ("none", Rotate(1)),
            ("rotate4", Rotate(4)),
            ("reflect_horizontal", RotateReflect(1)),
            ("rotate4reflect", RotateReflect(4)),
            ("permute", Permute),
        ],
        Grid::Hexagonal => &[
            ("none", Rotate(1)),
            ("rotate2", Rotate(2)),
            ("rotate3", Rotate(3)),
            ("rotate6", Rotate(6)),
            ("rotate6reflect", RotateReflect(6)),
            ("permute", Permute),
        ],
        // To mirror two neighbours is to turn their ring half way round.
        Grid::OneDimensional => &[
            ("none", Rotate(1)),
            ("reflect", Rotate(2)),
            ("permute", Permute),
        ],
    }
}

pub fn read(section: &Section) -> Result<Transitions> {
    let mut reader = Reader::new(section)?;
    let mut transitions = Vec::new();
    let mut rows: usize = 0;
    for line in section.lines().skip_while(|line| is_a_setting(line)) {
        if is_a_setting(line) {
            let message =
                "this setting comes too late; move it above the variables and transitions";
            return Err(section.error(line, message));
        }
        if let Some(definition) = strip_label(line, "var ").or(strip_label(line, "var\t")) {
            reader.define(definition)?;
            continue;
        }
        let transition = reader.transition(line)?;
        rows = rows.saturating_add(transition.rows());
        if rows > limits::TABLE_ROWS {
            let message = format!(
                "here the table is past the limit of {} transitions, since a variable that is \
                 used twice on a line makes one for each of its values; \
                 give neighbours that need not be equal a variable each",
                grouped(limits::TABLE_ROWS as u64)
            );
            return Err(section.error(line, message));
        }
        transitions.push(transition);
    }
    Ok(Transitions::new(
        reader.states,
        reader.grid,
        reader.symmetry,
        &transitions,
    ))
}

fn is_a_setting(line: &str) -> bool {
    let keys = ["n_states", "neighborhood", "symmetries"];
    keys.into_iter().any(|key| value_of(line, key).is_some())
}

fn value_of<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let value = strip_label(line, key)?.trim_start().strip_prefix(':')?;
    Some(value.trim_start())
}

struct Reader<'a> {
    section: &'a Section<'a>,
    states: usize,
    grid: Grid,
    symmetry: Symmetry,
    variables: HashMap<&'a str, Rc<[State]>>,
}

impl<'a> Reader<'a> {
    /// Reads the settings that open the `section`.
    fn new(section: &'a Section) -> Result<Self> {
        let setting = |key: &str, example: &str| {
            let settings = section.lines().take_while(|line| is_a_setting(line));
            let value = settings.filter_map(|line| value_of(line, key)).last();
            value.ok_or_else(|| {
                let place = section.lines().find(|line| !is_a_setting(line));
                let message = format!(
                    "the table has not given its {key}; open it with a line such as {key}:{example}"
                );
                section.error(place.unwrap_or(section.title), message)
            })
        };
        let states = section.state_count(setting("n_states", "4")?)?;
        let grid = choose(section, setting("neighborhood", "Moore")?, &GRIDS)?;
        let symmetry = choose(section, setting("symmetries", "none")?, symmetries_of(grid))?;
        Ok(Self {
            section,
            states,
            grid,
            symmetry,
            variables: HashMap::new(),
        })
    }

    /// Reads the likes of `a={0,1,b}`.
    fn define(&mut self, definition: &'a str) -> Result<()> {
        let mut words = words(definition, "={},");
        let name = words.next().unwrap_or_default();
        let mut values = Vec::new();
        let mut is_listed = vec![false; self.states];
        for word in words {
            // Without its repeats, a variable that is made of others cannot outgrow the states.
            for &state in self.values(word)?.iter() {
                if !std::mem::replace(&mut is_listed[usize::from(state)], true) {
                    values.push(state);
                }
            }
        }
        if values.is_empty() {
            let message = "this variable has no states; write it as var a={0,1,2}";
            return Err(self.section.error(definition, message));
        }
        self.variables.insert(name, values.into());
        Ok(())
    }

    /// The states that a variable or a number stands for.
    fn values(&self, word: &str) -> Result<Rc<[State]>> {
        if let Some(values) = self.variables.get(word) {
            return Ok(values.clone());
        }
        let Ok(number) = word.parse() else {
            let message = format!(
                "'{0}' is neither a state nor a variable; define it above, as in var {0}={{0,1}}",
                excerpt(word)
            );
            return Err(self.section.error(word, message));
        };
        Ok([self.section.state(word, number, self.states)?].into())
    }

    fn transition(&self, line: &str) -> Result<Transition> {
        let entries = self.entries(line)?;
        let is_repeated = |word: &&str| entries.iter().filter(|&other| other == word).count() > 1;
        let mut bound = entries.clone();
        bound.retain(|word| self.variables.contains_key(word) && is_repeated(word));
        // Where a symmetry lets several rows match, this order decides which wins, as in Golly.
        bound.sort_unstable();
        bound.dedup();

        let term = |word: &&str| match bound.binary_search(word) {
            Ok(index) => Ok(Term::Bound(index)),
            Err(_) => self.values(word).map(Term::AnyOf),
        };
        let last = entries.len() - 1;
        let inputs = entries[..last].iter().map(term).collect::<Result<_>>()?;
        let output = term(&entries[last])?;
        if matches!(&output, Term::AnyOf(states) if states.len() > 1) {
            let message = "this new state could be any of several; \
                           give a state, or a variable that comes earlier on the line";
            return Err(self.section.error(entries[last], message));
        }
        let values_of = |name| self.variables[name].clone();
        Ok(Transition {
            inputs,
            output,
            bound: bound.into_iter().map(values_of).collect(),
        })
    }

    /// The words for the cell, its neighbours and its new state. Golly ignores any that follow.
    fn entries<'b>(&self, line: &'b str) -> Result<Vec<&'b str>> {
        let neighbours = self.grid.neighbourhood().len();
        let wanted = neighbours + 2;
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        let is_compact = self.states <= DIGITS && digits > 1 && !line.contains(',');
        let entries: Vec<&str> = if is_compact {
            (0..digits.min(wanted)).map(|at| &line[at..=at]).collect()
        } else {
            words(line, ",").take(wanted).collect()
        };
        if entries.len() < wanted {
            let message = format!(
                "this transition has only {} of its {wanted} entries; \
                 give the cell, its {neighbours} neighbours and its new state, with commas between",
                entries.len()
            );
            return Err(self.section.error(line, message));
        }
        Ok(entries)
    }
}

fn words<'a>(line: &'a str, separators: &'static str) -> impl Iterator<Item = &'a str> {
    let words = line.split(|c: char| c.is_whitespace() || separators.contains(c));
    words.filter(|word| !word.is_empty())
}

/// The one of `choices` that `word` names.
fn choose<T: Copy>(section: &Section, word: &str, choices: &[(&str, T)]) -> Result<T> {
    match choices
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word))
    {
        Some(&(_, choice)) => Ok(choice),
        None => {
            let names = listed(choices.iter().map(|&(name, _)| name), "or");
            let message = format!("'{}' is not known here; write {names}", excerpt(word));
            Err(section.error(word, message))
        }
    }
}
