//! PNG, PBM and its kin: a pixel for each cell, and dark for alive.

mod netpbm;
mod png;
#[cfg(test)]
mod tests;

use std::fmt::Display;

use super::Pattern;
use crate::automaton::State;
use crate::base::arithmetic::gcd;
use crate::base::{Error, Raster, Remark, Result, Size, fail, limits};

/// A pixel is alive if it is darker than this, out of 255, when it is laid over white.
const MID_GREY: u32 = 128;
/// What red, green and blue each add to a grey in sRGB, in parts of 10,000.
const SHARES_OF_GREY: [u32; 3] = [2126, 7152, 722];
/// Smaller squares than this could well be blocks of cells.
const LEAST_MAGNIFICATION: u64 = 4;

pub fn detect(bytes: &[u8]) -> bool {
    netpbm::detect(bytes) || png::detect(bytes)
}

/// The plain forms of PBM are text, and may have been through an editor.
pub fn detect_text(text: &str) -> bool {
    detect(text.trim_start().as_bytes())
}

pub fn read_text(text: &str, pattern: &mut Pattern) -> Result<()> {
    read(format!("{}\n", text.trim_start()).as_bytes(), pattern)
}

pub fn read(bytes: &[u8], pattern: &mut Pattern) -> Result<()> {
    let mut board = match png::detect(bytes) {
        true => png::read(bytes)?,
        false => netpbm::read(bytes)?,
    };
    let mut note = |message: String| pattern.remarks.push(Remark::note(Error::new(message)));
    let scale = magnification(&board);
    if scale >= LEAST_MAGNIFICATION {
        board = shrunk(&board, scale as usize);
        note(format!(
            "each square of {scale}x{scale} pixels is read as one cell"
        ));
    }
    let alive = board.values().iter().filter(|&&state| state == 1).count();
    if 2 * alive > board.values().len() {
        note("dark pixels are read as live cells, and most of these are dark".to_owned());
    }
    pattern.draw(&board)
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!(
        "the picture is damaged ({cause}); save it again as PNG or PBM"
    ))
}

/// A header is held to the limits before any pixel is decoded.
fn check_size(size: Size) -> Result<()> {
    let side = limits::PICTURE_SIDE;
    if size.longer_side() > side {
        fail!("a picture of {size} pixels is past the limit of {side} a side; use a smaller one");
    }
    if size.area() == 0 {
        fail!("the picture has no pixels; save it again as PNG or PBM");
    }
    Ok(())
}

/// A pixel's `samples` are its grey or its three colours, and then perhaps its opacity.
fn state_of(samples: &[u8]) -> State {
    let (colors, opacity) = match samples {
        [_] | [_, _, _] => (samples, u8::MAX),
        _ => (&samples[..samples.len() - 1], samples[samples.len() - 1]),
    };
    // A lone grey stands for all three colours.
    let shares = colors.iter().cycle().zip(SHARES_OF_GREY);
    let weighed = shares.map(|(&color, share)| u32::from(color) * share);
    let grey = weighed.sum::<u32>() / 10_000;
    State::from((255 - grey) * u32::from(opacity) >= MID_GREY * 255)
}

/// The side of the largest squares that tile the picture and are each of one colour. A picture of
/// only one colour gives no sign of being magnified.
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
    match side {
        0 => 1,
        _ => gcd(side, gcd(width as u64, height as u64)),
    }
}

fn shrunk(pixels: &Raster<State>, scale: usize) -> Raster<State> {
    let rows = pixels.rows().step_by(scale);
    let states = rows.flat_map(|row| row.iter().step_by(scale).copied());
    Raster::new(pixels.size().map(|side| side / scale), states.collect())
}
