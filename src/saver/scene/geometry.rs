//! Fitting a preset to the screen, at a scale and in an orientation that differ each time.

use std::f64::consts::TAU;

use crate::core::automaton::{Edges, StateKind, Surface, World};
use crate::core::base::{Orientation, Point, Result, Rng, Size};
use crate::core::playback::CameraLimits;
use crate::core::preset::Preset;
use crate::core::render::View;

/// The cells across the screen's shorter side, unless the preset says.
const CELLS_ACROSS: usize = 120;

/// A showing has up to this many times as many cells across as its preset says, or as few.
const VARIETY_OF_SCALE: f64 = 1.2;

/// The camera comes no closer than this many cells across.
const MIN_CELLS_ACROSS: f64 = 30.0;

/// Cells of a single pixel would be mere grain, as in a settings page's small preview.
const MIN_CELL: usize = 2;

/// However small the screen, a board has this many cells a side, so that tiles have room.
const MIN_SIDE: usize = 16;

/// Larger boards are left as they are. Turning one takes a copy, and nobody could tell.
const MAX_CELLS_TO_TURN: usize = 1 << 24;

/// The picture drifts each way by this share of the screen's shorter side, so that nothing burns
/// in.
const DRIFT: f64 = 0.045;

/// The seconds of one sway down and one across. They differ, so the path seldom repeats.
const DRIFT_PERIODS: [f64; 2] = [149.0, 109.0];

/// A board that is shown whole leaves this share of the screen's height above and below it, which
/// is room for a caption.
const HEADROOM: f64 = 0.14;

/// The board, and how it sits on the screen.
#[derive(Debug, Clone, Copy)]
pub struct Geometry {
    /// On the open plane, this is only the field that the cells are laid out in.
    pub board: Size,
    is_open: bool,
    fit: Fit,
}

#[derive(Debug, Clone, Copy)]
enum Fit {
    /// The board covers the screen, even if that crops it.
    Cover,
    /// There is room for all of the board.
    Contain,
    /// Cells have this many pixels a side, whatever the screen.
    Cell(usize),
}

impl Geometry {
    pub fn new(preset: &Preset, screen: Size, rng: &mut Rng) -> Self {
        let scale = VARIETY_OF_SCALE.powf(2.0 * rng.fraction() - 1.0);
        let geometry = |board, fit| Self {
            board,
            is_open: preset.edges == Edges::Open,
            fit,
        };
        let least = preset.min_board();
        let largest_cell = screen.fits(least);
        if preset.size.is_none() && largest_cell > 0 {
            let across = preset.saver.span.map_or(CELLS_ACROSS, |cells| cells.0) as f64 * scale;
            let natural = (screen.shorter_side() as f64 / across).round() as usize;
            let cell = preset.appearance.cell.unwrap_or(natural.max(MIN_CELL));
            let cell = cell.min(largest_cell);
            let board = swept(screen).map(|side| side.div_ceil(cell).max(MIN_SIDE));
            return geometry(
                board,
                preset
                    .appearance
                    .cell
                    .map_or(Fit::Cover, |_| Fit::Cell(cell)),
            );
        }
        // A pattern that is larger than the screen gets a quarter more room to move in.
        let board = preset.size.unwrap_or(least.map(|side| side + side / 4 + 2));
        match preset.appearance.cell {
            Some(cell) if board.area() <= MAX_CELLS_TO_TURN => geometry(board, Fit::Cell(cell)),
            _ if preset.saver.fill => geometry(board, Fit::Cover),
            _ => geometry(board, Fit::Contain),
        }
    }

