//! What the preview's window looks like.

use super::Preview;
use super::subject::Subject;
use crate::core::base::{Color, Point, Rect, Size, Task};
use crate::core::render::{Blend, CellLayer, Drawing, Item, Lattice, View, grid_color};
use crate::core::show::{NOTICEABLE_WAIT, overlay};

/// The width in pixels of the line around a bounded board, before the window's scale.
const EDGE: f32 = 2.0;

/// Words and lines grow with a window that is larger than this, as a projector's is.
const UNSCALED_WINDOW: Size = Size::new(1150, 800);

const UNSAVED: &str = "The drawing is not saved. W saves it, and Esc again leaves without it.";
const RELOADED: &str = "The file has changed, and the drawing is not saved. W saves it, and Enter loads the file without it.";

const KEYS: [(&str, &str); 22] = [
    ("Space", "run or pause"),
    ("→ or PageDown", "one step forward"),
    ("← or PageUp", "one step back"),
    ("↑  ↓", "ten steps"),
    ("R", "restart"),
    ("+  −", "faster or slower"),
    ("Tab, Backspace", "the next preset, or the one before"),
    ("wheel", "zoom"),
    ("F  T", "fit, or follow the action"),
    ("X", "mark why cells change"),
    ("N or right click", "a cell's neighbours, then its fate"),
    ("A", "number the rows and columns"),
    ("G", "grid on or off"),
    ("click", "toggle a cell"),
    ("M  D  E", "a drag moves, draws or erases"),
    ("I", "a click asks about a cell"),
    ("1 to 9  [  ]", "the state to draw"),
    ("Z  Y", "undo or redo"),
    ("C  O", "clear, or fill at random"),
    ("W", "save the board as a preset"),
    ("S", "save the picture"),
    ("K", "keep the generation on a reload"),
];

impl Preview {
    pub(super) fn window(&self) -> Drawing {
        let mut drawing = self.board();
        let (viewport, scale) = (self.viewport().into(), self.scale());
        if !self.shows_keys {
            self.draw_product(&mut drawing);
        }
        self.draw_bar(&mut drawing);
        if let Some(task) = self.loading.as_ref().filter(|_| self.is_visibly_busy()) {
            overlay::progress(&mut drawing, viewport, scale, "Loading", task.percent());
        }
        if let Some((words, color)) = self.message() {
            overlay::banner(&mut drawing, viewport, scale, &words, color);
        }
        if self.shows_keys {
            overlay::keys(&mut drawing, self.size.into(), scale, &KEYS);
        }
        drawing
    }

    /// The most pressing thing that there is to say.
    fn message(&self) -> Option<(String, Color)> {
        let (words, color) = match self.notice.words() {
            Some(words) => (words, overlay::PANEL),
            None if self.is_leaving => (UNSAVED, overlay::ACCENT),
            None if self.reloaded.is_some() => (RELOADED, overlay::ACCENT),
            None => {
                let error = self.step_error.as_ref().or(self.error.as_ref())?;
                return Some((error.to_string(), overlay::ERROR_COLOR));
            }
        };
        Some((words.to_owned(), color))
    }

    /// How many times as large as usual the words and lines are.
    pub(super) fn scale(&self) -> f32 {
        self.size
            .share_of(UNSCALED_WINDOW)
            .max(self.desktop_scale * self.display_scale)
    }

    /// Where the squares of the latest frame now belong.
    pub(super) fn lattice(&self) -> Lattice {
        let region = self.subject.player.moment().frame.region;
        self.viewer.camera().lattice(region, self.viewport())
    }

    /// The cell at a `pixel`, if cells are no smaller than pixels. It may lie off the board.
    pub(super) fn cell_at(&self, pixel: Point) -> Point {
        let region = self.subject.player.moment().frame.region;
        region.area.corner() + self.lattice().cell_at(pixel)
    }

    pub(super) fn cell_under_pointer(&self) -> Option<Point> {
        let visible_cells = self.subject.player.moment().visible_cells.as_ref()?;
        let pointer = self
            .pointer
            .filter(|&at| Rect::from(self.viewport()).contains(at))?;
        Some(self.cell_at(pointer)).filter(|&cell| visible_cells.area.contains(cell))
    }

    /// The cells and what is marked on them. If the camera has moved since their frame was made,
    /// they are drawn where they now belong, which keeps a giant in step with the mouse.
    pub(super) fn board(&self) -> Drawing {
        let shading = self.subject.player.shading();
        let frame = &self.subject.player.moment().frame;
        let lattice = self.lattice();
        let line = if self.has_grid() {
            self.scale() as usize
        } else {
            0
        };
        let mut drawing = Drawing::new(self.size, shading.page);
        if self.subject.board.is_some() {
            let mut edge = lattice
                .pixels(frame.shades.rect())
                .grown((EDGE * self.scale()) as i64);
            // A grid's first line lies inside the cells, and the edge is measured from its far
            // side.
            edge.top += line as i64;
            edge.left += line as i64;
            drawing.fill(edge, shading.page.mix(shading.page.ink(), 0.7));
        }
        drawing
            .items
            .push(self.cells_in_a_look(lattice).unwrap_or_else(|| {
                Item::Cells(CellLayer {
                    shades: frame.shades.clone(),
                    colors: shading.colors.clone(),
                    lattice: lattice.with_line(line),
                    grid: grid_color(shading.color(0)),
                    clip: self.viewport().into(),
                })
            }));
        self.draw_lesson(&mut drawing, lattice.with_line(line));
        drawing
    }

    /// A grid brings exact squares with it, for working on single cells.
    pub(super) fn has_a_look(&self) -> bool {
        self.subject.renderer.is_some() && self.grid != Some(true)
    }

    /// Whether the grid is on, or would be if there were room for it in place of a look.
    pub(super) fn shows_exact_cells(&self) -> bool {
        self.has_grid() || self.subject.renderer.is_some() && !self.has_a_look()
    }

    fn cells_in_a_look(&self, lattice: Lattice) -> Option<Item> {
        let Subject {
            player, renderer, ..
        } = &self.subject;
        let mut renderer = renderer
            .as_ref()
            .filter(|_| self.has_a_look())?
            .borrow_mut();
        let shades = &player.moment().frame.shades;
        let earlier = player.earlier_shades();
        let share = if self.is_running { player.blend() } else { 1.0 };
        let blend = Blend::new(
            [earlier.as_ref().unwrap_or(shades), shades],
            &player.shading().colors,
            share,
        );
        let area = lattice
            .pixels(shades.rect())
            .intersection(self.viewport().into());
        let rendering = renderer.render(blend, lattice.moved(Point::ORIGIN - area.corner()));
        (!area.is_empty()).then(|| Item::Pixels(area.corner(), rendering.painted(area.size())))
    }

    pub(super) fn has_grid(&self) -> bool {
        let region = self.subject.player.moment().frame.region;
        let view = View {
            area: region.area,
            cell: self.viewer.camera().zoom() as usize,
            shrink: region.shrink,
        };
        !self.has_a_look() && view.has_grid(self.grid)
    }

    pub(super) fn is_visibly_busy(&self) -> bool {
        self.busy_for >= NOTICEABLE_WAIT
    }

    /// Changes whenever the sign that there is work in hand needs to be drawn again.
    pub(super) fn sign_of_work(&self) -> Option<u64> {
        let percent = self.loading.as_ref().map_or(0, Task::percent);
        self.is_visibly_busy().then_some(percent)
    }
}
