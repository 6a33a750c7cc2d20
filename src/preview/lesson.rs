//! What a lecturer can lay over the cells: the reasons for the next step, the numbers of the rows
//! and columns, and one cell's neighbourhood.

use super::Preview;
use crate::core::automaton::{Explanation, Reason, State, StateKind};
use crate::core::base::words::counted;
use crate::core::base::{Point, Rect, Size};
use crate::core::playback::VisibleCells;
use crate::core::render::font::{self, Font};
use crate::core::render::{
    Align, Drawing, HIGHLIGHT, Lattice, NEIGHBOUR, axis_stride, axis_ticks, draw_mark,
};
use crate::core::show::overlay;

/// In smaller cells than this, in pixels, a count cannot be read.
const LEGIBLE_CELL: f64 = 12.0;
/// The size of the numbers of rows and columns, before the window's scale.
const AXIS_TYPE: f32 = 15.0;
/// The width of the outline of a cell in question, as a share of its side.
const OUTLINE: f32 = 0.1;

/// What the command line asks to start with, and the keys then change.
#[derive(Debug, Clone, Copy, Default)]
pub struct Aids {
    pub explain: bool,
    pub axes: bool,
    /// A reload goes on to the generation that was on the screen.
    pub keeps_generation: bool,
}

/// A cell whose neighbourhood is shown.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Question {
    pub cell: Point,
    pub is_answered: bool,
}

impl Preview {
    /// Asks about the cell under the pointer, then answers, and then puts the question away.
    pub(super) fn ask(&mut self) {
        let cell = self.cell_under_pointer();
        self.asked = match self.asked {
            Some(asked) if cell.is_none_or(|cell| cell == asked.cell) => (!asked.is_answered)
                .then_some(Question {
                    is_answered: true,
                    ..asked
                }),
            _ => cell.map(|cell| Question {
                cell,
                is_answered: false,
            }),
        };
        // Nobody could answer for a cell that keeps changing.
        if self.asked.is_some() {
            self.step_to(self.subject.player.step());
        }
        if cell.is_none() && self.asked.is_none() {
            self.tell("Point at a cell, and N shows its neighbours");
        }
    }

    pub(super) fn toggle_marks(&mut self) {
        self.aids.explain = !self.aids.explain;
        let preset = &self.subject.preset;
        if let Some(reason) = preset.rule.why_unexplained(preset.edges) {
            self.tell(&format!("There are no marks: {reason}"));
        } else if self.aids.explain && self.viewer.camera().zoom() < LEGIBLE_CELL {
            self.tell("Zoom in to see the marks");
        }
    }

    /// The place and the state of the cell under the pointer.
    pub(super) fn about_the_pointer(&self) -> Option<String> {
        let visible_cells = self.subject.player.moment().visible_cells.as_ref()?;
        let cell = self.cell_under_pointer()?;
        Some(format!(
            "{cell} {}",
            self.name_of(visible_cells.state(cell))
        ))
    }

    /// The question that has been asked, or its answer.
    pub(super) fn about_the_question(&self) -> Option<String> {
        let visible_cells = self.subject.player.moment().visible_cells.as_ref()?;
        let Question { cell, is_answered } = self
            .asked
            .filter(|asked| visible_cells.area.contains(asked.cell))?;
        if let Some(reason) = &visible_cells.why_unexplained {
            return Some(format!("{cell} cannot be explained: {reason}"));
        }
        if !is_answered {
            return Some(format!("What happens to {cell}?"));
        }
        let live = visible_cells
            .neighbours(cell)
            .into_iter()
            .filter(|&state| state == 1);
        let has = format!("has {} and", counted(live.count() as u64, "neighbour"));
        let next = self.name_of(visible_cells.next(cell));
        let counts_neighbours = !self.subject.preset.rule.counts_for(Reason::Born).is_empty();
        let has_rivals = self.subject.preset.rule.state_kind() != StateKind::Roles;
        Some(match visible_cells.explain(cell) {
            Some(Explanation::Counted { reason, .. }) => {
                format!("{cell} {has} {}", outcome(reason))
            }
            Some(Explanation::Taken { .. }) if has_rivals => format!("{cell} is taken by {next}"),
            _ if visible_cells.next(cell) != visible_cells.state(cell) => {
                format!("{cell} becomes {next}")
            }
            _ if counts_neighbours => format!("{cell} {has} stays {next}"),
            _ => format!("{cell} stays {next}"),
        })
    }

    /// Under a matrix, the answer is worked out in the corner that is furthest from its cell.
    pub(super) fn draw_product(&self, drawing: &mut Drawing) -> Option<()> {
        let table = self.subject.product_table.as_ref()?;
        let visible_cells = self.subject.player.moment().visible_cells.as_ref()?;
        let cell = self
            .asked
            .filter(|own| own.is_answered && visible_cells.area.contains(own.cell))?
            .cell;
        let product = visible_cells.product(cell)?;

        let room = Rect::from(self.viewport()).grown(-(self.border() as i64));
        let pixel = self
            .lattice()
            .inside(cell - visible_cells.area.corner())
            .centre();
        let most = Size::new(room.size().width * 9 / 20, room.size().height);
        let size = overlay::card_size(table.size);
        let size = size.scaled(self.scale().min(most.share_of(size)));
        let top = if pixel.row < room.centre().row {
            room.bottom - size.height as i64
        } else {
            room.top
        };
        let left = if pixel.col < room.centre().col {
            room.right - size.width as i64
        } else {
            room.left
        };
        let place = Rect::new(Point::new(top, left), size);
        overlay::card(
            drawing,
            place,
            self.scale(),
            "The product",
            table.size,
            |card, inside| {
                card.place(
                    table.draw(Some((cell, &product)), overlay::PRODUCT_INKS),
                    inside.corner(),
                );
            },
        );
        Some(())
    }

