//! Finding the lists of lists in JSON, Python, Java and the like, without knowing which it is.

use crate::core::pattern::grid::is_a_word_for_a_cell;
use crate::core::pattern::lines::before;

/// What is nested deeper than this is no board, and is not worth the memory to follow.
const MAX_DEPTH: usize = 64;
/// What a row may hold if it is written as one string.
const STRING_MARKS: &str = ".0_- OoXx*1#";

/// A list of rows.
pub struct NestedList<'a> {
    /// What lies between the brackets or the quotes of each row.
    pub rows: Vec<&'a str>,
    has_string_rows: bool,
    /// A name or a key stands before it, so it is one value among others.
    pub is_named: bool,
}

impl<'a> NestedList<'a> {
    /// The text of each cell of each row.
    pub fn marks(&self) -> impl Iterator<Item = impl Iterator<Item = &'a str>> + Clone {
        self.rows.iter().map(|&row| {
            let (string, list) = if self.has_string_rows {
                (row, "")
            } else {
                ("", row)
            };
            let values = Tokens(list).map(Token::text);
            string.split_inclusive(|_| true).chain(values)
        })
    }
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Open(&'a str),
    Close(&'a str),
    /// What lies between two quotes.
    String(&'a str),
    Word(&'a str),
}

impl<'a> Token<'a> {
    fn text(self) -> &'a str {
        let (Self::Open(text) | Self::Close(text) | Self::String(text) | Self::Word(text)) = self;
        text
    }
}

/// The tokens of a text, without its commas and comments.
struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let rest = self.0.trim_start_matches(is_a_gap);
            let up_to = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
            let (length, token) = match rest.chars().next()? {
                '#' | '!' => (up_to("\n"), None),
                '/' if rest.starts_with("//") => (up_to("\n"), None),
                '/' if rest.starts_with("/*") => (up_to("*/"), None),
                '[' | '{' | '(' => (1, Some(Token::Open(&rest[..1]))),
                ']' | '}' | ')' => (1, Some(Token::Close(&rest[..1]))),
                quote @ ('"' | '\'') => {
                    let inside = string_up_to(&rest[1..], quote);
                    (
                        rest.len().min(inside.len() + 2),
                        Some(Token::String(inside)),
                    )
                }
                _ => {
                    let ends_it = |mark| is_a_gap(mark) || "[]{}()\"".contains(mark);
                    let length = rest.find(ends_it).unwrap_or(rest.len());
                    (length, Some(Token::Word(&rest[..length])))
                }
            };
            self.0 = &rest[length..];
            if token.is_some() {
                return token;
            }
        }
    }
}

fn is_a_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// A string ends with its line at the latest, since an apostrophe may open none.
fn string_up_to(text: &str, quote: char) -> &str {
    let mut is_escaped = false;
    let ends_it = |character| {
        let ends = character == '\n' || character == quote && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        ends
    };
    &text[..text.find(ends_it).unwrap_or(text.len())]
}

/// What has been found so far between a pair of brackets.
#[derive(Default)]
struct List<'a> {
    start: usize,
    is_named: bool,
    cells: usize,
    rows: Vec<&'a str>,
    string_rows: Vec<&'a str>,
    has_anything_else: bool,
}

/// The tables in `text`, in order, and the bracket that is left open if the text was cut short.
pub fn tables(text: &str) -> (Vec<NestedList<'_>>, Option<&str>) {
    let mut tables = Vec::new();
    let mut open: Vec<List> = Vec::new();
    // A program that prints a list for each row has no brackets around them.
    let mut loose_rows: Vec<&str> = Vec::new();
    let mut follows_a_name = false;
    for token in Tokens(text) {
        if open.len() > MAX_DEPTH {
            return (Vec::new(), None);
        }
        let at = before(text, token.text()).len();
        match (token, open.last_mut()) {
            (Token::Open(_), _) => open.push(List {
                start: at + 1,
                is_named: follows_a_name,
                ..List::default()
            }),
            (Token::Close(_), _) => {
                let Some(list) = open.pop() else {
                    continue;
                };
                let row = list.is_a_row().then(|| &text[list.start..at]);
                match (row, open.last_mut()) {
                    (Some(row), Some(outer)) => outer.rows.push(row),
                    (Some(row), None) if list.cells > 1 && !list.is_named_on_its_line(text) => {
                        if loose_rows
                            .last()
                            .is_some_and(|last| has_a_gap(text, last, row))
                        {
                            tables.extend(loose_table(&mut loose_rows));
                        }
                        loose_rows.push(row);
                    }
                    (_, outer) => {
                        outer
                            .into_iter()
                            .for_each(|outer| outer.has_anything_else = true);
                        tables.extend(list.into_table());
                    }
                }
            }
            (Token::Word(word), Some(list)) if is_a_cell(word) => list.cells += 1,
            (Token::String(mark), Some(list)) if mark.chars().nth(1).is_none() => list.cells += 1,
            (Token::String(row), Some(list))
                if row.chars().all(|mark| STRING_MARKS.contains(mark)) =>
            {
                list.string_rows.push(row);
            }
            (_, Some(list)) => list.has_anything_else = true,
            (_, None) => tables.extend(loose_table(&mut loose_rows)),
        }
        follows_a_name = matches!(token, Token::Word(word) if word.ends_with([':', '=']));
    }
    tables.extend(loose_table(&mut loose_rows));
    let unclosed = open
        .iter()
        .rfind(|list| !list.rows.is_empty() && !list.has_anything_else);
    let unclosed = unclosed.or(open.first().filter(|_| !tables.is_empty()));
    (tables, unclosed.map(|list| &text[list.start - 1..]))
}

fn is_a_cell(word: &str) -> bool {
    let starts_like_a_number =
        word.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    // A missing value stands where a cell should, and is best refused there.
    let is_missing = matches!(word, "null" | "None" | "NaN" | "nan");
    is_missing || is_a_word_for_a_cell(word) || starts_like_a_number && word.parse::<f64>().is_ok()
}

/// Whether a blank line lies between two rows, which are slices of `text`.
fn has_a_gap(text: &str, first: &str, second: &str) -> bool {
    before(text, second)[before(text, first).len()..].contains("\n\n")
}

fn loose_table<'a>(rows: &mut Vec<&'a str>) -> Option<NestedList<'a>> {
    let rows = std::mem::take(rows);
    (rows.len() > 1).then_some(NestedList {
        rows,
        has_string_rows: false,
        is_named: false,
    })
}

impl<'a> List<'a> {
    fn is_a_row(&self) -> bool {
        let has_rows = !self.rows.is_empty() || !self.string_rows.is_empty();
        self.cells > 0 && !has_rows && !self.has_anything_else
    }

    fn is_named_on_its_line(&self, text: &str) -> bool {
        let before = text[..self.start - 1].trim_end_matches([' ', '\t']);
        before.ends_with(|last: char| last.is_alphanumeric() || last == '=')
    }

    fn into_table(self) -> Option<NestedList<'a>> {
        let has_string_rows = self.rows.is_empty();
        let is_mixed = !has_string_rows && !self.string_rows.is_empty();
        let is_pure = self.cells == 0 && !self.has_anything_else && !is_mixed;
        let rows = if has_string_rows {
            self.string_rows
        } else {
            self.rows
        };
        let min_rows = if has_string_rows { 2 } else { 1 };
        (is_pure && rows.len() >= min_rows).then_some(NestedList {
            rows,
            has_string_rows,
            is_named: self.is_named,
        })
    }
}
