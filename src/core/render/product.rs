//! A square matrix, and the product that decides one cell, worked out.

use super::font::Font;
use super::{Align, Drawing, Item, Paragraph, Role, Shading, Words};
use crate::core::automaton::{Matrix, Product, State};
use crate::core::base::{Color, Point, Rect, Size};

// These lengths are in ems.
const ROW: f32 = 1.5;
const SWATCH: f32 = 0.9;
const GAP: f32 = 1.1;
const HEADING_TYPE: f32 = 0.85;
const STROKE: f32 = 0.07;
/// A table that would be wider than this has smaller type.
const MAX_WIDTH: f32 = 29.0;
/// The matrix starts below its heading and a row of swatches.
const FIRST_ROW: usize = 2;

/// Its size is the same for every cell, so nothing around it moves from one to the next.
pub struct ProductTable {
    matrix: Matrix,
    shading: Shading,
    words: Words,
    font: Font,
    em: f32,
    /// The left sides of the matrix, the neighbours and the pressures, and the table's right side.
    columns: [f32; 4],
    entry_width: f32,
    verdict_type: f32,
    pub size: Size,
}

/// What to draw the table in: the cell's column and its neighbours have colours of their own, which
/// match their outlines on the board.
#[derive(Clone, Copy)]
pub struct ProductInks {
    pub words: Color,
    pub column: Color,
    pub neighbours: Color,
}

impl ProductTable {
    pub fn new(matrix: &Matrix, shading: &Shading, words: &Words, font: &Font, em: f32) -> Self {
        let width = |text: &str| font.width(text, 1.0);
        let heading = |key| HEADING_TYPE * width(words.get(key));
        let names =
            (0..=matrix.len() as State).map(|state| width(&words.state(shading.name(state))));
        let strongest = matrix
            .strengths
            .iter()
            .flatten()
            .max()
            .map_or(0, |&own| own.into());
        let most = matrix.neighbourhood.offsets().len();
        let entry_width = width(&strongest.to_string()) + 1.0;
        let widths = [
            SWATCH + 0.4 + names.fold(0.0, f32::max),
            (entry_width * matrix.strengths.len() as f32).max(heading("presses-on")),
            (width(&most.to_string()) + 1.2).max(heading("neighbours")),
            width(&equation(strongest, most)).max(heading("pressure")),
        ];
        let mut right = 0.0;
        let mut columns = widths.map(|width| {
            right += width + GAP;
            right
        });
        columns[3] -= GAP;
        let table_em = em * (MAX_WIDTH / columns[3]).min(1.0);
        let mut table = Self {
            matrix: matrix.clone(),
            shading: shading.clone(),
            words: words.clone(),
            font: font.clone(),
            em: table_em,
            columns: columns.map(|side| side * table_em),
            entry_width: entry_width * table_em,
            verdict_type: 0.9 * em,
            size: Size::default(),
        };
        let outcomes = |next| [false, true].map(|reaches| (next, reaches));
        let verdict_height = |(next, reaches)| {
            let verdict = table.verdict(
                Point::new(100, 100),
                strongest * most,
                reaches,
                reaches,
                next,
            );
            table.paragraph(&verdict).size.height
        };
        let tallest = table.states().flat_map(outcomes).map(verdict_height).max();
        table.size = Size::new(
            table.columns[3].ceil() as usize,
            table.verdict_top() + tallest.unwrap_or(0),
        );
        table
    }

    /// The part of its size that the matrix takes.
    pub fn matrix_size(&self) -> Size {
        Size::new(
            self.columns[1] as usize,
            self.y(self.last_row() + 1) as usize,
        )
    }