    fn name_of(&self, state: State) -> &str {
        match (state, self.subject.preset.rule.states()) {
            (0, 2) => "dead",
            _ => self.subject.player.shading().name(state),
        }
    }

    /// Draws over the cells, which the `lattice` places from the corner of their frame.
    pub(super) fn draw_lesson(&self, drawing: &mut Drawing, lattice: Lattice) {
        if let Some(visible_cells) = &self.subject.player.moment().visible_cells {
            let asked = self
                .asked
                .filter(|asked| visible_cells.area.contains(asked.cell));
            if let Some(asked) = asked.filter(|_| visible_cells.why_unexplained.is_none()) {
                self.draw_neighbourhood(drawing, lattice, visible_cells, asked.cell);
            }
            if self.viewer.camera().zoom() >= LEGIBLE_CELL {
                let everywhere = visible_cells.area.points().filter(|_| self.aids.explain);
                let answered = asked.filter(|asked| asked.is_answered && !self.aids.explain);
                let cells = everywhere.chain(answered.map(|asked| asked.cell));
                self.draw_marks(drawing, lattice, visible_cells, cells);
            }
        }
        if self.aids.axes {
            self.draw_axes(drawing, lattice);
        }
    }

    fn draw_marks(
        &self,
        drawing: &mut Drawing,
        lattice: Lattice,
        visible_cells: &VisibleCells,
        cells: impl Iterator<Item = Point>,
    ) {
        let shading = self.subject.player.shading();
        let shades = &self.subject.player.moment().frame.shades;
        for cell in cells {
            if let Some(mark) = visible_cells.explain(cell) {
                let square = cell - visible_cells.area.corner();
                let under = shading.colors[usize::from(shades[square])];
                draw_mark(
                    &mut drawing.items,
                    mark,
                    lattice.inside(square),
                    under,
                    shading,
                );
            }
        }
    }

    /// The neighbours have a thin outline wherever the edges put them, and the cell a bold one.
    fn draw_neighbourhood(
        &self,
        drawing: &mut Drawing,
        lattice: Lattice,
        visible_cells: &VisibleCells,
        cell: Point,
    ) {
        let width = (lattice.pitch() * OUTLINE).ceil() as i64;
        let pixels = |cell: Point| {
            lattice.pixels(Rect::new(
                cell - visible_cells.area.corner(),
                Size::new(1, 1),
            ))
        };
        for &offset in self.subject.preset.rule.neighbourhood() {
            if let Some(neighbour) = self.subject.surface.fold(cell + offset) {
                drawing.outline(pixels(neighbour), width, NEIGHBOUR);
            }
        }
        drawing.outline(pixels(cell).grown(width), 3 * width / 2 + 1, HIGHLIGHT);
    }

    /// The pixels that the numbers need beside the board.
    pub(super) fn room_for_axes(&self) -> usize {
        if self.aids.axes {
            (2.4 * AXIS_TYPE * self.scale()) as usize
        } else {
            0
        }
    }

    /// The numbers lie along the board's top and left, or the window's where those are out of
    /// sight.
    fn draw_axes(&self, drawing: &mut Drawing, lattice: Lattice) {
        let frame = &self.subject.player.moment().frame;
        let area = frame.region.area;
        let page = self.subject.player.shading().page;
        let ink = page.ink().mix(page, 0.15);
        let size = AXIS_TYPE * self.scale();
        let cell = self.viewer.camera().zoom() as f32;
        let stride = axis_stride(area, cell, &Font::default(), size);
        let widest = [area.top, area.bottom - 1].map(|row| font::width(&row.to_string(), size));
        let least = Point::new(
            (1.6 * size) as i64,
            (widest[0].max(widest[1]) + size) as i64,
        );
        let corner = lattice.corner();
        let viewport = Rect::from(self.viewport());
        if corner.row < least.row {
            drawing.fill(viewport.with_rows(viewport.top..least.row), page);
        }
        if corner.col < least.col {
            drawing.fill(viewport.with_cols(viewport.left..least.col), page);
        }
        let [right, bottom] =
            [corner.col.max(least.col), corner.row.max(least.row)].map(|edge| edge as f32);
        let middle = |start: i64, cells: i64| start as f32 + (cells as f32 + 0.5) * cell;
        // The frame may be from before a zoom, and far wider than what is now in sight.
        let sight = self
            .viewer
            .camera()
            .sight(self.viewport(), self.subject.board);
        let numbered = area.intersection(sight.area);
        for row in axis_ticks(numbered.rows(), stride) {
            let y = middle(corner.row, row - area.top);
            if y > bottom {
                drawing.text(row, [right - 0.5 * size, y], Align::Right, size, ink);
            }
        }
        for col in axis_ticks(numbered.cols(), stride) {
            let x = middle(corner.col, col - area.left);
            if x > right {
                drawing.text(col, [x, bottom - 0.8 * size], Align::Centre, size, ink);
            }
        }
    }
}

fn outcome(reason: Reason) -> &'static str {
    match reason {
        Reason::Born => "is born",
        Reason::Survives => "survives",
        Reason::Isolation => "dies of isolation",
        Reason::Overcrowding => "dies of overcrowding",
        Reason::Dies => "dies",
    }
}
