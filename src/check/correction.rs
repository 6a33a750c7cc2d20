//! A sheet that shows students where they went wrong. Each has a name, a verdict and a row of three
//! boards: the one before, with the reasons marked, the right one, and their own.

use std::path::{Path, PathBuf};

use super::grading::{Board, Comparison, Grade, Unreadable};
use crate::core::automaton::{Explanation, Rule};
use crate::core::base::words::printable;
use crate::core::base::{Color, Point, Result, Size, fail, file, limits, misuse};
use crate::core::preset::Feature;
use crate::core::render::font::Font;
use crate::core::render::{
    Annotations, Appearance, Content, Drawing, Figure, Panel, Panels, Shading, Theme, View, Words,
    check_picture_size,
};
use crate::export::sheet::{A4, MARGIN, MAX_CELL, PAGE, Sheet, TEN_POINT_TYPE};
use crate::export::{Format, SheetWriter};

/// The reasons for more wrong cells than this are left to their marks.
const CELLS_EXPLAINED: usize = 4;
/// A sheet grows past the page rather than have smaller cells, in dots.
const MIN_CELL: usize = 8;
/// This many rows of boards fit in the largest picture, with their captions.
const MAX_ROWS: usize = 18;
const COLUMNS: usize = 3;

pub struct Correction {
    path: PathBuf,
    write: SheetWriter,
    has_pages: bool,
}

/// A student's file, and what was found in it.
pub struct Graded {
    pub name: String,
    pub outcome: Result<Grade, Unreadable>,
}

impl Graded {
    pub fn is_right(&self) -> bool {
        self.outcome.as_ref().is_ok_and(Grade::is_right)
    }
}

impl Correction {
    pub fn new(path: &Path) -> Result<Self> {
        let format = Format::choose(Some(path), None, "").map(|(_, format)| format);
        let Some((format, Some(write))) = format.ok().map(|own| (own, own.sheet_writer())) else {
            misuse!("check writes a .csv, .png, .svg or .pdf; give -o such a name, or a folder/");
        };
        Ok(Self {
            path: path.to_owned(),
            write,
            has_pages: format.holds(Feature::Pages),
        })
    }

    pub fn write(&self, students: &[&Graded], rule: &Rule, appearance: &Appearance) -> Result<()> {
        let written = self
            .sheet(students, rule, appearance)
            .and_then(|sheet| file::write(&self.path, |out| (self.write)(out, &sheet)));
        written.map_err(|error| error.in_file(self.path.display()))?;
        Ok(())
    }

    fn sheet(&self, students: &[&Graded], rule: &Rule, appearance: &Appearance) -> Result<Sheet> {
        if students.len() > MAX_ROWS && !self.has_pages {
            fail!(
                "a picture has room for {MAX_ROWS} files; give -o a .pdf, or a folder/ for a picture of each"
            );
        }
        let flat = Appearance {
            trail: Some(0),
            ..appearance.clone()
        };
        let shading = Shading::new(rule, &flat, Theme::PAPER)?;
        let mut sheet = Sheet::blank("Correction", &Words::default());
        let explained = if students.len() > 1 {
            1
        } else {
            CELLS_EXPLAINED
        };
        let mut parts = Vec::new();
        for student in students {
            parts.push(match &student.outcome {
                Ok(grade) => {
                    let (figure, panels) = figure(
                        &student.name,
                        &grade.describe(rule, explained),
                        &grade.comparison,
                        rule,
                        &shading,
                        appearance.cell,
                    )?;
                    sheet.draw(&figure, panels)
                }
                Err(unreadable) => sheet.draw_words(&unreadable.error.to_string(), shading.page)?,
            });
        }
        let has_pages = self.has_pages && students.len() > 1;
        sheet.pages = stacked(parts, shading.page, has_pages)?;
        Ok(sheet)
    }
}

