//! A frame's pixels as runs of one index, which is how the compressor takes them.

use std::sync::Arc;

use crate::core::base::{Raster, Rect};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PixelRun {
    pub index: u8,
    pub len: u32,
}

/// When an unchanged pixel is left transparent.
#[derive(Clone, Copy, PartialEq)]
pub enum SeeThrough {
    Always,
    /// Only where the transparent run would be at least this many pixels longer than a run of the
    /// pixel's own colour.
    IfLongerBy(usize),
}

/// For each row, whether it is the same as the one above. A cell is many pixels tall, so most are.
#[derive(Clone)]
pub struct RepeatedRows(Arc<[bool]>);

impl RepeatedRows {
    pub fn of(picture: &Raster<u8>) -> Self {
        let repeats = |row| row > 0 && picture.row(row) == picture.row(row - 1);
        Self(picture.rect().rows().map(repeats).collect())
    }

    /// The rows that are repeated in the `other` picture too.
    pub fn and(&self, other: &Self) -> Self {
        Self(
            self.0
                .iter()
                .zip(&*other.0)
                .map(|(&a, &b)| a && b)
                .collect(),
        )
    }
}

/// A list of runs in which neighbours always differ, even from the end of one row to the start of
/// the next.
#[derive(Default)]
pub struct Runs(pub Vec<PixelRun>);

impl Runs {
    /// Makes runs of `area` by calling `scan` on a row at a time. A row that `repeats` reuses
    /// the runs of the one above.
    fn of_rows(area: Rect, repeats: &RepeatedRows, mut scan: impl FnMut(i64, &mut Self)) -> Self {
        let mut all = Self::default();
        let mut line = Self::default();
        for row in area.rows() {
            if row == area.top || !repeats.0[row as usize] {
                line.0.clear();
                scan(row, &mut line);
            }
            // Only a row's first run can join up with the run before it.
            let first = line.0[0];
            all.push(first.index, first.len as usize);
            all.0.extend_from_slice(&line.0[1..]);
        }
        all
    }

    #[inline]
    fn push(&mut self, index: u8, len: usize) {
        match self.0.last_mut() {
            Some(last) if last.index == index => last.len += len as u32,
            _ => self.0.push(PixelRun {
                index,
                len: len as u32,
            }),
        }
    }

    /// The runs of `area` with every pixel in its own colour.
    pub fn opaque(picture: &Raster<u8>, repeats: &RepeatedRows, area: Rect) -> Self {
        Self::of_rows(area, repeats, |row, runs| {
            let mut rest = picture.row_within(row, area);
            while let Some(&index) = rest.first() {
                let len = first_run_len(rest);
                runs.push(index, len);
                rest = &rest[len..];
            }
        })
    }

    /// The runs of `area`, in which pixels that are the same as `before` may take the
    /// `transparent` index. `choice` says which of them do.
    pub fn see_through(
        picture: &Raster<u8>,
        before: &Raster<u8>,
        repeats: &RepeatedRows,
        area: Rect,
        transparent: u8,
        choice: SeeThrough,
    ) -> Self {
        Self::of_rows(area, repeats, |row, runs| {
            let mut now = picture.row_within(row, area);
            let mut then = before.row_within(row, area);
            while let Some(&index) = now.first() {
                let unchanged = common_prefix_len(now, then);
                let same_color = first_run_len(now);
                let is_transparent = match choice {
                    SeeThrough::Always => unchanged > 0,
                    SeeThrough::IfLongerBy(lead) => unchanged >= same_color + lead,
                };
                let len = if is_transparent {
                    unchanged
                } else if choice == SeeThrough::Always {
                    // The run stops at the first unchanged pixel, which must be transparent.
                    let old_pixels = then[..same_color].iter();
                    old_pixels.take_while(|&&old| old != index).count()
                } else {
                    same_color
                };
                runs.push(if is_transparent { transparent } else { index }, len);
                now = &now[len..];
                then = &then[len..];
            }
        })
    }
}

/// How many of `pixels`, which must not be empty, are the same as the first before one differs.
#[inline]
fn first_run_len(pixels: &[u8]) -> usize {
    1 + common_prefix_len(pixels, &pixels[1..])
}

/// How many bytes `a` and `b` have in common at the start, compared eight at a time.
#[inline]
fn common_prefix_len(a: &[u8], b: &[u8]) -> usize {
    let mut count = 0;
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        let difference = u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b);
        if difference != 0 {
            return count + difference.trailing_zeros() as usize / 8;
        }
        count += 8;
    }
    let tail = a[count..].iter().zip(&b[count..]);
    count + tail.take_while(|(a, b)| a == b).count()
}
