//! One board of an animation.

use super::frame_source::FrameSource;
use crate::core::base::words::as_power;
use crate::core::base::{Point, Result, fail, limits, misuse};
use crate::core::playback::Region;
use crate::core::preset::Feature;
use crate::core::render::{Figure, Inks, Look, Panel, View};
use crate::export::panels::warn_if_merged;
use crate::export::{Listener, Plan};

/// A gliding grid moves no more than this many pixels a frame, if the frame rate allows.
const SMOOTH_PIXELS: u64 = 2;

/// A look has up to this many frames a second where each one adds much to the file's size.
const MAX_STORED_FPS: f64 = 25.0;

pub struct Pane<'a> {
    pub plan: &'a Plan,
    pub view: View,
    /// Every cell that the view passes over.
    region: Region,
    pub figure: Figure,
}

impl<'a> Pane<'a> {
    pub fn new(
        plan: &'a Plan,
        view: View,
        figure: Figure,
        listener: &dyn Listener,
    ) -> Result<Self> {
        let settings = &plan.settings;
        if settings.annotations.axes && plan.travel() != Point::ORIGIN {
            misuse!(
                "--axes cannot number a view that follows a spaceship; leave out --axes or --loop"
            );
        }
        if plan.is_a_speck() {
            listener.note("the view holds all that the pattern ever reaches, so its cells are tiny; --follow keeps to the action");
        }
        let region = Region {
            area: view.area.union(view.area.moved(plan.travel())),
            shrink: view.shrink,
        };
        if region.squares().area() > limits::BOARD_CELLS {
            let limit = limits::board_cells();
            fail!("the view would sweep past {limit}; choose a smaller --every");
        }
        warn_if_merged(view, listener);
        if let Some(look) = settings.look {
            check_look(look, view, region, settings.follows, listener)?;
        }
        Ok(Self {
            plan,
            view,
            region,
            figure,
        })
    }

    pub fn inks(&self, shows_the_page: bool) -> Inks {
        let settings = &self.plan.settings;
        let shading = &settings.shading;
        let mut inks = self.figure.inks();
        inks.exact
            .extend((shows_the_page || settings.follows).then_some(shading.page));
        if settings.look.is_some() {
            // Its colours are mixtures, which are found from samples.
            inks.exact.drain(..shading.colors.len());
            inks.exact.extend([shading.color(0), shading.page]);
        }
        inks
    }

    /// It wants more than one while its view glides, or its look blends, at this `pace` in
    /// generations a second.
    pub fn frames_a_generation(&self, pace: f64) -> u64 {
        let settings = &self.plan.settings;
        let fastest = settings.can.fastest.unwrap_or(f64::INFINITY);
        match settings.look {
            _ if !settings.can.hold(Feature::Timing) => 1,
            Some(_) => frames_to_blend(self.plan, pace, fastest),
            // Only a grid shows that the view is moving.
            None if self.view.has_grid(settings.grid) && !settings.follows => {
                frames_to_glide(self.plan, self.view).min((fastest / pace) as u64)
            }
            None => 1,
        }
    }

    pub fn source<'b>(
        &'b self,
        pace: f64,
        frames_a_generation: u64,
        listener: &'b dyn Listener,
    ) -> Result<FrameSource<'b>> {
        FrameSource::new(
            self.plan,
            self.view,
            self.region,
            pace,
            frames_a_generation,
            listener,
        )
    }

    /// What each frame shows, without end: a loop starts again, and anything else stays as it ended.
    pub fn panels<'b>(
        &'b self,
        pace: f64,
        frames_a_generation: u64,
        listener: &'b dyn Listener,
    ) -> Result<impl FnMut(u64) -> Result<Panel> + 'b> {
        let count = self.plan.count * frames_a_generation;
        let mut source = self.source(pace, frames_a_generation, listener)?;
        let mut last: Option<Panel> = None;
        Ok(move |frame: u64| {
            if frame >= count && frame.is_multiple_of(count) && self.plan.is_a_loop() {
                source = self.source(pace, frames_a_generation, listener)?;
            } else if let Some(last) = &last {
                return Ok(last.clone());
            }
            let panel = source.panel(frame % count)?;
            last = (frame + 1 == count && !self.plan.is_a_loop()).then(|| panel.clone());
            Ok(panel)
        })
    }
}

/// The frames a generation that it takes for the grid to move smoothly.
fn frames_to_glide(plan: &Plan, view: View) -> u64 {
    let Point { row, col } = plan.travel();
    let pixels = row.unsigned_abs().max(col.unsigned_abs()) * view.cell as u64;
    pixels.div_ceil(SMOOTH_PIXELS * plan.count)
}

/// The frames a generation that a format has room for. Generations with steps between them have
/// too little in common to be blended.
fn frames_to_blend(plan: &Plan, pace: f64, fastest: f64) -> u64 {
    let stores_each = plan.settings.can.hold(Feature::PartialFrames);
    let fps = if stores_each { MAX_STORED_FPS } else { fastest };
    let are_consecutive = plan.count > 1 && plan.last_step() - plan.first_step == plan.count - 1;
    if are_consecutive {
        (fps / pace) as u64
    } else {
        1
    }
}

fn check_look(
    look: Look,
    view: View,
    region: Region,
    follows: bool,
    listener: &dyn Listener,
) -> Result<()> {
    let swept = region.squares().map(|side| side.saturating_mul(view.cell));
    if swept.width.saturating_mul(swept.height) > limits::LOOK_PIXELS {
        fail!(
            "that is past the limit of {} pixels for a look; choose a smaller --cell or --view",
            as_power(limits::LOOK_PIXELS as u64)
        );
    }
    if !follows && (view.cell as f32) < look.min_cell() {
        let least = look.min_cell().ceil();
        listener.warn(&format!(
            "the cells are too small for {}, so they are squares; try --cell {least}",
            look.name()
        ));
    }
    Ok(())
}
