//! Drawing a figure: panels of cells with their labels, axes, title and legend. A frame of an
//! animation is a figure of one panel.

use std::ops::Range;

use super::Annotations;
use super::explain::draw_mark;
use super::font::{Font, cut_to_fit};
use super::layout::{AXIS_TYPE, FigureLayout, Panels};
use super::paragraph::LEADING;
use super::{
    Align, CellLayer, Content, Drawing, FineLayer, Inks, Item, Lattice, Legend, Panel, Path,
    ProductInks, ProductTable, Role, Shading, describe, grid_color, numbered,
};
use crate::core::automaton::{Product, Rule, Run};
use crate::core::base::{Color, Point, Raster, Rect, Result, Size};

/// This vermilion stands out from both black and white, also for colour-blind readers.
pub const HIGHLIGHT: Color = Color(0xe8501e);
/// This blue is told from that vermilion by them too.
pub const NEIGHBOUR: Color = Color(0x1e88e5);
/// The width of a highlight, as a share of a cell's side.
const HIGHLIGHT_WIDTH: f32 = 0.13;

pub struct Figure {
    panels: Panels,
    annotations: Annotations,
    shading: Shading,
    product_table: Option<ProductTable>,
    layout: FigureLayout,
}

impl Figure {
    pub fn new(
        rule: &Rule,
        shading: &Shading,
        annotations: &Annotations,
        panels: Panels,
    ) -> Result<Self> {
        let legend = Legend::groups(rule, shading, annotations);
        let product_table = annotations.product_table(rule, shading, panels.em);
        let beside = product_table.as_ref().map_or(Size::default(), |table| {
            Size::new(
                table.size.width,
                table.size.height.saturating_mul(annotations.products),
            )
        });
        Ok(Self {
            product_table,
            panels,
            annotations: annotations.clone(),
            shading: shading.clone(),
            layout: FigureLayout::new(panels, annotations, &legend, beside)?,
        })
    }

    pub fn size(&self) -> Size {
        self.layout.size
    }

    pub fn draw(&self, panels: impl IntoIterator<Item = Panel>) -> Drawing {
        let FigureLayout {
            size,
            ref places,
            ref title,
            title_top,
            ref caption,
            caption_top,
            ref legend,
            legend_top,
            ..
        } = self.layout;
        let mut drawing = Drawing::clear(size);
        if self.layout.is_framed {
            drawing.fill(size.into(), self.shading.page);
        }
        title.draw(&mut drawing, title_top, self.ink());
        for (mut panel, &place) in panels.into_iter().zip(places) {
            let products = std::mem::take(&mut panel.products);
            if self.annotations.labels {
                let label = self.label(&panel, place);
                drawing.tag(Role::Paragraph, |own| self.draw_label(own, &label, place));
            }
            let description = match self.annotations.is_described {
                true => describe(
                    &panel,
                    self.panels.view,
                    &self.shading,
                    &self.annotations.words,
                ),
                false => String::new(),
            };
            drawing.tag(Role::Figure(description), |own| {
                self.draw_board(own, panel, place)
            });
            self.draw_products(&mut drawing, &products, place);
        }
        legend.draw(&mut drawing, legend_top, &self.shading);
        caption.draw(&mut drawing, caption_top, self.ink());
        drawing.set_font(&self.annotations.font);
        drawing
    }

    fn draw_board(&self, drawing: &mut Drawing, mut panel: Panel, place: Rect) {
        let highlights = std::mem::take(&mut panel.highlights);
        let neighbours = std::mem::take(&mut panel.neighbours);
        let lattice = self.lattice(&panel.content, place);
        self.draw_cells(drawing, panel, place);
        if self.layout.is_framed {
            self.draw_border(drawing, place);
        }
        let is_shown = |&cell: &Point| !lattice.inside(cell).intersection(place).is_empty();
        for cell in neighbours.into_iter().filter(is_shown) {
            draw_neighbour(drawing, lattice, cell);
        }
        for cell in highlights.into_iter().filter(is_shown) {
            draw_highlight(drawing, lattice, cell);
        }
        if self.annotations.axes {
            self.draw_axes(drawing, place);
        }
    }

    fn draw_products(&self, drawing: &mut Drawing, products: &[(Point, Product)], place: Rect) {
        let Some(table) = &self.product_table else {
            return;
        };
        let inks = ProductInks {
            words: self.ink(),
            column: HIGHLIGHT,
            neighbours: NEIGHBOUR,
        };
        let draw = |(cell, product): &(Point, Product)| table.draw(Some((*cell, product)), inks);
        let tables = Drawing::column(products.iter().map(draw).collect());
        drawing.place(tables, place.corner() + self.layout.beside);
    }

