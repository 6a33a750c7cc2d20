//! Putting the rows of one style together into boards.

use std::ops::Range;

use super::rows::Rows;
use super::style::Kind;
use super::{Board, Guide, MAX_GAP, MIN_SIDE, Reading, count_differences, has_cells, is_striped};
use crate::core::base::Size;

pub struct Reader<'a> {
    rows: &'a Rows,
    /// Without one, a board goes on for as long as there are rows.
    height: Option<usize>,
    /// From one row's line to the next one's.
    pitch: usize,
}

/// A board, and the lines that it stands on.
type Found = (Range<usize>, Board);

impl<'a> Reader<'a> {
    /// The readers worth trying, if boards should be of this `size`.
    pub fn all(rows: &'a Rows, size: Option<Size>) -> impl Iterator<Item = Self> {
        let size = size.filter(|size| size.width == rows.width());
        let known = size.map(|size| Some(size.height)).into_iter();
        let heights = known.chain((!rows.style.is_trimmed).then_some(None));
        heights.flat_map(move |height| {
            [1, 2].map(|pitch| Self {
                rows,
                height,
                pitch,
            })
        })
    }

    /// Reads from the text's line `from`. Where a board could start on either of two lines, it is
    /// the one that gives the `guide`'s board. If it is `strict`, it gives up at any other board.
    pub fn read(&self, from: usize, guide: Guide, strict: bool) -> Option<Reading> {
        let Rows { split, style, .. } = self.rows;
        let start = (0..self.rows.len()).find(|&line| split.source(line) >= from)?;
        let mut found = Some(self.next_board(start, None, guide(0).as_deref())?);
        let (lines, first) = found.as_ref()?;
        // Cells that differ only in colour all look alike without it.
        if split.ignores_colours && is_striped(first) {
            return None;
        }
        let mut reading = Reading {
            has_usual_marks: style.has_usual_marks(split),
            is_evident: self.is_evident(lines.clone(), first),
            ..Reading::default()
        };
        let mut gap = None;
        while let Some((lines, board)) = found {
            if strict && guide(reading.boards.len()).is_some_and(|own| *own != board) {
                return None;
            }
            let last = split.source(lines.end - 1);
            reading.lines.push(split.source(lines.start)..last + 1);
            reading.boards.push(board);
            found = self.next_board(lines.end, gap, guide(reading.boards.len()).as_deref());
            let top = found.as_ref().map_or(self.rows.len(), |next| next.0.start);
            let garbled = || Some(split.source(self.rows.first_garbled(lines.end..top)?));
            reading.garbled = reading.garbled.or_else(garbled);
            gap = top.checked_sub(lines.end);
        }
        Some(reading)
    }

    /// Whether the `board` on these `lines` would be taken for one by someone who did not expect
    /// it.
    fn is_evident(&self, mut lines: Range<usize>, board: &Board) -> bool {
        let Rows { split, style, .. } = self.rows;
        let has_the_frame = |row| style.frame_of(self.rows.line(row), split) == style.frame;
        let inner_rows = (lines.start + self.pitch..lines.end - 1).step_by(self.pitch);
        let has_one_frame = inner_rows
            .filter(|&row| row < self.rows.len())
            .all(has_the_frame);
        // Any text has blanks and punctuation, and a board all in one mark may be full or empty.
        let has_a_symbol = style.states.iter().any(|own| split.is_a_symbol(own.0));
        let has_two_marks = style.states.len() > 1 && (has_a_symbol || !style.has_blanks());
        let has_clear_marks = has_two_marks || style.has_usual_marks(split);
        let is_seen = !style.has_blanks() || lines.any(|line| self.rows.is_surely_a_row(line));
        // Equal lines of one mark are stripes of cells in any number of widths.
        let is_uncertain = style.is_trimmed && is_striped(board) && has_cells(board);
        !is_uncertain && has_one_frame && has_clear_marks && is_seen && board.values().contains(&0)
    }

    /// Of the boards that overlap the first from the line `from` on, this is the `expected` one, or
    /// else the one after the same `gap` as the last, or else the one most like it.
    fn next_board(
        &self,
        from: usize,
        gap: Option<usize>,
        expected: Option<&Board>,
    ) -> Option<Found> {
        let mut found: Vec<Found> = Vec::new();
        for top in (from..self.rows.len()).take(MAX_GAP) {
            let on_its_lines = |board: Board| {
                let last = top + (board.size().height - 1) * self.pitch;
                (top..last + 1, board)
            };
            if let Some(height) = self.height {
                let boards = self.whole_boards_at(top, height, expected);
                found.extend(boards.into_iter().map(on_its_lines));
            }
            // No row may be passed over, so a board that is too short is read as it is.
            let must_start = self.height.is_none() || self.rows.is_surely_a_row(top);
            if must_start && found.is_empty() {
                found.extend(self.run_at(top).map(on_its_lines));
            }
            let is_the_last_chance = |first: &Found| must_start || top + 1 == first.0.end;
            if found.first().is_some_and(is_the_last_chance) {
                break;
            }
        }
        found.into_iter().min_by_key(|(lines, board)| {
            let differences = expected.map_or(0, |expected| count_differences(board, expected));
            let has_another_gap = gap != Some(lines.start - from);
            let has_a_prompt = !self.rows.is_a_row(lines.start);
            (differences > 0, has_another_gap, has_a_prompt, differences)
        })
    }

    /// The rows from the line `top` on, however many there are. One alone is taken for something
    /// else.
    fn run_at(&self, top: usize) -> Option<Board> {
        let Self { rows, pitch, .. } = *self;
        if !rows.is_a_row(top) {
            return None;
        }
        let height = 1 + rows.count_below(top, pitch, rows.len() - top);
        let is_alone = height == 1 && (top < pitch || !rows.is_a_row(top - pitch));
        let is_a_board = height >= MIN_SIDE || rows.is_surely_a_row(top) && !is_alone;
        is_a_board.then(|| rows.board_at(top, height, pitch))
    }

    /// The ways to read a board from the line `top` on, which may open with a prompt.
    fn whole_boards_at(&self, top: usize, height: usize, expected: Option<&Board>) -> Vec<Board> {
        let Self { rows, pitch, .. } = *self;
        let Rows { split, style, .. } = rows;
        let mut boards = Vec::new();
        if rows.count_below(top, pitch, height - 1) < height - 1 {
            return boards;
        }
        for start in style.starts_after_a_prompt(rows.line(top), split) {
            let mut board = rows.board_at(top, height, pitch);
            let first_row = &mut board.values_mut()[..rows.width()];
            if style.read(&rows.line(top)[start..], split, first_row) != Kind::Other {
                boards.push(board);
            }
        }
        boards.extend(
            rows.is_a_row(top)
                .then(|| rows.board_at(top, height, pitch)),
        );
        // Empty lines are an empty board only where there should be one, and they are all there.
        let is_whole = top + (height - 1) * pitch < rows.len();
        let may_be_empty = is_whole && expected.is_some_and(|board| !has_cells(board));
        boards.retain(|board| !style.has_empty_rows() || may_be_empty || has_cells(board));
        boards
    }
}
