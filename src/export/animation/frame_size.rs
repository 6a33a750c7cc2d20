//! The size of an animation's cells, type and frames.

use crate::core::base::{Rect, Result, Size, Unwatched, fail, misuse};
use crate::core::preset::Feature;
use crate::core::render::{Figure, Panels, View};
use crate::export::settings::Settings;
use crate::export::{Listener, Plan};

/// Windows plays no H.264 that is smaller or larger than these.
const MIN_H264: Size = Size::new(48, 48);
const MAX_H264: Size = Size::new(4096, 2304);

pub const SLIDE: Size = Size::new(1280, 720);
const FULL_HD: Size = Size::new(1920, 1080);

/// Up to this size a cell is still a whole pixel. Past it the picture zooms out.
const MAX_UNZOOMED: Size = Size::new(2048, 2048);
pub const MAX_CELL: usize = 56;

pub fn figure(plan: &Plan, view: View) -> Result<Figure> {
    let em = type_size_in(&plan.settings).unwrap_or(type_size(view.pixels()));
    plan.settings.figure(shape(plan, view, em))
}

pub fn shape(plan: &Plan, view: View, em: f32) -> Panels {
    Panels {
        view,
        count: 1,
        columns: 1,
        last_generation: plan.generation(plan.last_step()),
        line: usize::from(view.has_grid(plan.settings.grid)),
        em,
    }
}

pub fn choose_view(plan: &Plan, listener: &dyn Listener) -> Result<View> {
    let settings = &plan.settings;
    if let Some(frame) = settings.options.frame.or(settings.follows.then_some(SLIDE)) {
        return view_within(plan, frame);
    }
    let usual = settings.choose_view(fitted(plan.area), &Unwatched);
    let is_too_large = settings.can.hold(Feature::H264)
        && settings.cell.is_none()
        && !figure(plan, usual).is_ok_and(|figure| MAX_H264.holds(figure.size()));
    if is_too_large {
        return view_within(plan, MAX_H264);
    }
    Ok(settings.choose_view(usual, listener))
}

/// A view that follows the action has a square for each of its pixels, which the camera fills.
fn view_within(plan: &Plan, frame: Size) -> Result<View> {
    let settings = &plan.settings;
    let view_in = |room: Size| match settings.follows {
        true => View::new(room.into(), 1),
        false => View::fit(plan.area, room, usize::MAX),
    };
    // Words wrap to the cells, so the room that they leave is found by trying.
    let mut room = frame;
    while room.shorter_side() >= 2 {
        let view = settings
            .cell
            .map_or(view_in(room), |cell| View::new(plan.area, cell));
        let needed = figure(plan, view)?.size();
        if frame.holds(needed) {
            return Ok(view);
        }
        if settings.cell.is_some() {
            fail!(
                "these cells need a frame of {needed} pixels; choose a smaller --cell or a larger --frame"
            );
        }
        let excess = |needed: usize, most: usize| needed.saturating_sub(most);
        let pixels = view.pixels();
        room.width = pixels
            .width
            .min(room.width)
            .saturating_sub(excess(needed.width, frame.width));
        room.height = pixels
            .height
            .min(room.height)
            .saturating_sub(excess(needed.height, frame.height));
    }
    fail!(
        "a frame of {frame} pixels has no room for cells beside the words; choose a larger --frame, or --no-labels"
    )
}

pub fn frame_size(settings: &Settings, figure: Size, listener: &dyn Listener) -> Result<Size> {
    let mut size = settings.options.frame.unwrap_or(figure);
    if settings.can.hold(Feature::H264) {
        if settings.options.frame.is_none() && settings.cell.is_none() {
            size = size.max(MIN_H264);
        }
        let even = size.map(|side| side.next_multiple_of(2));
        if !even.holds(MIN_H264) || !MAX_H264.holds(even) {
            listener.warn(&format!(
                "Windows will not play an MP4 of {even} pixels; choose a --cell or --frame that \
                 gives from {MIN_H264} to {MAX_H264}"
            ));
        }
    }
    if !settings.can.hold(Feature::Subsampling) {
        return Ok(size);
    }
    let even = size.map(|side| side.next_multiple_of(2));
    if settings.options.frame.is_some() && size != even {
        misuse!("the sides of a video must be even; give --frame {even}");
    }
    Ok(even)
}

/// On a frame of a given size, type is as large as a slide's, or smaller to leave room for a product.
pub fn type_size_in(settings: &Settings) -> Option<f32> {
    let lines = if settings.annotations.products > 0 {
        38.0
    } else {
        28.0
    };
    Some(
        (settings.options.frame?.height as f32 / lines)
            .max(13.0)
            .round(),
    )
}

fn fitted(area: Rect) -> View {
    if MAX_UNZOOMED.holds(area.size()) {
        View::new(area, SLIDE.fits(area.size()).clamp(1, MAX_CELL))
    } else {
        View::fit(area, FULL_HD, 1)
    }
}

/// Type is in proportion to a small picture, and no larger than it need be on a slide.
fn type_size(picture: Size) -> f32 {
    let side = picture.longer_side() as f32;
    (side / 24.0).clamp(13.0, 24.0).max(side / 60.0).round()
}