    /// Where the squares of `content` fall, if it is drawn at `place`.
    fn lattice(&self, content: &Content, place: Rect) -> Lattice {
        let still = Lattice::new(place.corner(), self.panels.view.cell).with_line(self.panels.line);
        match *content {
            Content::Squares { offset, .. } => still.moved(offset),
            Content::Tracked { lattice, .. } | Content::Painted { lattice, .. } => {
                lattice.moved(place.corner())
            }
            Content::Runs(_) | Content::Blank => still,
        }
    }

    fn draw_cells(&self, drawing: &mut Drawing, panel: Panel, place: Rect) {
        let view = self.panels.view;
        let lattice = self.lattice(&panel.content, place);
        let layer = |shades, colors, ground| CellLayer {
            shades,
            colors,
            lattice,
            grid: grid_color(ground),
            clip: place,
        };
        let Shading {
            page, ref colors, ..
        } = self.shading;
        match panel.content {
            Content::Tracked { shades, .. } => {
                drawing.fill(place, page);
                drawing
                    .items
                    .push(Item::Cells(layer(shades, colors.clone(), page)));
            }
            Content::Squares { shades, .. } => {
                let layer = layer(shades, colors.clone(), self.shading.color(0));
                let mut marks = Vec::new();
                for (cell, mark) in panel.marks {
                    let pixels = layer.lattice.inside(cell);
                    if place.encloses(pixels) {
                        let under = colors[usize::from(layer.shades[cell])];
                        draw_mark(&mut marks, mark, pixels, under, &self.shading);
                    }
                }
                drawing.items.push(Item::Cells(layer));
                drawing.items.append(&mut marks);
            }
            Content::Painted { pixels, .. } => {
                drawing.items.push(Item::Pixels(place.corner(), pixels))
            }
            Content::Runs(runs) => {
                drawing.fill(place, self.shading.color(0));
                drawing.items.push(Item::Fine(self.fine_layer(runs, place)));
            }
            Content::Blank => {
                let shades = Raster::filled(view.squares(), 0);
                let layer = layer(shades, vec![page], page);
                drawing.items.push(Item::Cells(layer));
            }
        }
    }

    fn fine_layer(&self, mut runs: Vec<Run>, place: Rect) -> FineLayer {
        let view = self.panels.view;
        let within_view = |run: &Run| run.rect().moved(Point::ORIGIN - view.area.corner());
        let path = |alike: &[Run]| Path {
            color: self.shading.color(alike[0].state),
            rects: alike.iter().map(within_view).collect(),
        };
        runs.sort_by_key(|run| run.state);
        FineLayer {
            corner: place.corner(),
            scale: view.cell as f64 / view.shrink as f64,
            paths: runs.chunk_by(|a, b| a.state == b.state).map(path).collect(),
        }
    }

    /// The border takes the place of the outermost grid line, and hides no cell.
    fn draw_border(&self, drawing: &mut Drawing, place: Rect) {
        let line = self.panels.line as i64;
        let width = ((self.panels.em / 12.0).round() as i64).max(line).max(1);
        drawing.outline(place.grown(width - line), width, self.border());
    }

    fn draw_label(&self, drawing: &mut Drawing, label: &str, place: Rect) {
        let em = self.panels.em;
        let lines = self
            .annotations
            .font
            .wrap(label, em, self.layout.label_room);
        for (lines_below, line) in (0..lines.len()).rev().zip(&lines) {
            let y = place.top as f32 - (0.85 + lines_below as f32 * LEADING) * em;
            drawing.text(line, [place.middle()[0], y], Align::Centre, em, self.ink());
        }
    }

    fn label(&self, panel: &Panel, place: Rect) -> String {
        let Panels {
            last_generation,
            em,
            ..
        } = self.panels;
        let room = place.size().width as f32;
        if let Some(label) = &panel.label {
            let is_laid_out = !self.annotations.label_forms.is_empty();
            return if is_laid_out {
                numbered(label, panel.generation)
            } else {
                cut_to_fit(label, em, room)
            };
        }
        // The longest label decides for all, so that they are alike.
        let word = self.annotations.words.get("generation");
        let longest = format!("{word} {last_generation}");
        if self.annotations.font.width(&longest, em) <= room {
            format!("{word} {}", panel.generation)
        } else {
            panel.generation.to_string()
        }
    }

