//! Keeping an animation within WCAG 2.3.1, which allows three flashes a second.

use std::collections::VecDeque;

use super::Animation;
use crate::core::base::{Budget, Color, Point, Result, Unwatched};
use crate::core::render::flashes::{FIELD, FlashMeter, TOO_MANY_SWINGS};
use crate::core::render::{Content, Panel};
use crate::export::plan::MAX_SAFE_FPS;
use crate::export::{Listener, Plan};

/// This leaves room for a viewer that plays a little fast.
const SLOW_FPS: f64 = 5.0;

/// Flashes count if they fill more than this share of a field.
const MAX_SHARE: f32 = 0.25;
/// A quick look at few pixels clears most frames. Past this share, it is checked by a close one.
const SUSPECT_SHARE: f32 = 0.2;
const CLOSE_SPACING: usize = 7;

/// Two frames that are exactly a second apart are not within one second.
const UNDER_A_SECOND: f64 = 0.995;

/// A long or costly animation is judged by stretches of two seconds, spread evenly, which come to
/// about this many frames or this much work.
const MAX_FRAMES_WATCHED: u64 = 1200;
const MAX_WORK: Budget = Budget::new(2 << 30);

const WARNING: &str = "at this rate the animation flashes more than three times a second, which \
    can cause seizures; give --fps 6 or less";

/// Slows a `plan` that would flash. A rate that was asked for is kept, with a warning.
pub fn slow_if_flashing(plan: &mut Plan, listener: &dyn Listener) -> Result<()> {
    if plan.timing.fps <= MAX_SAFE_FPS || !flashes(&Animation::of_one(plan, &Unwatched)?)? {
        return Ok(());
    }
    if plan.settings.fps.is_some() {
        listener.warn(WARNING);
    }
    plan.mark_as_flashing(SLOW_FPS);
    Ok(())
}

fn flashes(animation: &Animation) -> Result<bool> {
    let pane = &animation.panes[0];
    let a_second = animation.fps.ceil() as usize;
    let affordable = MAX_WORK.affords(pane.plan.cost());
    let stretches_apart = animation
        .count()
        .div_ceil(affordable.clamp(1, MAX_FRAMES_WATCHED));
    let is_watched = |frame: &u64| (frame / (2 * a_second as u64)).is_multiple_of(stretches_apart);
    let mut watch = FlashCounter::new(animation, a_second);
    let mut opening = Vec::new();
    let mut source = pane.source(animation.pace(), animation.frames_a_generation, &Unwatched)?;
    for frame in (0..animation.count()).filter(is_watched) {
        let panel = source.panel(frame)?;
        if opening.len() < a_second {
            opening.push((frame, panel.clone()));
        }
        if watch.sees_flashing(frame, panel) {
            return Ok(true);
        }
    }
    // It plays over and over, so a loop of two frames can flash too.
    let mut again = opening.into_iter().cycle().take(a_second + 1);
    Ok(again.any(|(frame, panel)| watch.sees_flashing(frame, panel)))
}

/// Looks at the cells of each frame, with no need to paint them.
struct FlashCounter<'a> {
    animation: &'a Animation<'a>,
    frames_a_second: usize,
    /// A picture that is smaller than a field is likely to be enlarged, by this much.
    scale: i64,
    quick: FlashMeter,
    close: FlashMeter,
    /// The frames of the last second that the close meter has not seen, each with its time.
    unseen: VecDeque<(Panel, f64)>,
    seconds: f64,
}

impl<'a> FlashCounter<'a> {
    fn new(animation: &'a Animation, frames_a_second: usize) -> Self {
        let picture = animation.panes[0].view.pixels();
        let scale = FIELD.fits(picture).max(1);
        let screen = picture.map(|side| side * scale);
        Self {
            animation,
            frames_a_second,
            scale: scale as i64,
            quick: FlashMeter::new(screen),
            close: FlashMeter::with_spacing(screen, CLOSE_SPACING),
            unseen: VecDeque::new(),
            seconds: 0.0,
        }
    }

    fn sees_flashing(&mut self, frame: u64, panel: Panel) -> bool {
        let (animation, scale) = (self.animation, self.scale);
        let show = |meter: &mut FlashMeter, panel: &Panel, time| {
            let pixel = |Point { row, col }| Point::new(row / scale, col / scale);
            meter.observe_with(|at| color_at(pixel(at), panel, animation), time);
        };
        show(&mut self.quick, &panel, self.seconds);
        if self.unseen.len() > self.frames_a_second {
            self.unseen.pop_front();
        }
        self.unseen.push_back((panel, self.seconds));
        self.seconds += 1.0 / animation.fps + animation.hold(frame);
        if self.quick.share(TOO_MANY_SWINGS, UNDER_A_SECOND) <= SUSPECT_SHARE {
            return false;
        }
        for (panel, time) in self.unseen.drain(..) {
            show(&mut self.close, &panel, time);
        }
        self.close.share(TOO_MANY_SWINGS, UNDER_A_SECOND) > MAX_SHARE
    }
}

/// The colour of the cell at a `pixel` of the `panel`.
#[inline]
fn color_at(pixel: Point, panel: &Panel, animation: &Animation) -> Color {
    let shading = &animation.settings().shading;
    let (shades, square) = match &panel.content {
        Content::Squares { shades, offset } => {
            let Point { row, col } = pixel - *offset;
            let cell = animation.panes[0].view.cell as i64;
            (
                shades,
                Point::new(row.div_euclid(cell), col.div_euclid(cell)),
            )
        }
        Content::Tracked { shades, lattice } => (shades, lattice.cell_at(pixel)),
        Content::Painted { pixels, .. } => return pixels[pixel],
        Content::Runs(_) | Content::Blank => return shading.page,
    };
    match shades.rect().contains(square) {
        true => shading.colors[usize::from(shades[square])],
        false => shading.page,
    }
}
