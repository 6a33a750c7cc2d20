//! Where each control of the settings window lies: a header across the top, and below it the
//! gallery of scenes, with the sample and the other controls at its side.
//!
//! Lengths here are in units, which are logical pixels in a window of the usual size. They grow and
//! shrink with the window, and any room that is left goes to the gallery.

use std::ops::Range;

use super::families::Family;
use super::form::{Control, Form, SLIDERS, SWITCHES, Slider};
use crate::core::base::{Point, Rect, Size};

pub const WINDOW: Size = Size::new(1120, 660);
pub const THUMBNAIL: Size = Size::new(152, 86);

const MARGIN: i64 = 14;
const HEADER_HEIGHT: i64 = 92;
const SIDE_WIDTH: i64 = 436;
const SAMPLE_HEIGHT: i64 = 216;
const TILE: Size = Size::new(THUMBNAIL.width + 10, THUMBNAIL.height + 36);
const HEADING_HEIGHT: i64 = 38;
const THEME_COLUMNS: usize = 3;
const THEMES_HEIGHT: usize = 84;

/// The room to the left of a slider's track for its name, and to the right for its value.
const SLIDER_NAME_WIDTH: i64 = 112;
const SLIDER_VALUE_WIDTH: i64 = 104;

/// The arrows keep to one of these, and Tab goes between them.
#[derive(Clone, Copy, PartialEq)]
pub enum Region {
    Header,
    Gallery,
    Side,
}

impl Region {
    pub fn of(control: Control) -> Self {
        match control {
            Control::StartWhenIdle | Control::Slider(Slider::Wait) | Control::TryIt => Self::Header,
            Control::All(_) | Control::None(_) | Control::Scene(_) => Self::Gallery,
            _ => Self::Side,
        }
    }
}

pub struct FormLayout {
    /// Pixels to a unit.
    pub scale: f32,
    pub window: Rect,
    /// How much of the gallery has gone out of sight above it.
    pub scroll: i64,
    families: Vec<(Family, Range<usize>)>,
    themes: usize,
}

impl FormLayout {
    pub fn new(form: &Form) -> Self {
        Self {
            scale: 1.0,
            window: WINDOW.into(),
            scroll: 0,
            families: form.families.clone(),
            themes: form.themes.len(),
        }
    }

    pub fn resize(&mut self, size: Size) {
        self.scale = size.share_of(WINDOW);
        // Rounding must leave no pixel of the window bare.
        self.window = size
            .map(|side| (side as f32 / self.scale).ceil() as usize)
            .into();
        self.scroll_to(self.scroll);
    }

    pub fn units(&self, pixel: Point) -> Point {
        let unscaled = |pixels: i64| (pixels as f32 / self.scale).floor() as i64;
        Point::new(unscaled(pixel.row), unscaled(pixel.col))
    }

    pub fn area(&self, region: Region) -> Rect {
        let body = self.window.with_rows(HEADER_HEIGHT..self.window.bottom);
        match region {
            Region::Header => self.window.with_rows(0..HEADER_HEIGHT),
            Region::Gallery => body.with_cols(0..body.right - SIDE_WIDTH),
            Region::Side => body.with_cols(body.right - SIDE_WIDTH..body.right),
        }
    }

    /// A strip across the `region`, but for its margins. Its `top` is measured from the region's.
    fn across(&self, region: Region, top: i64, height: i64) -> Rect {
        let area = self.area(region);
        Rect::spanning(
            area.top + top..area.top + top + height,
            area.left + MARGIN..area.right - MARGIN,
        )
    }

    /// The lines that say how things stand.
    pub fn status(&self) -> [Rect; 2] {
        [46, 65].map(|top| self.across(Region::Header, top, 19))
    }

    pub fn sample(&self) -> Rect {
        let side = self.area(Region::Side);
        side.with_rows(side.top..side.top + SAMPLE_HEIGHT)
    }

    /// The lines below the sample.
    pub fn description(&self) -> [Rect; 2] {
        [8, 26].map(|top| self.across(Region::Side, SAMPLE_HEIGHT + top, 18))
    }

    pub fn themes_heading(&self) -> Rect {
        self.across(Region::Side, 268, 30)
    }

    pub fn footer(&self) -> Rect {
        self.across(Region::Side, 522, 34)
    }

    fn columns(&self) -> usize {
        (self.across(Region::Gallery, 0, 0).size().width / TILE.width).max(1)
    }

    /// The heading of a `family`, or else of the whole gallery. It may be out of sight.
    pub fn heading(&self, family: Option<Family>) -> Rect {
        let top = family.map_or(4, |family| self.height_above(Some(family)));
        let strip = self.across(Region::Gallery, top - self.scroll, HEADING_HEIGHT);
        strip.with_cols(strip.left..strip.left + (self.columns() * TILE.width) as i64)
    }

