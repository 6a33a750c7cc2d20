//! Where each control of the settings window lies.
//!
//! Lengths here are in units, which are pixels in a window of the usual size. The whole panel is
//! scaled to suit any other.

use std::ops::Range;

use super::form::{Control, SWITCHES, Slider};
use crate::core::base::{Point, Rect, Size};

pub const WINDOW: Size = Size::new(1040, 620);

const PANEL_WIDTH: i64 = 440;
const MIN_PREVIEW_WIDTH: i64 = 200;
const LEFT: i64 = 18;
const RIGHT: i64 = PANEL_WIDTH - LEFT;

pub const SCENE_COLUMNS: usize = 2;
pub const SCENE_ROWS: usize = 12;
const THEME_COLUMNS: usize = 4;

pub const SCENES_HEADING: Rect = across(14, 30);
pub const SCENE_LIST: Rect = across(46, 23 * SCENE_ROWS as i64);
pub const THEMES_HEADING: Rect = across(332, 30);
const THEME_ROW: Rect = across(364, 26);
const PACE: Rect = across(456, 30);
const BRIGHTNESS: Rect = across(486, 30);
const SWITCH_ROW: Rect = across(526, 26);
pub const FOOTER: Rect = across(572, 32);
const DONE: Rect = FOOTER.with_cols(RIGHT - 90..FOOTER.right);

/// The room to the left of a slider's track for its name, and to the right for its value.
const SLIDER_NAME_WIDTH: i64 = 108;
const SLIDER_VALUE_WIDTH: i64 = 66;

const fn across(top: i64, height: i64) -> Rect {
    Rect::spanning(top..top + height, LEFT..RIGHT)
}

pub struct FormLayout {
    pub size: Size,
    /// Pixels to a unit.
    pub scale: f32,
    /// The rows of the list of scenes that have been scrolled out of sight above it.
    pub scroll: usize,
    scenes: usize,
}

impl FormLayout {
    pub fn new(scenes: usize) -> Self {
        Self {
            size: WINDOW,
            scale: 1.0,
            scroll: 0,
            scenes,
        }
    }

    pub fn resize(&mut self, size: Size) {
        let by_width = size.width as f32 / (PANEL_WIDTH + MIN_PREVIEW_WIDTH) as f32;
        self.scale = by_width.min(size.height as f32 / WINDOW.height as f32);
        self.size = size;
    }

    /// The pixels of an `area` that is given in units.
    pub fn pixels(&self, area: Rect) -> Rect {
        let scaled = |units: i64| (units as f32 * self.scale).round() as i64;
        Rect {
            top: scaled(area.top),
            left: scaled(area.left),
            bottom: scaled(area.bottom),
            right: scaled(area.right),
        }
    }

    pub fn units(&self, pixel: Point) -> Point {
        let unscaled = |pixels: i64| (pixels as f32 / self.scale).floor() as i64;
        Point::new(unscaled(pixel.row), unscaled(pixel.col))
    }

    /// The pixels of the panel, which has the preview to its right.
    pub fn panel(&self) -> Rect {
        let right = (PANEL_WIDTH as f32 * self.scale) as i64;
        Rect::from(self.size).with_cols(0..right)
    }

    /// The pixels of the preview.
    pub fn preview(&self) -> Rect {
        Rect::from(self.size).with_cols(self.panel().right..self.size.width as i64)
    }

    pub fn scene_rows(&self) -> usize {
        self.scenes.div_ceil(SCENE_COLUMNS)
    }

    fn scenes_in_sight(&self) -> Range<usize> {
        self.scroll * SCENE_COLUMNS..(self.scroll + SCENE_ROWS) * SCENE_COLUMNS
    }

    pub fn scroll_by(&mut self, rows: isize) {
        let most = self.scene_rows().saturating_sub(SCENE_ROWS);
        self.scroll = self.scroll.saturating_add_signed(rows).min(most);
    }

    /// Scrolls no further than it takes to bring `control` into sight.
    pub fn reveal(&mut self, control: Control) {
        if let Control::Scene(index) = control {
            let row = index / SCENE_COLUMNS;
            self.scroll = self.scroll.clamp(row.saturating_sub(SCENE_ROWS - 1), row);
        }
    }

    /// Where `control` lies, unless it is scrolled out of sight.
    pub fn place(&self, control: Control) -> Option<Rect> {
        let in_sight = self.scenes_in_sight();
        Some(match control {
            Control::Scene(index) if !in_sight.contains(&index) => return None,
            Control::Scene(index) => {
                let height = SCENE_LIST.size().height / SCENE_ROWS;
                let first_row = across(SCENE_LIST.top, height as i64);
                slot(first_row, SCENE_COLUMNS, index - in_sight.start)
            }
            Control::Theme(index) => slot(THEME_ROW, THEME_COLUMNS, index),
            Control::Slider(Slider::Pace) => PACE,
            Control::Slider(Slider::Brightness) => BRIGHTNESS,
            Control::Switch(switch) => {
                let index = SWITCHES.iter().position(|&other| other == switch)?;
                slot(SWITCH_ROW, THEME_COLUMNS, index)
            }
            Control::Done => DONE,
        })
    }
}

/// The place of number `index` in a grid of the given number of `columns`, which starts with
/// `first_row`.
fn slot(first_row: Rect, columns: usize, index: usize) -> Rect {
    let size = Size::new(first_row.size().width / columns, first_row.size().height);
    let offset = Point::new(
        (index / columns * size.height) as i64,
        (index % columns * size.width) as i64,
    );
    Rect::new(first_row.corner() + offset, size)
}

/// The part of a slider's `place` that its knob moves along.
pub fn track(place: Rect) -> Rect {
    place.with_cols(place.left + SLIDER_NAME_WIDTH..place.right - SLIDER_VALUE_WIDTH)
}
