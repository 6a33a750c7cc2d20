//! Reading RLE's rows, such as `bo$2bo$3o!`. MCell files hold their cells in the same way.

use std::hint::select_unpredictable;

use super::{FIRST_PREFIX, LETTERS};
use crate::core::automaton::{Cells, State};
use crate::core::base::{Error, Point, Result, fail, limits};
use crate::core::pattern::golly::BOUNDARY_STATE;

/// No run can be longer than the distance between the least coordinate and the greatest.
const MAX_RUN: i64 = 2 * limits::COORDINATE;

/// How the letters in the rows are to be understood.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Golly,
    /// No header marks where the rows begin, so unusual letters are more likely prose than cells.
    Headerless,
    /// The odd states are alive and the even ones are only markings, as in `LifeHistory`.
    Marked,
    /// The prefixes for high states start at `a`, not at `p`, and a state that the rule lacks is
    /// only a colour for a live cell.
    MCell,
}

/// A reader of rows, which keeps its place so that they may come in several pieces.
pub struct Body {
    /// The column at which every row starts.
    left: i64,
    /// Where the next run starts.
    at: Point,
    /// The digits read so far of the next run's length.
    count: Option<i64>,
    has_ended: bool,
    dialect: Dialect,
    states: usize,
    pub has_boundary_cells: bool,
    /// A letter that is read as a live cell, as the format asks, but that Golly passes over.
    pub odd_letter: Option<char>,
}

impl Body {
    pub fn new(corner: Point, dialect: Dialect, states: usize) -> Self {
        Self {
            left: corner.col,
            at: corner,
            count: None,
            has_ended: false,
            dialect,
            states,
            has_boundary_cells: false,
            odd_letter: None,
        }
    }

    /// Reads `part`, a slice of `text`, as far as any `!`.
    pub fn read(&mut self, text: &str, part: &str, cells: &mut Cells) -> Result<()> {
        let mut index = 0;
        self.read_from(&mut index, part, cells)
            .map_err(|error| error.at_part(text, &part[index..]))
    }

    /// Advances `index` through `part`. After an error, `index` is at the byte that caused it.
    fn read_from(&mut self, index: &mut usize, part: &str, cells: &mut Cells) -> Result<()> {
        let bytes = part.as_bytes();
        let first_prefix = match self.dialect {
            Dialect::MCell => b'a',
            _ => FIRST_PREFIX,
        };
        let has_prefixes =
            self.states > 2 || matches!(self.dialect, Dialect::Marked | Dialect::MCell);
        while let Some(&byte) = bytes.get(*index) {
            match (byte, bytes.get(*index + 1)) {
                (b'b' | b'o', _) | (b'1'..=b'9', Some(b'b' | b'o'))
                    if self.count.is_none() && !has_prefixes =>
                {
                    self.read_short_runs(index, bytes, cells)?;
                    continue;
                }
                (b'0', _) if self.count.is_none() && self.dialect == Dialect::Headerless => {
                    fail!(
                        "a count cannot start with 0; if this is a grid of digits, remove each $ and !"
                    );
                }
                (b'0'..=b'9', _) => {
                    let count = self.count.unwrap_or(0).saturating_mul(10);
                    let count = count.saturating_add(i64::from(byte - b'0'));
                    if count > MAX_RUN {
                        fail!(
                            "this count goes past {}; the file may be damaged",
                            limits::coordinates()
                        );
                    }
                    self.count = Some(count);
                }
                (b'a'..=b'y', Some(letter @ b'A'..=b'X'))
                    if byte >= first_prefix && has_prefixes =>
                {
                    let states_before = usize::from(byte - first_prefix + 1) * LETTERS;
                    self.add_run(states_before + usize::from(letter - b'A') + 1, cells)?;
                    *index += 1;
                }
                (b'b' | b'.', _) => self.add_run(0, cells)?,
                (b'a'..=b'z' | b'A'..=b'Z', _) if self.is_prose(byte) => {
                    fail!(
                        "unexpected '{}'; remove any words, \
                         or put a header such as x = 3, y = 3 above the rows",
                        char::from(byte)
                    );
                }
                (b'o'..=b'y', _) => self.add_run(1, cells)?,
                (b'a'..=b'z', _) => {
                    self.odd_letter = Some(char::from(byte));
                    self.add_run(1, cells)?;
                }
                (b'A'..=b'X', _) => self.add_run(usize::from(byte - b'A') + 1, cells)?,
                (b'$', _) => {
                    self.at = Point::new(further(self.at.row, self.take_count()?), self.left)
                }
                (b' ' | b'\t' | b'\n', _) => {}
                (b'!', _) => {
                    self.count = None;
                    self.has_ended = true;
                    break;
                }
                (b'#', _) if part[..*index].trim_end_matches([' ', '\t']).ends_with('\n') => {
                    // A comment between the rows is skipped to the end of its line.
                    let comment = &part[*index..];
                    *index += comment.find('\n').unwrap_or(comment.len() - 1);
                }
                _ => {
                    let found = part[*index..].chars().next().unwrap_or_default();
                    fail!(
                        "unexpected '{found}'; a row holds counts, b, o and $, \
                         and the last ends with !"
                    );
                }
            }
            *index += 1;
        }
        Ok(())
    }

