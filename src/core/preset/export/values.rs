//! The values that only an export's options have.

use std::str::FromStr;

use serde::Deserialize;

use crate::core::automaton::reach;
use crate::core::base::words::{as_power, excerpt, folded};
use crate::core::base::{Error, Point, Rect, Result, fail, limits, misuse};
use crate::core::pattern::places;
use crate::core::preset::values::{Pair, TextOrList};

/// More cells than this would hide what they were meant to pick out.
const MAX_PLACES: usize = 10_000;

/// A rectangle of cells, written `40x20@[-5][0]`, or `40x20` alone if it starts at `[0][0]`.
#[derive(Debug, Clone, Copy)]
pub struct Viewport(pub Rect);

impl FromStr for Viewport {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (size, corner) = text.split_once('@').unwrap_or((text, "[0][0]"));
        let (Ok(size), Some((corner, ""))) = (size.parse(), places::place(corner.trim())) else {
            fail!("a view is a size and its top left place, such as 40x20@[-5][0]");
        };
        reach::check_reach(Rect::new(corner, size))?;
        Ok(Self(Rect::new(corner, size)))
    }
}

/// Cells written `"[2][4] [3][4]"` or `[[2, 4], [3, 4]]`.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "TextOrList<Pair>")]
pub struct Places(pub Vec<Point>);

impl TryFrom<TextOrList<Pair>> for Places {
    type Error = Error;

    fn try_from(written: TextOrList<Pair>) -> Result<Self> {
        let cells: Vec<Point> = match written {
            TextOrList::List(pairs) => pairs.iter().map(|pair| pair.0).collect(),
            TextOrList::Text(text) => {
                let pattern = places::parse(&text).map_err(Error::unplaced)?;
                pattern
                    .cells
                    .runs()
                    .flat_map(|run| run.rect().points())
                    .collect()
            }
        };
        if cells.is_empty() || cells.len() > MAX_PLACES {
            fail!("give from 1 to {MAX_PLACES} places, such as \"[2][4] [3][4]\"");
        }
        Ok(Self(cells))
    }
}

impl FromStr for Places {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        TextOrList::Text(text.to_owned()).try_into()
    }
}

/// The object to highlight: the one that has the cell `at` in that `generation`, or in the first.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Track {
    pub at: Pair,
    pub generation: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
    /// A page for each generation, cropped to it.
    Beamer,
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match folded(text).as_str() {
            "a4" => Self::A4,
            "letter" => Self::Letter,
            "beamer" => Self::Beamer,
            _ => fail!("the paper is a4, letter or beamer, not '{}'", excerpt(text)),
        })
    }
}

/// The steps that lead to the `generations` of `--at`, in order, if the start has that number.
pub fn steps_to(generations: &[u64], number_from: u64) -> Result<Vec<u64>> {
    let step = |generation: &u64| generation.checked_sub(number_from);
    let steps: Option<Vec<u64>> = generations.iter().map(step).collect();
    let Some(mut steps) = steps.filter(|steps| !steps.is_empty()) else {
        misuse!(
            "the first generation is {number_from}; give --at numbers from there up, or change --number-from"
        );
    };
    steps.sort_unstable();
    steps.dedup();
    if steps[steps.len() - 1] > limits::STEPS {
        fail!(
            "that is more steps than can be counted; give --at numbers up to {}",
            as_power(limits::STEPS)
        );
    }
    Ok(steps)
}
