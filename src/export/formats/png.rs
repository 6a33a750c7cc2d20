//! PNG and APNG, with a palette and as few bits a pixel as it allows. Only the frames of a look
//! have none.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use flate2::write::ZlibEncoder;
use flate2::{Compress, Compression};
use png::chunk::ChunkType;
use png::{BitDepth, ColorType, Encoder, EncodingError, Filter, PixelDimensions, Unit, Writer};

use crate::core::base::{Color, Error, Raster, Rect, Result, Size, file};
use crate::export::animation::Animation;
use crate::export::sheet::{DOTS_PER_INCH, Sheet};

/// Matches further up than this many rows cost more to point at than they save, so a window that
/// small is both quicker and tighter.
const WINDOW_ROWS: usize = 8;

const METRES_PER_INCH: f32 = 0.0254;

impl From<EncodingError> for Error {
    fn from(error: EncodingError) -> Self {
        match error {
            EncodingError::IoError(cause) => cause.into(),
            other => Self::new(other),
        }
    }
}

pub enum Pixels<'a> {
    Indexed(Arc<Raster<u8>>, &'a [Color]),
    TrueColor(Raster<Color>),
}

pub fn write_sheet(out: &mut dyn Write, sheet: &Sheet) -> Result<()> {
    let mut palette = sheet.palette();
    let picture = palette.render(&sheet.pages[0]);
    let mut encoder = encoder(out, picture.size(), palette.colors(), Some(&sheet.title))?;
    let per_metre = (DOTS_PER_INCH / METRES_PER_INCH).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: Unit::Meter,
    }));
    Ok(write_still(encoder, &picture, palette.colors())?.finish()?)
}

/// A still picture that ends with a chunk of this `kind` and `data`.
pub fn frame(
    picture: &Pixels,
    title: Option<&str>,
    (kind, data): ([u8; 4], &[u8]),
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = match picture {
        Pixels::Indexed(indices, colors) => write_still(
            encoder(&mut bytes, indices.size(), colors, title)?,
            indices,
            colors,
        )?,
        Pixels::TrueColor(colors) => {
            let mut encoder = titled(&mut bytes, colors.size(), title)?;
            encoder.set_color(ColorType::Rgb);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(colors.map(Color::channels).values().as_flattened())?;
            writer
        }
    };
    writer.write_chunk(ChunkType(kind), data)?;
    writer.finish()?;
    Ok(bytes)
}

pub fn write_animation(path: &Path, animation: &Animation) -> Result<u64> {
    file::write(path, |out| encode_animation(out, animation))
}

fn encode_animation(out: &mut dyn Write, animation: &Animation) -> Result<()> {
    let mut encoder = encoder(out, animation.size(), animation.colors(), animation.title())?;
    encoder.set_animated(animation.count() as u32, animation.plays_once().into())?;
    let mut writer = encoder.write_header()?;
    for (frame, picture) in (0..).zip(animation.pictures()?) {
        let picture = picture?;
        match animation.hold(frame) {
            0.0 => writer.set_frame_delay(1000, (animation.fps * 1000.0).round() as u16)?,
            hold => {
                let seconds = 1.0 / animation.fps + hold;
                writer.set_frame_delay((100.0 * seconds).round() as u16, 100)?;
            }
        }
        let area = picture.changed();
        writer.reset_frame_position()?;
        writer.set_frame_dimension(area.size().width as u32, area.size().height as u32)?;
        writer.set_frame_position(area.left as u32, area.top as u32)?;
        writer.write_image_data(&packed(&picture.pixels, area, depth(animation.colors())))?;
    }
    Ok(writer.finish()?)
}

fn encoder<W: Write>(
    out: W,
    size: Size,
    colors: &[Color],
    title: Option<&str>,
) -> Result<Encoder<'static, W>> {
    let mut encoder = titled(out, size, title)?;
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(depth(colors));
    encoder.set_palette(
        colors
            .iter()
            .flat_map(|color| color.channels())
            .collect::<Vec<u8>>(),
    );
    if let Some(clear) = colors.iter().position(|&color| color == Color::TRANSPARENT) {
        encoder.set_trns([vec![u8::MAX; clear], vec![0]].concat());
    }
    // Indices are not quantities, so differences between them only add noise.
    encoder.set_filter(Filter::NoFilter);
    Ok(encoder)
}

fn titled<W: Write>(out: W, size: Size, title: Option<&str>) -> Result<Encoder<'static, W>> {
    let mut encoder = Encoder::new(out, size.width as u32, size.height as u32);
    if let Some(title) = title {
        encoder.add_itxt_chunk("Title".to_owned(), title.to_owned())?;
    }
    Ok(encoder)
}

fn write_still<W: Write>(
    encoder: Encoder<W>,
    picture: &Raster<u8>,
    colors: &[Color],
) -> Result<Writer<W>> {
    let mut writer = encoder.write_header()?;
    let pixels = packed(picture, picture.rect(), depth(colors));
    let row_bytes = pixels.len() / picture.size().height;
    let unfiltered: Vec<&[u8]> = pixels
        .chunks(row_bytes)
        .flat_map(|row| [&[0], row])
        .collect();
    // The `png` crate has no setting for the window, so the compressing is done here.
    let window_bits = (WINDOW_ROWS * row_bytes)
        .next_power_of_two()
        .ilog2()
        .clamp(11, 15) as u8;
    let compress = Compress::new_with_window_bits(Compression::new(7), true, window_bits);
    let mut deflater = ZlibEncoder::new_with_compress(Vec::new(), compress);
    deflater.write_all(&unfiltered.concat())?;
    writer.write_chunk(png::chunk::IDAT, &deflater.finish()?)?;
    Ok(writer)
}

fn depth(colors: &[Color]) -> BitDepth {
    match colors.len() {
        0..=2 => BitDepth::One,
        3..=4 => BitDepth::Two,
        5..=16 => BitDepth::Four,
        _ => BitDepth::Eight,
    }
}

/// The rows of `area`, each packed into whole bytes.
fn packed(picture: &Raster<u8>, area: Rect, depth: BitDepth) -> Vec<u8> {
    let pack = match depth {
        BitDepth::One => pack::<8>,
        BitDepth::Two => pack::<4>,
        BitDepth::Four => pack::<2>,
        BitDepth::Eight | BitDepth::Sixteen => pack::<1>,
    };
    let row_bytes = (area.size().width * depth as usize).div_ceil(8);
    let mut bytes = Vec::with_capacity(row_bytes * area.size().height);
    for row in area.rows() {
        if row > area.top && picture.row_within(row, area) == picture.row_within(row - 1, area) {
            bytes.extend_from_within(bytes.len() - row_bytes..);
        } else {
            pack(picture.row_within(row, area), &mut bytes);
        }
    }
    bytes
}

fn pack<const PER_BYTE: usize>(pixels: &[u8], bytes: &mut Vec<u8>) {
    let byte = |pixels: &[u8]| {
        (1..).zip(pixels).fold(0, |byte, (place, pixel)| {
            byte | pixel << (8 - place * 8 / PER_BYTE)
        })
    };
    let (whole, rest) = pixels.as_chunks::<PER_BYTE>();
    bytes.extend(whole.iter().map(|pixels| byte(pixels)));
    bytes.extend((!rest.is_empty()).then(|| byte(rest)));
}
