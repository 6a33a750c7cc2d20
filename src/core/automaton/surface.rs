//! What lies beyond a board's edge.

use std::fmt;
use std::str::FromStr;

use crate::core::base::words::{did_you_mean, excerpt, folded};
use crate::core::base::{Error, Point, Rect, Result, Size, fail};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Edges {
    /// A torus.
    #[default]
    Wrap,
    /// A border of empty cells.
    Dead,
    /// An endless plane.
    Open,
}

impl Edges {
    const ALL: [Self; 3] = [Self::Wrap, Self::Dead, Self::Open];

    pub fn name(self) -> &'static str {
        match self {
            Self::Wrap => "wrap",
            Self::Dead => "dead",
            Self::Open => "open",
        }
    }

    /// The other words that mean these edges, and no others.
    fn synonyms(self) -> &'static [&'static str] {
        match self {
            Self::Wrap => &[
                "torus",
                "toroidal",
                "wrapping",
                "wrapped",
                "wraps",
                "wraparound",
                "periodic",
            ],
            Self::Dead => &["wall", "walls", "walled", "fixed", "closed"],
            Self::Open => &["infinite", "unbounded", "endless"],
        }
    }
}

impl FromStr for Edges {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = folded(text);
        let is_named =
            |edges: &Self| edges.name() == name || edges.synonyms().contains(&name.as_str());
        match Self::ALL.into_iter().find(is_named) {
            Some(edges) => Ok(edges),
            None => fail!(
                "there are no '{}' edges; {}they are wrap (a torus), dead (walls) or open (an endless plane)",
                excerpt(text),
                did_you_mean(text, Self::ALL.map(Self::name))
            ),
        }
    }
}

/// The space that cells live in: a kind of edge, with a size if it is bounded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    Torus(Size),
    Walled(Size),
    Plane,
}

impl Surface {
    pub fn new(edges: Edges, size: Size) -> Self {
        match edges {
            Edges::Wrap => Self::Torus(size),
            Edges::Dead => Self::Walled(size),
            Edges::Open => Self::Plane,
        }
    }

    pub fn edges(self) -> Edges {
        match self {
            Self::Torus(_) => Edges::Wrap,
            Self::Walled(_) => Edges::Dead,
            Self::Plane => Edges::Open,
        }
    }

    pub fn size(self) -> Option<Size> {
        match self {
            Self::Torus(size) | Self::Walled(size) => Some(size),
            Self::Plane => None,
        }
    }

    /// The cell that `point` stands for. A torus wraps it round, and beyond a wall there is none.
    pub fn fold(self, point: Point) -> Option<Point> {
        match self {
            Self::Torus(size) => Some(Point::new(
                point.row.rem_euclid(size.height as i64),
                point.col.rem_euclid(size.width as i64),
            )),
            Self::Walled(size) => Rect::from(size).contains(point).then_some(point),
            Self::Plane => Some(point),
        }
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Torus(size) => write!(f, "a wrapping {size} board"),
            Self::Walled(size) => write!(f, "a {size} board with dead edges"),
            Self::Plane => f.write_str("the open plane"),
        }
    }
}
