//! Where a scene is seen from: a camera that follows the action, and drifts.

use super::geometry::{self, Geometry};
use super::settings::SceneSettings;
use crate::core::automaton::World;
use crate::core::base::{Rect, Size};
use crate::core::playback::{Camera, Moment, Region, Tracker};
use crate::core::render::Lattice;

/// Frames are taken of a picture that is larger by this share of its shorter side, so that the
/// camera can move for a while before it needs other cells.
const OVERSCAN: f64 = 0.1;

pub struct Viewpoint {
    geometry: Geometry,
    pub screen: Size,
    tracker: Tracker,
    is_still: bool,
    /// The seconds for which it has drifted.
    age: f64,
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
        let tracker = if settings.is_economical {
            Tracker::still(world, limits, (speed * settings.max_time) as u64)
        } else {
            Tracker::following(world, limits, speed)
        };
        Self {
            geometry,
            screen,
            region: tracker.camera().sight(overscanned(screen), limits.board),
            tracker,
            is_still: settings.is_economical,
            age: 0.0,
        }
    }

    pub fn camera(&self) -> Camera {
        let drift = geometry::drift(self.screen, self.age);
        self.tracker.camera().dragged(drift)
    }

    /// Whether the camera is on the move, beyond its drift.
    pub fn is_gliding(&self) -> bool {
        self.tracker.is_moving()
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
        self.lattice(Region { area, shrink: 1 })
            .pixels(area.size().into())
    }

    /// The world takes steps at this `speed`, and the camera glides at this `share` of its own.
    pub fn tick(&mut self, seconds: f64, moment: &Moment, speed: f64, share: f64) {
        if self.is_still {
            return;
        }
        self.age += seconds;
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
        let board = self.geometry.camera_limits(self.screen).board;
        let in_sight = self.camera().sight(self.screen, board);
        let ample = self.camera().sight(overscanned(self.screen), board);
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
