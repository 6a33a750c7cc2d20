//! A print style: where on a line the cells stand, and which mark stands for which state.

use std::iter::repeat;
use std::ops::Range;

use super::marks::{BLANK, Mark, Split};
use crate::core::automaton::State;
use crate::core::pattern::grid::{RULE_MARKS, usual_state};

/// Evenly spaced places on a line, one for each cell of a row.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Columns {
    pub first: usize,
    pub step: usize,
    pub count: usize,
}

impl Columns {
    pub fn places(self) -> impl Iterator<Item = usize> + Clone {
        (self.first..).step_by(self.step).take(self.count)
    }

    /// The place after the last cell.
    pub fn end(self) -> usize {
        self.first + self.step * self.count
    }

    /// The marks of each cell but the last, as far as `line` goes, if a cell has more than one.
    fn inner_cells(self, line: &[Mark]) -> impl Iterator<Item = &[Mark]> + Clone {
        let count = if self.step > 1 { self.count - 1 } else { 0 };
        let cells = line.get(self.first..).unwrap_or_default();
        cells.chunks(self.step).take(count)
    }

    /// Whether a mark is followed by the same gap wherever it stands on `line`.
    pub fn are_even_on(self, line: &[Mark]) -> bool {
        let first_like = |mark| self.inner_cells(line).find(|first| first[0] == mark);
        let is_even = |cell: &[Mark]| first_like(cell[0]).is_some_and(|own| own.starts_with(cell));
        self.inner_cells(line).all(is_even)
    }
}

/// What follows each mark in a row: the rest of a wide cell, and whatever parts it from the next.
pub struct Gaps(Vec<Vec<Mark>>);

impl Gaps {
    /// The commonest gap after each mark in the `columns` of the `lines`.
    pub fn of(columns: Columns, lines: &[&[Mark]]) -> Self {
        let mut cells = Vec::from_iter(lines.iter().flat_map(|line| columns.inner_cells(line)));
        cells.sort_unstable();
        let mut known = Vec::new();
        for of_one_mark in cells.chunk_by(|a, b| a[0] == b[0]) {
            let kinds = of_one_mark.chunk_by(|a, b| a == b);
            let commonest = kinds.max_by_key(|alike| (alike[0].len(), alike.len()));
            known.extend(commonest.map(|alike| alike[0].to_vec()));
        }
        Self(known)
    }

    pub fn after(&self, mark: Mark) -> &[Mark] {
        let cell = self.0.iter().find(|cell| cell[0] == mark);
        cell.map_or(&[], |cell| &cell[1..])
    }

    /// A gap that no sample has shown in full is blank, unless it is the rest of a wide cell.
    fn fit(&self, cell: &[Mark]) -> bool {
        let known = self.after(cell[0]);
        let (shown, more) = cell[1..].split_at(known.len().min(cell.len() - 1));
        known.starts_with(shown) && (cell[0] != BLANK || more.iter().all(|&mark| mark == BLANK))
    }
}

pub struct PrintStyle {
    pub columns: Columns,
    /// The state that each mark stands for.
    pub states: Vec<(Mark, State)>,
    /// A line that is a row.
    pub sample: Vec<Mark>,
    pub gaps: Gaps,
    /// What a row has around its cells.
    pub frame: Vec<Mark>,
    /// Dead cells are blank, and a line stops at its last live one.
    pub is_trimmed: bool,
}

/// What a line is, in one style.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Other,
    /// It is a row if a board needs one here, and otherwise a gap, a divider or the like.
    Optional,
    Row,
}

impl PrintStyle {
    pub fn state(&self, mark: Mark) -> Option<State> {
        let known = self.states.iter().find(|&&(own, _)| own == mark);
        known.map(|&(_, state)| state)
    }

    pub fn has_blanks(&self) -> bool {
        self.state(BLANK).is_some()
    }

    /// Whether a dead row is an empty line.
    pub fn has_empty_rows(&self) -> bool {
        self.is_trimmed && self.frame.is_empty()
    }

    /// Whether its marks commonly stand for the states that they do here, and its frame has none.
    pub fn has_usual_marks(&self, split: &Split) -> bool {
        let is_a_cell = |&mark: &Mark| mark != BLANK && self.state(mark).is_some();
        let is_usually_dead = |mark| match split.spelling(mark) {
            "0" if self.has_blanks() => Some(false),
            spelling => Some(usual_state(spelling, State::MAX.into())? == 0),
        };
        let is_usual = |&(mark, state): &(Mark, State)| is_usually_dead(mark) == Some(state == 0);
        // Among blanks, a letter with others after it is a word, such as a greeting.
        let is_a_letter = |&mark: &Mark| split.spelling(mark).starts_with(char::is_lowercase);
        let starts_a_word = |own: &(Mark, State)| self.gaps.after(own.0).iter().any(is_a_letter);
        let has_words = self.has_blanks() && self.states.iter().any(starts_a_word);
        !has_words && !self.frame.iter().any(is_a_cell) && self.states.iter().all(is_usual)
    }

