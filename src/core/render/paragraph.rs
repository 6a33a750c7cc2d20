//! Words above or below a figure, wrapped into centred lines of one size.

use super::font::Font;
use super::{Align, Drawing};
use crate::core::base::{Color, Size};

/// From one line to the next, in ems of the paragraph's own type.
pub const LEADING: f32 = 1.35;

#[derive(Default)]
pub struct Paragraph {
    lines: Vec<String>,
    type_size: f32,
    pub size: Size,
}

impl Paragraph {
    pub fn new(text: &str, font: &Font, type_size: f32, room: f32) -> Self {
        let lines = font.wrap(text, type_size, room);
        let widths = lines.iter().map(|line| font.width(line, type_size));
        let width = widths.fold(0.0, f32::max).min(room);
        let height = lines.len() as f32 * LEADING * type_size;
        Self {
            lines,
            type_size,
            size: Size::new(width.ceil() as usize, height.round() as usize),
        }
    }

    /// The paragraph as a drawing of its own.
    pub fn drawing(&self, font: &Font, ink: Color) -> Drawing {
        let mut drawing = Drawing::clear(self.size);
        self.draw(&mut drawing, 0, ink);
        drawing.set_font(font);
        drawing
    }

    /// Draws the lines centred on the page, from the height `top`.
    pub fn draw(&self, drawing: &mut Drawing, top: usize, ink: Color) {
        let x = drawing.size.width as f32 / 2.0;
        for (index, line) in self.lines.iter().enumerate() {
            let y = top as f32 + (index as f32 * LEADING + 0.5) * self.type_size;
            drawing.text(line, [x, y], Align::Centre, self.type_size, ink);
        }
    }
}