    /// With no `cell` to work out, it is the matrix alone.
    pub fn draw(&self, cell: Option<(Point, &Product)>, inks: ProductInks) -> Drawing {
        let mut drawing = Drawing::clear(self.size);
        drawing.tag(
            Role::Figure(self.describe(cell.map(|(_, product)| product))),
            |drawing| {
                self.draw_matrix(drawing, inks.words);
                if let Some((_, product)) = cell {
                    self.draw_product(drawing, product, inks);
                }
            },
        );
        if let Some((place, product)) = cell {
            let reaches = product.sum() >= self.matrix.threshold as usize;
            let verdict = self.verdict(
                place,
                product.sum(),
                reaches,
                reaches && product.is_tied(),
                product.next,
            );
            let corner = Point::new(self.verdict_top() as i64, 0);
            drawing.place(self.paragraph(&verdict).drawing(inks.words), corner);
        }
        drawing.set_font(&self.font);
        drawing
    }

    /// The states in the matrix's order.
    fn states(&self) -> impl Iterator<Item = State> + use<> {
        self.matrix.players().chain([0])
    }

    fn name(&self, state: State) -> String {
        self.words.state(self.shading.name(state))
    }

    /// The height of the middle of a `row`.
    fn y(&self, row: usize) -> f32 {
        (row as f32 + 0.5) * ROW * self.em
    }

    /// The middle of the matrix's column of this `index`.
    fn x(&self, index: usize) -> f32 {
        let middle = (self.columns[0] + self.columns[1] - GAP * self.em) / 2.0;
        middle + (index as f32 - self.matrix.len() as f32 / 2.0) * self.entry_width
    }

    fn last_row(&self) -> usize {
        FIRST_ROW + self.matrix.len()
    }

    fn verdict_top(&self) -> usize {
        (self.y(self.last_row() + 2) - 0.2 * self.em) as usize
    }

    fn draw_matrix(&self, drawing: &mut Drawing, ink: Color) {
        let em = self.em;
        let [left, right] = [self.x(0), self.x(self.matrix.len())];
        self.draw_heading(
            drawing,
            "presses-on",
            [(left + right) / 2.0, self.y(0)],
            ink,
        );
        for (index, state) in self.states().enumerate() {
            let y = self.y(FIRST_ROW + index);
            self.draw_swatch(drawing, state, [self.x(index), self.y(1) - 0.1 * em], ink);
            self.draw_swatch(drawing, state, [SWATCH * em / 2.0, y], ink);
            drawing.text(
                self.name(state),
                [(SWATCH + 0.4) * em, y],
                Align::Left,
                em,
                ink,
            );
            for (column, strength) in self.matrix.strengths[index].iter().enumerate() {
                drawing.text(strength, [self.x(column), y], Align::Centre, em, ink);
            }
        }
        let reach = self.entry_width / 2.0 + 0.3 * em;
        self.draw_brackets(drawing, [left - reach, right + reach], ink);
    }

    fn draw_product(&self, drawing: &mut Drawing, product: &Product, inks: ProductInks) {
        let (em, ink) = (self.em, inks.words);
        let [_, counts_left, pressures_left, right] = self.columns;
        let counts_x = (counts_left + pressures_left - GAP * em) / 2.0;
        self.draw_heading(drawing, "neighbours", [counts_x, self.y(1)], ink);
        self.draw_heading(
            drawing,
            "pressure",
            [(pressures_left + right) / 2.0, self.y(1)],
            ink,
        );
        let mut widest: f32 = 0.0;
        for (index, state) in self.states().enumerate() {
            let y = self.y(FIRST_ROW + index);
            let count = product.counts[usize::from(state)];
            let strength = self.matrix.strength(state, product.state).into();
            drawing.text(count, [counts_x, y], Align::Centre, em, ink);
            drawing.text(equation(strength, count), [right, y], Align::Right, em, ink);
            widest = widest.max(self.font.width(&count.to_string(), em));
            if state == product.state {
                let [x, reach] = [self.x(index), self.entry_width / 2.0];
                let rows =
                    (self.y(1) - 0.85 * em) as i64..(self.y(self.last_row()) + 0.75 * em) as i64;
                let column = Rect::spanning(rows, (x - reach) as i64..(x + reach) as i64);
                drawing.outline(column, (2.0 * STROKE * em).ceil() as i64, inks.column);
            }
        }
        let reach = widest / 2.0 + 0.6 * em;
        self.draw_brackets(
            drawing,
            [counts_x - reach, counts_x + reach],
            inks.neighbours,
        );
        let y = self.y(self.last_row() + 1);
        let above = y - ROW * em / 2.0;
        self.draw_line(
            drawing,
            vec![[pressures_left, above], [right - STROKE * em, above]],
            ink,
        );
        let sum = format!("{} {}", self.words.get("sum"), product.sum());
        drawing.text(sum, [right, y + 0.1 * em], Align::Right, em, ink);
    }