    /// The height of the gallery above a `family`, or else of all of it.
    fn height_above(&self, family: Option<Family>) -> i64 {
        let earlier = self
            .families
            .iter()
            .take_while(|(own, _)| Some(*own) != family);
        let tiles =
            |members: &Range<usize>| (members.len().div_ceil(self.columns()) * TILE.height) as i64;
        HEADING_HEIGHT
            + earlier
                .map(|(_, members)| HEADING_HEIGHT + tiles(members) + 6)
                .sum::<i64>()
    }

    pub fn scroll_to(&mut self, scroll: i64) {
        let most = self.height_above(None) - self.area(Region::Gallery).size().height as i64;
        self.scroll = scroll.min(most).max(0);
    }

    /// The strip that the scroll bar runs along, and the part of it that stands for what is in sight.
    pub fn scroll_bar(&self) -> [Rect; 2] {
        let gallery = self.area(Region::Gallery);
        let (height, all) = (gallery.size().height as i64, self.height_above(None));
        let strip = gallery.with_cols(gallery.right - 20..gallery.right);
        let top = strip.top + self.scroll * height / all;
        [
            strip,
            strip.with_rows(top..strip.bottom.min(top + (height * height / all).max(24))),
        ]
    }

    /// Scrolls so that the scroll bar has its middle at this `row`.
    pub fn scroll_bar_to(&mut self, row: i64) {
        let gallery = self.area(Region::Gallery);
        let height = gallery.size().height as i64;
        self.scroll_to((row - gallery.top) * self.height_above(None) / height - height / 2);
    }

    /// Scrolls no further than it takes to bring `control` into sight, with any heading above it.
    pub fn reveal(&mut self, control: Control) {
        if Region::of(control) == Region::Gallery {
            let (place, gallery) = (self.place(control), self.area(Region::Gallery));
            let down = (place.bottom + 6 - gallery.bottom).max(0);
            self.scroll_to(self.scroll + down.min(place.top - 2 * HEADING_HEIGHT - gallery.top));
        }
    }

    /// The part of `control` that is in sight.
    pub fn in_sight(&self, control: Control) -> Rect {
        self.place(control)
            .intersection(self.area(Region::of(control)))
    }

    pub fn place(&self, control: Control) -> Rect {
        let header = self.across(Region::Header, 10, 34);
        let link = |family, from_right: i64, width| {
            let heading = self.heading(family);
            Rect::spanning(
                heading.top + 6..heading.bottom - 6,
                heading.right - from_right..heading.right - from_right + width,
            )
        };
        let position =
            |is_it: &dyn Fn(usize) -> bool| (0..).find(|&index| is_it(index)).unwrap_or(0);
        match control {
            Control::StartWhenIdle => header.with_cols(header.left..header.left + 210),
            Control::Slider(Slider::Wait) => header.with_cols(header.left + 250..header.left + 660),
            Control::TryIt => header.with_cols(header.right - 100..header.right),
            Control::All(family) => link(family, 92, 38),
            Control::None(family) => link(family, 52, 52),
            Control::Scene(index) => {
                let (family, members) =
                    &self.families[position(&|at| self.families[at].1.contains(&index))];
                let heading = self.heading(Some(*family));
                let first_row =
                    heading.with_rows(heading.bottom..heading.bottom + TILE.height as i64);
                slot(first_row, self.columns(), index - members.start)
            }
            Control::Theme(index) => {
                let height = THEMES_HEIGHT / self.themes.div_ceil(THEME_COLUMNS);
                slot(
                    self.across(Region::Side, 298, height as i64),
                    THEME_COLUMNS,
                    index,
                )
            }
            Control::Slider(slider) => slot(
                self.across(Region::Side, 392, 29),
                1,
                position(&|at| SLIDERS[at] == slider),
            ),
            Control::Switch(switch) => slot(
                self.across(Region::Side, 485, 28),
                SWITCHES.len(),
                position(&|at| SWITCHES[at] == switch),
            ),
            Control::Done => self
                .footer()
                .with_cols(self.footer().right - 100..self.footer().right),
        }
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
pub fn track(slider: Slider, place: Rect) -> Rect {
    let name = if slider == Slider::Wait {
        SLIDER_NAME_WIDTH / 2
    } else {
        SLIDER_NAME_WIDTH
    };
    place.with_cols(place.left + name..place.right - SLIDER_VALUE_WIDTH)
}

/// The part of a scene's `place` that has its picture.
pub fn thumbnail(place: Rect) -> Rect {
    Rect::new(place.corner() + Point::new(5, 5), THUMBNAIL)
}

/// The part of a control's `place` that has its tick box and its name.
pub fn label(control: Control, place: Rect) -> Rect {
    match control {
        Control::Scene(_) => place.with_rows(thumbnail(place).bottom..place.bottom - 2),
        _ => place,
    }
}

/// The part of a `label` in which a click is on its tick box.
pub fn tick_box(label: Rect) -> Rect {
    label.with_cols(label.left..label.left + 26)
}
