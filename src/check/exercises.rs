//! From a preset to what the students were asked to print.

use super::Options;
use super::grading::{Exercise, Steps};
use crate::core::automaton::Edges;
use crate::core::base::words::as_power;
use crate::core::base::{Progress, Result, fail, limits};
use crate::core::preset::{Preset, steps_to};

/// The exercise on a bounded board, and that on the open plane. A grid that names no board has
/// both, since it is the whole board for a program that prints boards of its size.
pub fn of(
    preset: &Preset,
    options: &Options,
    progress: &dyn Progress,
) -> Result<[Option<Exercise>; 2]> {
    let is_open = preset.edges == Edges::Open;
    let drawn = preset
        .size_as_drawn()
        .filter(|_| !is_open || !preset.has_chosen_edges);
    let mut whole = preset.clone();
    whole.size = preset.size.or(drawn);
    whole.edges = if is_open { Edges::Wrap } else { preset.edges };
    let bounded = (!is_open || drawn.is_some()).then(|| exercise(&whole, options, progress));
    Ok([
        bounded.transpose()?,
        is_open
            .then(|| exercise(preset, options, progress))
            .transpose()?,
    ])
}

fn exercise(preset: &Preset, options: &Options, progress: &dyn Progress) -> Result<Exercise> {
    let steps = match options.at {
        Some(generations) => Steps::Listed(steps_to(generations, options.number_from)?),
        None => Steps::From {
            first: preset.skip,
            count: preset.generations.map(|count| count as usize),
        },
    };
    let start = preset.start(preset.natural_size(), preset.seed.unwrap_or(0))?;
    let mut first = start.clone();
    first.advance_to(steps.at(0), progress)?;
    if first.extent().size().area() > limits::PRINTED_CELLS {
        let most = as_power(limits::PRINTED_CELLS as u64);
        fail!(
            "the board is past the limit of {most} cells that can be checked; choose a smaller one"
        );
    }
    Ok(Exercise {
        start,
        first,
        steps,
        number_from: options.number_from,
        is_placed: preset.is_placed(),
    })
}
