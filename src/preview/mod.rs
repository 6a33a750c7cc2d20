//! The preview: one pattern to run, step through, draw on, and look at from near and far.

mod bar;
mod drawing;
mod editing;
mod keys;
mod launch;
mod lesson;
mod preset_list;
mod saving;
mod sketch;
mod speed_meter;
mod subject;
#[cfg(test)]
mod tests;
mod viewer;
mod watcher;

use std::time::Duration;

pub use launch::{Presets, run};
pub use lesson::Aids;

use bar::BAR_HEIGHT;
use editing::{Gesture, Tool};
use lesson::Question;
use preset_list::PresetList;
use sketch::Sketch;
use speed_meter::SpeedMeter;
use subject::Subject;
use viewer::Viewer;

use crate::core::automaton::State;
use crate::core::base::{Budget, Canvas, Color, Error, Point, Rect, Result, Rng, Size, Task};
use crate::core::preset::Preset;
use crate::core::render::{Appearance, Look, TrueColor, paint};
use crate::core::show::overlay::{Notice, desktop_scale};
use crate::core::show::{FRAME, IDLE, Input, Replay, Request, Show};

const USUAL_ROOM: Size = Size::new(1100, 720);
const MAX_ROOM: Size = Size::new(1920, 1080);
const MIN_WINDOW: Size = Size::new(860, 420);

/// A skip that takes no more than this, a few hundredths of a second, is taken before the window
/// opens, so that the window is sized for its result.
const QUICK_SKIP: Budget = Budget::new(300 << 20);

pub struct Preview {
    subject: Subject,
    /// The subject that will replace this one, once it is ready.
    loading: Option<Task<Subject>>,
    /// A subject that is ready, and waits because it would replace a drawing that is not saved.
    reloaded: Option<Subject>,
    preset_list: PresetList,
    /// The subject that is loading is another preset, and not the same one saved again.
    is_changing_preset: bool,
    seed: u64,
    number_from: u64,
    size: Size,
    /// Words are at least as large as the desktop's height and the display's scale together ask.
    desktop_scale: f32,
    display_scale: f32,
    viewer: Viewer,
    grid: Option<bool>,
    aids: Aids,
    asked: Option<Question>,
    sketch: Sketch,
    tool: Tool,
    /// The state that is drawn.
    state: State,
    rng: Rng,
    pointer: Option<Point>,
    gesture: Option<Gesture>,
    wants_to_save: bool,
    /// Esc has been pressed once over a drawing that is not saved.
    is_leaving: bool,
    is_running: bool,
    speed_meter: SpeedMeter,
    shows_keys: bool,
    /// How long there has been work in hand.
    busy_for: Duration,
    sign_drawn: Option<u64>,
    /// Why the file could not be loaded again.
    error: Option<Error>,
    /// Why the last step could not be taken. It is shown until the next key.
    step_error: Option<Error>,
    notice: Notice,
    is_stale: bool,
    requests: Vec<Request>,
}

impl Preview {
    pub fn new(preset: Preset, seed: u64, number_from: u64, aids: Aids) -> Result<Self> {
        let mut world = preset.start(preset.natural_size(), preset.seed.unwrap_or(seed))?;
        let mut budget = QUICK_SKIP;
        world.advance_towards(preset.skip, &mut budget)?;
        let mut loading = None;
        if world.steps() < preset.skip {
            let preset = preset.clone();
            let world = world.clone();
            loading = Some(Task::start(|progress| {
                Subject::after_skip(preset, world, progress)
            })?);
        }
        let is_blank = world.population() == 0;
        Ok(Self {
            grid: first_grid(&preset),
            preset_list: PresetList::new(0, 1),
            is_changing_preset: false,
            subject: Subject::new(preset, world)?,
            loading,
            reloaded: None,
            desktop_scale: 1.0,
            display_scale: 1.0,
            aids,
            asked: None,
            sketch: Sketch::default(),
            tool: if is_blank { Tool::Draw } else { Tool::Move },
            state: 1,
            rng: Rng::new(seed),
            pointer: None,
            gesture: None,
            wants_to_save: false,
            is_leaving: false,
            seed,
            number_from,
            size: Size::default(),
            viewer: Viewer::new(),
            is_running: false,
            speed_meter: SpeedMeter::starting_at(0),
            shows_keys: false,
            busy_for: Duration::ZERO,
            sign_drawn: None,
            error: None,
            step_error: None,
            notice: Notice::default(),
            is_stale: true,
            requests: Vec::new(),
        })
    }

