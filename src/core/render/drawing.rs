//! A picture as a list of shapes, which pixels, SVG and PDF are all made from.

use std::sync::Arc;

use super::font::{self, Font};
use super::{Lattice, Shade};
use crate::core::base::{Color, Point, Raster, Rect, Size};

/// A place in pixels, x then y, that need not be whole.
pub type Spot = [f32; 2];

#[derive(Clone)]
pub struct Drawing {
    pub size: Size,
    /// Later items lie over earlier ones.
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub enum Item {
    Fill(Rect, Color),
    Cells(CellLayer),
    Fine(FineLayer),
    /// Cells that have been painted in a look, with their top left here. No vector format takes them.
    Pixels(Point, Arc<Raster<Color>>),
    Disc {
        centre: Spot,
        radius: f32,
        color: Color,
    },
    Ring {
        centre: Spot,
        radius: f32,
        width: f32,
        color: Color,
    },
    /// A line with round ends and joins.
    Line {
        through: Vec<Spot>,
        width: f32,
        color: Color,
    },
    Text(Text),
    /// Items that a screen reader is told of, in the order that they are drawn. Any others are
    /// decoration.
    Tagged(Role, Vec<Item>),
}

#[derive(Clone)]
pub enum Role {
    Heading(Rank),
    Paragraph,
    /// It has a description, for those who cannot see it.
    Figure(String),
}

/// What a heading stands above, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Document,
    Figure,
    Board,
}

#[derive(Clone)]
pub struct CellLayer {
    pub shades: Raster<Shade>,
    pub colors: Vec<Color>,
    pub lattice: Lattice,
    pub grid: Color,
    pub clip: Rect,
}

/// Rectangles that may be much smaller than a pixel.
#[derive(Clone)]
pub struct FineLayer {
    /// The pixel that the paths' places are counted from.
    pub corner: Point,
    /// Pixels to a unit of the paths.
    pub scale: f64,
    pub paths: Vec<Path>,
}

/// Rectangles that are filled as one shape, which keeps viewers from showing seams between them.
#[derive(Clone)]
pub struct Path {
    pub color: Color,
    pub rects: Vec<Rect>,
}

#[derive(Clone)]
pub struct Text {
    pub words: String,
    /// The place on the baseline that the words are aligned to.
    pub anchor: Spot,
    pub align: Align,
    /// Pixels to the em.
    pub size: f32,
    pub color: Color,
    pub font: Font,
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Item {
    fn set_font(&mut self, font: &Font) {
        match self {
            Self::Text(text) => text.font = font.clone(),
            Self::Tagged(_, items) => items.iter_mut().for_each(|item| item.set_font(font)),
            _ => {}
        }
    }

    /// It must be no cells, and no ring of a mark.
    pub fn scaled(mut self, scale: f32) -> Self {
        match &mut self {
            Self::Fill(area, _) => *area = area.scaled(scale),
            Self::Line { through, width, .. } => {
                through
                    .as_flattened_mut()
                    .iter_mut()
                    .for_each(|value| *value *= scale);
                *width *= scale;
            }
            Self::Text(text) => {
                text.anchor = text.anchor.map(|value| (value * scale).round());
                text.size *= scale;
            }
            Self::Disc { centre, radius, .. } => {
                *centre = centre.map(|value| value * scale);
                *radius *= scale;
            }
            Self::Tagged(_, items) => {
                *items = items.drain(..).map(|own| own.scaled(scale)).collect()
            }
            _ => unreachable!("cells and their marks are not magnified"),
        }
        self
    }
}

impl Text {
    /// Text whose digits and capitals have their middle at the height of `at`.
    pub fn new(words: impl ToString, at: Spot, align: Align, size: f32, color: Color) -> Self {
        let anchor = [at[0], (at[1] + font::CAP_HEIGHT * size / 2.0).round()];
        Self {
            words: words.to_string(),
            anchor,
            align,
            size,
            color,
            font: Font::default(),
        }
    }

