//! The preview's camera, as the keys and the mouse move it.

use std::time::Duration;

use crate::core::automaton::World;
use crate::core::base::{Point, Rect, Size, limits};
use crate::core::playback::{Camera, CameraLimits, Moment, Tracker};
use crate::core::render::{SPECK, View};

/// The pixels between a fitted pattern and the window's edge, before the window's scale.
pub const BORDER: usize = 12;
/// A window opens for cells of no more than the first size, and fits up to the second if it has room.
pub const USUAL_FIT: usize = 48;
const MAX_FIT: usize = 96;
const MAX_CELL: usize = 256;

/// The first zoom that is further out than a pixel a cell has squares of this many cells a side.
const MIN_SHRINK: usize = SPECK + 1;

/// At this many cells a square, the whole plane is 128 squares across.
const MAX_SHRINK: usize = limits::COORDINATE as usize >> 6;

/// A zoom glides for this long, so that the eye can follow it.
const GLIDE: Duration = Duration::from_millis(120);

pub struct Viewer {
    /// Where the camera is, or is gliding to. There, cells are whole pixels and so look even.
    camera: Camera,
    glide: Option<Glide>,
    /// Until the user moves the camera, it follows the window's size and the file's edits.
    pub is_fitted: bool,
    dragging_from: Point,
    pub is_following: bool,
    /// It looks ahead from the step that it was last aimed at, and cannot go back.
    tracker: Option<(Tracker, u64)>,
}

struct Glide {
    from: Camera,
    elapsed: Duration,
}

impl Viewer {
    pub fn new() -> Self {
        Self {
            camera: Camera::showing(View::new(Rect::default(), 1)),
            glide: None,
            is_fitted: true,
            dragging_from: Point::ORIGIN,
            is_following: false,
            tracker: None,
        }
    }

    pub fn camera(&self) -> Camera {
        match &self.glide {
            Some(Glide { from, elapsed }) => {
                from.towards(self.camera, elapsed.div_duration_f64(GLIDE))
            }
            None => self.camera,
        }
    }

    pub fn is_gliding(&self) -> bool {
        let is_tracking = |(tracker, _): &(Tracker, u64)| tracker.is_moving();
        self.glide.is_some() || self.tracker.as_ref().is_some_and(is_tracking)
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(glide) = &mut self.glide {
            glide.elapsed += elapsed;
        }
        self.glide.take_if(|glide| glide.elapsed >= GLIDE);
    }

    /// Shows `area` as large as fits in `room`, unless a size of `cell` is given.
    pub fn fit(&mut self, area: Rect, room: Size, cell: Option<usize>, scale: f32) {
        self.camera = Camera::showing(view_of(area, room, cell, MAX_FIT as f32 * scale));
        self.glide = None;
        self.stop_following();
        self.is_fitted = true;
    }

    pub fn stop_following(&mut self) {
        self.is_following = false;
        self.lose_track();
    }

    /// Starts the following afresh, for another world or another size of window.
    pub fn lose_track(&mut self) {
        self.tracker = None;
    }

    /// Whether it has to be given the world at this `step` before it can follow it.
    pub fn needs_the_world(&self, step: u64) -> bool {
        self.is_following
            && self
                .tracker
                .as_ref()
                .is_none_or(|&(_, aimed_at)| step < aimed_at)
    }

    pub fn track(&mut self, world: &World, viewport: Size, scale: f32, speed: f64) {
        let limits = CameraLimits {
            picture: viewport,
            board: world.surface().size(),
            margin: 0,
            min_zoom: zoom_at(MAX_SHRINK),
            max_zoom: f64::from(MAX_FIT as f32 * scale),
        };
        self.tracker = Some((Tracker::following(world, limits, speed), world.steps()));
        self.start_gliding();
        self.is_fitted = false;
    }

    /// Lets time pass for a camera that follows, as the world takes `speed` steps a second.
    pub fn follow(&mut self, elapsed: Duration, moment: &Moment, speed: f64) {
        let step = moment.frame.step;
        if let Some((tracker, aimed_at)) = self
            .tracker
            .as_mut()
            .filter(|(_, aimed_at)| *aimed_at <= step)
        {
            *aimed_at = step;
            tracker.aim(step, speed, moment.extent);
            tracker.glide(elapsed.as_secs_f64());
            self.camera = tracker.camera();
        }
    }

    pub fn grab(&mut self, at: Point) {
        self.dragging_from = at;
    }

    pub fn drag_to(&mut self, to: Point) {
        self.camera = self.camera.dragged(to - self.dragging_from);
        self.dragging_from = to;
        self.glide = None;
        self.stop_following();
        self.is_fitted = false;
    }

    fn start_gliding(&mut self) {
        self.glide = Some(Glide {
            from: self.camera(),
            elapsed: Duration::ZERO,
        });
    }

    /// Zooms in by `notches` notches, keeping still what lies at this offset `from_centre`.
    pub fn zoom(&mut self, notches: i32, from_centre: Point) {
        let turn = if notches > 0 { nearer } else { further };
        let zoom = (0..notches.abs()).fold(self.camera.zoom(), |zoom, _| turn(zoom));
        self.start_gliding();
        self.stop_following();
        self.camera = self.camera.zoomed(zoom, from_centre);
        self.is_fitted = false;
    }
}

/// The largest view of `area` that fits in `room`, unless a size of `cell` is given.
pub fn view_of(area: Rect, room: Size, cell: Option<usize>, largest: f32) -> View {
    match cell {
        Some(cell) => View::new(area, cell),
        None => View::fit(area, room, largest as usize),
    }
}

/// The next zoom in: cells a quarter larger, or squares of a third fewer cells.
fn nearer(zoom: f64) -> f64 {
    let cell = zoom as usize;
    match shrink_at(zoom) {
        _ if cell > 0 => (cell + cell.div_ceil(4)).min(MAX_CELL) as f64,
        ..=MIN_SHRINK => 1.0,
        shrink => zoom_at((shrink * 2 / 3).max(MIN_SHRINK)),
    }
}

/// The next zoom out, which undoes [`nearer`] as nearly as whole numbers can.
fn further(zoom: f64) -> f64 {
    let shrink = shrink_at(zoom);
    match zoom as usize {
        0 => zoom_at((shrink + shrink.div_ceil(2)).min(MAX_SHRINK)),
        1 => zoom_at(MIN_SHRINK),
        cell => (cell - cell.div_ceil(5)) as f64,
    }
}

fn shrink_at(zoom: f64) -> usize {
    (SPECK as f64 / zoom).round() as usize
}

fn zoom_at(shrink: usize) -> f64 {
    SPECK as f64 / shrink as f64
}
