//! From the keys of a `[matrix]` to its rule.

use std::collections::HashSet;

use super::context::about;
use super::file;
use crate::core::automaton::{Matrix, Neighbourhood, Rule, Shape};
use crate::core::base::words::printable;
use crate::core::base::{Result, fail};

pub fn matrix_rule(keys: &file::Matrix, text: &str) -> Result<Rule> {
    let threshold = keys
        .threshold
        .map_or(Matrix::rps().threshold, |threshold| threshold.0 as u32);
    let mut strengths = Vec::new();
    for row in keys.strengths.get_ref() {
        strengths.push(row.iter().map(|strength| strength.0 as u8).collect());
    }
    let matrix = about(text, &keys.strengths, |_| Matrix::new(strengths, threshold))?;
    let shape = keys
        .neighbourhood
        .as_ref()
        .map_or(Shape::Moore, |shape| shape.0);
    let range = keys.range.map_or(1, |range| range.0);
    let mut rule = Rule::new(matrix.with_neighbourhood(Neighbourhood::new(shape, range)?));
    if let Some(names) = &keys.names {
        about(text, names, |names| rename_states(&mut rule, names))?;
    }
    if let Some(colors) = &keys.colors {
        about(text, colors, |colors| {
            check_one_a_state(&rule, colors.len())
        })?;
        for (state, color) in rule.listed_states().zip(colors.get_ref()) {
            rule.label_mut(state).color = Some(color.0);
        }
        if keys.names.is_none() {
            name_by_letter(&mut rule, colors.get_ref().len());
        }
    }
    Ok(rule)
}

/// The stock names are those of the stock colours, which so many states no longer have.
fn name_by_letter(rule: &mut Rule, recolored: usize) {
    for (state, letter) in rule.listed_states().zip('A'..).take(recolored) {
        rule.label_mut(state).name = match state {
            0 => "empty".to_owned(),
            _ => letter.into(),
        };
    }
}

fn rename_states(rule: &mut Rule, names: &[String]) -> Result<()> {
    check_one_a_state(rule, names.len())?;
    for (state, name) in rule.listed_states().zip(names) {
        rule.label_mut(state).name = printable(name.trim());
    }
    let mut seen = HashSet::new();
    for state in rule.listed_states() {
        let name = &rule.label(state).name;
        if name.is_empty() || !seen.insert(name) {
            fail!("a name is blank or used twice; give each colour its own");
        }
    }
    Ok(())
}

/// A list of names or colours may leave out the empty cell's, which comes last.
fn check_one_a_state(rule: &Rule, given: usize) -> Result<()> {
    let states = rule.states();
    if given != states && given != states - 1 {
        fail!("there are {given} here; give one for each of the {states} rows of strengths");
    }
    Ok(())
}