/// The `parts` one above another, on as many A4 pages as they take or else on one sheet. A page
/// grows rather than cut off a part.
fn stacked(parts: Vec<Drawing>, paper: Color, has_pages: bool) -> Result<Vec<Drawing>> {
    let (least, margin) = if has_pages {
        (A4, MARGIN)
    } else {
        (Size::default(), 0)
    };
    let mut pages: Vec<Vec<Drawing>> = Vec::new();
    let mut used = 0;
    for part in parts {
        if pages.is_empty() || has_pages && used + part.size.height > least.height - 2 * margin {
            pages.push(Vec::new());
            used = 0;
        }
        used += part.size.height;
        pages
            .last_mut()
            .expect("a page has been started")
            .push(part);
    }
    let page = |parts| {
        let column = Drawing::column(parts);
        let mut page = Drawing::new(least.max(column.size.map(|side| side + 2 * margin)), paper);
        check_picture_size(page.size)?;
        page.place_centred(column, margin);
        Ok(page)
    };
    pages.into_iter().map(page).collect()
}

fn figure(
    name: &str,
    verdict: &str,
    boards: &Comparison,
    rule: &Rule,
    shading: &Shading,
    cell: Option<usize>,
) -> Result<(Figure, Vec<Panel>)> {
    let title = printable(name);
    let size = boards.expected.size().max(boards.printed.size());
    let fitted = (PAGE.width / COLUMNS * 75 / 100 / size.longer_side()).clamp(MIN_CELL, MAX_CELL);
    let view = View::new(size.into(), cell.unwrap_or(fitted));
    if view.pixels().longer_side() > limits::PICTURE_SIDE / COLUMNS {
        fail!("boards of {size} are too large to draw side by side; choose a smaller --cell");
    }
    let caption = printable(verdict);
    let annotations = Annotations {
        font: Font::for_words(&format!("{caption}{title}"), None)?,
        title: Some(title),
        caption: Some(caption),
        labels: true,
        axes: true,
        legend: true,
        explain: !marks(boards).is_empty(),
        has_highlights: true,
        is_described: true,
        ..Annotations::default()
    };
    let panels = panels(boards, size, shading);
    let shape = Panels {
        view,
        count: panels.len(),
        columns: panels.len(),
        last_generation: 0,
        line: (view.cell / 20).clamp(1, 3).min(view.cell - 1),
        em: TEN_POINT_TYPE
            .max(view.pixels().width as f32 / 14.0)
            .round(),
    };
    Ok((Figure::new(rule, shading, &annotations, shape)?, panels))
}

fn marks(boards: &Comparison) -> Vec<(Point, Explanation)> {
    let cells = boards.wrong_cells.iter();
    cells
        .filter_map(|cell| Some((cell.place, cell.why?)))
        .collect()
}

fn panels(boards: &Comparison, size: Size, shading: &Shading) -> Vec<Panel> {
    let generation = boards.generation;
    let panel = |board: &Board, label: String| {
        let shades = Board::from_fn(size, |cell| shading.settled(board.get(cell).unwrap_or(0)));
        let content = Content::Squares {
            shades,
            offset: Point::ORIGIN,
        };
        Panel {
            highlights: boards.wrong_cells.iter().map(|cell| cell.place).collect(),
            label: Some(label),
            ..Panel::new(generation, content)
        }
    };
    // A student who numbers the boards otherwise is shown no number of ours.
    let [earlier, right, own] = match boards.heading {
        Some(_) => ["The board before", "As it should be", "As printed"].map(String::from),
        None => [
            format!("Generation {}", generation.saturating_sub(1)),
            format!("{generation}, as it should be"),
            format!("{generation}, as printed"),
        ],
    };
    let before = boards.before.iter().map(|board| Panel {
        marks: marks(boards),
        ..panel(board, earlier.clone())
    });
    before
        .chain([panel(&boards.expected, right), panel(&boards.printed, own)])
        .collect()
}
