//! The words of `--layout`, which say how a course's board file is laid out.

use std::fmt;
use std::str::FromStr;

use crate::core::automaton::Cells;
use crate::core::base::words::{did_you_mean, excerpt, listed};
use crate::core::base::{Error, Point, Rect, Result, Size, fail};

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    words: String,
    /// The values above the body, in order.
    pub(super) header: Vec<Value>,
    /// A layout for pictures has none.
    pub(super) body: Option<Body>,
    /// How many values stand below the body.
    pub(super) footer: usize,
    pub(super) counts_from_one: bool,
    pub(super) live_pixels: Option<Pixels>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Value {
    Rows,
    Columns,
    Side,
    Steps,
    Count,
    Alive,
    Unused,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Body {
    Grid,
    Flat,
    RowColumn,
    ColumnRow,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pixels {
    Dark,
    Light,
}

#[derive(Clone, Copy)]
enum Word {
    Value(Value),
    Body(Body),
    FromOne,
    Pixels(Pixels),
}

const WORDS: [(&str, Word); 14] = [
    ("rows", Word::Value(Value::Rows)),
    ("columns", Word::Value(Value::Columns)),
    ("side", Word::Value(Value::Side)),
    ("steps", Word::Value(Value::Steps)),
    ("count", Word::Value(Value::Count)),
    ("alive", Word::Value(Value::Alive)),
    ("_", Word::Value(Value::Unused)),
    ("grid", Word::Body(Body::Grid)),
    ("flat", Word::Body(Body::Flat)),
    ("row-column", Word::Body(Body::RowColumn)),
    ("column-row", Word::Body(Body::ColumnRow)),
    ("from-1", Word::FromOne),
    ("dark", Word::Pixels(Pixels::Dark)),
    ("light", Word::Pixels(Pixels::Light)),
];

impl Layout {
    pub fn is_for_pictures(&self) -> bool {
        self.live_pixels.is_some()
    }

    pub fn without_header(&self) -> Self {
        Self {
            header: Vec::new(),
            footer: 0,
            ..self.clone()
        }
    }

    pub(super) fn has_pairs(&self) -> bool {
        matches!(self.body, Some(Body::RowColumn | Body::ColumnRow))
    }

    /// Adds the cell that a `pair` of numbers stands for, which must lie on the `board` if there is
    /// one.
    pub(super) fn place(&self, pair: Point, board: Option<Size>, cells: &mut Cells) -> Result<()> {
        let first = i64::from(self.counts_from_one);
        let cell = match self.body {
            Some(Body::ColumnRow) => pair.transposed(),
            _ => pair,
        } - Point::new(first, first);
        if let Some(board) = board.filter(|&board| !Rect::from(board).contains(cell)) {
            let Size { width, height } = board;
            fail!(
                "this cell lies off the board of {height} rows and {width} columns, \
                 which count from {first}; correct it or the size"
            );
        }
        cells.add(cell, 1, 1)
    }

    fn add(&mut self, typed: &str) -> Result<()> {
        let known = WORDS
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(typed));
        let Some(&(name, word)) = known else {
            let names = WORDS.map(|(name, _)| name);
            fail!(
                "'{}' is no word of a layout; {}the words are {}",
                excerpt(typed),
                did_you_mean(typed, names),
                listed(names, "and")
            );
        };
        match word {
            Word::Value(Value::Unused) if self.body.is_some() => self.footer += 1,
            Word::Value(_) | Word::Body(_) if self.body.is_some() => {
                fail!("`{name}` cannot follow the body; name the values first, and then one body")
            }
            Word::Value(value) => self.header.push(value),
            Word::Body(body) => self.body = Some(body),
            Word::FromOne => self.counts_from_one = true,
            Word::Pixels(_) if self.live_pixels.is_some() => {
                fail!("only one of `dark` and `light` can be alive")
            }
            Word::Pixels(pixels) => self.live_pixels = Some(pixels),
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        let times = |value| self.header.iter().filter(|&&own| own == value).count();
        let [rows, columns] =
            [Value::Rows, Value::Columns].map(|value| times(value) + times(Value::Side));
        if self.body.is_none() && (self.live_pixels.is_none() || !self.header.is_empty()) {
            fail!("a layout needs a body; end it with grid, flat, row-column or column-row");
        }
        if rows != columns || rows > 1 {
            fail!("a size is `rows` and `columns` once each, or `side` alone");
        }
        if !self.has_pairs() && (self.counts_from_one || times(Value::Count) > 0) {
            fail!("`count` and `from-1` go with row-column or column-row; `_` passes over a value");
        }
        Ok(())
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = Vec::from_iter(text.split([' ', ',']).filter(|word| !word.is_empty()));
        let mut layout = Self {
            words: words.join(" "),
            ..Self::default()
        };
        words.iter().try_for_each(|word| layout.add(word))?;
        layout.check()?;
        Ok(layout)
    }
}

/// The flag that gives this layout, ready to paste.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--layout \"{}\"", self.words)
    }
}
