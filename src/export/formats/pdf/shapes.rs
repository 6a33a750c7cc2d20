//! The cells, lines and marks of a PDF.

use krilla::color::rgb;
use krilla::geom::{self, PathBuilder, Transform};
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke};
use krilla::surface::Surface;

use crate::core::base::{Color, Rect};
use crate::core::render::{Item, Path, Spot};

/// A rectangle of up to this many dots across is no wider than a pixel on a screen.
const HAIRLINE: usize = 4;

pub fn draw(surface: &mut Surface, item: &Item) {
    match *item {
        Item::Fill(area, color) if area.size().shorter_side() <= HAIRLINE => {
            rules(surface, &[area], color)
        }
        Item::Fill(area, color) => fill(surface, &[area], color),
        Item::Cells(ref layer) => {
            fill_paths(surface, &layer.paths());
            rules(surface, &layer.grid_path().rects, layer.grid);
        }
        Item::Fine(ref layer) => {
            let scale = layer.scale as f32;
            let [x, y] = [layer.corner.col as f32, layer.corner.row as f32];
            surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, x, y));
            fill_paths(surface, &layer.paths);
            surface.pop();
        }
        Item::Disc {
            centre,
            radius,
            color,
        } => {
            use_brush(surface, color);
            draw_path(surface, circle(centre, radius));
        }
        Item::Ring {
            centre,
            radius,
            width,
            color,
        } => {
            use_pen(surface, width, color, LineCap::Butt);
            draw_path(surface, circle(centre, radius));
        }
        Item::Line {
            ref through,
            width,
            color,
        } => {
            let mut path = PathBuilder::new();
            add_line(&mut path, through);
            use_pen(surface, width, color, LineCap::Round);
            draw_path(surface, path);
        }
        Item::Pixels(..) => unreachable!("a look needs a format that moves"),
        Item::Text(_) | Item::Tagged(..) => unreachable!("these are no shapes"),
    }
}

pub fn use_brush(surface: &mut Surface, color: Color) {
    surface.set_stroke(None);
    surface.set_fill(Some(Fill {
        paint: paint(color),
        ..Fill::default()
    }));
}

fn use_pen(surface: &mut Surface, width: f32, color: Color, line_cap: LineCap) {
    surface.set_fill(None);
    surface.set_stroke(Some(Stroke {
        paint: paint(color),
        width,
        line_cap,
        line_join: LineJoin::Round,
        ..Stroke::default()
    }));
}

fn paint(color: Color) -> Paint {
    let [red, green, blue] = color.channels();
    rgb::Color::new(red, green, blue).into()
}

fn draw_path(surface: &mut Surface, path: PathBuilder) {
    if let Some(path) = path.finish() {
        surface.draw_path(&path);
    }
}

/// Draws thin rectangles as strokes. Viewers show every stroke, however thin, but may drop a
/// filled shape that falls between two pixels.
fn rules(surface: &mut Surface, lines: &[Rect], color: Color) {
    let width = |line: &Rect| line.size().shorter_side();
    for alike in lines.chunk_by(|a, b| width(a) == width(b)) {
        let mut path = PathBuilder::new();
        for line in alike {
            let [x, y] = line.middle();
            let ends = match line.size().width >= line.size().height {
                true => [line.left, line.right].map(|x| [x as f32, y]),
                false => [line.top, line.bottom].map(|y| [x, y as f32]),
            };
            add_line(&mut path, &ends);
        }
        use_pen(surface, width(&alike[0]) as f32, color, LineCap::Butt);
        draw_path(surface, path);
    }
}

fn add_line(path: &mut PathBuilder, through: &[Spot]) {
    if let [[x, y], rest @ ..] = through {
        path.move_to(*x, *y);
        rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    }
}

fn fill_paths(surface: &mut Surface, paths: &[Path]) {
    for path in paths {
        fill(surface, &path.rects, path.color);
    }
}

fn fill(surface: &mut Surface, rects: &[Rect], color: Color) {
    let mut path = PathBuilder::new();
    for rect in rects.iter().filter(|_| color != Color::TRANSPARENT) {
        let [left, top, right, bottom] =
            [rect.left, rect.top, rect.right, rect.bottom].map(|side| side as f32);
        if let Some(rect) = geom::Rect::from_ltrb(left, top, right, bottom) {
            path.push_rect(rect);
        }
    }
    use_brush(surface, color);
    draw_path(surface, path);
}

/// PDF has no circles, so this makes one of four Bézier curves.
fn circle([x, y]: Spot, radius: f32) -> PathBuilder {
    // Handles of this share of the radius make a curve that is nearest to a quarter circle.
    const HANDLE: f32 = 0.5523;
    let mut path = PathBuilder::new();
    path.move_to(x + radius, y);
    for [dx, dy] in [[radius, 0.0], [0.0, radius], [-radius, 0.0], [0.0, -radius]] {
        let [hx, hy] = [HANDLE * dx, HANDLE * dy];
        path.cubic_to(
            x + dx - hy,
            y + dy + hx,
            x - dy + hx,
            y + dx + hy,
            x - dy,
            y + dx,
        );
    }
    path.close();
    path
}