    /// Sorts `line`, and puts its `cells` there if it can be a row.
    pub fn read(&self, line: &[Mark], split: &Split, cells: &mut [State]) -> Kind {
        if !self.read_cells(line, cells) {
            return Kind::Other;
        }
        let frame = self.frame_of(line, split);
        let mark = line.get(self.columns.first).copied().unwrap_or(BLANK);
        let is_even = cells.iter().all(|&state| state == cells[0]);
        let is_a_divider = RULE_MARKS.contains(split.spelling(mark));
        let is_a_gap = self.has_empty_rows() && mark == BLANK;
        match frame == self.frame {
            // Without two marks to go by, only the frame can tell a row from any other line.
            false if self.has_blanks() || self.states.len() == 1 => Kind::Other,
            true if !is_even || !is_a_divider && !is_a_gap => Kind::Row,
            _ => Kind::Optional,
        }
    }

    fn read_cells(&self, line: &[Mark], cells: &mut [State]) -> bool {
        for (cell, at) in cells.iter_mut().zip(self.columns.places()) {
            let mark = line.get(at).copied().or(self.is_trimmed.then_some(BLANK));
            let Some(state) = mark.and_then(|mark| self.state(mark)) else {
                return false;
            };
            *cell = state;
        }
        let mut inner = self.columns.inner_cells(line);
        inner.all(|cell| self.gaps.fit(cell))
    }

    /// What `line` has around its cells, but for the number of its row.
    pub fn frame_of(&self, line: &[Mark], split: &Split) -> Vec<Mark> {
        let Columns { first, step, .. } = self.columns;
        let last = self.columns.end() - step;
        // The last cell may be wide, but need not have the rest of its gap.
        let rest_of_cell = line.get(last).map_or(0, |mark| {
            let gap = self.gaps.after(*mark).iter().chain(repeat(mark));
            let pairs = gap.take(step - 1).zip(&line[last + 1..]);
            pairs.take_while(|(a, b)| a == b).count()
        });
        let mut frame = line.to_vec();
        for (at, mark) in frame.iter_mut().enumerate().take(last + rest_of_cell + 1) {
            if at >= first || split.is_a_number(*mark) {
                *mark = BLANK;
            }
        }
        while frame.pop_if(|mark| *mark == BLANK).is_some() {}
        frame
    }

    /// Whether a `line` that is no row is much like one, but for marks that the style does not
    /// know.
    pub fn is_garbled(&self, line: &[Mark], split: &Split) -> bool {
        let is_known = |mark: &Mark| self.state(*mark).is_some();
        let marks = Vec::from_iter(self.columns.places().filter_map(|at| line.get(at).copied()));
        let is_a_letter = |mark: &Mark| split.spelling(*mark).starts_with(char::is_alphabetic);
        let is_in_a_word = |mark: &Mark| is_a_letter(mark) && !is_known(mark);
        let is_a_word = |pair: &[Mark]| pair[0] != pair[1] && pair.iter().all(is_in_a_word);
        let is_long_enough = self.is_trimmed || 3 * marks.len() >= self.columns.count;
        let known = marks.iter().filter(|mark| is_known(mark)).count();
        is_long_enough && 3 * known >= marks.len().max(1) && !line.windows(2).any(is_a_word)
    }

    /// Where a row may start on a `line` that opens with a prompt.
    pub fn starts_after_a_prompt(&self, line: &[Mark], split: &Split) -> Range<usize> {
        if !self.is_trimmed {
            let start = line.len().saturating_sub(self.sample.len());
            return start.max(1)..start + 1;
        }
        let ends_a_prompt = |&mark: &Mark| {
            let is_a_cell = usual_state(split.spelling(mark), 2) == Some(1);
            mark != BLANK && !is_a_cell && !split.is_a_number(mark) && !self.sample.contains(&mark)
        };
        // A space after a prompt may be its own or a dead cell.
        let last = line.iter().rposition(ends_a_prompt);
        last.map_or(0..0, |last| last + 1..line.len().min(last + 2) + 1)
    }
}
