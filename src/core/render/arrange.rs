//! Putting whole drawings beside and under each other.

use super::{Drawing, Item, Spot};
use crate::core::base::{Point, Size};

impl Drawing {
    /// Lays `other` over this drawing, with its top left corner `at` that pixel.
    pub fn place(&mut self, other: Self, at: Point) {
        self.items
            .extend(other.items.into_iter().map(|item| item.moved(at)));
    }

    /// Lays `other` over this drawing, centred between its sides and from the height `top`.
    pub fn place_centred(&mut self, other: Self, top: usize) {
        let left = self.size.width.saturating_sub(other.size.width) / 2;
        self.place(other, Point::new(top as i64, left as i64));
    }

    /// The `parts` from top to bottom, each centred.
    pub fn column(parts: Vec<Self>) -> Self {
        let width = parts.iter().map(|part| part.size.width).max().unwrap_or(0);
        let height = parts.iter().map(|part| part.size.height).sum();
        let mut column = Self::clear(Size::new(width, height));
        let mut top = 0;
        for part in parts {
            let bottom = top + part.size.height;
            column.place_centred(part, top);
            top = bottom;
        }
        column
    }

    /// The `parts` from left to right, with their bottoms level, since their headings may differ
    /// in height.
    pub fn row(parts: Vec<Self>) -> Self {
        let width = parts.iter().map(|part| part.size.width).sum();
        let height = parts.iter().map(|part| part.size.height).max().unwrap_or(0);
        let mut row = Self::clear(Size::new(width, height));
        let mut left = 0;
        for part in parts {
            let corner = Point::new((height - part.size.height) as i64, left);
            left += part.size.width as i64;
            row.place(part, corner);
        }
        row
    }

    /// The `parts` in as few rows as fit in `room` pixels.
    pub fn wrapped(parts: impl IntoIterator<Item = Self>, room: usize) -> Vec<Self> {
        let mut rows: Vec<Vec<Self>> = Vec::new();
        let mut used = 0;
        for part in parts {
            used += part.size.width;
            match rows.last_mut() {
                Some(row) if used <= room => row.push(part),
                _ => {
                    used = part.size.width;
                    rows.push(vec![part]);
                }
            }
        }
        rows.into_iter().map(Self::row).collect()
    }
}

impl Item {
    fn moved(mut self, by: Point) -> Self {
        let shift = |[x, y]: &mut Spot| {
            *x += by.col as f32;
            *y += by.row as f32;
        };
        match &mut self {
            Self::Fill(area, _) => *area = area.moved(by),
            Self::Cells(layer) => {
                layer.lattice = layer.lattice.moved(by);
                layer.clip = layer.clip.moved(by);
            }
            Self::Fine(layer) => layer.corner = layer.corner + by,
            Self::Disc { centre, .. } | Self::Ring { centre, .. } => shift(centre),
            Self::Line { through, .. } => through.iter_mut().for_each(shift),
            Self::Pixels(corner, _) => *corner = *corner + by,
            Self::Text(text) => shift(&mut text.anchor),
            Self::Tagged(_, items) => *items = items.drain(..).map(|own| own.moved(by)).collect(),
        }
        self
    }
}
