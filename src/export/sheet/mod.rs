//! Plans as numbered panels, measured for print: one figure, several together, or whole pages.

mod chart;
mod composition;
mod pages;
mod scale;

pub use pages::{A4, MARGIN};

use super::panels::{annotated, check_vector_size, panel, warn_if_merged};
use super::{Listener, Plan, Section};
use crate::core::automaton::Run;
use crate::core::base::{Color, Progress, Result, Size};
use crate::core::playback::Region;
use crate::core::preset::Feature;
use crate::core::preset::Paper;
use crate::core::render::font::Font;
use crate::core::render::{
    Content, Drawing, Figure, Inks, Palette, Panel, Panels, Paragraph, View, Words,
};

pub const DOTS_PER_INCH: f32 = 300.0;
pub const POINTS_PER_INCH: f32 = 72.0;

// These lengths are in dots.
/// The text block of a letter or A4 page: 6.5 by 9 inches.
pub const PAGE: Size = Size::new(1950, 2700);
/// The room for cells on one of Beamer's slides, which are 128 by 96 mm.
const SLIDE: Size = Size::new(1300, 760);
pub const TEN_POINT_TYPE: f32 = 10.0 * DOTS_PER_INCH / POINTS_PER_INCH;
const MIN_TYPE: f32 = 12.0;
const MILLIMETRE: usize = 12;
pub const MAX_CELL: usize = 90;
/// A sheet grows past the page rather than have panels smaller than this.
const MIN_PANEL: usize = 10 * MILLIMETRE;

/// The width of the page's text, in ems of ten-point type.
const EMS_ACROSS: f32 = 48.0;

/// A panel has room for "Generation 8" if it is this many ems wide.
const EMS_PER_PANEL: f32 = 7.0;

/// Width over height of a sheet that looks well.
const BEST_SHAPE: f32 = 1.6;

/// A pencil needs cells of this size.
const MIN_CELL_TO_FILL_IN: usize = 5 * MILLIMETRE;

/// A vector sheet that is zoomed out has a rectangle for each run of cells, up to this many.
const MAX_VECTOR_RUNS: usize = 1 << 22;

/// The shades between ink and paper at the edges of type.
const SMOOTHING_LEVELS: usize = 30;

pub struct Sheet {
    /// Only a PDF has more than one.
    pub pages: Vec<Drawing>,
    pub title: String,
    /// A tag such as `en`.
    pub language: String,
    inks: Inks,
}

impl Sheet {
    pub fn new(sections: &[Section], listener: &dyn Listener) -> Result<Self> {
        let settings = &sections[0].plan.settings;
        let mut sheet = Self::blank(settings.document_title(), &settings.annotations.words);
        match (sections, settings.options.paper) {
            (_, Some(Paper::Beamer)) => sheet.add_slides(sections, listener)?,
            ([only], None) if only.heading.is_none() => sheet.add_figure(only, listener)?,
            (_, paper) => sheet.compose(sections, paper, listener)?,
        }
        Ok(sheet)
    }

    pub fn blank(title: &str, words: &Words) -> Self {
        Self {
            pages: Vec::new(),
            title: title.to_owned(),
            language: words.language_tag(),
            inks: Inks::default(),
        }
    }

    /// Draws a `figure` for this sheet, and takes note of its colours.
    pub fn draw(&mut self, figure: &Figure, panels: Vec<Panel>) -> Drawing {
        self.inks.add(figure.inks());
        figure.draw(panels)
    }

    /// Draws a paragraph for this sheet, with space above and below it.
    pub fn draw_words(&mut self, words: &str, paper: Color) -> Result<Drawing> {
        self.inks.add(Inks {
            exact: vec![paper],
            blends: vec![(paper, paper.ink())],
        });
        let font = Font::for_words(words, None)?;
        let em = TEN_POINT_TYPE.round();
        let paragraph = Paragraph::new(words, &font, em, PAGE.width as f32 - 4.0 * em);
        let gap = Drawing::clear(Size::new(PAGE.width, em as usize));
        Ok(Drawing::column(vec![
            gap.clone(),
            paragraph.drawing(paper.ink()),
            gap,
        ]))
    }

    fn add_figure(&mut self, section: &Section, listener: &dyn Listener) -> Result<()> {
        let plan = &section.plan;
        let settings = &plan.settings;
        let shape = arrange(plan, listener);
        check_size([(plan, shape.view)])?;
        let figure = settings.figure(shape)?;
        if settings.is_worksheet
            && settings.cell.is_none()
            && shape.view.cell < MIN_CELL_TO_FILL_IN / 2
        {
            listener.note("these cells are small to fill in; a .pdf with --paper a4 or letter has cells of 5 mm");
        }
        let page = self.draw(&figure, panels(section, shape.view, listener)?);
        self.pages.push(page);
        Ok(())
    }

    /// A page for each generation, all of one size, for a slide to show in turn.
    fn add_slides(&mut self, sections: &[Section], listener: &dyn Listener) -> Result<()> {
        let view_of = |plan: &Plan| {
            plan.settings
                .choose_view(View::fit(plan.area, SLIDE, MAX_CELL), listener)
        };
        let views = Vec::from_iter(
            sections
                .iter()
                .map(|section| (&section.plan, view_of(&section.plan))),
        );
        check_size(views.iter().copied())?;
        for (section, (plan, view)) in sections.iter().zip(views) {
            let settings = &plan.settings;
            let shape = shape(plan, view, 1, 1, TEN_POINT_TYPE.round());
            let figure = settings.figure(shape)?;
            for panel in panels(section, view, listener)? {
                let page = self.draw(&figure, vec![panel]);
                self.pages.push(page);
            }
        }
        Ok(())
    }

