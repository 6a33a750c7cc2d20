//! What is on the screen: the present scene, the one that it dissolves from, or the wait for it.

use std::time::Duration;

use super::drawing::flash_limiter::FlashLimiter;
use super::drawing::painter::{Dissolve, Painter};
use super::scene::Scene;
use super::scene::loader::Loader;
use super::scene::start::SceneRequest;
use crate::core::base::{Canvas, Color, Rect, Result, Size};

/// A scene plays on for this long while the next is made. After that, the wait is shown instead.
const MAX_OVERSTAY: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Stage {
    /// There is one or the other of these two, once the screen's size is known.
    pub scene: Option<Scene>,
    pub loader: Option<Loader>,
    /// It plays on until the present scene has come in.
    pub former: Option<Scene>,
    pub painter: Painter,
    pub flash_limiter: FlashLimiter,
    /// The seconds that have been played, and that had been at the last frame.
    clock: f64,
    painted_at: f64,
}

impl Stage {
    /// The colour behind the last scene, if there has been one.
    pub fn backdrop(&self) -> Option<Color> {
        let while_loading = self.loader.as_ref().and_then(|loader| loader.backdrop);
        self.scene.as_ref().map(Scene::backdrop).or(while_loading)
    }

    /// Starts to make another scene. Whichever is most in view plays on meanwhile.
    pub fn prepare(&mut self, request: SceneRequest) -> Result<()> {
        let is_in_view = self.is_scene_in_view();
        let scene = self.scene.take();
        if is_in_view {
            self.former = scene;
        }
        self.loader = Some(Loader::start(request)?);
        Ok(())
    }

    /// Whether more is to be seen of the present scene than of any other.
    pub fn is_scene_in_view(&self) -> bool {
        let has_come = |scene: &Scene| self.former.is_none() || scene.schedule.arrival() >= 0.5;
        self.scene.as_ref().is_some_and(has_come)
    }

    pub fn scenes(&mut self) -> impl Iterator<Item = &mut Scene> {
        self.scene.iter_mut().chain(&mut self.former)
    }

    /// The scene whose steps the frames keep time with.
    pub fn leading_scene(&self) -> Option<&Scene> {
        self.scene.as_ref().or(self.former.as_ref())
    }

    /// Has the next frame painted whole.
    pub fn invalidate(&mut self) {
        self.painter = Painter::default();
        self.loader.iter_mut().for_each(Loader::invalidate);
    }

    pub fn resize(&mut self, screen: Size) {
        self.invalidate();
        self.scenes().for_each(|scene| scene.refit(screen));
    }

    /// Gives the next scene once it is ready. Time passes for the wait even in a pause.
    pub fn poll(&mut self, elapsed: Duration) -> Option<Result<Scene>> {
        let loader = self.loader.as_mut()?;
        self.former.take_if(|_| loader.waited > MAX_OVERSTAY);
        let made = loader.tick(elapsed)?;
        self.loader.take_if(|_| made.is_ok());
        Some(made)
    }

    /// Only a failure of the present scene is worth telling.
    pub fn play(&mut self, elapsed: Duration) -> Result<()> {
        self.clock += elapsed.as_secs_f64();
        let camera_speed = self.flash_limiter.camera_speed();
        self.former
            .take_if(|former| former.tick(elapsed, camera_speed).is_err());
        if let Some(scene) = &mut self.scene {
            scene.tick(elapsed, camera_speed)?;
            self.former.take_if(|_| scene.schedule.arrival() >= 1.0);
        }
        Ok(())
    }

    pub fn draw(&mut self, canvas: &mut Canvas<Color>) -> Vec<Rect> {
        let (scene, dissolving_from) = match (&mut self.scene, &mut self.former, &mut self.loader) {
            (Some(scene), former, _) => (scene, former.as_mut()),
            (None, Some(former), _) => (former, None),
            (None, None, loader) => {
                self.painter = Painter::default();
                return loader
                    .as_mut()
                    .map_or(Vec::new(), |loader| loader.draw(canvas));
            }
        };
        if self.painter.has_painted() && !scene.needs_a_picture() {
            return Vec::new();
        }
        let share = scene.schedule.arrival();
        let dissolve = (share < 1.0).then(|| Dissolve {
            from: dissolving_from.map(Scene::picture),
            share,
        });
        let elapsed = self.clock - std::mem::replace(&mut self.painted_at, self.clock);
        // In a pause, words that are asked for must still appear.
        let allowance = self
            .flash_limiter
            .allowance(elapsed)
            .filter(|_| elapsed > 0.0);
        let damage = self
            .painter
            .paint(scene.picture(), dissolve, allowance, canvas);
        self.flash_limiter.watch(canvas, self.clock);
        damage
    }
}
