//! Choosing how to compress each frame.
//!
//! Which way is best depends on the scene, so each is tried on a band across the frame's middle. In
//! a busy scene that can cost more than the frame itself, and seldom changes the choice.
//! There, one trial serves a group of frames.

use std::sync::OnceLock;

use super::lzw;
use super::runs::{PixelRun, RepeatedRows, Runs, SeeThrough};
use crate::core::base::{Rect, Size};
use crate::export::animation::Picture;

/// One way to compress a frame.
#[derive(Clone, Copy)]
pub struct Method {
    pub see_through: Option<SeeThrough>,
    cuts_early: bool,
}

const OPAQUE: Method = Method {
    see_through: None,
    cuts_early: false,
};
/// They suit, in turn: changes on a grid, scattered trails, broad waves, a boiling soup, and fine
/// noise.
const METHODS: [Method; 5] = [
    Method {
        see_through: Some(SeeThrough::IfLongerBy(0)),
        cuts_early: true,
    },
    Method {
        see_through: Some(SeeThrough::Always),
        cuts_early: true,
    },
    Method {
        see_through: Some(SeeThrough::IfLongerBy(1)),
        cuts_early: false,
    },
    Method {
        see_through: Some(SeeThrough::IfLongerBy(16)),
        cuts_early: false,
    },
    OPAQUE,
];

/// A band has about this many runs. A frame with more is busy.
const TRIAL_RUNS: usize = 3000;

/// A choice that serves a whole group is worth a band that is this many times as large.
const BANDS_FOR_A_GROUP: usize = 2;

pub const FRAMES_PER_GROUP: usize = 12;

/// A picture to compress.
#[derive(Clone)]
pub struct Source {
    pub picture: Picture,
    /// These rows equal the row above, both in this picture and in the one before.
    pub repeats: RepeatedRows,
}

/// Frames that follow each other. Whichever thread comes first works out what they share, always
/// from the same frame, so that the bytes do not depend on the threads.
pub struct FrameGroup {
    first: Source,
    /// There is none if the first frame is not busy.
    method: OnceLock<Option<Method>>,
}

/// A frame, and the index that leaves a pixel as it was before.
pub struct Frame<'a> {
    source: &'a Source,
    transparent: Option<u8>,
    pub area: Rect,
}

impl FrameGroup {
    pub fn new(first: Source) -> Self {
        Self {
            first,
            method: OnceLock::new(),
        }
    }

    pub fn method_for(&self, frame: &Frame) -> Method {
        if !frame.can_be_seen_through() {
            return OPAQUE;
        }
        let shared = self.method.get_or_init(|| {
            let first = Frame::new(&self.first, frame.transparent);
            let runs = first.count_runs();
            let is_busy = first.can_be_seen_through() && runs > TRIAL_RUNS;
            is_busy.then(|| first.best_method(runs / BANDS_FOR_A_GROUP))
        });
        shared.unwrap_or_else(|| frame.best_method(frame.count_runs()))
    }
}

impl<'a> Frame<'a> {
    pub fn new(source: &'a Source, transparent: Option<u8>) -> Self {
        Self {
            source,
            transparent,
            area: source.picture.changed(),
        }
    }

    fn can_be_seen_through(&self) -> bool {
        self.source.picture.before.is_some() && self.transparent.is_some()
    }

    fn runs(&self, area: Rect, method: Method) -> Vec<PixelRun> {
        let Source { picture, repeats } = self.source;
        let Picture { pixels, before, .. } = picture;
        match (before, self.transparent, method.see_through) {
            (Some(before), Some(index), Some(choice)) => {
                Runs::see_through(pixels, before, repeats, area, index, choice).0
            }
            _ => Runs::opaque(pixels, repeats, area).0,
        }
    }

    fn count_runs(&self) -> usize {
        self.runs(self.area, METHODS[0]).len()
    }

    /// The best on a band that would have [`TRIAL_RUNS`] if the frame had the given number of
    /// `runs`.
    fn best_method(&self, runs: usize) -> Method {
        let Size { width, height } = self.area.size();
        let band_height = (height * TRIAL_RUNS).div_ceil(runs).min(height);
        let band = Rect::around(self.area.centre(), Size::new(width, band_height));
        let size_of_band = |&method: &Method| self.compress(band, method).len();
        METHODS
            .into_iter()
            .min_by_key(size_of_band)
            .unwrap_or(OPAQUE)
    }

    pub fn compress(&self, area: Rect, method: Method) -> Vec<u8> {
        lzw::compress(&self.runs(area, method), method.cuts_early)
    }
}
