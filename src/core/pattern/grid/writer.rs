//! Writing a board as text, in lifereel's own marks or in those of a course.

use std::io::Write;
use std::str::FromStr;

use super::alphabet::BEFORE_A;
use crate::core::automaton::{State, World};
use crate::core::base::{Error, Rect, Result, Size, fail};

const LAST_LETTERED_STATE: State = b'Z' - BEFORE_A;
/// A board is sampled this many rows at a time, so that a huge one takes little memory.
const BAND_ROWS: usize = 256;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextStyle {
    /// The mark for state 1. By default it is `O`, or `A` if the rule has more states.
    pub alive: Option<String>,
    /// By default it is a dot.
    pub dead: Option<String>,
    /// What goes between two cells.
    pub separator: String,
    pub header: Option<Header>,
}

/// How the numbers of rows and columns are written above a board.
#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Header {
    TwoLines,
    OneLine,
}

impl FromStr for Header {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        clap::ValueEnum::from_str(text, false)
            .or_else(|_| fail!("a header is two-lines or one-line"))
    }
}

impl TextStyle {
    /// Draws `area` of `world`.
    pub fn write(&self, out: &mut dyn Write, world: &World, area: Rect) -> Result<()> {
        let Size { width, height } = area.size();
        match self.header {
            Some(Header::TwoLines) => writeln!(out, "{height}\n{width}")?,
            Some(Header::OneLine) => writeln!(out, "{height} {width}")?,
            None => {}
        }
        let marks = self.marks(world.rule().states());
        let mut line = Vec::new();
        each_row(world, area, |row| {
            line.clear();
            for &state in row {
                match marks.get(usize::from(state)).map(String::as_bytes) {
                    Some(&[byte]) => line.push(byte),
                    Some(bytes) => line.extend_from_slice(bytes),
                    None => fail!(
                        "text has letters for {LAST_LETTERED_STATE} states, \
                         and here is a cell in state {state}; write .rle or .json instead"
                    ),
                }
            }
            line.truncate(line.len().saturating_sub(self.separator.len()));
            line.push(b'\n');
            Ok(out.write_all(&line)?)
        })
    }

    /// The mark of each state, with the separator after it.
    fn marks(&self, states: usize) -> Vec<String> {
        let letter = |state| char::from(BEFORE_A + state).to_string();
        let usual_alive = if states == 2 { "O" } else { "A" };
        let dead = self.dead.as_deref().unwrap_or(".");
        let alive = self.alive.as_deref().unwrap_or(usual_alive);
        let first_two = [dead, alive].map(str::to_owned).into_iter();
        let marks = first_two.chain((2..=LAST_LETTERED_STATE).map(letter));
        marks.map(|mark| mark + &self.separator).collect()
    }
}

/// Calls `visit` with the states in each row of `area`.
pub fn each_row(
    world: &World,
    area: Rect,
    mut visit: impl FnMut(&[State]) -> Result<()>,
) -> Result<()> {
    for top in area.rows().step_by(BAND_ROWS) {
        let bottom = area.bottom.min(top + BAND_ROWS as i64);
        let band = area.with_rows(top..bottom);
        world.sample(band, 1).rows().try_for_each(&mut visit)?;
    }
    Ok(())
}
