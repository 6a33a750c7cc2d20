//! Prompts that share their line with the first row of a board.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::roles::{Line, Role, commonest};
use crate::base::Size;
use crate::pattern::Pattern;
use crate::pattern::grid::{Layout, is_a_rule};
use crate::pattern::lines::before;

/// What a prompt may end with.
const PROMPT_ENDS: [char; 7] = ['?', ':', '>', '.', '!', ')', ']'];
/// These make a prompt of a line with too few letters to be words, such as `> `.
const SURE_PROMPT_ENDS: [char; 3] = ['?', ':', '>'];
const LONGEST_PROMPT: usize = 200;

/// A program that asks for a key prints no new line when its input is a file, so the first row of
/// the next board follows the prompt. This gives that row a line of its own.
pub fn split_off_prompts<'a>(
    text: &str,
    lines: &mut Vec<Line<'a>>,
    expected: Option<Size>,
    pattern: &mut Pattern,
) {
    let Some(splitter) = Splitter::new(lines, expected) else {
        return;
    };
    let mut split = Vec::with_capacity(lines.len());
    let mut first_row = None;
    for (index, &line) in lines.iter().enumerate() {
        if let Some(row) = splitter.row_after_prompt(index) {
            split.push(Line {
                text: before(line.text, row),
                role: Role::Heading,
            });
            split.push(Line {
                text: row,
                role: role_of(row),
            });
            first_row.get_or_insert(row);
        } else if splitter.is_a_bare_prompt(line.text) {
            split.push(Line {
                role: Role::Heading,
                ..line
            });
        } else {
            split.push(line);
        }
    }
    if let Some(row) = first_row {
        pattern.note(text, row, "what follows this prompt is read as a row");
    }
    *lines = split;
}

/// Tells a row from its prompt, by what the rows with no prompt look like.
struct Splitter<'lines, 'text> {
    lines: &'lines [Line<'text>],
    expected: Option<Size>,
    layout: Layout,
    width: usize,
    /// The characters of those rows. They are gathered on demand, since most files never need them.
    marks: OnceCell<HashSet<char>>,
}

impl<'lines, 'text> Splitter<'lines, 'text> {
    /// Gives `None` if there is no row without a prompt to go by.
    fn new(lines: &'lines [Line<'text>], expected: Option<Size>) -> Option<Self> {
        let rows = lines
            .iter()
            .filter(|line| line.role == Role::Row && !may_prompt(line))
            .map(|line| line.text);
        let layout = Layout::of(rows.clone());
        let width = commonest(rows.map(|row| layout.width(row)))?;
        Some(Self {
            lines,
            expected,
            layout,
            width,
            marks: OnceCell::new(),
        })
    }

    /// The end of the line at `index`, if that is a row which the board below it lacks.
    fn row_after_prompt(&self, index: usize) -> Option<&'text str> {
        let line = self.lines[index];
        if !may_prompt(&line) {
            return None;
        }
        let rests = after_prompts(line.text);
        let row = rests.filter(|rest| self.fits(rest)).last()?;

        let below = &self.lines[index + 1..];
        let count = below.iter().take_while(|line| self.is_a_row(line)).count();
        let may_end_in_a_rule = is_a_rule(below[..count].last()?.text);
        let is_whole = self
            .expected
            .is_some_and(|size| count.is_multiple_of(size.height));
        let may_lack_a_row = !is_whole || may_end_in_a_rule;
        (may_lack_a_row && self.has_the_marks_of_a_row(row)).then_some(row)
    }

    fn is_a_bare_prompt(&self, line: &str) -> bool {
        line.trim_end().ends_with(SURE_PROMPT_ENDS) && !self.fits(line)
    }

    fn is_a_row(&self, line: &Line) -> bool {
        !may_prompt(line) && self.fits(line.text)
    }

    fn fits(&self, row: &str) -> bool {
        self.layout.width(row) == self.width
    }

    fn has_the_marks_of_a_row(&self, text: &str) -> bool {
        let marks = self.marks.get_or_init(|| {
            let rows = self.lines.iter().filter(|line| self.is_a_row(line));
            rows.flat_map(|row| row.text.chars()).collect()
        });
        text.chars().all(|mark| marks.contains(&mark))
    }
}

fn may_prompt(line: &Line) -> bool {
    line.role == Role::Heading || line.text.contains(SURE_PROMPT_ENDS)
}

fn role_of(row: &str) -> Role {
    match row.trim() {
        "" => Role::Blank,
        _ if is_a_rule(row) => Role::Rule,
        _ => Role::Row,
    }
}

/// What is left of `line` after each place where a prompt may end.
fn after_prompts(line: &str) -> impl Iterator<Item = &str> {
    let start = line.char_indices().take(LONGEST_PROMPT);
    let ends = start.filter(|(_, mark)| PROMPT_ENDS.contains(mark));
    ends.flat_map(|(at, _)| {
        let rest = &line[at + 1..];
        [rest].into_iter().chain(rest.strip_prefix(' '))
    })
}
