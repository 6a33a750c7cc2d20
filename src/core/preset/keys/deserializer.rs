//! Handing a parsed TOML file to serde.
//!
//! Unlike the `toml` crate's deserializer, this one folds the spelling of keys, can leave keys out,
//! and says what is wrong as a [`Problem`] that can be put in plain words.

use std::fmt::{self, Display};
use std::ops::Range;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeSeed, Expected, IntoDeserializer, Unexpected, Visitor};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::{DeInteger, DeTable, DeValue};

use crate::core::base::words::excerpt;

/// A field that is renamed to this takes the keys that its struct has no other field for.
const OTHER_KEYS: &str = "*";

#[derive(Debug)]
pub struct WrongKey {
    pub problem: Problem,
    /// Where in the file it went wrong.
    pub place: Option<usize>,
    /// The innermost key around that place, and where it starts.
    pub key: Option<(String, usize)>,
}

#[derive(Debug)]
pub enum Problem {
    Unknown { known: Vec<&'static str> },
    Missing(&'static str),
    Type { found: String, expected: String },
    Other(String),
}

/// The usual spelling of `key`, which lets `Size` stand for `size` and `max_time` for `max-time`.
pub fn folded(key: &str) -> String {
    key.to_lowercase().replace('_', "-")
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub value: &'a Spanned<DeValue<'a>>,
    /// Where the keys to leave out start.
    pub left_out: &'a [usize],
}

struct Entry<'a> {
    key: String,
    key_span: Range<usize>,
    value: Value<'a>,
}

struct Entries<'a> {
    /// The next is the last.
    remaining: Vec<Entry<'a>>,
    /// Those for [`OTHER_KEYS`], with the struct's own fields.
    others: Option<(Vec<Entry<'a>>, &'static [&'static str])>,
}

impl<'a> Value<'a> {
    fn inner(self, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { value, ..self }
    }

    fn entries(
        self,
        table: &'a DeTable<'a>,
        fields: &'static [&'static str],
    ) -> Result<Entries<'a>, WrongKey> {
        let kept = table
            .iter()
            .filter(|(key, _)| !self.left_out.contains(&key.span().start));
        let mut entries = Vec::from_iter(kept.map(|(key, value)| Entry {
            key: folded(key.get_ref()),
            key_span: key.span(),
            value: self.inner(value),
        }));
        entries.sort_by(|a, b| (&b.key, b.key_span.start).cmp(&(&a.key, a.key_span.start)));
        if let Some([later, _]) = entries.windows(2).find(|pair| pair[0].key == pair[1].key) {
            let message = format!("'{}' is given twice; remove one", excerpt(&later.key));
            return Err(later.blame(de::Error::custom(message), later.key_span.start));
        }
        let others = fields.contains(&OTHER_KEYS).then(|| {
            let is_another = |entry: &mut Entry| {
                entry.key == OTHER_KEYS || !fields.contains(&entry.key.as_str())
            };
            (entries.extract_if(.., is_another).collect(), fields)
        });
        Ok(Entries {
            remaining: entries,
            others,
        })
    }

    fn visit<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, WrongKey> {
        match self.value.get_ref() {
            DeValue::String(text) => visitor.visit_str(text),
            DeValue::Boolean(truth) => visitor.visit_bool(*truth),
            DeValue::Float(number) => {
                visitor.visit_f64(number.as_str().parse().map_err(de::Error::custom)?)
            }
            DeValue::Integer(number) => match whole_number(number)? {
                negative @ ..0 => visitor.visit_i64(negative as i64),
                number => visitor.visit_u64(number as u64),
            },
            DeValue::Datetime(_) => Err(wrong_type("a date", &visitor)),
            DeValue::Array(items) => visitor.visit_seq(Items(items.iter(), self)),
            DeValue::Table(table) => visitor.visit_map(self.entries(table, &[])?),
        }
    }
}

fn whole_number(written: &DeInteger) -> Result<i128, WrongKey> {
    let number = i128::from_str_radix(written.as_str(), written.radix()).ok();
    let fits = |number: &i128| (i64::MIN.into()..=u64::MAX.into()).contains(number);
    let message = "this number is past the limit of 64 bits; give a smaller one";
    number
        .filter(fits)
        .ok_or_else(|| de::Error::custom(message))
}

fn wrong_type(found: &str, expected: &dyn Expected) -> WrongKey {
    de::Error::invalid_type(Unexpected::Other(found), expected)
}

