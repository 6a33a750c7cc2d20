//! Finding the styles that a printout may be in.
//!
//! Any line may be a row, if evenly spaced places on it have no more marks than the rule has
//! states. That gives many styles, and it is the right boards that choose among them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::marks::{BLANK, Mark, Split};
use super::style::{Columns, Gaps, PrintStyle};
use super::{Board, MIN_SIDE};
use crate::core::automaton::State;
use crate::core::pattern::grid::usual_state;

/// A row's first cell comes after no more marks than this, and no more that are not blank.
const MAX_FIRST: usize = 80;
const MAX_LABEL: usize = 10;
/// How far the next cell may be.
const MAX_STEP: usize = 8;
/// Beside cells that are blank, more marks than this are no frame.
const MAX_FRAME: usize = 5;

type States = Vec<(Mark, State)>;

pub struct Search<'a> {
    split: &'a Split,
    /// The first board that should be printed, if its size is known.
    known: Option<&'a Board>,
    /// Its width and its height, since rows and columns may have been swapped.
    sides: Vec<usize>,
    states: usize,
    /// The longest line that has only blanks.
    padding: usize,
    /// The lines that suggest each style.
    found: BTreeMap<(Columns, States), Vec<&'a [Mark]>>,
}

impl<'a> Search<'a> {
    /// The styles that the first `lines` lines suggest, each with the number of those that do.
    pub fn styles(
        split: &'a Split,
        lines: usize,
        known: Option<&'a Board>,
        states: usize,
    ) -> Vec<(usize, PrintStyle)> {
        let blank_lines = split
            .lines
            .iter()
            .filter(|line| line.iter().all(|&mark| mark == BLANK));
        let mut sides = Vec::from_iter(
            known
                .iter()
                .flat_map(|board| [board.size().width, board.size().height]),
        );
        sides.dedup();
        let mut search = Self {
            split,
            known,
            sides,
            states,
            padding: blank_lines.map(Vec::len).max().unwrap_or(0),
            found: BTreeMap::new(),
        };
        let mut seen = FxHashSet::default();
        for index in (0..lines).filter(|&index| seen.insert(&split.lines[index])) {
            for columns in search.columns_on(&split.lines[index]) {
                for states in search.meanings(index, columns) {
                    search
                        .found
                        .entry((columns, states))
                        .or_default()
                        .push(&split.lines[index]);
                }
            }
        }
        let found = search.found.iter();
        found
            .filter_map(|((columns, states), lines)| search.style(*columns, states, lines))
            .collect()
    }

    /// The columns that have few enough marks on `line`: so many as are expected, or as there are.
    fn columns_on(&self, line: &[Mark]) -> Vec<Columns> {
        let mut found = Vec::new();
        let mut marks = Vec::new();
        let label = (0..line.len())
            .filter(|&at| line[at] != BLANK)
            .nth(MAX_LABEL);
        for first in 0..label.unwrap_or(line.len()).clamp(1, MAX_FIRST) {
            for step in 1..=MAX_STEP {
                marks.clear();
                let has_room = |mark: &&Mark| {
                    let is_known = marks.contains(*mark);
                    let has_room = is_known || marks.len() < self.states;
                    marks.extend((has_room && !is_known).then_some(**mark));
                    has_room
                };
                let run = line
                    .iter()
                    .skip(first)
                    .step_by(step)
                    .take_while(has_room)
                    .count();
                let may_stop_short = first + run * step >= line.len();
                let goes_on_before = first >= step && marks.contains(&line[first - step]);
                let is_whole = run >= MIN_SIDE && !goes_on_before && !self.sides.contains(&run);
                let counts = self.sides.iter().copied().chain(is_whole.then_some(run));
                let fits = |columns: &Columns| {
                    columns.count <= run || may_stop_short && self.may_be_trimmed(line, *columns)
                };
                found.extend(
                    counts
                        .map(|count| Columns { first, step, count })
                        .filter(fits),
                );
            }
        }
        found.retain(|&columns| columns.are_even_on(line));
        found
    }

    /// A file that pads one blank row pads them all.
    fn may_be_trimmed(&self, line: &[Mark], columns: Columns) -> bool {
        self.sides.contains(&columns.count)
            && self.padding < columns.count.max(2)
            && line.len() <= columns.end()
    }

