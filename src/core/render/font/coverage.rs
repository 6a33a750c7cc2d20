//! The pixels that a glyph covers.

use std::cell::RefCell;
use std::rc::Rc;

use ab_glyph_rasterizer::{Rasterizer, point};
use rustc_hash::FxHashMap;
use skrifa::outline::pen::PathElement;

use super::Glyph;
use crate::core::base::Point;

/// A glyph of more ems than this comes from a damaged font, and would only take memory.
const MAX_GLYPH: f32 = 16.0;

/// The control points of each line and curve of a glyph, with the units to its em.
type Outline = (Vec<Vec<[f32; 2]>>, f32);

thread_local! {
    /// Labels and counts have the same few glyphs in every frame.
    static OUTLINES: RefCell<FxHashMap<(u64, u32, u16), Rc<Outline>>> = RefCell::default();
}

impl Glyph {
    fn outline(&self) -> Rc<Outline> {
        let face = &self.face;
        let key = (face.0.data.id(), face.index(), self.id);
        let read = || Rc::new((curves(face.outline(self.id)), face.units_per_em()));
        OUTLINES.with_borrow_mut(|outlines| outlines.entry(key).or_insert_with(read).clone())
    }

    /// Calls `visit` with each pixel around the glyph and the share of it that is covered, if the
    /// glyph starts at `[x, y]` and an em is `size` pixels.
    pub fn coverage(&self, [x, y]: [f32; 2], size: f32, mut visit: impl FnMut(Point, f32)) {
        let (curves, units_per_em) = &*self.outline();
        let scale = size / units_per_em;
        let extent = |axis: usize, start: f32, scale: f32| {
            let places = curves
                .iter()
                .flatten()
                .map(|spot| spot[axis] * scale + start.fract());
            let min = places.clone().reduce(f32::min)?.floor();
            let length = places.reduce(f32::max)?.ceil() - min;
            (length <= MAX_GLYPH * size + 2.0).then_some((min + start.trunc(), length as usize))
        };
        let (Some((left, width)), Some((top, height))) =
            (extent(0, x, scale), extent(1, y, -scale))
        else {
            return;
        };
        let mut rasterizer = Rasterizer::new(width, height);
        for curve in curves {
            let at = |index: usize| {
                point(
                    curve[index][0] * scale + (x - left),
                    curve[index][1] * -scale + (y - top),
                )
            };
            match curve.len() {
                2 => rasterizer.draw_line(at(0), at(1)),
                3 => rasterizer.draw_quad(at(0), at(1), at(2)),
                _ => rasterizer.draw_cubic(at(0), at(1), at(2), at(3)),
            }
        }
        let corner = Point::new(top as i64, left as i64);
        rasterizer
            .for_each_pixel_2d(|x, y, share| visit(corner + Point::new(y.into(), x.into()), share));
    }
}

fn curves(path: Vec<PathElement>) -> Vec<Vec<[f32; 2]>> {
    let [mut first, mut last] = [[0.0; 2]; 2];
    let mut curves = Vec::new();
    for element in path {
        let curve = match element {
            PathElement::MoveTo { x, y } => {
                [first, last] = [[x, y]; 2];
                continue;
            }
            PathElement::LineTo { x, y } => vec![last, [x, y]],
            PathElement::QuadTo { cx0, cy0, x, y } => vec![last, [cx0, cy0], [x, y]],
            PathElement::CurveTo {
                cx0,
                cy0,
                cx1,
                cy1,
                x,
                y,
            } => vec![last, [cx0, cy0], [cx1, cy1], [x, y]],
            PathElement::Close => vec![last, first],
        };
        last = curve[curve.len() - 1];
        curves.push(curve);
    }
    curves
}
