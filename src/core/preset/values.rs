//! Values in a preset or the settings file that check themselves as they are read, so that an error
//! has its place.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::de::value::SeqAccessDeserializer;
use serde::{Deserialize, Deserializer, de};

use crate::core::base::{Error, Point, Result, Size, fail, limits};

/// A value that is written as it is on the command line.
#[derive(Debug, Clone)]
pub struct Parsed<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        text.parse().map(Self).map_err(de::Error::custom)
    }
}

/// Reads a key as a [`Parsed`] does, for a field that holds the plain value.
pub fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    Parsed::deserialize(from).map(|parsed| Some(parsed.0))
}

/// A value that may be written as text, as it is on the command line, or as a list.
#[derive(Debug, Clone)]
pub enum TextOrList<T> {
    Text(String),
    List(Vec<T>),
}

impl<T> From<String> for TextOrList<T> {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TextOrList<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        // The empty list only tells the visitor which type to make.
        from.deserialize_any(Self::List(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for TextOrList<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text in \"quotes\" or a [list]")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        Ok(Self::Text(text.to_owned()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Self, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Self::List)
    }
}

/// A size, written `"80x50"` or `[80, 50]`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "TextOrList<i64>")]
pub struct Sides {
    pub size: Size,
    /// It is a list of two different numbers, which may have been meant as rows and columns.
    pub is_in_doubt: bool,
}

impl TryFrom<TextOrList<i64>> for Sides {
    type Error = Error;

    fn try_from(written: TextOrList<i64>) -> Result<Self> {
        let is_a_list = matches!(written, TextOrList::List(_));
        let size: Size = match written {
            TextOrList::Text(text) => text.parse()?,
            TextOrList::List(sides) => Vec::from_iter(sides.iter().map(i64::to_string))
                .join("x")
                .parse()?,
        };
        Ok(Self {
            size,
            is_in_doubt: is_a_list && size.width != size.height,
        })
    }
}

/// A whole number from `MIN` to `MAX`.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "i64")]
pub struct Within<const MIN: i64, const MAX: i64>(pub usize);

impl<const MIN: i64, const MAX: i64> TryFrom<i64> for Within<MIN, MAX> {
    type Error = Error;

    fn try_from(number: i64) -> Result<Self> {
        if number < MIN {
            fail!("{number} is too small; give a whole number of at least {MIN}");
        }
        if number > MAX {
            fail!("{number} is past the limit; give a whole number from {MIN} to {MAX}");
        }
        Ok(Self(number as usize))
    }
}

impl<const MIN: i64, const MAX: i64> FromStr for Within<MIN, MAX> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<i64>().map_err(Error::new)?.try_into()
    }
}

/// A place, written `[row, column]`.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<i64>")]
pub struct Pair(pub Point);

impl TryFrom<Vec<i64>> for Pair {
    type Error = Error;

    fn try_from(numbers: Vec<i64>) -> Result<Self> {
        let [row, col] = numbers[..] else {
            fail!(
                "a place is two numbers, [row, column], not {}",
                numbers.len()
            );
        };
        let distance = row.unsigned_abs().max(col.unsigned_abs());
        if distance > limits::COORDINATE as u64 {
            let limit = limits::coordinates();
            fail!("this place is past {limit}; move it nearer the origin");
        }
        Ok(Self(Point::new(row, col)))
    }
}

const MIN_RATE: f64 = 0.01;
const MAX_RATE: f64 = 1e9;
const MIN_PACE: f64 = 0.01;
const MAX_PACE: f64 = 100.0;
/// Anything dimmer would pass for a black screen.
const MIN_BRIGHTNESS: f64 = 0.05;
/// Over thirty years, which is as good as no limit and still fits in a `Duration`.
const MAX_SECONDS: f64 = 1e9;

/// Defines a number that is checked in the same way in a preset and on the command line.
macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident, $range:expr, $expected:literal) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Deserialize)]
        #[serde(try_from = "f64")]
        pub struct $name(pub f64);

        impl TryFrom<f64> for $name {
            type Error = Error;

            fn try_from(number: f64) -> Result<Self> {
                if !$range.contains(&number) {
                    fail!("expected {}", format_args!($expected));
                }
                Ok(Self(number))
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                // NaN lies in no range, so what is not a number gets the same message.
                text.trim().parse().unwrap_or(f64::NAN).try_into()
            }
        }
    };
}

quantity!(
    /// Steps or frames a second.
    Rate,
    MIN_RATE..=MAX_RATE,
    "a rate from {MIN_RATE} to {MAX_RATE} a second"
);
quantity!(Seconds, 0.0..=MAX_SECONDS, "a number of seconds, from 0 up");
quantity!(
    /// What a scene's own speed is multiplied by.
    Pace,
    MIN_PACE..=MAX_PACE,
    "a pace from {MIN_PACE} to {MAX_PACE}, where 1 is each scene's own speed"
);
quantity!(
    Brightness,
    MIN_BRIGHTNESS..=1.0,
    "a brightness from {MIN_BRIGHTNESS} to 1"
);
