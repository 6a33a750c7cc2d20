//! The ways to split a printout's lines into marks, any of which may stand for a cell.

use std::iter::once_with;

use anstream::adapter::WinconBytes;
use anstyle::{Effects, Style};
use rustc_hash::{FxHashMap, FxHashSet};

use super::MAX_GAP;
use crate::core::pattern::grid::DELIMITERS;
use crate::core::pattern::lines::before;
use crate::core::pattern::lists;

/// A character, a word or a field, in its colour. A plain ASCII character is its own code.
pub type Mark = u32;

type Pieces = fn(&str) -> Vec<&str>;

pub const BLANK: Mark = b' ' as Mark;
/// The rest of a longer line is passed over, in bytes.
const MAX_LINE: usize = 1 << 18;
/// A shell that takes UTF-8 for an older encoding turns a symbol such as `█` into three characters,
/// the first of them one of these.
const GARBLED_STARTS: [char; 3] = ['Γ', 'Ô', 'â'];

/// A printout without its terminal codes.
pub struct PlainText {
    pub plain: String,
    /// Where each stretch of one colour ends.
    colours: Vec<(usize, Style)>,
}

/// The lines of a text, as marks of one kind.
pub struct Split {
    pub lines: Vec<Vec<Mark>>,
    /// The line of the text that each comes from, where that is not its own index.
    sources: Vec<usize>,
    spellings: Vec<String>,
    marks: FxHashMap<String, Vec<(Style, Mark)>>,
    /// The text has colours that these marks leave out.
    pub ignores_colours: bool,
}

impl PlainText {
    pub fn new(printed: &str) -> Self {
        let mut text = Self {
            plain: String::new(),
            colours: Vec::new(),
        };
        for (colour, stretch) in WinconBytes::new().extract_next(printed.as_bytes()) {
            // These only choose between the plain and the coloured form of an emoji.
            text.plain += &stretch.replace(['\u{fe0e}', '\u{fe0f}'], "");
            text.colours.push((text.plain.len(), colour));
        }
        text
    }

    /// The likeliest come first, and each is made only when it is asked for.
    pub fn splits(&self) -> impl Iterator<Item = Split> {
        let is_coloured = self.is_coloured();
        // From row 10 on, a row's number may push its cells along.
        let has_row_10 = self
            .plain
            .lines()
            .any(|line| line.trim_start().starts_with("10"));
        let ways = [
            (is_coloured, true, characters as Pieces),
            (true, false, characters),
            (true, false, words),
            (self.plain.contains(DELIMITERS), false, fields),
            (has_row_10, is_coloured, characters_after_a_number),
        ];
        let ways = ways.into_iter().filter(|&(is_possible, ..)| is_possible);
        ways.map(|(_, with_colours, pieces)| self.split(with_colours, pieces))
            .chain(once_with(|| self.lists()))
    }

    fn is_coloured(&self) -> bool {
        self.colours.iter().any(|(_, colour)| !colour.is_plain())
    }

    fn split(&self, with_colours: bool, pieces: Pieces) -> Split {
        let mut split = Split::new();
        split.ignores_colours = !with_colours && self.is_coloured();
        for line in self.plain.lines() {
            let end = (0..=line.len().min(MAX_LINE)).rfind(|&end| line.is_char_boundary(end));
            let line = &line[..end.unwrap_or(0)];
            let mark = |piece: &str| match with_colours {
                true => split.mark(piece, self.colour_of(piece)),
                false => split.mark(piece, Style::new()),
            };
            let marks = pieces(line).into_iter().map(mark).collect();
            split.lines.push(marks);
        }
        split
    }

    /// The rows of any nested lists, however they are spread over lines, with a gap below each
    /// table.
    fn lists(&self) -> Split {
        let mut split = Split::new();
        let [mut counted, mut line] = [0; 2];
        for table in lists::marks_in(&self.plain) {
            for row in table.into_iter().chain([Vec::new()]) {
                let start = row
                    .first()
                    .map_or(0, |mark| before(&self.plain, mark).len());
                line += self
                    .plain
                    .get(counted..start)
                    .map_or(0, |text| text.matches('\n').count());
                counted = counted.max(start);
                let marks = row
                    .iter()
                    .map(|mark| split.mark(mark, Style::new()))
                    .collect();
                split.lines.push(marks);
                split.sources.push(line);
            }
        }
        split
    }

