//! PNG, PBM and its kin: a pixel or a flat square for each cell.

mod greys;
#[cfg(test)]
mod tests;

use greys::Grey;
pub use greys::detect;

use super::Pattern;
use super::layout::Pixels;
use crate::core::automaton::State;
use crate::core::base::arithmetic::gcd;
use crate::core::base::{Error, Raster, Remark, Result, Size, fail};

const MID_GREY: Grey = 128;
/// A picture with more greys than this is a photograph, or has smoothed edges.
const MAX_GREYS: usize = 16;
/// One of this many pixels a side is a figure as soon as it has a third grey, for lines or words.
const MIN_FIGURE: usize = 64;
/// Fewer rows than this may be alike by chance.
const MIN_ROWS_TO_JUDGE: usize = 10;
/// Smaller squares than this could well be blocks of cells.
const MIN_MAGNIFICATION: usize = 4;

/// The plain forms of PBM are text, and may have been through an editor.
pub fn detect_text(text: &str) -> bool {
    detect(text.trim_start().as_bytes())
}

pub fn read_text(text: &str, pattern: &mut Pattern) -> Result<()> {
    read(format!("{}\n", text.trim_start()).as_bytes(), pattern)
}

pub fn read(bytes: &[u8], pattern: &mut Pattern) -> Result<()> {
    let given = pattern
        .hints
        .layout
        .as_ref()
        .and_then(|layout| layout.live_pixels);
    let greys = greys::read(bytes)?;
    let levels = levels_in(&greys);
    // Two flat colours are the two states, however pale or deep they both are.
    let threshold = if let [_, lighter] = levels[..] {
        lighter
    } else {
        MID_GREY
    };
    let lights_live = given == Some(Pixels::Light);
    // The states take the place of the greys, since a picture may be large.
    let mut board = greys;
    for pixel in board.values_mut() {
        *pixel = State::from((*pixel < threshold) != lights_live);
    }

    let scale = scale_of(&board, pattern.hints.size);
    if scale > 1 {
        board = shrunk(&board, scale);
        let note = format!("each square of {scale}x{scale} pixels is read as one cell");
        pattern.remarks.push(Remark::note(Error::new(note)));
    }
    if given.is_none() {
        let is_flat = scale > 1 || !is_a_drawing(&board, levels.len());
        check_dark_is_alive(&board, is_flat, bytes.starts_with(b"P1"), pattern)?;
    }
    pattern.draw(&board)
}

/// Whether a picture with the given number of `greys` shows cells, rather than having a pixel for
/// each.
fn is_a_drawing(pixels: &Raster<State>, greys: usize) -> bool {
    let is_small = pixels.size().shorter_side() < MIN_FIGURE;
    let max_greys = if is_small { MAX_GREYS } else { 2 };
    greys > max_greys || (greys > 1 && is_drawn_large(pixels))
}

fn check_dark_is_alive(
    board: &Raster<State>,
    is_flat: bool,
    is_plain_pbm: bool,
    pattern: &mut Pattern,
) -> Result<()> {
    const FLAGS: &str = "give --layout light or --layout dark";
    if !is_flat {
        fail!(
            "this picture is no grid of flat cells; crop it, and save it without lines. \
             To read every pixel as a cell, {FLAGS}"
        );
    }
    let population = board.values().iter().filter(|&&state| state == 1).count();
    let dark_share = population as f64 / board.size().area() as f64;
    // A plain PBM is a grid of digits with 1 for alive, and may hold just a pattern such as a
    // glider.
    if dark_share > if is_plain_pbm { 2.0 / 3.0 } else { 0.5 } {
        fail!(
            "most of this picture is dark, so either colour may be the live one. To say which, {FLAGS}"
        );
    }
    if dark_share > 0.25 {
        let note = "dark cells are read as alive; --layout light reads them the other way";
        pattern.remarks.push(Remark::note(Error::new(note)));
    }
    Ok(())
}

/// The greys that some pixel has, from the darkest up.
fn levels_in(greys: &Raster<Grey>) -> Vec<Grey> {
    let mut is_seen = [false; 256];
    for &grey in greys.values() {
        is_seen[usize::from(grey)] = true;
    }
    (0..=Grey::MAX)
        .filter(|&grey| is_seen[usize::from(grey)])
        .collect()
}

/// The side of a cell in pixels. The size of the `board` settles it, if that is known and fits.
fn scale_of(pixels: &Raster<State>, board: Option<Size>) -> usize {
    let largest = magnification(pixels) as usize;
    let fits = |&(board, scale): &(Size, usize)| {
        board.map(|side| side * scale) == pixels.size() && largest.is_multiple_of(scale)
    };
    let by_board = board.map(|board| (board, pixels.size().fits(board)));
    let is_plain = pixels
        .values()
        .iter()
        .all(|&state| state == pixels.values()[0]);
    match by_board.filter(fits) {
        Some((_, scale)) => scale,
        // A picture of only one colour gives no sign of being magnified.
        None if is_plain || largest < MIN_MAGNIFICATION => 1,
        None => largest,
    }
}

/// Whether most rows and most columns with a live pixel repeat the one before, as they do where
/// cells are drawn large.
fn is_drawn_large(pixels: &Raster<State>) -> bool {
    let counts = [pixels, &pixels.transposed()].map(|pixels| {
        let pairs = pixels.rows().zip(pixels.rows().skip(1));
        let filled = pairs.filter(|(_, row)| row.contains(&1));
        (
            filled.clone().filter(|(above, row)| above == row).count(),
            filled.count(),
        )
    });
    let are_enough = counts
        .iter()
        .any(|&(_, filled)| filled >= MIN_ROWS_TO_JUDGE);
    are_enough
        && counts
            .iter()
            .all(|&(repeated, filled)| 5 * repeated > 3 * filled)
}

/// The side of the largest squares that tile the picture and are each of one colour.
fn magnification(pixels: &Raster<State>) -> u64 {
    let mut side = 0;
    let mut above = pixels.row(0);
    for (top, row) in pixels.rows().enumerate() {
        for run in row
            .chunk_by(|a, b| a == b)
            .filter(|run| run.len() < row.len())
        {
            side = gcd(side, run.len() as u64);
        }
        if row != above {
            side = gcd(side, top as u64);
        }
        above = row;
    }
    let Size { width, height } = pixels.size();
    gcd(side, gcd(width as u64, height as u64))
}

fn shrunk(pixels: &Raster<State>, scale: usize) -> Raster<State> {
    let rows = pixels.rows().step_by(scale);
    let states = rows.flat_map(|row| row.iter().step_by(scale).copied());
    Raster::new(pixels.size().map(|side| side / scale), states.collect())
}
