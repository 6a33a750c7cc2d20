//! Populations over time, as lines on numbered axes.

use super::{Align, Annotations, Drawing, Inks, Item, Paragraph, Rank, Role, Spot, grid_color};
use crate::core::base::words::grouped;
use crate::core::base::{Color, Point, Rect, Size};

/// The plot without its numbers, in ems. With those it is as wide as a page's text.
const PLOT: [f32; 2] = [39.0, 21.0];
// These lengths are in ems too.
const MARGIN: f32 = 0.9;
const TITLE_TYPE: f32 = 1.25;
const NUMBER_TYPE: f32 = 0.85;
const TICK: f32 = 0.3;
const LINE: f32 = 0.13;
const SAMPLE: f32 = 1.6;
/// An axis has no more gaps between its numbers than this.
const MAX_GAPS: u64 = 8;
/// With up to this many generations, each has a dot.
const MAX_DOTS: usize = 40;
/// A line is darkened or lightened until it has this contrast with the page.
const MIN_CONTRAST: f32 = 1.9;

pub struct Series {
    pub name: String,
    pub color: Color,
    /// Each generation and its population, in order. There is at least one.
    pub points: Vec<[u64; 2]>,
}

pub struct Chart<'a> {
    pub series: Vec<Series>,
    pub annotations: &'a Annotations,
    pub page: Color,
    pub em: f32,
}

/// The numbers along one side of the plot.
#[derive(Clone, Copy)]
struct Axis {
    least: u64,
    most: u64,
    stride: u64,
}

impl Axis {
    fn new(least: u64, most: u64) -> Self {
        let span = (most - least).max(1);
        let mut strides = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let stride = strides.find(|&stride| span.div_ceil(stride) <= MAX_GAPS);
        Self {
            least,
            most: least + span,
            stride: stride.unwrap_or(span),
        }
    }

    /// An axis from 0 that ends on one of its numbers, above `most`.
    fn up_to(most: u64) -> Self {
        let axis = Self::new(0, most + 1);
        Self {
            most: axis.most.next_multiple_of(axis.stride),
            ..axis
        }
    }

    fn ticks(self) -> impl Iterator<Item = u64> {
        (self.least.next_multiple_of(self.stride)..=self.most).step_by(self.stride as usize)
    }

    fn share(self, value: u64) -> f32 {
        ((value - self.least) as f64 / (self.most - self.least) as f64) as f32
    }
}