    /// What the marks in the `columns` of the line at `index` may stand for.
    fn meanings(&self, index: usize, columns: Columns) -> Vec<States> {
        let line = &self.split.lines[index];
        let mut marks = Vec::from_iter(
            columns
                .places()
                .map(|at| line.get(at).copied().unwrap_or(BLANK)),
        );
        marks.sort_unstable();
        marks.dedup();
        // A board of nothing but X or O may be an empty one, as one of 1 or # is not.
        let may_be_dead = |mark| !matches!(self.split.spelling(mark), "1" | "#" | "*" | "@");
        let mut meanings: Vec<States> = match marks[..] {
            [only] if may_be_dead(only) => vec![vec![(only, 0)]],
            [a, b] => vec![vec![(a, 0), (b, 1)], vec![(a, 1), (b, 0)]],
            _ => Vec::new(),
        };
        if self.states > 2 && marks.len() > 1 {
            meanings.extend(self.usual_meanings(&marks));
            meanings.extend(self.meanings_in_known_board(index, columns));
        }
        meanings.retain(|states| {
            !states
                .iter()
                .any(|&(mark, state)| mark == BLANK && state > 0)
        });
        meanings
    }

    fn usual(&self, mark: Mark) -> Option<State> {
        usual_state(self.split.spelling(mark), self.states)
    }

    /// The letters and numbers that lifereel itself reads, if the `marks` are among them.
    fn usual_meanings(&self, marks: &[Mark]) -> Option<States> {
        let all = self
            .split
            .marks()
            .filter(|&mark| mark != BLANK || marks.contains(&BLANK));
        let are_usual = marks.iter().all(|&mark| self.usual(mark).is_some());
        are_usual.then(|| {
            all.filter_map(|mark| Some((mark, self.usual(mark)?)))
                .collect()
        })
    }

    /// The mark for each state, if the known board stands on the lines from `top` down.
    fn meanings_in_known_board(&self, top: usize, columns: Columns) -> Option<States> {
        let known = self
            .known
            .filter(|board| board.size().width == columns.count)?;
        let lines = self.split.lines.get(top..top + known.size().height)?;
        let mut states = BTreeMap::new();
        for (line, row) in lines.iter().zip(known.rows()) {
            for (at, &state) in columns.places().zip(row) {
                if *states
                    .entry(line.get(at).copied().unwrap_or(BLANK))
                    .or_insert(state)
                    != state
                {
                    return None;
                }
            }
        }
        (states.len() <= self.states).then(|| states.into_iter().collect())
    }

    /// The style of the `lines`, with the frame that most of them have.
    fn style(
        &self,
        columns: Columns,
        states: &States,
        lines: &[&[Mark]],
    ) -> Option<(usize, PrintStyle)> {
        let mut style = PrintStyle {
            columns,
            states: states.clone(),
            gaps: Gaps::of(columns, lines),
            sample: Vec::new(),
            frame: Vec::new(),
            is_trimmed: false,
        };
        let mut frames = Vec::from_iter(
            lines
                .iter()
                .map(|&line| (style.frame_of(line, self.split), line)),
        );
        frames.sort_unstable();
        let alike = frames.chunk_by(|a, b| a.0 == b.0);
        let commonest = alike.max_by_key(|lines| (lines.len(), Reverse(lines[0].0.len())))?;
        (style.frame, style.sample) = (commonest[0].0.clone(), commonest[0].1.to_vec());
        style.is_trimmed = style.has_blanks() && self.may_be_trimmed(&style.sample, columns);

        let visible = style.frame.iter().filter(|&&mark| mark != BLANK);
        let cells_beside = visible.clone().filter(|&&mark| style.state(mark).is_some());
        // A frame may be drawn with the live mark, and a row's label may have a dot in it.
        let max_beside = if self.sides.contains(&columns.count) {
            2
        } else {
            0
        };
        let is_a_cell = |&mark: &Mark| mark != BLANK && self.usual(mark).is_some();
        let has_only_blanks =
            visible.count() <= MAX_FRAME && !style.gaps.after(BLANK).iter().any(is_a_cell);
        let is_whole =
            cells_beside.count() <= max_beside && (has_only_blanks || !style.has_blanks());
        is_whole.then_some((commonest.len(), style))
    }
}
