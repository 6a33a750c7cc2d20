//! PNG, which the `png` crate decodes.

use std::io::Cursor;

use png::{Decoder, Limits, Transformations};

use super::{Grey, check_size, damaged, grey_of};
use crate::base::{Raster, Result, Size, fail, limits};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// The board needs the other half of the limit.
const MOST_BYTES: usize = limits::BOARD_BYTES / 2;

pub fn detect(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn read(bytes: &[u8]) -> Result<Raster<Grey>> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: MOST_BYTES });
    decoder.set_transformations(Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let size = Size::new(width as usize, height as usize);
    check_size(size)?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    let samples_a_pixel = reader.output_color_type().0.samples();
    if size.area() * samples_a_pixel > MOST_BYTES {
        let limit = limits::board_bytes();
        fail!("reading this picture would go past {limit}; save it in black and white");
    }
    let mut samples = vec![0; size.area() * samples_a_pixel];
    reader.next_frame(&mut samples).map_err(damaged)?;
    let greys = samples.chunks(samples_a_pixel).map(grey_of);
    Ok(Raster::new(size, greys.collect()))
}