    pub fn palette(&self) -> Palette {
        self.inks.palette(SMOOTHING_LEVELS)
    }
}

/// The width and height of a `page` in points.
pub fn points(page: &Drawing) -> [f32; 2] {
    let Size { width, height } = page.size;
    [width, height].map(|dots| dots as f32 * POINTS_PER_INCH / DOTS_PER_INCH)
}

fn check_size<'a>(views: impl IntoIterator<Item = (&'a Plan, View)>) -> Result<()> {
    let as_vectors = views
        .into_iter()
        .filter(|(plan, _)| plan.settings.can.hold(Feature::Vectors));
    let squares =
        as_vectors.map(|(plan, view)| view.squares().area().saturating_mul(plan.count as usize));
    check_vector_size(squares.fold(0, usize::saturating_add))
}

/// The generations of a `section`, as they are seen in `view`.
fn panels(section: &Section, view: View, listener: &dyn Listener) -> Result<Vec<Panel>> {
    let plan = &section.plan;
    let mut exact = None;
    if plan.settings.can.hold(Feature::Vectors) && view.shrink > 1 {
        exact = panels_of_runs(plan, view, listener)?;
    }
    let mut panels = match exact {
        Some(panels) => panels,
        None => {
            warn_if_merged(view, listener);
            panels_of_squares(plan, view, listener)?
        }
    };
    // Nothing of the answers may stay hidden in a vector file.
    for panel in panels.iter_mut().skip(section.given_panels) {
        *panel = Panel {
            label: panel.label.take(),
            ..Panel::new(panel.generation, Content::Blank)
        };
    }
    Ok(panels)
}

/// Chooses the columns, and the sizes of cell, grid and type, that fill a page best.
fn arrange(plan: &Plan, listener: &dyn Listener) -> Panels {
    let settings = &plan.settings;
    let count = plan.count as usize;
    let beside = settings.width_beside(TEN_POINT_TYPE);
    let best = || match beside {
        0 => best_columns(count, plan.area.size()),
        _ => 1,
    };
    let columns = settings
        .options
        .columns
        .map_or_else(best, |columns| columns.0)
        .min(count);
    let slot = Size::new(
        (PAGE.width / columns).saturating_sub(beside),
        PAGE.height / count.div_ceil(columns),
    );
    // A tenth of each slot is left for its gutter and label.
    let room = slot.map(|side| (side * 9 / 10).max(MIN_PANEL));
    let largest = if beside > 0 {
        scale::largest_in_a_figure(plan.area)
    } else {
        MAX_CELL
    };
    let view = settings.choose_view(View::fit(plan.area, room, largest), listener);

    // Type stays at ten points, unless the panels are tiny or the sheet will be shrunk to fit.
    let side = view.pixels().longer_side() as f32;
    let em = TEN_POINT_TYPE.max(side * columns as f32 / EMS_ACROSS);
    let em = em.min(side / EMS_PER_PANEL).max(MIN_TYPE).round();

    shape(plan, view, count, columns, em)
}

/// The given number of panels of `plan`, with a grid if that helps.
fn shape(plan: &Plan, view: View, count: usize, columns: usize, em: f32) -> Panels {
    let settings = &plan.settings;
    let needs_grid = settings.is_worksheet || view.cell >= MILLIMETRE;
    let has_grid = view.has_grid(settings.grid.or(needs_grid.then_some(true)));
    Panels {
        view,
        count,
        columns,
        last_generation: plan.generation(plan.last_step()),
        line: if has_grid {
            (view.cell / 20).clamp(1, 3)
        } else {
            0
        },
        em,
    }
}

/// The columns that come nearest the best shape, with as few gaps in the last row as can be.
fn best_columns(count: usize, panel: Size) -> usize {
    const WEIGHT_OF_GAPS: f32 = 1.5;
    let ugliness = |&columns: &usize| {
        let rows = count.div_ceil(columns);
        let shape = (columns * panel.width) as f32 / (rows * panel.height) as f32;
        let gaps = (columns * rows - count) as f32;
        (shape / BEST_SHAPE).ln().abs() + WEIGHT_OF_GAPS * gaps / columns as f32
    };
    let best = (1..=count).min_by(|a, b| ugliness(a).total_cmp(&ugliness(b)));
    best.unwrap_or(1)
}

fn panels_of_squares(plan: &Plan, view: View, progress: &dyn Progress) -> Result<Vec<Panel>> {
    let region = Region::from(view);
    let mut playback = plan.playback(region, progress)?;
    (0..plan.count)
        .map(|index| panel(plan, &mut playback, index, region, progress))
        .collect()
}

/// Panels that hold every cell, unless there are too many.
fn panels_of_runs(plan: &Plan, view: View, progress: &dyn Progress) -> Result<Option<Vec<Panel>>> {
    let mut panels = Vec::new();
    let mut room = MAX_VECTOR_RUNS;
    plan.each_world(progress, |world| {
        let runs: Vec<Run> = world.runs_within(plan.area).take(room).collect();
        room -= runs.len();
        let index = panels.len() as u64;
        panels.push(annotated(
            plan,
            index,
            world,
            view.into(),
            Content::Runs(runs),
        ));
        Ok(())
    })?;
    Ok((room > 0).then_some(panels))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_make_full_rows_and_a_sheet_wider_than_tall() {
        let square = Size::new(10, 10);
        assert_eq!(
            [1, 2, 6, 8, 12].map(|count| best_columns(count, square)),
            [1, 2, 3, 4, 4]
        );
        assert_eq!(best_columns(8, Size::new(100, 10)), 1);
        assert_eq!(best_columns(8, Size::new(10, 100)), 8);
    }
}