    /// Reads one or more runs of `b` and `o` whose counts have at most one digit. A soup is made of
    /// little else, in an order that no processor can foresee, so the runs are gathered into the
    /// bits of a word without a branch on their tags or their counts.
    fn read_short_runs(
        &mut self,
        index: &mut usize,
        bytes: &[u8],
        cells: &mut Cells,
    ) -> Result<()> {
        const MAX_LEN: u32 = 9;
        let mut next = *index;
        let mut bits = 0u32;
        let mut width = 0;
        while width + MAX_LEN <= u32::BITS
            && let Some(&first) = bytes.get(next)
        {
            let has_count = matches!(first, b'1'..=b'9');
            let count = select_unpredictable(has_count, u32::from(first & 0xf), 1);
            let tag_at = next + usize::from(has_count);
            let tag = bytes.get(tag_at).copied().unwrap_or_default();
            let is_alive = tag == b'o';
            // This stops at any tag but `b` and `o`. Two comparisons would branch on which it is.
            if select_unpredictable(is_alive, b'b', tag) != b'b' {
                break;
            }
            bits |= ((u32::from(is_alive) << count) - u32::from(is_alive)) << width;
            width += count;
            next = tag_at + 1;
        }
        cells.add_word(self.at, bits)?;
        self.at.col = further(self.at.col, width.into());
        *index = next;
        Ok(())
    }

    #[inline]
    fn is_prose(&self, letter: u8) -> bool {
        self.dialect == Dialect::Headerless && self.states == 2 && !b"oA".contains(&letter)
    }

    #[inline]
    fn take_count(&mut self) -> Result<i64> {
        match self.count.take() {
            Some(0) => fail!("a count of 0 has no agreed meaning; remove it"),
            count => Ok(count.unwrap_or(1)),
        }
    }

    #[inline(always)]
    fn add_run(&mut self, state: usize, cells: &mut Cells) -> Result<()> {
        let state = match self.dialect {
            Dialect::Marked => {
                self.has_boundary_cells |= state == BOUNDARY_STATE;
                state % 2
            }
            Dialect::MCell if state >= self.states => 1,
            _ => state,
        };
        if state >= self.states {
            fail!(
                "this cell is in state {state}, but the rule has only states 0 to {}; \
                 give the right --rule",
                self.states - 1
            );
        }
        let count = self.take_count()?;
        cells.add(self.at, count as usize, state as State)?;
        self.at.col = further(self.at.col, count);
        Ok(())
    }

    /// Checks that the file is whole. The closing `!` may be missing, but only if the rows reach
    /// the `last_row` that the header promised.
    pub fn finish(self, text: &str, last_row: i64) -> Result<()> {
        let row_is_empty = self.at.col == self.left;
        let last_row_read = self.at.row - i64::from(row_is_empty);
        let lacks_rows = !self.has_ended && last_row_read < last_row;
        if self.count.is_some() || lacks_rows {
            let message = "the pattern seems to have been cut short; \
                           fetch it again, or end it with ! if it is whole";
            return Err(Error::new(message).at(text, text.len()));
        }
        Ok(())
    }
}

/// The row or column that lies `cells` cells on. It is capped so that blank runs cannot add up
/// to an overflow, and the cap is far enough out that a live cell there is refused.
#[inline(always)]
fn further(from: i64, cells: i64) -> i64 {
    (from + cells).min(MAX_RUN)
}
