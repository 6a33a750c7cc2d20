//! The size of cell at which sections fill the width of a sheet.

use super::{MAX_CELL, MILLIMETRE, MIN_CELL_TO_FILL_IN, TEN_POINT_TYPE};
use crate::core::base::{Rect, Result, Size, fail};
use crate::core::preset::Flow;
use crate::core::render::View;
use crate::export::Section;

/// Ten-point type, in whole dots.
pub const EM: f32 = (TEN_POINT_TYPE + 0.5) as u32 as f32;
// These lengths are in ems.
/// The most that a panel's gutter and the margins of its figure take, and its row numbers.
const AROUND_A_PANEL: f32 = 1.0;
const AROUND_A_FIGURE: f32 = 0.8;
const AXIS: f32 = 1.7;
/// The most that the labels and the headings of a line and the words of its page take.
const ABOVE_AND_BELOW: f32 = 16.0;

/// A figure's boards of a few cells may be this wide, with cells that are larger than usual.
const SMALL_PANEL: usize = 38 * MILLIMETRE;
const MAX_FIGURE_CELL: usize = 150;
/// A figure keeps at least this many twentieths of its size.
const MIN_TWENTIETHS: usize = 12;
/// Marks can be read in print in cells of this size.
const MIN_CELL_WITH_MARKS: usize = 4 * MILLIMETRE;
/// This many panels go across, unless there are so few that they all can.
const USUAL_COLUMNS: usize = 4;
const MAX_ON_ONE_LINE: usize = 6;

pub fn wanted_columns(section: &Section) -> usize {
    let count = section.plan.count as usize;
    let usual = if section.plan.settings.annotations.products > 0 {
        1
    } else if count <= MAX_ON_ONE_LINE {
        count
    } else {
        USUAL_COLUMNS
    };
    section
        .plan
        .settings
        .options
        .columns
        .map_or(usual, |columns| columns.0)
        .min(count)
}

/// The largest cells with which every section has its panels across the `room`. Rather than have
/// cells that are too small to use, it leaves panels for further lines. Then come the smaller
/// scales that a figure may take to stay on one page.
pub fn scales(sections: &[Section], room: Size, is_on_paper: bool) -> Result<Vec<View>> {
    let dots = |ems: f32| (ems * EM) as usize;
    let room_for_a_panel = |section: &Section, across: usize, columns: usize| {
        let axis = if section.plan.settings.annotations.axes {
            AXIS
        } else {
            0.0
        };
        let each = (room.width / across).saturating_sub(dots(AROUND_A_FIGURE)) / columns;
        Size::new(
            each.saturating_sub(
                dots(AROUND_A_PANEL + axis) + section.plan.settings.width_beside(EM),
            ),
            room.height.saturating_sub(dots(ABOVE_AND_BELOW)),
        )
    };
    let fit = |section: &Section, room: Size| {
        let area = section.plan.area;
        let largest = match section.figure {
            Some(_) => largest_in_a_figure(area),
            None => MAX_CELL,
        };
        View::fit(area, room.max(Size::new(2, 2)), largest)
    };
    let by_size = |view: &View| ((view.cell as u128) << u64::BITS) / view.shrink as u128;
    let alone = sections
        .iter()
        .map(|section| fit(section, room_for_a_panel(section, 1, 1)));
    let most = alone.min_by_key(by_size).expect("there is a section");
    let as_wanted = |section: &Section| {
        let across = if section.flow == Flow::Panel {
            section.across
        } else {
            1
        };
        room_for_a_panel(section, across, wanted_columns(section)).fits(section.plan.area.size())
    };
    let wanted = sections.iter().map(as_wanted).min().unwrap_or(0);

    let is_to_fill_in = sections
        .iter()
        .any(|section| section.plan.settings.is_worksheet);
    let has_marks = sections
        .iter()
        .any(|section| section.plan.settings.annotations.explain);
    let least = match (is_to_fill_in, has_marks) {
        (true, _) => MIN_CELL_TO_FILL_IN,
        (false, true) => MIN_CELL_WITH_MARKS,
        (false, false) => MILLIMETRE,
    };
    match sections[0].plan.settings.cell {
        Some(cell) => Ok(vec![View::new(most.area, cell)]),
        None if is_to_fill_in && is_on_paper && most.cell / most.shrink < least => fail!(
            "a board of {} does not fit on the page with cells of 5 mm; choose a smaller --size or --view, or give --cell",
            most.area.size()
        ),
        None if most.shrink > 1 => Ok(vec![most]),
        None => {
            let largest = wanted.max(least).min(most.cell);
            let cells = (MIN_TWENTIETHS..=20)
                .rev()
                .map(|share| largest * share / 20);
            let usable = cells.filter(|&cell| cell >= least.min(largest));
            Ok(usable.map(|cell| View::new(most.area, cell)).collect())
        }
    }
}

pub fn largest_in_a_figure(area: Rect) -> usize {
    (SMALL_PANEL / area.size().longer_side()).clamp(MAX_CELL, MAX_FIGURE_CELL)
}
