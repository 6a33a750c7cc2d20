//! Keeping an animation within WCAG 2.3.1, which allows three flashes a second.

use super::animation::Animation;
use super::{Listener, Plan};
use crate::base::{Budget, Point, Result, Unwatched};
use crate::render::flashes::{FIELD, FlashMeter, SPACING, TOO_MANY_SWINGS};
use crate::render::{Content, Lattice, Panel};

/// Seven swings take seven frames, so nothing can flash at up to six a second.
const MAX_SAFE_FPS: f64 = 6.0;
/// This leaves room for a viewer that plays a little fast.
const SLOW_FPS: f64 = 5.0;

/// Flashes count if they fill over a quarter of a field. A quick look at few pixels clears most
/// animations, and the rest are judged by more. Each look is a spacing and the share that it allows.
const LOOKS: [(usize, f32); 2] = [(SPACING, 0.2), (SPACING / 3, 0.25)];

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
    if plan.timing.fps <= MAX_SAFE_FPS || !flashes(&Animation::new(plan, &Unwatched)?)? {
        return Ok(());
    }
    if plan.settings.fps.is_some() {
        listener.warn(WARNING);
    }
    plan.mark_as_flashing(SLOW_FPS);
    Ok(())
}

fn flashes(animation: &Animation) -> Result<bool> {
    for (spacing, max_share) in LOOKS {
        if !flashes_over(max_share, Watch::new(animation, spacing))? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn flashes_over(max_share: f32, mut watch: Watch) -> Result<bool> {
    let animation = watch.animation;
    let a_second = animation.fps.ceil() as usize;
    let affordable = MAX_WORK
        .affords(animation.cost())
        .clamp(1, MAX_FRAMES_WATCHED);
    let stretches_apart = animation.count().div_ceil(affordable);
    let is_watched = |frame: &u64| (frame / (2 * a_second as u64)).is_multiple_of(stretches_apart);
    let mut opening = Vec::new();
    for seen in animation.panels((0..animation.count()).filter(is_watched))? {
        let (frame, panel) = seen?;
        if watch.flashing_share(frame, &panel) > max_share {
            return Ok(true);
        }
        if opening.len() < a_second {
            opening.push((frame, panel));
        }
    }
    // It plays over and over, so a loop of two frames can flash too.
    let mut again = opening.iter().cycle().take(a_second + 1);
    Ok(again.any(|(frame, panel)| watch.flashing_share(*frame, panel) > max_share))
}

/// Looks at the cells of each frame, with no need to paint them.
struct Watch<'a> {
    animation: &'a Animation<'a>,
    meter: FlashMeter,
    /// A picture that is smaller than a field is likely to be enlarged, by this much.
    scale: usize,
    seconds: f64,
}

impl<'a> Watch<'a> {
    fn new(animation: &'a Animation, spacing: usize) -> Self {
        let picture = animation.view().pixels();
        let scale = FIELD.fits(picture).max(1);
        Self {
            animation,
            meter: FlashMeter::with_spacing(picture.map(|side| side * scale), spacing),
            scale,
            seconds: 0.0,
        }
    }

    /// Takes in the next frame, and gives the greatest share of a field that is flashing.
    fn flashing_share(&mut self, frame: u64, panel: &Panel) -> f32 {
        let (shades, lattice) = match &panel.content {
            Content::Squares { shades, offset } => {
                (shades, Lattice::new(*offset, self.animation.view().cell))
            }
            Content::Tracked { shades, lattice } => (shades, *lattice),
            Content::Runs(_) | Content::Blank => return 0.0,
        };
        let shading = self.animation.shading();
        let scale = self.scale as i64;
        let color_at = |Point { row, col }| {
            let square = lattice.cell_at(Point::new(row / scale, col / scale));
            match shades.rect().contains(square) {
                true => shading.colors[usize::from(shades[square])],
                false => shading.page,
            }
        };
        self.meter.observe_with(color_at, self.seconds);
        self.seconds += 1.0 / self.animation.fps + self.animation.hold(frame);
        self.meter.share(TOO_MANY_SWINGS, UNDER_A_SECOND)
    }
}