/// Has each of these methods say what it wanted in plain words, and not by the name of a Rust type.
macro_rules! expecting {
    ($($method:ident $words:literal,)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, WrongKey> {
            self.visit(visitor).map_err(|wrong| wrong.expecting($words))
        }
    )*};
}

impl<'a> de::Deserializer<'a> for Value<'a> {
    type Error = WrongKey;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, WrongKey> {
        self.visit(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, WrongKey> {
        visitor.visit_some(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, WrongKey> {
        if is_spanned(name) {
            return visitor.visit_map(SpannedDeserializer::new(self, self.value.span()));
        }
        match self.value.get_ref() {
            DeValue::Table(table) => visitor.visit_map(self.entries(table, fields)?),
            other => Err(wrong_type(other.type_str(), &"a table of keys")),
        }
    }

    expecting! {
        deserialize_bool "true or false",
        deserialize_i64 "a whole number",
        deserialize_u32 "a whole number from 0 up",
        deserialize_u64 "a whole number from 0 up",
        deserialize_f64 "a number",
        deserialize_string "text in \"quotes\"",
        deserialize_seq "a [list], or a table in [[double brackets]]",
        deserialize_map "a table of keys",
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 i32 u8 u16 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple
        tuple_struct enum identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, WrongKey> for Value<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Items<'a>(std::slice::Iter<'a, Spanned<DeValue<'a>>>, Value<'a>);

impl<'a> de::SeqAccess<'a> for Items<'a> {
    type Error = WrongKey;

    fn next_element_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, WrongKey> {
        let read = |item| {
            seed.deserialize(self.1.inner(item))
                .map_err(|wrong| wrong.at(item.span().start))
        };
        self.0.next().map(read).transpose()
    }
}

impl<'a> de::MapAccess<'a> for Entries<'a> {
    type Error = WrongKey;

    fn next_key_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, WrongKey> {
        let read = |key: &str| seed.deserialize(key.into_deserializer()).map(Some);
        match (self.remaining.last(), &self.others) {
            (Some(entry), _) => {
                read(&entry.key).map_err(|wrong| entry.blame(wrong, entry.key_span.start))
            }
            (None, Some(_)) => read(OTHER_KEYS),
            (None, None) => Ok(None),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, WrongKey> {
        if let Some(entry) = self.remaining.pop() {
            let read = seed.deserialize(entry.value);
            return read.map_err(|wrong| entry.blame(wrong, entry.value.value.span().start));
        }
        let (remaining, fields) = self.others.take().unwrap_or_default();
        let others = MapAccessDeserializer::new(Entries {
            remaining,
            others: None,
        });
        seed.deserialize(others)
            .map_err(|wrong| wrong.also_knowing(fields))
    }
}

impl Entry<'_> {
    fn blame(&self, mut wrong: WrongKey, place: usize) -> WrongKey {
        wrong
            .key
            .get_or_insert_with(|| (self.key.clone(), self.key_span.start));
        wrong.at(place)
    }
}

impl WrongKey {
    fn new(problem: Problem) -> Self {
        Self {
            problem,
            place: None,
            key: None,
        }
    }

    fn at(mut self, place: usize) -> Self {
        self.place.get_or_insert(place);
        self
    }

    /// Puts a struct's own `fields` before the keys that its [`OTHER_KEYS`] field knows.
    fn also_knowing(mut self, fields: &[&'static str]) -> Self {
        if let Problem::Unknown { known } = &mut self.problem {
            known.retain(|key| !fields.contains(key));
            *known = [fields, known].concat();
            known.retain(|&key| key != OTHER_KEYS);
        }
        self
    }

    /// A problem that has its place already lies further in, and keeps its own words.
    fn expecting(mut self, words: &str) -> Self {
        if let (Problem::Type { expected, .. }, None) = (&mut self.problem, self.place) {
            *expected = words.to_owned();
        }
        self
    }
}

impl de::Error for WrongKey {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(Problem::Other(message.to_string()))
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::new(Problem::Type {
            found: found.to_string(),
            expected: expected.to_string(),
        })
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_field(_: &str, known: &'static [&'static str]) -> Self {
        Self::new(Problem::Unknown {
            known: known.to_vec(),
        })
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(Problem::Missing(key))
    }
}

impl Display for WrongKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.problem {
            Problem::Unknown { .. } => f.write_str("unknown key"),
            Problem::Missing(key) => write!(f, "this needs the key `{key}`"),
            Problem::Type { found, expected } => write!(f, "found {found}, expected {expected}"),
            Problem::Other(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for WrongKey {}
