//! Writing a world as RLE.

use std::io::{self, Write};

use super::{FIRST_PREFIX, LETTERS};
use crate::core::automaton::{State, World};
use crate::core::base::words::printable;
use crate::core::base::{Point, Size};
use crate::core::pattern::RuleLine;

/// The format asks that no line be longer than this.
const LINE_LENGTH: usize = 70;

/// Writes `world` so that Golly, and lifereel, put every cell back where it was.
pub fn write(out: &mut dyn Write, name: &str, world: &World) -> io::Result<()> {
    let bounds = world.bounds();

    // Golly counts from the middle of a bounded board.
    let origin = world.surface().size().map_or(Point::ORIGIN, Size::centre);
    let position = bounds.corner() - origin;
    // Golly looks for the position on the first line only.
    writeln!(out, "#CXRLE Pos={},{}", position.col, position.row)?;
    writeln!(out, "#N {name}")?;
    let rule = RuleLine::of(world);
    let Size { width, height } = bounds.size();
    writeln!(out, "x = {width}, y = {height}, rule = {rule}")?;
    write_rows(out, world, bounds.corner())?;
    if let Some(table) = world.rule().file_text() {
        writeln!(out)?;
        // A table's comments may hold escape codes, and this may be going to a terminal.
        for line in table.lines() {
            writeln!(out, "{}", printable(line))?;
        }
    }
    Ok(())
}

/// Writes the rows alone, counting from `corner`.
pub fn write_rows(out: &mut dyn Write, world: &World, corner: Point) -> io::Result<()> {
    let two_state = world.rule().states() == 2;
    let dead = Tag::plain(if two_state { b'b' } else { b'.' });
    let mut lines = LineWriter {
        out,
        line: Vec::new(),
    };
    let mut at = corner;
    for run in world.runs() {
        let start = run.start();
        if start.row > at.row {
            lines.put((start.row - at.row) as usize, Tag::END_OF_ROW)?;
            at.col = corner.col;
        }
        lines.put((start.col - at.col) as usize, dead)?;
        let live = if two_state {
            Tag::ALIVE
        } else {
            Tag::of_state(run.state)
        };
        lines.put(run.len(), live)?;
        at = run.end();
    }
    lines.put(1, Tag::END_OF_PATTERN)?;
    lines.finish()
}

/// The one or two characters that follow a run's count.
#[derive(Clone, Copy)]
struct Tag {
    prefix: Option<u8>,
    symbol: u8,
}

impl Tag {
    const ALIVE: Self = Self::plain(b'o');
    const END_OF_ROW: Self = Self::plain(b'$');
    const END_OF_PATTERN: Self = Self::plain(b'!');

    const fn plain(symbol: u8) -> Self {
        Self {
            prefix: None,
            symbol,
        }
    }

    /// The tag for a live `state` of a rule that has more than two.
    fn of_state(state: State) -> Self {
        let group = (state - 1) / LETTERS as u8;
        let letter = (state - 1) % LETTERS as u8;
        Self {
            prefix: group.checked_sub(1).map(|group| FIRST_PREFIX + group),
            symbol: b'A' + letter,
        }
    }
}

/// A writer of runs, which breaks lines between them and never inside one.
struct LineWriter<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl LineWriter<'_> {
    #[inline(always)]
    fn put(&mut self, count: usize, tag: Tag) -> io::Result<()> {
        if count == 0 {
            return Ok(());
        }
        let start = self.line.len();
        if count > 9 {
            let mut buffer = itoa::Buffer::new();
            self.line.extend_from_slice(buffer.format(count).as_bytes());
        } else {
            // In a soup, a branch on whether the count is 1 would be guessed wrongly half the time.
            self.line.push(b'0' + count as u8);
            self.line.truncate(start + usize::from(count > 1));
        }
        self.line.extend(tag.prefix);
        self.line.push(tag.symbol);
        if self.line.len() > LINE_LENGTH {
            self.line.insert(start, b'\n');
            self.out.write_all(&self.line[..=start])?;
            self.line.drain(..=start);
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<()> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)
    }
}
