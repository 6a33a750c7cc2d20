//! Measures of a show that read only its pixels, as a viewer would.

use std::collections::{HashMap, VecDeque};

use crate::core::base::{Color, Point, Raster, Rect, Size};

/// Colours that differ by no more than this in every channel look the same.
const TOLERANCE: u8 = 24;

fn differ(one: Color, other: Color) -> bool {
    let mut channels = one.channels().into_iter().zip(other.channels());
    channels.any(|(one, other)| one.abs_diff(other) > TOLERANCE)
}

/// The share of the pixels that differ from the commonest colour.
pub fn lit_share(screen: &Raster<Color>) -> f64 {
    let pixels = screen.values();
    let mut counts: HashMap<Color, usize> = HashMap::new();
    // A sample is enough to find the commonest.
    for &pixel in pixels.iter().step_by(61) {
        *counts.entry(pixel).or_default() += 1;
    }
    let commonest = counts
        .into_iter()
        .max_by_key(|&(color, count)| (count, color.0))
        .unwrap()
        .0;
    let lit = pixels.iter().filter(|&&pixel| differ(pixel, commonest));
    lit.count() as f64 / pixels.len() as f64
}

/// The share of a 16x9 grid of tiles in which anything has changed.
pub fn changed_share(before: &Raster<Color>, now: &Raster<Color>) -> f64 {
    let grid = Size::new(16, 9);
    let tile = Size::new(
        now.size().width / grid.width,
        now.size().height / grid.height,
    );
    let has_changed = |place: &Point| {
        let corner = Point::new(
            place.row * tile.height as i64,
            place.col * tile.width as i64,
        );
        let mut pixels = Rect::new(corner, tile).points();
        pixels.any(|pixel| differ(before[pixel], now[pixel]))
    };
    Rect::from(grid).points().filter(has_changed).count() as f64 / grid.area() as f64
}

/// The mean of all channels, from 0 to 255.
pub fn brightness(screen: &Raster<Color>) -> f64 {
    let channels = screen
        .values()
        .iter()
        .step_by(7)
        .flat_map(|pixel| pixel.channels());
    channels.clone().map(f64::from).sum::<f64>() / channels.count() as f64
}

/// WCAG 2.3.1's measure of general and red flashes. It shares no code with the saver's own meter.
pub struct Flashes {
    linear: Vec<f32>,
    pixels: Raster<[Trace; 2]>,
    /// The greatest share of a 341x256 field that has flashed more than three times in a second.
    pub worst: f64,
}

#[derive(Clone, Copy, Default)]
struct Trace {
    extreme: f32,
    is_falling: bool,
    /// When the last seven swings were, the oldest first.
    swings: [f32; 7],
}

impl Flashes {
    /// One pixel in this many is watched, each way.
    const SPACING: usize = 5;

    pub fn new(screen: Size) -> Self {
        let linear = |value: u8| match f32::from(value) / 255.0 {
            level @ ..0.04045 => level / 12.92,
            level => ((level + 0.055) / 1.055).powf(2.4),
        };
        let trace = Trace {
            swings: [f32::NEG_INFINITY; 7],
            ..Trace::default()
        };
        Self {
            linear: (0..=255).map(linear).collect(),
            pixels: Raster::filled(screen.map(|side| side / Self::SPACING), [trace; 2]),
            worst: 0.0,
        }
    }

    pub fn observe(&mut self, screen: &Raster<Color>, time: f64) {
        let time = time as f32;
        let spacing = Self::SPACING as i64;
        let mut flashing = Raster::filled(self.pixels.size(), false);
        for place in flashing.rect().points() {
            let pixel = screen[Point::new(place.row * spacing, place.col * spacing)];
            let [red, green, blue] = pixel
                .channels()
                .map(|value| self.linear[usize::from(value)]);
            let is_red = red >= 0.8 * (red + green + blue);
            let [general, reddish] = &mut self.pixels[place];
            general.observe(0.2126 * red + 0.7152 * green + 0.0722 * blue, 0.1, time);
            reddish.observe(f32::from(is_red) * (red - green - blue) * 320.0, 20.0, time);
            flashing[place] = general.swings[0].max(reddish.swings[0]) > time - 1.0;
        }
        let field = Size::new(341, 256).map(|side| side / Self::SPACING);
        let mut rows = VecDeque::new();
        let mut columns = vec![0; flashing.size().width];
        for row in flashing.rows() {
            rows.push_back(row);
            let leaving = (rows.len() > field.height)
                .then(|| rows.pop_front())
                .flatten();
            for (col, count) in columns.iter_mut().enumerate() {
                *count += i32::from(row[col]) - i32::from(leaving.is_some_and(|row| row[col]));
            }
            for window in columns.windows(field.width).step_by(4) {
                let share = f64::from(window.iter().sum::<i32>()) / field.area() as f64;
                self.worst = self.worst.max(share);
            }
        }
    }
}

impl Trace {
    fn observe(&mut self, level: f32, swing: f32, time: f32) {
        let goes_on = (level < self.extreme) == self.is_falling;
        if goes_on {
            self.extreme = level;
        } else if (level - self.extreme).abs() >= swing {
            self.extreme = level;
            self.is_falling = !self.is_falling;
            self.swings.rotate_left(1);
            self.swings[6] = time;
        }
    }
}
