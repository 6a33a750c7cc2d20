//! Telling the rows of a grid from the comments and the words around them.

use super::alphabet::{BEFORE_A, DEAD_MARKS, is_a_word_for_a_cell};
use super::spacing::{DELIMITERS, unframed};
use crate::core::pattern::lines::is_blank;
use crate::core::pattern::numbers::numbers_on;

/// The characters, besides delimiters, in a row that may draw its live cells with `#`.
const DRAWING_MARKS: &str = "#.01OoXx* ";
const SPREADSHEET_ERRORS: [&str; 7] = [
    "#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!",
];
/// A line that repeats one of these may be a rule between two boards.
pub const RULE_MARKS: &str = "-=*~_#+─━═";
/// Fewer letters in a row than this are more likely stray marks than a word.
const MIN_WORD_LEN: usize = 3;
/// A word in capitals with fewer different letters is more likely the states of another rule.
const MIN_CAPITALS: u32 = 4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Blank,
    Comment,
    /// A name, a heading or a program's prompt.
    Words,
    Row,
}

/// What has to be known about a whole text to sort its lines.
#[derive(Clone, Copy)]
pub struct Sorter {
    states: usize,
    draws_with_hashes: bool,
    has_frame: bool,
}

impl Sorter {
    pub fn of(text: &str, states: usize) -> Self {
        let mut sorter = Self {
            states,
            draws_with_hashes: false,
            has_frame: text.lines().any(|line| unframed(line) != line),
        };
        sorter.draws_with_hashes = text.contains('#') && sorter.hashes_are_cells(text);
        sorter
    }

    /// `#` is a live cell if some row is drawn with it, and no row has another.
    fn hashes_are_cells(self, text: &str) -> bool {
        let is_a_drawing = |line: &str| line.contains('#') && has_only_hashes_alive(line);
        let is_a_row = |line: &&str| self.kind(line) == Kind::Row && !is_a_rule(line);
        let has_other_cells = |row: &str| !has_only_hashes_alive(row) && numbers_on(row).is_none();
        let mut rows = text.lines().filter(is_a_row);
        // Numbers that come last are the cells, and the hashes a comment, unless they only mark the
        // end.
        let content = text.lines().filter(|line| !line.starts_with("-1"));
        let last = content
            .rev()
            .find(|line| is_a_drawing(line) || is_a_row(line));
        // `#-----` is a common comment, and is a row only if another row is as long.
        let is_like_a_comment = |line: &str| {
            let line = if line.contains('-') {
                line.trim_start()
            } else {
                line
            };
            line.rfind('#') == Some(0)
        };
        let mut drawings = text.lines().filter(|line| is_a_drawing(line));
        let has_its_like = |drawing: &str| {
            let is_alike =
                |line: &str| line.chars().count() == drawing.chars().count() && !line.contains('#');
            drawing.len() > 1
                && text
                    .lines()
                    .any(|line| is_alike(line) && has_only_hashes_alive(line))
        };
        let has_drawings = drawings.clone().any(|line| !is_like_a_comment(line))
            || drawings.next().is_some_and(has_its_like);
        let is_one_column = text.lines().all(|line| matches!(line, "#" | ""));
        is_one_column
            || has_drawings && last.is_some_and(has_only_hashes_alive) && !rows.any(has_other_cells)
    }

    pub fn kind(self, line: &str) -> Kind {
        if is_blank(line) {
            Kind::Blank
        } else if self.is_comment(line) {
            Kind::Comment
        } else if self.has_words(line) && numbers_on(line).is_none() || is_a_numbered_heading(line)
        {
            Kind::Words
        } else {
            Kind::Row
        }
    }

    pub fn is_comment(self, line: &str) -> bool {
        let line = line.trim();
        if !line.starts_with('#') {
            let is_a_border = self.has_frame && is_a_border(line);
            return is_a_border
                || ["!", "//", "sep="]
                    .iter()
                    .any(|start| line.starts_with(start));
        }
        if self.draws_with_hashes && has_only_hashes_alive(line) {
            return false;
        }
        // Skipping a row that opens with a spreadsheet's error or with a cell drawn as `#` would
        // silently change the pattern.
        let is_error = SPREADSHEET_ERRORS
            .iter()
            .any(|error| line.starts_with(error));
        let is_mark = |mark| DRAWING_MARKS.contains(mark) || DELIMITERS.contains(&mark);
        let is_a_banner = line.chars().all(|mark| matches!(mark, '#' | ' '));
        is_a_banner || !is_error && !line.chars().all(is_mark)
    }

    fn has_words(self, line: &str) -> bool {
        let mut words = line.split(|character: char| !character.is_alphabetic());
        !line.trim_start().starts_with('#') && words.any(|word| self.is_a_word(word))
    }

    fn is_a_word(self, word: &str) -> bool {
        let is_a_cell = |letter: char| match letter {
            'O' | 'o' | 'X' | 'x' => true,
            'A'..='Z' => usize::from(letter as u8 - BEFORE_A) < self.states,
            _ => false,
        };
        if word.len() < MIN_WORD_LEN || word.chars().all(is_a_cell) || is_a_word_for_a_cell(word) {
            return false;
        }
        if word.bytes().all(|letter| letter.is_ascii_uppercase()) {
            let letters = word
                .bytes()
                .fold(0u32, |seen, letter| seen | 1 << (letter - b'A'));
            return letters.count_ones() >= MIN_CAPITALS;
        }
        // One stray letter among cells is a slip of the finger, and must not hide its row.
        !word.is_ascii() || word.chars().filter(|&letter| !is_a_cell(letter)).count() > 1
    }
}

fn has_only_hashes_alive(line: &str) -> bool {
    let is_mark =
        |mark| "# │".contains(mark) || DEAD_MARKS.contains(mark) || DELIMITERS.contains(&mark);
    line.chars().all(is_mark)
}

/// Whether `line` is the top or the bottom of a frame, such as `+-----+`.
fn is_a_border(line: &str) -> bool {
    let is_a_stroke = |mark| "+-=_ ".contains(mark) || ('─'..='╿').contains(&mark);
    !line.is_empty() && unframed(line) == line && line.chars().all(is_a_stroke)
}

/// Whether `line` is one mark over and over, as `-----` and `* * *` are.
pub fn is_a_rule(line: &str) -> bool {
    let Some(mark) = line
        .trim()
        .chars()
        .next()
        .filter(|&mark| RULE_MARKS.contains(mark))
    else {
        return false;
    };
    // Spaces around a mark that may be alive are more likely dead cells.
    let line = if "*#+".contains(mark) {
        line
    } else {
        line.trim()
    };
    let is_solid = line.chars().all(|other| other == mark);
    let is_dotted = line.len() > 3
        && line
            .split(' ')
            .all(|word| word.strip_prefix(mark) == Some(""));
    is_solid || is_dotted
}

/// Whether `line` has too few letters to be words, but is no row either, as `t = 3` and
/// `--- 3 ---`.
fn is_a_numbered_heading(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_a_long_rule = |word: &str| word.len() > 1 && is_a_rule(word);
    let is_between_rules =
        words.next().is_some_and(is_a_long_rule) && words.nth(1).is_some_and(is_a_long_rule);
    let is_set_apart = is_between_rules || line.contains('=') || line.trim_end().ends_with(':');
    is_set_apart && line.contains(|mark: char| mark.is_ascii_digit())
}
