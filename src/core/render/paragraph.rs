//! Words above or below a figure, wrapped into lines of one size.

use super::font::Font;
use super::{Align, Drawing, Rank, Role};
use crate::core::base::{Color, Size};

/// From one line to the next, in ems of the paragraph's own type.
pub const LEADING: f32 = 1.35;

pub struct Paragraph {
    lines: Vec<String>,
    role: Role,
    align: Align,
    font: Font,
    type_size: f32,
    pub size: Size,
}

impl Paragraph {
    /// Each of its lines is centred.
    pub fn heading(rank: Rank, text: &str, font: &Font, type_size: f32, room: f32) -> Self {
        Self {
            role: Role::Heading(rank),
            align: Align::Centre,
            ..Self::new(text, font, type_size, room)
        }
    }

    /// Its lines start level with each other, on the side that they are read from.
    pub fn new(text: &str, font: &Font, type_size: f32, room: f32) -> Self {
        let lines = font.wrap(text, type_size, room);
        let widths = lines.iter().map(|line| font.width(line, type_size));
        let width = widths.fold(0.0, f32::max).min(room);
        let height = lines.len() as f32 * LEADING * type_size;
        let align = match &lines[..] {
            [] | [_] => Align::Centre,
            [first, ..] if font.shape(first).reads_right_to_left => Align::Right,
            _ => Align::Left,
        };
        Self {
            lines,
            role: Role::Paragraph,
            align,
            font: font.clone(),
            type_size,
            size: Size::new(width.ceil() as usize, height.round() as usize),
        }
    }

    /// The paragraph as a drawing of its own.
    pub fn drawing(&self, ink: Color) -> Drawing {
        let mut drawing = Drawing::clear(self.size);
        self.draw(&mut drawing, 0, ink);
        drawing
    }

    /// Draws it in the middle of the page, from the height `top`.
    pub fn draw(&self, drawing: &mut Drawing, top: usize, ink: Color) {
        let [page, own] = [drawing.size.width, self.size.width].map(|width| width as f32);
        let x = match self.align {
            Align::Left => (page - own) / 2.0,
            Align::Centre => page / 2.0,
            Align::Right => (page + own) / 2.0,
        };
        drawing.tag(self.role.clone(), |drawing| {
            for (index, line) in self.lines.iter().enumerate() {
                let y = top as f32 + (index as f32 * LEADING + 0.5) * self.type_size;
                drawing.text(line, [x, y], self.align, self.type_size, ink);
            }
            drawing.set_font(&self.font);
        });
    }
}
