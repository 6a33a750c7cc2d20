//! Finding the parts of a picture that have to be painted again.

use crate::core::base::{Color, Point, Raster, Rect};
use crate::core::render::Lattice;

/// Cells are looked at in bands of this many rows, which makes few requests and little waste.
const BAND: usize = 6;

/// Marked cells that are this near each other are taken in one go.
const NEAR: i64 = 6;

/// Areas that may overlap are gathered into tiles of this many pixels a side.
const TILE: usize = 40;

/// Rectangles around the cells that differ between two steps.
pub fn differing(now: &Raster<Color>, then: &Raster<Color>) -> Vec<Rect> {
    marked(now.rect(), |row, marks| {
        for (mark, (now, then)) in marks.iter_mut().zip(now.row(row).iter().zip(then.row(row))) {
            *mark |= now != then;
        }
    })
}

/// Rectangles around those of `all` the cells that are marked, a row at a time.
pub fn marked(all: Rect, mark_row: impl Fn(i64, &mut [bool])) -> Vec<Rect> {
    let mut areas = Vec::new();
    let mut marks = vec![false; all.size().width];
    for top in all.rows().step_by(BAND) {
        let band = all.with_rows(top..all.bottom.min(top + BAND as i64));
        marks.fill(false);
        band.rows().for_each(|row| mark_row(row, &mut marks));
        areas.extend(stretches(band, &marks, NEAR));
    }
    areas
}

/// Rectangles that cover all the `areas` of the `screen`, and no pixel twice.
pub fn gathered(areas: impl Iterator<Item = Rect>, screen: Rect) -> Vec<Rect> {
    let lattice = Lattice::new(Point::ORIGIN, TILE);
    let mut tiles = Raster::filled(screen.size().map(|side| side.div_ceil(TILE)), false);
    for area in areas
        .map(|area| area.intersection(screen))
        .filter(|area| !area.is_empty())
    {
        tiles.fill(lattice.cells_under(area), true);
    }
    let all = tiles.rect();
    let rows = all
        .rows()
        .flat_map(|row| stretches(all.with_rows(row..row + 1), tiles.row(row), 1));
    rows.map(|tiles| lattice.pixels(tiles)).collect()
}

/// The parts of a `band` whose columns have `marks`, each within `near` columns of the last.
fn stretches(band: Rect, marks: &[bool], near: i64) -> impl Iterator<Item = Rect> {
    let marked = (0..).zip(marks).filter(|&(_, &is_marked)| is_marked);
    let mut cols = marked.map(|(col, _)| col).peekable();
    std::iter::from_fn(move || {
        let first = cols.next()?;
        let mut last = first;
        while let Some(next) = cols.next_if(|&next| next <= last + near) {
            last = next;
        }
        Some(band.with_cols(first..last + 1))
    })
}
