//! PBM, PGM and PPM.
//!
//! The header is `P` and a digit, the width, the height, and the sample for white unless it is a
//! PBM. The digits 1, 2 and 3 are for bits, greys and colours as text, and 4, 5 and 6 for the same
//! as bytes. The `image` crate reads these too, but would add a fifteenth to the time of a build.

use super::{Grey, check_size, damaged, grey_of};
use crate::base::{Raster, Result, Size};

const CUT_SHORT: &str = "it ends too soon";

pub fn detect(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'1'..=b'6', b' ' | b'\t' | b'\r' | b'\n', ..])
}

pub fn read(bytes: &[u8]) -> Result<Raster<Grey>> {
    let [b'P', kind, rest @ ..] = bytes else {
        return Err(damaged("it does not start with P and a digit"));
    };
    let mut input = Input(rest);
    let size = Size::new(input.number()? as usize, input.number()? as usize);
    check_size(size)?;
    let greys = match kind {
        b'1' => (0..size.area()).map(|_| input.bit()).collect(),
        b'2' => input.pixels::<1>(size, true),
        b'3' => input.pixels::<3>(size, true),
        b'4' => input.packed_bits(size),
        b'5' => input.pixels::<1>(size, false),
        _ => input.pixels::<3>(size, false),
    };
    Ok(Raster::new(size, greys?))
}

/// The bytes that are still to be read.
struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| damaged(CUT_SHORT))
    }

    fn take_while(&mut self, is_wanted: impl Fn(&u8) -> bool) -> &'a [u8] {
        let count = self.0.iter().take_while(|byte| is_wanted(byte)).count();
        self.0.split_off(..count).unwrap_or_default()
    }

    fn skip_comment(&mut self) {
        if self.0.starts_with(b"#") {
            self.take_while(|byte| !b"\r\n".contains(byte));
        }
    }

    fn skip_blanks(&mut self) {
        self.skip_comment();
        while !self.take_while(u8::is_ascii_whitespace).is_empty() {
            self.skip_comment();
        }
    }

    fn number(&mut self) -> Result<u32> {
        self.skip_blanks();
        let word = self.take_while(|&byte| !byte.is_ascii_whitespace() && byte != b'#');
        if word.is_empty() {
            return Err(damaged(CUT_SHORT));
        }
        let number = String::from_utf8_lossy(word).parse();
        number.map_err(|_| damaged("it has something else where a number should be"))
    }

    /// Exactly one blank follows a header, since the first sample may look like another.
    fn end_header(&mut self) -> Result<()> {
        self.skip_comment();
        self.take(1).map(drop)
    }

    /// A 1 is black, and needs no blank after it.
    fn bit(&mut self) -> Result<Grey> {
        self.skip_blanks();
        match self.take(1)? {
            b"0" => Ok(Grey::MAX),
            b"1" => Ok(0),
            _ => Err(damaged("it has something else where a 0 or a 1 should be")),
        }
    }

    /// Each row starts in the top bit of a new byte.
    fn packed_bits(&mut self, size: Size) -> Result<Vec<Grey>> {
        self.end_header()?;
        let row_bytes = size.width.div_ceil(8);
        let rows = self.take(row_bytes * size.height)?.chunks(row_bytes);
        let bits =
            |row: &'a [u8]| (0..size.width).map(move |col| row[col / 8] >> (7 - col % 8) & 1);
        Ok(rows
            .flat_map(bits)
            .map(|bit| (1 - bit) * Grey::MAX)
            .collect())
    }

    fn pixels<const SAMPLES: usize>(&mut self, size: Size, is_text: bool) -> Result<Vec<Grey>> {
        let white = self.number()?;
        if !(1..=u16::MAX.into()).contains(&white) {
            return Err(damaged("its white is not from 1 to 65535"));
        }
        self.end_header()?;
        let mut greys = Vec::new();
        for _ in 0..size.area() {
            let mut pixel = [0; SAMPLES];
            for sample in &mut pixel {
                let level = if is_text {
                    self.number()?
                } else {
                    self.binary_sample(white)?
                };
                *sample = ((level.min(white) * 255 + white / 2) / white) as u8;
            }
            greys.push(grey_of(&pixel));
        }
        Ok(greys)
    }

    /// It has two bytes, the high one first, if `white` needs them.
    fn binary_sample(&mut self, white: u32) -> Result<u32> {
        let bytes = self.take(if white > 255 { 2 } else { 1 })?;
        Ok(bytes
            .iter()
            .fold(0, |high, &low| high << 8 | u32::from(low)))
    }
}
