//! Counting flashes as WCAG 2.3.1 does.
//!
//! A flash is a swing in brightness and a swing back. More than three in a second are a danger if
//! they fill over a quarter of a 341x256 field. Swings to and from saturated red count too.

use std::collections::VecDeque;
use std::sync::LazyLock;

use crate::core::base::random::scramble;
use crate::core::base::{Canvas, Color, Point, Raster, Rect, Size};

pub const FIELD: Size = Size::new(341, 256);

/// This many swings in a second are more than three flashes.
pub const TOO_MANY_SWINGS: u32 = 7;

/// A swing is this much relative luminance.
const SWING: f32 = 0.1;

/// Changes among colours that are brighter than this do not count.
const BRIGHTEST: f32 = 0.8;

/// A swing in redness is 20 on a scale of 320.
const RED_SWING: f32 = 20.0 / 320.0;

/// The meter takes swings of this share of the true size, so as to notice them early.
const CAUTION: f32 = 0.8;

/// The meter watches one pixel in each square of this side, unless it is given another.
const SPACING: usize = 21;

static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    // This is sRGB's exact curve, since flashes among dark colours depend on its foot.
    std::array::from_fn(|value| match value as f32 / 255.0 {
        level @ ..0.04045 => level / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    })
});

/// The luminance and the redness of `color`, each counted in swings.
pub fn levels(color: Color) -> [f32; 2] {
    let linear = &*LINEAR;
    let [red, green, blue] = color.channels().map(|value| linear[usize::from(value)]);
    let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    let is_saturated = red >= 0.8 * (red + green + blue);
    let redness = if is_saturated {
        red - green - blue
    } else {
        0.0
    };
    [
        luminance.min(BRIGHTEST + SWING) / SWING,
        redness / RED_SWING,
    ]
}

/// The swings of one level.
#[derive(Debug, Clone, Copy, Default)]
pub struct Swings {
    /// The farthest that the level has gone in its present direction.
    extreme: f32,
    is_falling: bool,
    /// A bit for each frame that had a swing. The latest is the lowest.
    history: u64,
}

impl Swings {
    /// Says whether the `level` makes a swing.
    pub fn observe(&mut self, level: f32) -> bool {
        let retreat = if self.is_falling {
            level - self.extreme
        } else {
            self.extreme - level
        };
        let has_swung = retreat >= 1.0;
        if has_swung || retreat < 0.0 {
            self.extreme = level;
        }
        self.is_falling ^= has_swung;
        self.history = self.history << 1 | u64::from(has_swung);
        has_swung
    }

    /// How many swings there were in the last `frames` frames, of which 64 are remembered.
    #[inline]
    fn count(self, frames: usize) -> u32 {
        (self.history & !u64::MAX.unbounded_shl(frames as u32)).count_ones()
    }
}

/// Watches a screen for flashes.
pub struct FlashMeter {
    screen: Size,
    spacing: usize,
    probes: Raster<Probe>,
    /// When each frame of the last second was seen. The latest is first.
    times: VecDeque<f64>,
}

#[derive(Clone, Copy)]
struct Probe {
    pixel: Point,
    swings: [Swings; 2],
}

impl FlashMeter {
    pub fn new(screen: Size) -> Self {
        Self::with_spacing(screen, SPACING)
    }

    pub fn with_spacing(screen: Size, spacing: usize) -> Self {
        let grid = screen.map(|side| side / spacing);
        // Probes in a regular grid could all fall in the gaps between cells. Those of one row keep
        // to one line of pixels, which is far quicker to read.
        let jittered = |square: i64, key: u64| {
            square as usize * spacing + scramble(key) as u32 as usize % spacing
        };
        let probe = |(key, square): (u64, Point)| {
            let y = jittered(square.row, !square.row as u64);
            let x = jittered(square.col, key);
            Probe {
                pixel: Point::new(y as i64, x as i64),
                swings: Default::default(),
            }
        };
        let probes = (0..).zip(Rect::from(grid).points()).map(probe);
        Self {
            screen,
            spacing,
            probes: Raster::new(grid, probes.collect()),
            times: VecDeque::new(),
        }
    }

    /// Takes note of what is on the screen at this `time`, which is in seconds.
    pub fn observe(&mut self, canvas: &Canvas<Color>, time: f64) {
        if canvas.size() != self.screen {
            *self = Self::with_spacing(canvas.size(), self.spacing);
        }
        let (pixels, width) = (canvas.values(), self.screen.width);
        self.observe_with(|at| pixels[at.row as usize * width + at.col as usize], time);
    }

    /// The same, for a screen that is known only by the colour of any one pixel.
    pub fn observe_with(&mut self, color_at: impl Fn(Point) -> Color, time: f64) {
        // Fetching first lets the processor wait for many far-flung pixels at once.
        let colors = self.probes.map(|probe| color_at(probe.pixel));
        for (probe, &color) in self.probes.values_mut().iter_mut().zip(colors.values()) {
            for (swings, level) in probe.swings.iter_mut().zip(levels(color)) {
                swings.observe(level / CAUTION);
            }
        }
        self.times.push_front(time);
        self.times.truncate(self.frames_in(1.0));
    }

    fn frames_in(&self, seconds: f64) -> usize {
        let now = self.times.front().copied().unwrap_or_default();
        self.times.partition_point(|&time| now - time <= seconds)
    }

    /// The greatest share of any field that has swung at least `count` times in the last
    /// `seconds` seconds.
    pub fn share(&self, count: u32, seconds: f64) -> f32 {
        let frames = self.frames_in(seconds);

        let flashes = |swings: Swings| swings.count(frames) >= count;
        let flashing = self
            .probes
            .map(|probe| probe.swings.into_iter().any(flashes));
        let field = FIELD.map(|side| side / self.spacing);
        most_in_a_field(&flashing, field) as f32 / field.area() as f32
    }
}

fn most_in_a_field(marks: &Raster<bool>, field: Size) -> u32 {
    let mut most = 0;
    // These count the marks in each column, over the rows that the field spans.
    let mut columns = vec![0; marks.size().width];
    for row in marks.rect().rows() {
        for (count, &mark) in columns.iter_mut().zip(marks.row(row)) {
            *count += u32::from(mark);
        }
        if row >= field.height as i64 {
            for (count, &mark) in columns.iter_mut().zip(marks.row(row - field.height as i64)) {
                *count -= u32::from(mark);
            }
        }
        let mut sum = 0;
        for (col, count) in columns.iter().enumerate() {
            sum += count;
            sum -= col.checked_sub(field.width).map_or(0, |left| columns[left]);
            most = most.max(sum);
        }
    }
    most
}
