//! A window's title bar and edges, for a compositor that draws none, as GNOME's does not.
//!
//! Lengths are in logical pixels.

use wayland_protocols::xdg::shell::client::xdg_toplevel::ResizeEdge;

use crate::core::base::{Color, Point, Rect, Size};
use crate::core::render::{Align, Drawing, Item, Spot, font};
use crate::core::show::overlay::{FAINT, PANEL, TEXT};

pub const HEIGHT: usize = 38;

const BAR: Color = Color(0x2a2d36);
const TYPE: f32 = 14.0;
const BUTTON_WIDTH: i64 = 34;
const BUTTON_DIAMETER: f32 = 24.0;

/// This much of a window's inside resizes it at an edge, and more at a corner.
const EDGE: i64 = 5;
const CORNER: i64 = 16;

/// They run from the right.
const BUTTONS: [Part; 3] = [Part::Close, Part::Maximise, Part::Minimise];

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Title,
    Close,
    Maximise,
    Minimise,
    /// With it comes the name of the pointer's shape there.
    Edge(ResizeEdge, &'static str),
}

/// The part of the frame at a `point` of a `window`, if any is.
pub fn part_at(window: Size, point: Point, is_resizable: bool) -> Option<Part> {
    let is_on = |&button: &Part| place_of(button, window.width).contains(point);
    let in_bar = || BUTTONS.into_iter().find(is_on).unwrap_or(Part::Title);
    edge_at(window.into(), point)
        .filter(|_| is_resizable)
        .or((point.row < HEIGHT as i64).then(in_bar))
}

fn edge_at(window: Rect, point: Point) -> Option<Part> {
    if window.grown(-EDGE).contains(point) {
        return None;
    }
    let inner = window.grown(-CORNER);
    let side = |at, from, to| i8::from(at >= to) - i8::from(at < from);
    let (edge, shape) = match (
        side(point.row, inner.top, inner.bottom),
        side(point.col, inner.left, inner.right),
    ) {
        (-1, -1) => (ResizeEdge::TopLeft, "top_left_corner"),
        (-1, 1) => (ResizeEdge::TopRight, "top_right_corner"),
        (1, -1) => (ResizeEdge::BottomLeft, "bottom_left_corner"),
        (1, 1) => (ResizeEdge::BottomRight, "bottom_right_corner"),
        (-1, _) => (ResizeEdge::Top, "top_side"),
        (1, _) => (ResizeEdge::Bottom, "bottom_side"),
        (_, -1) => (ResizeEdge::Left, "left_side"),
        _ => (ResizeEdge::Right, "right_side"),
    };
    Some(Part::Edge(edge, shape))
}

fn place_of(button: Part, width: usize) -> Rect {
    let index = BUTTONS.iter().take_while(|&&other| other != button).count();
    let right = width as i64 - EDGE - index as i64 * BUTTON_WIDTH;
    Rect::spanning(0..HEIGHT as i64, right - BUTTON_WIDTH..right)
}

pub fn draw(title: &str, width: usize, hovered: Option<Part>) -> Drawing {
    let mut drawing = Drawing::new(Size::new(width, HEIGHT), BAR);
    let bar = Rect::from(drawing.size);
    drawing.fill(bar.with_rows(bar.bottom - 1..bar.bottom), PANEL);
    let room = 2 * place_of(Part::Minimise, width).left - width as i64;
    let title = font::cut_to_fit(title, TYPE, room.max(0) as f32);
    drawing.text(title, bar.middle(), Align::Centre, TYPE, TEXT);
    for button in BUTTONS {
        let [x, y] = place_of(button, width).middle();
        let mut stroke = |offsets: &[Spot], width, color| {
            let through = offsets.iter().map(|[dx, dy]| [x + dx, y + dy]).collect();
            drawing.items.push(Item::Line {
                through,
                width,
                color,
            });
        };
        let lightness = if hovered == Some(button) { 0.4 } else { 0.18 };
        stroke(&[[0.0; 2]; 2], BUTTON_DIAMETER, BAR.mix(FAINT, lightness));
        let [a, b, c, d] = [[-3.5, -3.5], [3.5, -3.5], [3.5, 3.5], [-3.5, 3.5]];
        let strokes: &[&[Spot]] = match button {
            Part::Close => &[&[a, c], &[b, d]],
            Part::Maximise => &[&[a, b, c, d, a]],
            _ => &[&[c, d]],
        };
        strokes
            .iter()
            .for_each(|through| stroke(through, 1.4, TEXT));
    }
    drawing
}
