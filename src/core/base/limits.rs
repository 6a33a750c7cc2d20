//! The sizes past which lifereel refuses, before the memory is taken.

use super::words::{as_memory, as_power};

/// Bytes in an input file, also once unzipped.
pub const INPUT_BYTES: usize = 64 << 20;
/// Bytes in a font, which may hold every Chinese character in several weights.
pub const FONT_BYTES: usize = 256 << 20;
/// The values and keys of one preset, each of which costs the TOML parser some hundred bytes.
pub const PRESET_ITEMS: usize = 2_000_000;
/// Lines in the boards that a program printed.
pub const PRINTED_LINES: usize = 1 << 21;
/// Cells in all of those boards together: as many as the largest file can spell out.
pub const PRINTED_CELLS: usize = INPUT_BYTES;
/// Cells on a bounded board.
pub const BOARD_CELLS: usize = 1 << 28;
/// Memory held by a board.
pub const BOARD_BYTES: usize = 1 << 30;
/// How far from the origin a cell may lie.
pub const COORDINATE: i64 = 1 << 60;
/// Live cells on the open plane, which HashLife can hold far more of than it has bytes.
pub const POPULATION: u64 = 1 << 62;
/// Steps from the start, with room left to add a generation's number to them.
pub const STEPS: u64 = 1 << 62;
/// Unbroken stretches of cells in a pattern: as many as the largest two-state RLE file can hold.
pub const PATTERN_RUNS: usize = INPUT_BYTES / 2;
/// Transitions in a rule table, counting one for each value of its bound variables.
pub const TABLE_ROWS: usize = 1 << 20;
/// Pixels along a picture's side.
pub const PICTURE_SIDE: usize = 16_384;
/// Pixels in a picture that is read. A tiny file can unpack to this many, of up to 8 bytes each.
pub const PIXELS_READ: usize = 1 << 26;
/// A look takes many bytes for each pixel, so its pictures have no more of them than this.
pub const LOOK_PIXELS: usize = 1 << 25;
/// Frames in an export.
pub const FRAMES: u64 = 100_000;
/// Panels on a sheet.
pub const PANELS: u64 = 400;
/// Panels on all the pages of a PDF.
pub const PAGED_PANELS: u64 = 4000;
/// Cells on a board that a student is to work on a web page.
pub const PRACTICE_CELLS: usize = 2500;
/// Boards in one animation or web page.
pub const SIDE_BY_SIDE: usize = 36;
/// Cells in all the panels of an SVG, a PDF or a web page, past which a viewer would choke.
pub const VECTOR_CELLS: usize = 1 << 25;
/// Patterns scattered by one preset, each of which is checked against all the others.
pub const COPIES: usize = 5_000;
/// How deep presets may place other presets.
pub const NESTING: usize = 8;

/// [`BOARD_CELLS`] as a message names it.
pub fn board_cells() -> String {
    format!("the limit of {} cells", as_power(BOARD_CELLS as u64))
}

/// [`BOARD_BYTES`] as a message names it.
pub fn board_bytes() -> String {
    format!("the limit of {}", as_memory(BOARD_BYTES))
}

/// [`COORDINATE`] as a message names it.
pub fn coordinates() -> String {
    let reach = as_power(COORDINATE as u64);
    format!("the limit of ±{reach} on coordinates")
}