    fn colour_of(&self, piece: &str) -> Style {
        let start = before(&self.plain, piece).len();
        let colour = self.colours[self.colours.partition_point(|&(end, _)| end <= start)].1;
        let has_a_ground =
            colour.get_bg_color().is_some() || colour.get_effects().contains(Effects::INVERT);
        if piece == " " && !has_a_ground {
            Style::new()
        } else {
            colour
        }
    }
}

fn characters(mut line: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while !line.is_empty() {
        let is_garbled = line.starts_with(GARBLED_STARTS)
            && line.chars().nth(1).is_some_and(|next| !next.is_ascii());
        let next = line.char_indices().nth(if is_garbled { 3 } else { 1 });
        let (piece, rest) = line.split_at(next.map_or(line.len(), |(at, _)| at));
        pieces.push(piece);
        line = rest;
    }
    pieces
}

fn characters_after_a_number(line: &str) -> Vec<&str> {
    let rest = line
        .trim_start()
        .trim_start_matches(|mark: char| mark.is_ascii_digit());
    characters(if rest.len() < line.trim_start().len() {
        rest
    } else {
        line
    })
}

fn words(line: &str) -> Vec<&str> {
    let is_a_gap = |mark: char| mark.is_whitespace() || ",;|[](){}\"'│┃║".contains(mark);
    line.split(is_a_gap)
        .filter(|word| !word.is_empty())
        .collect()
}

fn fields(line: &str) -> Vec<&str> {
    line.split(DELIMITERS).map(str::trim).collect()
}

impl Split {
    fn new() -> Self {
        Self {
            lines: Vec::new(),
            sources: Vec::new(),
            spellings: ('\0'..='\x7f').map(String::from).collect(),
            marks: FxHashMap::default(),
            ignores_colours: false,
        }
    }

    fn mark(&mut self, spelling: &str, colour: Style) -> Mark {
        match *spelling.as_bytes() {
            [] => return BLANK,
            [byte] if colour.is_plain() => return byte.into(),
            _ => {}
        }
        let mut known = self.marks.get(spelling).into_iter().flatten();
        if let Some(&(_, mark)) = known.find(|(own, _)| *own == colour) {
            return mark;
        }
        let mark = self.spellings.len() as Mark;
        self.spellings.push(spelling.to_owned());
        self.marks
            .entry(spelling.to_owned())
            .or_default()
            .push((colour, mark));
        mark
    }

    pub fn spelling(&self, mark: Mark) -> &str {
        &self.spellings[mark as usize]
    }

    pub fn is_a_number(&self, mark: Mark) -> bool {
        self.spelling(mark)
            .bytes()
            .all(|byte| byte.is_ascii_digit())
    }

    /// Whether `mark` is a character in colour, or one that plain text has little other use for.
    pub fn is_a_symbol(&self, mark: Mark) -> bool {
        let spelling = self.spelling(mark);
        mark > 0x7f && characters(spelling).len() == 1
    }

    /// How many lines from the top it takes to have `different` lines that differ.
    pub fn lines_with(&self, different: usize) -> usize {
        let mut seen = FxHashSet::default();
        let is_too_many = |line| seen.insert(line) && seen.len() > different;
        let opening = &self.lines[..self.lines.len().min(MAX_GAP + different)];
        let end = opening.iter().position(is_too_many);
        end.unwrap_or(opening.len())
    }

    /// Every mark that the lines may have.
    pub fn marks(&self) -> impl Iterator<Item = Mark> + use<> {
        0..self.spellings.len() as Mark
    }

    /// The line of the text that the line at `index` comes from.
    pub fn source(&self, index: usize) -> usize {
        self.sources.get(index).copied().unwrap_or(index)
    }
}
