//! The wait while the next scene is made ready out of sight.

use std::time::Duration;

use super::Scene;
use super::start::SceneRequest;
use crate::core::base::words::excerpt;
use crate::core::base::{Canvas, Color, Rect, Result, Size, Task};
use crate::core::render::{Drawing, TrueColor, paint};
use crate::core::show::{NOTICEABLE_WAIT, overlay};

/// The card grows with a screen whose shorter side has more pixels than this.
const USUAL_SIDE: f32 = 720.0;

pub struct Loader {
    task: Task<Scene>,
    name: String,
    pub backdrop: Option<Color>,
    pub waited: Duration,
    /// The progress that is on the canvas, if any is.
    percent_shown: Option<u64>,
}

/// How many times as large as usual a card is on a `screen`.
pub fn scale_on(screen: Size) -> f32 {
    (screen.shorter_side() as f32 / USUAL_SIDE).max(1.0)
}

impl Loader {
    pub fn start(request: SceneRequest) -> Result<Self> {
        Ok(Self {
            name: excerpt(&request.entry.name()),
            backdrop: request.backdrop,
            task: Task::start(|progress| Scene::new(request, progress))?,
            waited: Duration::ZERO,
            percent_shown: None,
        })
    }

    /// Gives the scene once it is ready.
    pub fn tick(&mut self, elapsed: Duration) -> Option<Result<Scene>> {
        self.waited += elapsed;
        self.task.poll()
    }

    /// Says that the canvas is new.
    pub fn invalidate(&mut self) {
        self.percent_shown = None;
    }

    /// A short wait leaves the screen as it is. A longer one says what it is for.
    pub fn draw(&mut self, canvas: &mut Canvas<Color>) -> Vec<Rect> {
        let percent = self.task.percent();
        if self.waited < NOTICEABLE_WAIT || self.percent_shown.replace(percent) == Some(percent) {
            return Vec::new();
        }
        let mut drawing = Drawing::new(canvas.size(), self.backdrop.unwrap_or(Color::BLACK));
        let words = format!("Preparing {}", self.name);
        overlay::progress(
            &mut drawing,
            canvas.rect(),
            scale_on(canvas.size()),
            &words,
            percent,
        );
        paint(canvas, &mut TrueColor, &drawing.items);
        vec![canvas.rect()]
    }
}