    fn draw_axes(&self, drawing: &mut Drawing, place: Rect) {
        let Panels { view, line, em, .. } = self.panels;
        let size = AXIS_TYPE * em;
        let cell = view.cell as f32 / view.shrink as f32;
        let stride = axis_stride(view.area, cell, &self.annotations.font, size);
        let middle = |cells_before: i64| (cells_before as f32 + 0.5) * cell + line as f32 / 2.0;
        for row in axis_ticks(view.area.rows(), stride) {
            let x = place.left as f32 - 0.35 * em;
            let y = place.top as f32 + middle(row - view.area.top);
            drawing.text(row, [x, y], Align::Right, size, self.border());
        }
        for col in axis_ticks(view.area.cols(), stride) {
            let x = place.left as f32 + middle(col - view.area.left);
            let y = place.bottom as f32 + 0.6 * em;
            drawing.text(col, [x, y], Align::Centre, size, self.border());
        }
    }

    fn ink(&self) -> Color {
        self.shading.page.ink()
    }

    /// White lines on a dark page glare, so they are dimmed more than black ones on a pale page.
    fn border(&self) -> Color {
        let dimming = if self.ink() == Color::BLACK {
            0.2
        } else {
            0.55
        };
        self.ink().mix(self.shading.page, dimming)
    }

    pub fn inks(&self) -> Inks {
        let Shading {
            page, ref colors, ..
        } = self.shading;
        let is_framed = self.layout.is_framed;
        let mut exact = colors.clone();
        let mut blends = Vec::new();
        if self.panels.line > 0 {
            exact.push(grid_color(self.shading.color(0)));
            exact.extend(is_framed.then(|| grid_color(page)));
        }
        if is_framed {
            exact.push(self.border());
            blends.push((page, self.ink()));
        }
        if self.annotations.explain {
            blends.extend(colors.iter().map(|&color| (color, color.ink())));
        }
        if self.annotations.has_highlights {
            exact.extend([HIGHLIGHT, NEIGHBOUR]);
        }
        blends.extend(self.product_table.as_ref().map(|_| (page, NEIGHBOUR)));
        Inks { exact, blends }
    }
}

/// The outline straddles the cell's edge, and so leaves room for a mark within it.
fn draw_highlight(drawing: &mut Drawing, lattice: Lattice, cell: Point) {
    let width = (lattice.pitch() * HIGHLIGHT_WIDTH).ceil() as i64;
    let around = lattice
        .inside(cell)
        .grown((width + 1) / 2 + lattice.line as i64);
    drawing.outline(around, width, HIGHLIGHT);
}

/// The outline is thinner than a highlight and lies within the cell, so the two differ in grey too.
fn draw_neighbour(drawing: &mut Drawing, lattice: Lattice, cell: Point) {
    let width = (lattice.pitch() * HIGHLIGHT_WIDTH * 0.6).ceil() as i64;
    drawing.outline(lattice.inside(cell).grown(-width), width, NEIGHBOUR);
}

/// The axes are numbered every 1, 2, 5, 10, 20 or more cells, whichever first leaves room for type
/// of this `size` beside cells of `cell` pixels.
pub fn axis_stride(area: Rect, cell: f32, font: &Font, size: f32) -> i64 {
    let width = |col: i64| font.width(&col.to_string(), size);
    let widest = width(area.left).max(width(area.right - 1));
    let needed = (widest + 0.6 * size).max(1.15 * size);
    let mut strides =
        (0..=i64::MAX.ilog10()).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
    let roomy = strides.find(|&stride| stride as f32 * cell >= needed);
    roomy.unwrap_or(i64::MAX)
}

/// The rows or columns among `cells` that have a number: the multiples of `stride`.
pub fn axis_ticks(cells: Range<i64>, stride: i64) -> impl Iterator<Item = i64> {
    let first = cells.start + (-cells.start).rem_euclid(stride);
    (first..cells.end).step_by(stride as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::base::limits;

    #[test]
    fn an_axis_across_the_whole_plane_has_several_numbers() {
        let area = Rect::from(Size::new(1, 1)).grown(limits::COORDINATE);
        let cell = 2000.0 / area.size().width as f32;
        let stride = axis_stride(area, cell, &Font::default(), 10.0);
        assert!(stride < limits::COORDINATE, "{stride}");
    }
}
