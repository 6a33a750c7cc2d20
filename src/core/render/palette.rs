//! The colours of an indexed picture: exact for cells, with a few more for the edges of type.

use color_quant::NeuQuant;
use rustc_hash::FxHashMap;

use super::paint::Ink;
use super::{Drawing, Item, paint};
use crate::core::base::{Color, Raster};

/// A pixel is one byte, so it can name this many colours.
const MAX_COLORS: usize = 256;
/// Blends stop one short of a full palette, which leaves GIF an index for transparency.
const MAX_WITH_BLENDS: usize = MAX_COLORS - 1;

const FAINT: f32 = 0.3;

#[derive(Clone, Default)]
pub struct Palette {
    colors: Vec<Color>,
    /// The index of the nearest entry to each colour that has been asked for so far.
    nearest: FxHashMap<Color, u8>,
}

/// The colours that a picture needs.
#[derive(Clone, Default)]
pub struct Inks {
    pub exact: Vec<Color>,
    /// The pairs that meet at the soft edge of a letter or a mark.
    pub blends: Vec<(Color, Color)>,
}

impl Inks {
    pub fn add(&mut self, other: Self) {
        self.exact.extend(other.exact);
        let is_new = |pair: &_| !self.blends.contains(pair);
        let new: Vec<_> = other.blends.into_iter().filter(is_new).collect();
        self.blends.extend(new);
    }

    /// A palette with the given number of `levels` for smoothing each edge.
    pub fn palette(&self, levels: usize) -> Palette {
        Palette::new(self.exact.iter().copied(), &self.blends, levels)
    }
}

impl Palette {
    /// Takes the `exact` colours in order while there is room, then up to `levels` between the
    /// colours of each pair in `blends`.
    pub fn new(
        exact: impl IntoIterator<Item = Color>,
        blends: &[(Color, Color)],
        levels: usize,
    ) -> Self {
        let mut palette = Self::default();
        for color in exact {
            palette.add(color);
        }
        for &(under, over) in blends {
            palette.add(under);
            palette.add(over);
        }
        let room = MAX_WITH_BLENDS.saturating_sub(palette.colors.len());
        let levels = levels.min(room / blends.len().max(1));
        for &(under, over) in blends {
            // Mixing in a fixed order lets a pair and its reverse share their colours.
            let from = Color(under.0.min(over.0));
            let to = Color(under.0.max(over.0));
            for level in 1..=levels {
                let share = level as f32 / (levels + 1) as f32;
                palette.add(from.mix(to, share));
            }
        }
        palette
    }

    /// Fills what room is left with the colours that best stand for the `samples`.
    pub fn fill_from(&mut self, samples: impl Iterator<Item = Color>) {
        // Even a wide ground needs only one entry, and should not draw the others to it.
        const MAX_REPEATS: u32 = 30;
        const EVERY_SAMPLE: i32 = 1;
        let mut counts = FxHashMap::default();
        let is_wanted = |&color: &Color| {
            *counts
                .entry(color)
                .and_modify(|count| *count += 1)
                .or_insert(1)
                <= MAX_REPEATS
        };
        let rgba = |color: Color| (color.0 << 8 | 0xff).to_be_bytes();
        let bytes = Vec::from_iter(samples.filter(is_wanted).flat_map(rgba));
        let room = MAX_WITH_BLENDS.saturating_sub(self.colors.len());
        for &channels in NeuQuant::new(EVERY_SAMPLE, room, &bytes)
            .color_map_rgb()
            .as_chunks()
            .0
        {
            self.add(Color::from_channels(channels));
        }
    }

    fn add(&mut self, color: Color) {
        if self.colors.len() < MAX_COLORS && !self.colors.contains(&color) {
            self.colors.push(color);
        }
    }

    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    pub fn render(&mut self, drawing: &Drawing) -> Raster<u8> {
        // A frame is large, so its background is not painted over another.
        let (background, items) = match &drawing.items[..] {
            [Item::Fill(area, color), rest @ ..] if *area == drawing.size.into() => {
                (self.solid(*color), rest)
            }
            all => (0, all),
        };
        let mut picture = Raster::filled(drawing.size, background);
        paint(&mut picture.canvas(), self, items);
        picture
    }
}

impl Ink for Palette {
    type Pixel = u8;

    fn solid(&mut self, color: Color) -> u8 {
        let search = || nearest_index(&self.colors, color);
        *self.nearest.entry(color).or_insert_with(search)
    }

    fn blend(&mut self, under: u8, color: Color, coverage: f32) -> u8 {
        let ground = self.colors[usize::from(under)];
        // A pixel is either clear or not, and a faint one would show as a pale fringe.
        if ground == Color::TRANSPARENT && coverage < FAINT {
            return under;
        }
        self.solid(ground.mix(color, coverage))
    }
}

/// The index of the first of `colors` that is nearest to `wanted`.
fn nearest_index(colors: &[Color], wanted: Color) -> u8 {
    let is_clear = |color| color == Color::TRANSPARENT;
    let distance = |&index: &usize| {
        (
            is_clear(colors[index]) != is_clear(wanted),
            squared_distance(colors[index], wanted),
        )
    };
    (0..colors.len()).min_by_key(distance).unwrap_or(0) as u8
}

fn squared_distance(a: Color, b: Color) -> u32 {
    let pairs = a.channels().into_iter().zip(b.channels());
    pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
