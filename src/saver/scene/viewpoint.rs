//! Where a scene is seen from: a camera that follows the action or travels with ships, and drifts.

use super::geometry::{self, Geometry};
use super::settings::SceneSettings;
use super::travel;
use crate::core::automaton::World;
use crate::core::base::{Rect, Size};
use crate::core::playback::{Camera, Moment, Region, Tracker};
use crate::core::render::{Lattice, View};

/// Frames are taken of a picture that is larger by this share of its shorter side, so that the
/// camera can move for a while before it needs other cells.
const OVERSCAN: f64 = 0.1;

/// A travelling camera takes in this many more cells each way, so that they have their ages and
/// trails by the time that they are seen.
const TRAVEL_MARGIN: f64 = 6.0;

/// A travelling camera gets no more than this many seconds ahead of the steps.
const MAX_LEAD: f64 = 0.25;

pub struct Viewpoint {
    geometry: Geometry,
    pub screen: Size,
    tracker: Tracker,
    is_still: bool,
    /// The rows and columns that it moves in each step, if it travels.
    velocity: Option<[f64; 2]>,
    /// The seconds for which it has drifted, and the steps for which it has travelled.
    age: f64,
    steps: f64,
    first_step: u64,
    region: Region,
}

impl Viewpoint {
    /// For a `world` that will take `speed` steps a second.
    pub fn new(
        world: &World,
        geometry: Geometry,
        screen: Size,
        settings: SceneSettings,
        speed: f64,
    ) -> Self {
        let limits = geometry.camera_limits(screen);
        let may_travel = !settings.is_economical && geometry.has_room_to_travel();
        let velocity = may_travel.then(|| travel::velocity(world)).flatten();
        let tracker = match velocity {
            Some(_) => Tracker::resting_on(world.extent(), limits),
            None if settings.is_economical => {
                Tracker::still(world, limits, (speed * settings.max_time) as u64)
            }
            None => Tracker::following(world, limits, speed),
        };
        let mut viewpoint = Self {
            geometry,
            screen,
            region: View::new(Rect::default(), 1).into(),
            tracker,
            is_still: settings.is_economical,
            velocity,
            age: 0.0,
            steps: settings.unseen_steps.saturating_sub(world.steps()) as f64,
            first_step: world.steps(),
        };
        viewpoint.renew_region();
        viewpoint
    }

    pub fn travels(&self) -> bool {
        self.velocity.is_some()
    }

    pub fn camera(&self) -> Camera {
        let camera = self.tracker.camera();
        let drift = geometry::drift(self.screen, self.age).map(|pixels| -pixels / camera.zoom());
        let travel = self
            .velocity
            .unwrap_or_default()
            .map(|cells| cells * self.steps);
        camera.moved(travel).moved(drift)
    }

    /// The cells to take frames of.
    pub fn region(&self) -> Region {
        self.region
    }

    /// Where the squares of `region` fall on the screen.
    pub fn lattice(&self, region: Region) -> Lattice {
        self.camera().lattice(region, self.screen)
    }

    /// The pixels that the action keeps to.
    pub fn subject(&self) -> Rect {
        let area = self.tracker.subject();
        let lattice = self
            .tracker
            .camera()
            .lattice(Region { area, shrink: 1 }, self.screen);
        lattice.pixels(area.size().into())
    }

    /// The world takes steps at this `speed`, and the camera glides at this `share` of its own.
    pub fn tick(&mut self, seconds: f64, moment: &Moment, speed: f64, share: f64) {
        if self.is_still {
            return;
        }
        self.age += seconds;
        // Steps that could not be taken in time must not be travelled either.
        let taken = (moment.frame.step - self.first_step) as f64;
        self.steps = (self.steps + seconds * speed).min(taken + 1.0 + speed * MAX_LEAD);
        self.tracker.aim(moment.frame.step, speed, moment.extent);
        self.tracker.glide(seconds * share);
        self.renew_region();
    }

    pub fn refit(&mut self, screen: Size) {
        self.screen = screen;
        self.tracker.reframe(self.geometry.camera_limits(screen));
        self.renew_region();
    }

    /// Takes other cells once those in hand are too few, or far too many.
    fn renew_region(&mut self) {
        let board = self
            .geometry
            .camera_limits(self.screen)
            .board
            .filter(|_| !self.travels());
        let margin = if self.travels() {
            (TRAVEL_MARGIN * self.camera().zoom()) as usize
        } else {
            0
        };
        let screen = self.screen.map(|side| side + 2 * margin);
        let in_sight = self.camera().sight(screen, board);
        let ample = self.camera().sight(overscanned(screen), board);
        let will_do = self.region.shrink == in_sight.shrink
            && self.region.area.encloses(in_sight.area)
            && self.region.squares().area() <= ample.squares().area() * 5 / 4;
        if !will_do {
            self.region = ample;
        }
    }
}

fn overscanned(screen: Size) -> Size {
    let extra = (OVERSCAN * screen.shorter_side() as f64) as usize;
    screen.map(|side| side + extra)
}
