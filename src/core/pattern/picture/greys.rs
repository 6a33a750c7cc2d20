//! A picture file's pixels, as shades of grey.

use std::fmt::Display;
use std::io::Cursor;

use image::{DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader, Pixel};

use crate::core::base::words::as_power;
use crate::core::base::{Error, Raster, Result, Size, fail, limits};

/// How light a pixel is when it is laid over white, from 0 to 255.
pub type Grey = u8;

pub fn detect(bytes: &[u8]) -> bool {
    match image::guess_format(bytes) {
        // A course's file may well open with a name such as `P1.txt`.
        Ok(ImageFormat::Pnm) => bytes.get(2).is_some_and(u8::is_ascii_whitespace),
        format => matches!(format, Ok(ImageFormat::Png)),
    }
}

pub fn read(bytes: &[u8]) -> Result<Raster<Grey>> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let size = Size::new(width as usize, height as usize);
    const REMEDY: &str = "save it with a pixel for each cell, or as RLE";
    let side = limits::PICTURE_SIDE;
    if size.longer_side() > side {
        fail!("a picture of {size} pixels is past the limit of {side} a side; {REMEDY}");
    }
    if size.area() == 0 {
        fail!("the picture has no pixels; save it again as PNG or PBM");
    }
    if size.area() > limits::PIXELS_READ {
        let limit = as_power(limits::PIXELS_READ as u64);
        fail!("a picture of {size} is past the limit of {limit} pixels; {REMEDY}");
    }
    let picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let greys = picture.pixels().map(|(_, _, pixel)| {
        let [grey, opacity] = pixel.to_luma_alpha().0.map(u32::from);
        (255 - (255 - grey) * opacity / 255) as Grey
    });
    Ok(Raster::new(size, greys.collect()))
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!(
        "the picture is damaged ({cause}); save it again as PNG or PBM"
    ))
}