    pub fn left(&self) -> f32 {
        let width = self.font.width(&self.words, self.size);
        match self.align {
            Align::Left => self.anchor[0],
            Align::Centre => self.anchor[0] - width / 2.0,
            Align::Right => self.anchor[0] - width,
        }
    }
}

impl Drawing {
    pub fn new(size: Size, page: Color) -> Self {
        Self {
            size,
            items: vec![Item::Fill(size.into(), page)],
        }
    }

    /// A drawing with nothing in it, to be laid over another.
    pub fn clear(size: Size) -> Self {
        Self {
            size,
            items: Vec::new(),
        }
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.items.push(Item::Fill(area, color));
    }

    pub fn text(&mut self, words: impl ToString, at: Spot, align: Align, size: f32, color: Color) {
        self.items
            .push(Item::Text(Text::new(words, at, align, size, color)));
    }

    /// Lays `other` over this drawing, magnified by `scale`.
    pub fn overlay(&mut self, other: Self, scale: f32) {
        self.items
            .extend(other.items.into_iter().map(|item| item.scaled(scale)));
    }

    /// Gives a `role` to all that `draw` adds.
    pub fn tag(&mut self, role: Role, draw: impl FnOnce(&mut Self)) {
        let mut part = Self::clear(self.size);
        draw(&mut part);
        if !part.items.is_empty() {
            self.items.push(Item::Tagged(role, part.items));
        }
    }

    /// Sets all the text so far in `font`.
    pub fn set_font(&mut self, font: &Font) {
        self.items.iter_mut().for_each(|item| item.set_font(font));
    }

    /// A border just inside `area`.
    pub fn outline(&mut self, area: Rect, width: i64, color: Color) {
        for side in area.strips_around(area.grown(-width)) {
            self.fill(side, color);
        }
    }
}

impl Rect {
    pub fn middle(self) -> Spot {
        [
            (self.left + self.right) as f32 / 2.0,
            (self.top + self.bottom) as f32 / 2.0,
        ]
    }
}

impl CellLayer {
    /// The cells as rectangles, a colour at a time. The grid goes over them.
    pub fn paths(&self) -> Vec<Path> {
        let bare = self.lattice.with_line(0);
        let empty_path = |&color: &Color| Path {
            color,
            rects: Vec::new(),
        };
        let mut paths: Vec<Path> = self.colors.iter().map(empty_path).collect();
        for (row, shades) in (0..).zip(self.shades.rows()) {
            let mut start = Point::new(row, 0);
            for run in shades.chunk_by(|a, b| a == b) {
                let cells = Rect::new(start, Size::new(run.len(), 1));
                paths[usize::from(run[0])].rects.push(bare.pixels(cells));
                start.col = cells.right;
            }
        }
        // The colour with the most runs goes underneath, as one rectangle, unless that would show
        // through another.
        paths.sort_by_key(|path| std::cmp::Reverse(path.rects.len()));
        if !self.colors.contains(&Color::TRANSPARENT) {
            paths[0].rects = vec![bare.pixels(self.shades.rect())];
        }
        let clipped = paths.into_iter().map(|path| path.clipped(self.clip));
        clipped.filter(|path| !path.rects.is_empty()).collect()
    }

    pub fn grid_path(&self) -> Path {
        let whole = self.shades.rect();
        let across = (0..=whole.bottom).map(|top| whole.with_rows(top..top));
        let down = (0..=whole.right).map(|left| whole.with_cols(left..left));
        let lines = across.chain(down).map(|line| self.lattice.pixels(line));
        let path = Path {
            color: self.grid,
            rects: lines.collect(),
        };
        path.clipped(self.clip)
    }
}

impl Path {
    fn clipped(mut self, clip: Rect) -> Self {
        self.rects.retain_mut(|rect| {
            *rect = rect.intersection(clip);
            !rect.is_empty()
        });
        self
    }
}