    fn draw_heading(&self, drawing: &mut Drawing, key: &str, at: [f32; 2], ink: Color) {
        drawing.text(
            self.words.get(key),
            at,
            Align::Centre,
            HEADING_TYPE * self.em,
            ink,
        );
    }

    fn draw_swatch(&self, drawing: &mut Drawing, state: State, [x, y]: [f32; 2], ink: Color) {
        let side = (SWATCH * self.em) as usize;
        let place = Rect::around(Point::new(y as i64, x as i64), Size::new(side, side));
        drawing.fill(place, self.shading.color(state));
        drawing.outline(place, (self.em / 24.0).max(1.0) as i64, ink);
    }

    fn draw_brackets(&self, drawing: &mut Drawing, [left, right]: [f32; 2], color: Color) {
        let top = self.y(FIRST_ROW) - 0.7 * self.em;
        let bottom = self.y(self.last_row()) + 0.7 * self.em;
        for (x, tip) in [
            (left, left + 0.25 * self.em),
            (right, right - 0.25 * self.em),
        ] {
            self.draw_line(
                drawing,
                vec![[tip, top], [x, top], [x, bottom], [tip, bottom]],
                color,
            );
        }
    }

    fn draw_line(&self, drawing: &mut Drawing, through: Vec<[f32; 2]>, color: Color) {
        let width = (STROKE * self.em).max(1.0);
        drawing.items.push(Item::Line {
            through,
            width,
            color,
        });
    }

    fn paragraph(&self, verdict: &str) -> Paragraph {
        Paragraph::new(verdict, &self.font, self.verdict_type, self.columns[3])
    }

    fn verdict(
        &self,
        cell: Point,
        sum: usize,
        reaches: bool,
        is_tied: bool,
        next: State,
    ) -> String {
        let key = match (reaches, is_tied) {
            (false, _) => "falls-short",
            (true, false) => "reaches",
            (true, true) => "reaches-in-a-tie",
        };
        self.words
            .get(key)
            .replace("{place}", &cell.to_string())
            .replace("{sum}", &sum.to_string())
            .replace("{threshold}", &self.matrix.threshold.to_string())
            .replace("{state}", &self.name(next))
    }

    /// The table, read out a row at a time.
    fn describe(&self, product: Option<&Product>) -> String {
        let row = |(index, state): (usize, State)| {
            let entry = |(defender, strength)| format!("{} {strength}", self.name(defender));
            let entries =
                Vec::from_iter(self.states().zip(&self.matrix.strengths[index]).map(entry));
            let mut told = format!(
                "{} {} {}.",
                self.name(state),
                self.words.get("presses-on"),
                entries.join(", ")
            );
            if let Some(product) = product {
                let count = product.counts[usize::from(state)];
                let equation = equation(self.matrix.strength(state, product.state).into(), count);
                let [neighbours, pressure] =
                    ["neighbours", "pressure"].map(|key| self.words.get(key));
                told += &format!(" {neighbours}: {count}; {pressure}: {equation}.");
            }
            told
        };
        Vec::from_iter(self.states().enumerate().map(row)).join(" ")
    }
}

fn equation(strength: usize, count: usize) -> String {
    format!("{strength} × {count} = {}", strength * count)
}
