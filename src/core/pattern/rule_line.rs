//! A rule with Golly's suffix for a bounded board, as in `B3/S23:T30,20`.

use std::fmt;

use crate::core::automaton::{Rule, Surface, World};
use crate::core::base::words::excerpt;
use crate::core::base::{Result, Size, fail, limits};

#[derive(Debug, Clone)]
pub struct RuleLine {
    pub rule: Rule,
    pub surface: Option<Surface>,
}

impl RuleLine {
    pub fn of(world: &World) -> Self {
        Self {
            rule: world.rule().clone(),
            surface: Some(world.surface()),
        }
    }
}

impl fmt::Display for RuleLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.surface {
            Some(Surface::Torus(size)) => {
                write!(f, "{}:T{},{}", self.rule, size.width, size.height)
            }
            Some(Surface::Walled(size)) => {
                write!(f, "{}:P{},{}", self.rule, size.width, size.height)
            }
            Some(Surface::Plane) | None => self.rule.fmt(f),
        }
    }
}

/// Splits `line` into the rule's own text and the board, if one is named.
pub fn split(line: &str) -> Result<(&str, Option<Surface>)> {
    match line.split_once(':') {
        Some((rule, suffix)) => Ok((rule, parse_board(suffix)?)),
        None => Ok((line, None)),
    }
}

/// Reads a suffix such as `T30,20`. A side of 0 is endless, so `T0,0` names no board at all.
fn parse_board(suffix: &str) -> Result<Option<Surface>> {
    let compact = suffix.to_ascii_uppercase().replace(char::is_whitespace, "");
    let (kind, sides) = compact.split_at_checked(1).unwrap_or_default();
    let unsupported = match (kind, parse_sides(sides)) {
        ("" | "T" | "P", _) if sides.is_empty() => return Ok(None),
        ("T" | "P", Some(size)) if size == Size::default() => return Ok(None),
        ("T" | "P", Some(size)) if size.area() == 0 => "a board with an endless side",
        ("T", Some(size)) => return Ok(Some(Surface::Torus(size))),
        ("P", Some(size)) => return Ok(Some(Surface::Walled(size))),
        ("T", _) if sides.contains(['+', '-']) => "a shifted torus",
        ("K", _) => "a Klein bottle",
        ("C", _) => "a cross-surface",
        ("S", _) => "a sphere",
        _ => &format!("not a board within {}", limits::board_cells()),
    };
    fail!(
        "':{}' is {unsupported}; \
         lifereel runs a torus (:T30,20), a walled plane (:P30,20) and the open plane",
        excerpt(suffix.trim())
    )
}

/// Reads `30,20`, or a single number for a square.
fn parse_sides(sides: &str) -> Option<Size> {
    let sides = sides.strip_suffix(',').unwrap_or(sides);
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    let width: u32 = width.parse().ok()?;
    let height: u32 = height.parse().ok()?;
    Some(Size::new(width as usize, height as usize))
}