impl Chart<'_> {
    pub fn draw(&self) -> Drawing {
        let Annotations {
            title,
            caption,
            font,
            ..
        } = self.annotations;
        let plot = self.plot();
        let room = plot.size.width as f32;
        let [title, caption] = [title, caption].map(|text| text.as_deref().unwrap_or_default());
        let title = Paragraph::heading(Rank::Document, title, font, TITLE_TYPE * self.em, room);
        let caption = Paragraph::new(caption, font, NUMBER_TYPE * self.em, room);
        let lines = Drawing::column([plot].into_iter().chain(self.legend(room)).collect());
        let mut figure = Drawing::clear(lines.size);
        figure.tag(Role::Figure(self.describe()), |figure| *figure = lines);
        let ink = self.page.ink();
        let parts = vec![title.drawing(ink), figure, caption.drawing(ink)];
        let content = Drawing::column(parts);
        let margin = (MARGIN * self.em) as usize;
        let mut page = Drawing::new(content.size.map(|side| side + 2 * margin), self.page);
        page.place_centred(content, margin);
        page
    }

    /// Each line's start, peak and end, in numbers that need no translation.
    fn describe(&self) -> String {
        let line = |Series { name, points, .. }: &Series| {
            let peak = points.iter().max_by_key(|point| point[1]);
            let mut told =
                Vec::from_iter([points.first(), peak, points.last()].into_iter().flatten());
            told.dedup();
            let told = told
                .iter()
                .map(|[generation, count]| format!("{count} ({generation})"));
            format!("{name}: {}", Vec::from_iter(told).join(", "))
        };
        let [population, generation] =
            ["population", "generation"].map(|key| self.annotations.words.get(key));
        let lines = Vec::from_iter(self.series.iter().map(line)).join("\n");
        format!("{population} ({generation})\n{lines}")
    }

    pub fn inks(&self) -> Inks {
        let mut exact = vec![self.page, self.page.ink(), self.faint(), self.frame()];
        let colors = self.series.iter().map(|series| self.color_of(series));
        exact.extend(colors.clone());
        let blends = colors
            .chain([self.page.ink()])
            .map(|color| (self.page, color));
        Inks {
            exact,
            blends: blends.collect(),
        }
    }

    fn faint(&self) -> Color {
        grid_color(self.page).mix(self.page, 0.4)
    }

    fn frame(&self) -> Color {
        self.page.ink().mix(self.page, 0.3)
    }

    fn color_of(&self, series: &Series) -> Color {
        let mut shades =
            (0..=10u8).map(|tenths| series.color.mix(self.page.ink(), f32::from(tenths) / 10.0));
        shades
            .find(|color| color.contrast(self.page) >= MIN_CONTRAST)
            .unwrap_or(series.color)
    }

    /// The axes and the lines.
    fn plot(&self) -> Drawing {
        let Annotations { font, words, .. } = self.annotations;
        let em = self.em;
        let points = || self.series.iter().flat_map(|series| &series.points);
        let generations = || points().map(|point| point[0]);
        let across = Axis::new(
            generations().min().unwrap_or(0),
            generations().max().unwrap_or(0),
        );
        let up = Axis::up_to(points().map(|point| point[1]).max().unwrap_or(0));
        let number_width = |number: u64| font.width(&grouped(number), NUMBER_TYPE * em);
        let corner = Point::new(
            (2.4 * em) as i64,
            (number_width(up.most) + 2.0 * TICK * em).ceil() as i64,
        );
        let area = Rect::new(
            corner,
            Size::new((PLOT[0] * em) as usize, (PLOT[1] * em) as usize),
        );
        let overhang = (number_width(across.most) / 2.0).max(em) as usize;
        let mut drawing = Drawing::clear(Size::new(
            area.right as usize + overhang,
            area.bottom as usize + (3.6 * em) as usize,
        ));

        let x = |generation| area.left as f32 + across.share(generation) * area.size().width as f32;
        let y = |population| area.bottom as f32 - up.share(population) * area.size().height as f32;
        let ink = self.page.ink();
        let hair = (em / 16.0).round().max(1.0) as i64;
        for population in up.ticks() {
            let top = y(population) as i64 - hair / 2;
            let color = if population == 0 {
                self.frame()
            } else {
                self.faint()
            };
            drawing.fill(area.with_rows(top..top + hair), color);
            let at = [area.left as f32 - 2.0 * TICK * em, y(population)];
            drawing.text(grouped(population), at, Align::Right, NUMBER_TYPE * em, ink);
        }
        for generation in across.ticks() {
            let top = Point::new(area.bottom, x(generation) as i64 - hair / 2);
            drawing.fill(
                Rect::new(top, Size::new(hair as usize, (TICK * em) as usize)),
                self.frame(),
            );
            let at = [x(generation), area.bottom as f32 + 1.05 * em];
            drawing.text(
                grouped(generation),
                at,
                Align::Centre,
                NUMBER_TYPE * em,
                ink,
            );
        }
        drawing.text(
            words.get("population"),
            [0.0, 0.9 * em],
            Align::Left,
            em,
            ink,
        );
        let at = [area.middle()[0], area.bottom as f32 + 2.6 * em];
        drawing.text(words.get("generation"), at, Align::Centre, em, ink);
        for series in self.series.iter().rev() {
            let spots = series
                .points
                .iter()
                .map(|&[generation, population]| [x(generation), y(population)]);
            self.draw_line(&mut drawing, spots.collect(), self.color_of(series));
        }
        drawing.set_font(font);
        drawing
    }

    fn draw_line(&self, drawing: &mut Drawing, spots: Vec<Spot>, color: Color) {
        // A crowded line is thinner, so that its wiggles stay apart.
        let is_crowded = spots.len() as f32 > PLOT[0] * self.em / 4.0;
        let width = LINE * self.em * if is_crowded { 0.6 } else { 1.0 };
        if spots.len() <= MAX_DOTS {
            let dot = |&centre: &Spot| Item::Disc {
                centre,
                radius: 1.7 * width,
                color,
            };
            drawing.items.extend(spots.iter().map(dot));
        }
        drawing.items.push(Item::Line {
            through: thinned(&spots),
            width,
            color,
        });
    }

    /// A sample of each line with its name, in rows that fit the `room`.
    fn legend(&self, room: f32) -> Vec<Drawing> {
        let em = self.em;
        let font = &self.annotations.font;
        let entry = |series: &Series| {
            let width = (SAMPLE + 1.9) * em + font.width(&series.name, em);
            let mut entry = Drawing::clear(Size::new(width as usize, (1.7 * em) as usize));
            let through = [0.7, 0.7 + SAMPLE].map(|x| [x * em, 0.85 * em]).to_vec();
            entry.items.push(Item::Line {
                through,
                width: 1.5 * LINE * em,
                color: self.color_of(series),
            });
            entry.text(
                &series.name,
                [(SAMPLE + 1.2) * em, 0.85 * em],
                Align::Left,
                em,
                self.page.ink(),
            );
            entry.set_font(font);
            entry
        };
        Drawing::wrapped(self.series.iter().map(entry), room as usize)
    }
}

/// The highest and the lowest of the `spots` in each column of pixels, which is all that can show.
fn thinned(spots: &[Spot]) -> Vec<Spot> {
    let mut kept = Vec::new();
    for column in spots.chunk_by(|a, b| a[0].floor() == b[0].floor()) {
        let by_height = |a: &&Spot, b: &&Spot| a[1].total_cmp(&b[1]);
        let mut ends = Vec::from_iter(column.iter().min_by(by_height));
        ends.extend(column.iter().max_by(by_height));
        ends.sort_by(|a, b| a[0].total_cmp(&b[0]));
        ends.dedup();
        kept.extend(ends);
    }
    kept
}
