//! Watching the frames of a scene for a quiet spell that lasts.

use super::liveliness::Liveliness;
use super::settings::SceneSettings;
use crate::core::automaton::Edges;
use crate::core::playback::Frame;
use crate::core::render::Shade;

/// The seconds between two looks.
const INTERVAL: f64 = 0.5;

// A quiet spell must last for both of these, since a slow scene needs steps to pick up again.
const MIN_SECONDS: f64 = 4.0;
const MIN_STEPS: u64 = 40;

/// Unless it is a showpiece, a scene is quiet if under half this share of it ever moves.
const MIN_PROMISE: f32 = 0.04;

pub struct QuietDetector {
    liveliness: Liveliness,
    /// The shade of empty space.
    empty: Shade,
    /// A frame that is waiting to be compared with a later one.
    held: Option<Frame>,
    next_look: f64,
    /// The time and the step at which the scene was last lively.
    lively_at: (f64, u64),
}

impl QuietDetector {
    pub fn new(empty: Shade, settings: SceneSettings, edges: Edges) -> Self {
        let promise = if settings.is_showpiece {
            0.0
        } else {
            MIN_PROMISE
        };
        let mut liveliness = Liveliness::expecting(promise);
        // On the open plane the camera closes in on whatever still moves, and a methuselah must be
        // given its quiet spells.
        if edges == Edges::Open {
            liveliness = liveliness.content_with(MIN_PROMISE);
        }
        Self {
            liveliness,
            empty,
            held: None,
            next_look: 0.0,
            lively_at: (0.0, settings.unseen_steps),
        }
    }

    /// Takes note of a new `frame`, and says whether the scene has been quiet for too long.
    pub fn observe(&mut self, frame: &Frame, clock: f64) -> bool {
        let Some(held) = &self.held else {
            self.held = (clock >= self.next_look).then(|| frame.clone());
            return false;
        };
        if (frame.step - held.step) % 2 == 1 {
            return false;
        }
        let before = held.shades_in(frame.region, self.empty);
        if !self.liveliness.is_quiet(&before, &frame.shades) {
            self.lively_at = (clock, frame.step);
        }
        self.held = None;
        self.next_look = clock + INTERVAL;
        let (time, step) = self.lively_at;
        clock - time >= MIN_SECONDS && frame.step - step >= MIN_STEPS
    }
}
