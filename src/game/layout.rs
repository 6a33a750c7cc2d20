//! Where the parts of the game's window go. All of them grow and shrink with it.

use super::side_panel;
use crate::core::base::{Point, Rect, Size};
use crate::core::render::{Lattice, View};
use crate::core::show::toolbar;

// These lengths are in logical pixels.
const USUAL_ROOM: Size = Size::new(960, 600);
/// The first screen needs this much room, however small the board is.
const MIN_ROOM: Size = Size::new(600, 480);
const MAX_CELL: usize = 48;
const CAPTION: usize = 26;
const BELOW: usize = CAPTION + toolbar::HEIGHT + 2;

pub struct Layout {
    pub window: Rect,
    /// Pixels to a logical pixel.
    pub scale: f32,
    /// The room for the board, which lies in its middle.
    pub room: Rect,
    pub view: View,
    pub board: Rect,
    pub side: Rect,
    /// The line under the board.
    pub caption: Rect,
    pub toolbar: Rect,
}

/// The logical size of a window for cells of the size that was asked for, or else of a size that
/// suits the `desktop`.
pub fn natural_size(
    board: Size,
    cell: Option<usize>,
    side_height: usize,
    desktop: Option<Size>,
) -> Size {
    let left_over = |desktop: Size| {
        Size::new(
            desktop.width.saturating_sub(side_panel::WIDTH),
            desktop.height.saturating_sub(BELOW),
        )
    };
    let room = desktop
        .map_or(USUAL_ROOM, left_over)
        .min(USUAL_ROOM)
        .max(MIN_ROOM);
    let view = cell.map_or(View::fit(board.into(), room, MAX_CELL), |cell| {
        View::new(board.into(), cell)
    });
    let room = view.pixels().max(MIN_ROOM);
    Size::new(
        room.width + side_panel::WIDTH,
        (room.height + CAPTION).max(side_height) + BELOW - CAPTION,
    )
}

impl Layout {
    /// Words have their usual size in a window of the `natural` one.
    pub fn new(size: Size, natural: Size, board: Size) -> Self {
        let window = Rect::from(size);
        let scale = size.share_of(natural);
        let pixels = |logical: usize| (logical as f32 * scale) as i64;
        let top = window.bottom - pixels(BELOW - CAPTION);
        let left = window.right - pixels(side_panel::WIDTH);
        let room = Rect::spanning(0..top - pixels(CAPTION), 0..left);
        let view = View::fit(board.into(), room.size().max(Size::new(2, 2)), usize::MAX);
        let spare = |room: usize, taken: usize| room.saturating_sub(taken) as i64 / 2;
        let Size { width, height } = view.pixels();
        let corner = Point::new(
            spare(room.size().height, height),
            spare(room.size().width, width),
        );
        let board = Rect::new(corner, view.pixels());
        Self {
            window,
            scale,
            room,
            view,
            board,
            side: Rect::spanning(0..top, left..window.right),
            caption: board.with_rows(board.bottom..board.bottom + pixels(CAPTION)),
            toolbar: window.with_rows(top..window.bottom),
        }
    }

    pub fn lattice(&self) -> Lattice {
        Lattice::new(self.board.corner(), self.view.cell)
    }

    /// Where a square merges several cells, this is its first.
    pub fn cell_at(&self, pixel: Point) -> Option<Point> {
        let Point { row, col } = self.lattice().cell_at(pixel);
        let shrink = self.view.shrink as i64;
        self.board
            .contains(pixel)
            .then_some(Point::new(row * shrink, col * shrink))
    }
}