    /// A window that fits the pattern, with words that suit a `desktop` of that size.
    pub fn window_size(&mut self, desktop: Option<Size>) -> Size {
        self.desktop_scale = desktop_scale(desktop);
        let scale = self.desktop_scale;
        let scaled = |size: Size| size.map(|side| (side as f32 * scale) as usize);
        let borders = 2 * self.border();
        let most = desktop.map_or(Size::new(usize::MAX, usize::MAX), |desktop| {
            Size::new(
                desktop.width,
                desktop.height.saturating_sub(self.bar_height()),
            )
        });
        let room = scaled(USUAL_ROOM).min(most.map(|side| side.saturating_sub(borders).max(2)));
        let cell = self.subject.preset.appearance.cell;
        let pixels = match self.preset_list.count {
            1 => viewer::view_of(
                self.subject.area_to_fit(),
                room,
                cell,
                viewer::USUAL_FIT as f32 * scale,
            )
            .pixels(),
            _ => room,
        };
        let viewport = pixels.min(scaled(MAX_ROOM)).map(|side| side + borders);
        let viewport = viewport.max(scaled(MIN_WINDOW)).min(most);
        Size::new(viewport.width, viewport.height + self.bar_height())
    }

    /// Goes on to the preset that `load` gives.
    pub fn open(&mut self, load: impl FnOnce() -> Result<Preset> + Send + 'static) -> Result<()> {
        self.is_changing_preset = true;
        self.is_running = false;
        self.reloaded = None;
        self.reload(load)
    }

    /// Starts over with the preset that `load` gives, and gives up on any earlier reload. Until it
    /// is ready, or if it fails, the last good board stays.
    pub fn reload(&mut self, load: impl FnOnce() -> Result<Preset> + Send + 'static) -> Result<()> {
        let seed = self.seed;
        self.loading = Some(Task::start(move |progress| {
            let preset = load()?;
            let world = preset.start(preset.natural_size(), preset.seed.unwrap_or(seed))?;
            Subject::after_skip(preset, world, progress)
        })?);
        Ok(())
    }

    /// What the user has set with the keys stays, unless the file has changed it since.
    fn replace_subject(&mut self, mut subject: Subject) {
        if std::mem::take(&mut self.is_changing_preset) {
            self.grid = first_grid(&subject.preset);
            self.asked = None;
            self.viewer = Viewer::new();
        } else {
            if subject.preset.appearance.grid != self.subject.preset.appearance.grid {
                self.grid = subject.preset.appearance.grid;
            }
            subject.player.step_timer.speed = self.subject.player.step_timer.speed;
            if self.aids.keeps_generation {
                subject.player.seek(self.subject.player.wanted_step());
            }
        }
        self.save_boards_to_keep();
        self.subject = subject;
        self.sketch = Sketch::default();
        self.wants_to_save = false;
        self.gesture = None;
        self.state = self
            .state
            .min(*self.subject.preset.rule.live_states().end());
        self.viewer.lose_track();
        self.error = None;
        self.step_error = None;
        self.restart_speedometer();
        self.refit();
    }

    fn complain(&mut self, error: &Error) {
        self.requests.push(Request::Warn(error.to_string()));
        self.is_stale = true;
    }

    fn tell(&mut self, words: &str) {
        self.notice = Notice::new(words);
        self.is_stale = true;
    }

    fn bar_height(&self) -> usize {
        (BAR_HEIGHT as f32 * self.scale()) as usize
    }

    /// The pixels between a fitted pattern and the window's edge.
    fn border(&self) -> usize {
        ((viewer::BORDER as f32 * self.scale()) as usize).max(self.room_for_axes())
    }

    fn viewport(&self) -> Size {
        let height = self.size.height.saturating_sub(self.bar_height()).max(1);
        Size::new(self.size.width, height)
    }

    fn fit(&mut self, cell: Option<usize>) {
        let room = self
            .viewport()
            .map(|side| side.saturating_sub(2 * self.border()));
        let cell = cell.map(|cell| (cell as f32 * self.display_scale) as usize);
        self.viewer
            .fit(self.subject.area_to_fit(), room, cell, self.scale());
    }

    fn refit(&mut self) {
        if self.viewer.is_fitted && !self.viewer.is_following {
            self.fit(self.subject.preset.appearance.cell);
        }
    }

    fn follow(&mut self, elapsed: Duration) {
        let player = &self.subject.player;
        let speed = player.step_timer.speed;
        if let Some(world) = player
            .world()
            .filter(|_| self.viewer.needs_the_world(player.step()))
        {
            self.viewer
                .track(world, self.viewport(), self.scale(), speed);
        }
        self.viewer.follow(elapsed, player.moment(), speed);
    }

