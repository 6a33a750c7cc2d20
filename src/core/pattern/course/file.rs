//! The parts of a course's file that are the same under every layout: its comments, the words above
//! it, and the mark that may end it.

use std::fmt::Display;

use crate::core::base::words::excerpt;
use crate::core::base::{Error, Result, Size};
use crate::core::pattern::grid::{Kind, Sorter};
use crate::core::pattern::layout::Body;
use crate::core::pattern::lines::{is_blank, non_blank_lines};
use crate::core::pattern::numbers::numbers_on;
use crate::core::pattern::{Pattern, unsupported};

pub struct CourseFile<'a> {
    pub text: &'a str,
    pub sorter: Sorter,
    /// The lines of words at the top: a name, or values with labels.
    pub words: Vec<&'a str>,
    /// What labels such as `rows: 18, columns: 11` say.
    pub labelled_size: Option<Size>,
    /// What a heading such as `x,y` says.
    pub order: Option<Body>,
    /// The other lines, without the comments.
    pub lines: Vec<&'a str>,
}

impl<'a> CourseFile<'a> {
    pub fn of(text: &'a str, pattern: &mut Pattern) -> Result<Self> {
        let sorter = Sorter::of(text, pattern.states());
        let mut file = Self {
            text,
            sorter,
            words: Vec::new(),
            labelled_size: None,
            order: None,
            lines: Vec::new(),
        };
        let mut has_begun = false;
        for line in text.lines() {
            if has_begun {
                file.lines
                    .extend((!sorter.is_comment(line)).then_some(line));
                continue;
            }
            match (sorter.kind(line), order_of(line)) {
                (_, Some(order)) => file.order = Some(order),
                (Kind::Words, _) => file.words.push(line),
                (Kind::Comment, _) => {}
                (kind, _) => {
                    has_begun = kind == Kind::Row;
                    file.lines.push(line);
                    continue;
                }
            }
            file.lines.clear();
        }
        // A board of spaces that has no live cell is nothing but blank lines.
        let is_an_empty_board = text.contains(' ') && text.trim().is_empty();
        if !has_begun && !is_an_empty_board && pattern.hints.text_layout().is_none() {
            unsupported::json(text)?;
            return Err(file.lacks_a_pattern());
        }
        file.labelled_size = labelled_size(&file.words);
        file.drop_an_end_mark(pattern);
        Ok(file)
    }

    /// The place for a remark on the header, or on the whole file.
    pub fn top(&self) -> &'a str {
        let labels = self.labelled_size.and(self.words.first());
        let first = labels.or(without_blank_ends(&self.lines).first());
        first.copied().unwrap_or(self.text)
    }

    pub fn error(&self, part: &str, message: impl Display) -> Error {
        Error::new(message).at_part(self.text, part)
    }

    pub fn is_a_row(&self, line: &str) -> bool {
        self.sorter.kind(line) == Kind::Row
    }

    pub fn has_words(&self, line: &str) -> bool {
        self.sorter.kind(line) == Kind::Words
    }

    pub fn not_a_row(&self, words: &str) -> Error {
        let message = format!(
            "expected a row of cells such as ..O. or 0 0 1 0, not '{}'; \
             start a comment with #, or give a pattern file",
            excerpt(words.trim())
        );
        self.error(words, message)
    }

    fn lacks_a_pattern(&self) -> Error {
        if let Some(words) = self.words.first() {
            return self.not_a_row(words);
        }
        let first = non_blank_lines(self.text).next().unwrap_or(self.text);
        let message = "there are comments here but no pattern; the file may have been cut short";
        self.error(first, message)
    }

    /// Programs often read until they meet `-1` or `-1 -1`, where nothing else has a minus.
    fn drop_an_end_mark(&mut self, pattern: &mut Pattern) {
        let is_an_end = |numbers: Vec<i64>| numbers.iter().all(|&number| number == -1);
        if let [others @ .., last] = without_blank_ends(&self.lines)
            && numbers_on(last).is_some_and(is_an_end)
            && !others.is_empty()
            && !others.iter().any(|line| line.contains('-'))
            && pattern
                .hints
                .text_layout()
                .is_none_or(|layout| layout.footer == 0)
        {
            let end = *last;
            pattern.note(self.text, end, "this is read as an end mark, not as cells");
            self.lines.retain(|line| line.as_ptr() < end.as_ptr());
        }
    }
}

pub fn has_digits(line: &str) -> bool {
    line.contains(|mark: char| mark.is_ascii_digit())
}

pub fn without_blank_ends<'l, 'a>(lines: &'l [&'a str]) -> &'l [&'a str] {
    let is_filled = |line: &&str| !is_blank(line);
    let end = lines.iter().rposition(is_filled).map_or(0, |last| last + 1);
    &lines[lines.iter().position(is_filled).unwrap_or(0)..end]
}

/// Reads a spreadsheet's heading of two words, such as `row,column` or `x,y`.
fn order_of(line: &str) -> Option<Body> {
    let is_row = |word: &str| match word.to_lowercase().as_str() {
        "row" | "r" | "y" => Some(true),
        "column" | "col" | "c" | "x" => Some(false),
        _ => None,
    };
    let words = line.split([' ', '\t', ',', ';', '"']);
    let words = words.filter(|word| !word.is_empty()).take(3);
    match Vec::from_iter(words.map(is_row))[..] {
        [Some(true), Some(false)] => Some(Body::RowColumn),
        [Some(false), Some(true)] => Some(Body::ColumnRow),
        _ => None,
    }
}

fn labelled_size(lines: &[&str]) -> Option<Size> {
    let labels = lines.join(" ").to_lowercase();
    let words = labels.split(|character: char| !character.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let number_after = |names: [&str; 2]| {
        let is_labelled = |pair: &&[&str]| names.iter().any(|name| pair[0].contains(name));
        let mut pairs = words.windows(2).filter(is_labelled);
        pairs.find_map(|pair| pair[1].parse().ok().filter(|&side| side > 0))
    };
    let width = number_after(["col", "width"])?;
    Some(Size::new(width, number_after(["row", "height"])?))
}