    /// What the camera may do on this `screen`. At its widest, a cell is a whole number of pixels.
    pub fn camera_limits(self, screen: Size) -> CameraLimits {
        let margin = reach_of_drift(screen);
        let min_zoom = match self.fit {
            Fit::Cell(cell) => cell as f64,
            _ if self.is_open => 0.0,
            Fit::Cover => swept(screen).covers(self.board) as f64,
            Fit::Contain => {
                let headroom = (HEADROOM * screen.shorter_side() as f64) as usize;
                let room = Size::new(screen.width - 2 * margin, screen.height - 2 * headroom);
                let view = View::fit(self.board.into(), room, usize::MAX);
                view.cell as f64 / view.shrink as f64
            }
        };
        let max_zoom = match self.fit {
            Fit::Cell(_) => min_zoom,
            _ => (screen.shorter_side() as f64 / MIN_CELLS_ACROSS).ceil(),
        };
        CameraLimits {
            picture: screen,
            board: (!self.is_open).then_some(self.board),
            margin,
            min_zoom,
            max_zoom,
        }
    }

    pub fn covers_the_screen(self) -> bool {
        matches!(self.fit, Fit::Cover)
    }

    /// A board that has a size of its own is seen to end, so the camera keeps to it.
    pub fn has_room_to_travel(self) -> bool {
        self.is_open || self.covers_the_screen()
    }

    /// The preset's board before any step.
    pub fn opening(self, preset: &Preset, seed: u64, rng: &mut Rng) -> Result<World> {
        let size = self.board;
        let orientation = pick_orientation(preset, size, rng);
        let is_too_large_to_turn = !self.is_open && size.area() > MAX_CELLS_TO_TURN;
        if preset.saver.fill || !preset.moves.is_empty() || is_too_large_to_turn {
            return preset.start(size, seed);
        }
        let size_before_turning = orientation.size(size);
        let world = preset.start(size_before_turning, seed)?;
        // Moving a pattern that spans most of the plane could take it past the limit on
        // coordinates.
        let is_vast = u32::try_from(size.longer_side()).is_err();
        if world.is_giant() || is_vast {
            return Ok(world);
        }
        let cells = world.cells()?;
        let frame = if self.is_open {
            cells.bounds()
        } else {
            size_before_turning.into()
        };
        let cells = cells.oriented(orientation, frame)?;

        let keeps_its_place = !self.is_open && (preset.size.is_some() || preset.is_random());
        let shift = if keeps_its_place {
            Point::ORIGIN
        } else {
            size.centre() - cells.bounds().centre()
        };
        let runs = cells.runs().map(|run| run.moved(shift));
        World::new(&preset.rule, Surface::new(preset.edges, size), runs)
    }
}

/// The pixels down and across that the picture has drifted after `seconds` seconds.
pub fn drift(screen: Size, seconds: f64) -> [f64; 2] {
    DRIFT_PERIODS.map(|sway| reach_of_drift(screen) as f64 * (TAU * seconds / sway).sin())
}

fn reach_of_drift(screen: Size) -> usize {
    (DRIFT * screen.shorter_side() as f64) as usize
}

/// All the pixels that a drifting screen passes over.
fn swept(screen: Size) -> Size {
    screen.map(|side| side + 2 * reach_of_drift(screen))
}

/// A way to lay the preset down that fits the `board`, and that its rule cannot tell from any
/// other.
fn pick_orientation(preset: &Preset, board: Size, rng: &mut Rng) -> Orientation {
    let mut orientation = Orientation::new(rng.below(2) == 1, rng.below(4) as u8);
    let fits = match preset.size {
        Some(_) => board.width == board.height,
        None => orientation.size(board).holds(preset.min_board()),
    };
    // A soup gains nothing by it, and one that is mirrored left to right should stay so.
    if orientation.is_sideways() && (!fits || preset.is_only_a_soup()) {
        orientation.quarter_turns -= 1;
    }
    // A circuit is a diagram, and is read the way that it was drawn.
    let is_a_diagram = preset.rule.state_kind() == StateKind::Roles;
    if preset.rule.symmetries().contains(&orientation) && !is_a_diagram {
        orientation
    } else {
        Orientation::default()
    }
}
