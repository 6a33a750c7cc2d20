//! What a JSON object says beside its lists: the rule, the edges and the size.

use serde_json::{Map, Value};

use crate::core::automaton::Edges;
use crate::core::base::{Error, Result, Size};
use crate::core::pattern::Pattern;
use crate::core::pattern::numbers::whole_number;

#[derive(Default)]
pub struct Keys {
    pub size: Option<Size>,
    pub edges: Option<Edges>,
}

impl Keys {
    /// Also gives `pattern` the rule that `text` names. Letter case does not matter.
    pub fn read(text: &str, pattern: &mut Pattern) -> Result<Self> {
        let object = object_in(text)?;
        let value = |names: &[&str]| {
            let is_named = |key: &str| names.iter().any(|name| key.eq_ignore_ascii_case(name));
            let mut entries = object.iter();
            entries.find_map(|(key, value)| is_named(key).then_some(value))
        };
        if let Some(rule) = value(&["rule"]).and_then(Value::as_str) {
            let in_the_text = text.find(rule).map_or(rule, |at| &text[at..][..rule.len()]);
            pattern.adopt_rule(text, in_the_text)?;
        }
        let side = |names| {
            let number = whole_number(value(names)?.to_string().trim_matches('"'))?;
            (number > 0).then_some(number as usize)
        };
        let sides = side(&["columns", "cols", "width"][..]).zip(side(&["rows", "height"]));
        let edges = value(&["edges"]).and_then(Value::as_str);
        Ok(Self {
            size: sides.map(|(width, height)| Size::new(width, height)),
            edges: edges.map(str::parse).transpose()?,
        })
    }
}

/// A program's source may open with a brace too. It need be good JSON only if a key would be lost.
fn object_in(text: &str) -> Result<Map<String, Value>> {
    if !text.trim_start().starts_with('{') {
        return Ok(Map::new());
    }
    serde_json::from_str(text).or_else(|cause| {
        let lowercase = text.to_lowercase();
        let has_key = |key: &&str| {
            let mut after_each = lowercase.split(*key).skip(1);
            after_each.any(|rest| rest.starts_with(['"', '\'', ':']))
        };
        match ["rule", "edges"].into_iter().find(has_key) {
            Some(key) => Err(Error::new(format!(
                "its `{key}` cannot be read, since this is not JSON ({cause}); correct it"
            ))),
            None => Ok(Map::new()),
        }
    })
}