    /// Takes a subject that has finished loading, as soon as that would lose no drawing.
    fn finish_loading(&mut self) {
        if let Some(loaded) = self.loading.as_mut().and_then(Task::poll) {
            self.loading = None;
            match loaded {
                Ok(subject) => self.reloaded = Some(subject),
                Err(error) => {
                    self.complain(&error);
                    self.error = Some(error);
                }
            }
            self.is_stale = true;
        }
        // A lecture does not wait for a drawing, which is saved as the next preset comes.
        let is_safe = self.is_changing_preset || !self.sketch.is_unsaved() && !self.wants_to_save;
        if let Some(subject) = self.reloaded.take_if(|_| is_safe) {
            self.replace_subject(subject);
            self.is_stale = true;
        }
    }

    /// Has the player work towards the step and the view that are now wanted.
    fn update(&mut self) {
        let sight = self
            .viewer
            .camera()
            .sight(self.viewport(), self.subject.board);
        self.subject.player.look_at(sight);
        match self.subject.player.update() {
            Ok(is_new) => self.is_stale |= is_new,
            Err(error) => {
                self.is_running = false;
                self.wants_to_save = false;
                self.complain(&error);
                self.step_error = Some(error);
            }
        }
        self.save_if_wanted();
    }

    fn step_to(&mut self, step: u64) {
        self.subject.player.seek(step);
        self.is_running = false;
    }

    fn restart_speedometer(&mut self) {
        self.speed_meter = SpeedMeter::starting_at(self.subject.player.step());
    }
}

/// A grid would take the place of a look.
fn first_grid(preset: &Preset) -> Option<bool> {
    let Appearance { grid, look, .. } = preset.appearance;
    grid.filter(|_| look.is_none_or(|look| look == Look::Squares))
}

impl Show for Preview {
    fn set_scale(&mut self, scale: f32) {
        self.display_scale = scale;
    }

    fn resize(&mut self, size: Size) -> Result<()> {
        self.size = size;
        self.is_stale = true;
        self.viewer.lose_track();
        self.refit();
        self.update();
        Ok(())
    }

    fn input(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Key(key) => self.press(key),
            Input::Press(at) => self.press_at(at),
            Input::Release => self.release(),
            Input::Wheel(notches, at) => self.zoom_at(notches, at),
            // Moves come in floods, so their frame waits for the next draw.
            Input::Pointer(at) => {
                self.point_at(at);
                return Ok(());
            }
            Input::OtherButton => self.ask(),
        }
        self.is_stale = true;
        self.update();
        Ok(())
    }

    fn tick(&mut self, elapsed: Duration) -> Result<()> {
        if self.is_busy() {
            self.busy_for += elapsed;
        }
        self.finish_loading();
        self.is_stale |= self.viewer.is_gliding() || self.is_animating() && !elapsed.is_zero();
        self.is_stale |= self.notice.tick(elapsed);
        self.viewer.tick(elapsed);
        self.follow(elapsed);
        if self.is_running {
            self.subject.player.run(elapsed);
        }
        // The first tick may come before the window's size is known.
        if self.size != Size::default() {
            self.update();
        }
        if self.is_running {
            self.speed_meter.tick(elapsed, self.subject.player.step());
        }
        if !self.is_busy() {
            self.busy_for = Duration::ZERO;
        }
        self.is_stale |= self.sign_of_work() != self.sign_drawn;
        Ok(())
    }

    fn draw(&mut self, canvas: &mut Canvas<Color>) -> Vec<Rect> {
        if !self.is_stale {
            return Vec::new();
        }
        self.update();
        self.is_stale = false;
        self.sign_drawn = self.sign_of_work();
        paint(canvas, &mut TrueColor, &self.window().items);
        vec![canvas.rect()]
    }

    fn rest(&self) -> Duration {
        let mut rest = IDLE;
        if self.is_running {
            rest = rest.min(self.subject.player.step_timer.until_next());
        }
        if self.viewer.is_gliding() || self.is_animating() {
            rest = rest.min(FRAME);
        }
        rest
    }

    fn is_animating(&self) -> bool {
        self.is_running && self.has_a_look()
    }

    fn is_busy(&self) -> bool {
        self.loading.is_some() || self.subject.player.is_busy()
    }

    fn requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn notify(&mut self, message: &str) {
        self.tell(message);
    }

    fn save_failed(&mut self) {
        self.sketch.mark_unsaved();
    }

    fn unsaved(&self) -> Vec<Replay> {
        self.boards_to_keep()
    }
}
