//! Resolving what was asked for, what the preset says and what suits the format into plain values.

use std::path::PathBuf;
use std::sync::Arc;

use super::Listener;
use super::annotations::{annotations, font};
use super::capabilities::Capabilities;
use crate::core::automaton::{Edges, Notation, Rule};
use crate::core::base::words::grouped;
use crate::core::base::{Color, Point, Rect, Result, Size, fail, limits};
use crate::core::pattern::grid::TextStyle;
use crate::core::pattern::{check_style, strobing_warning};
use crate::core::preset::{ExportOptions, Feature, Places, Preset, steps_to};
use crate::core::render::{
    Annotations, Figure, Look, Panels, Shading, Theme, View, check_picture_size,
};

/// The empty cells around a pattern on the open plane.
const MARGIN: usize = 2;

/// With a frame's own time, this many seconds still fit in the delay of a GIF or an APNG.
const MAX_PAUSE: f64 = 500.0;

/// The least cell in which a count and its mark can be read, and the least that is chosen unasked.
const LEGIBLE_CELL: usize = 16;
pub const COMFORTABLE_CELL: usize = 22;

/// Whatever is still `None` here depends on what the pattern turns out to do.
#[derive(Clone)]
pub struct Settings {
    pub name: String,
    /// The files that the board was read from.
    pub inputs: Vec<PathBuf>,
    pub rule: Rule,
    pub can: Capabilities,
    /// The flags and the keys, as far as the format has a use for them. Those that have a default,
    /// or that depend on others, have a field of their own below.
    pub options: ExportOptions,
    pub skip: u64,
    pub every: u64,
    pub length: Length,
    /// What to call the board before any step.
    pub number_from: u64,
    pub view: Option<Rect>,
    pub margin: i64,
    /// Something was asked for that needs a view which stays where it is.
    pub needs_a_still_view: bool,
    pub shading: Arc<Shading>,
    /// There is none for exact squares.
    pub look: Option<Look>,
    pub cell: Option<usize>,
    pub grid: Option<bool>,
    pub annotations: Annotations,
    pub is_worksheet: bool,
    pub highlights: Vec<Point>,
    /// The cells whose neighbours are marked.
    pub neighbours: Vec<Point>,
    pub follows: bool,
    pub fps: Option<f64>,
    pub style: TextStyle,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Length {
    Generations(u64),
    /// The generations after just these steps, in order.
    Chosen(Vec<u64>),
    /// One cycle, which may be looked for in as many steps as the limit says.
    Loop {
        limit: Option<u64>,
    },
    /// Nobody has said, so an animation is as long as suits its pattern.
    Unsaid {
        is_a_soup: bool,
    },
}

impl Settings {
    /// Refuses what is past a limit. Any of the `options` that the format has no use for is
    /// dropped.
    pub fn resolve(
        preset: &Preset,
        options: &ExportOptions,
        can: Capabilities,
        heading: Option<&str>,
        listener: &dyn Listener,
    ) -> Result<Self> {
        let options = &options.usable_with(can.features);
        let places = |places: &Option<Places>| places.clone().unwrap_or_default().0;
        let follows = options.follow == Some(true) && options.r#loop != Some(true);
        let mut annotations = annotations(preset, options, can, follows);
        if can.hold(Feature::Fonts) {
            annotations.font = font(preset, options, &annotations, heading, listener)?;
        }
        let mut appearance = preset.appearance.clone();
        // A trail would pass for a live cell among the marks.
        if annotations.explain {
            if let Some(reason) = preset.rule.why_unexplained(preset.edges) {
                fail!("--explain cannot mark these cells, since {reason}; leave it out");
            }
            appearance.trail.get_or_insert(0);
        }
        let look = look(preset, can, annotations.explain, listener)?;
        let shading = match look {
            Some(look) => Shading::for_look(&preset.rule, &appearance, Theme::PAPER, look)?,
            None => Shading::new(&preset.rule, &appearance, Theme::PAPER)?,
        };
        let number_from = options.number_from.map_or(1, u64::from);
        let length = length(preset, options, can, number_from)?;
        let view = options.view.map(|view| view.0);
        let settings = Self {
            name: preset.name.clone(),
            inputs: preset.files.clone(),
            rule: preset.rule.clone(),
            can,
            options: options.clone(),
            skip: if let Length::Chosen(steps) = &length {
                steps[0]
            } else {
                preset.skip
            },
            every: options
                .every
                .filter(|_| options.at.is_none())
                .map_or(1, |every| every.0 as u64),
            length,
            number_from,
            view: view.filter(|_| !follows),
            margin: options.margin.map_or(MARGIN, |margin| margin.0) as i64,
            needs_a_still_view: view.is_some()
                || options.margin.is_some()
                || appearance.cell.is_some()
                || appearance.grid == Some(true)
                || annotations.marks_places()
                || annotations.explain,
            shading: shading.into(),
            look,
            cell: appearance
                .cell
                .filter(|_| !follows && can.hold(Feature::Area)),
            grid: if look.is_some() {
                Some(false)
            } else {
                appearance.grid
            },
            annotations,
            is_worksheet: options.worksheet == Some(true),
            highlights: places(&options.highlight),
            neighbours: places(&options.neighbours),
            follows,
            fps: preset.fps,
            style: style(options),
        };
        settings.check_rule(preset.edges, listener)?;
        settings.check_limits(preset)?;
        if can.hold(Feature::Marks) {
            check_style(&settings.style, &settings.rule)?;
        }
        let is_clear = settings.shading.colors.contains(&Color::TRANSPARENT);
        if is_clear && look.is_some() {
            fail!("only squares can be transparent; give a solid colour, or leave out --look");
        }
        if is_clear && can.hold(Feature::Pictures) && !can.hold(Feature::Transparency) {
            listener.warn(&format!(
                "{} has no transparency, so that is white; a .webm keeps it",
                can.title
            ));
        }
        Ok(settings)
    }

    /// In an animated loop, a number that jumped back would be the only seam. With no labels, it is
    /// meant to be nothing but its cells.
    pub fn drop_labels_for_a_loop(&mut self) {
        let are_chosen = self.options.labels.is_some() || self.options.label.is_some();
        if !are_chosen && self.can.hold(Feature::Motion) {
            self.annotations.labels = false;
            self.annotations.legend = self.annotations.explain;
        }
    }

    /// Whether the view can go along with a spaceship. A page's stays with any places that it marks.
    pub fn can_travel(&self) -> bool {
        self.can.hold(Feature::Motion)
            || self.can.hold(Feature::Timing) && !self.annotations.marks_places()
    }

    /// What to show of the open plane: the `cells`, all that is marked, and a margin.
    pub fn area_around(&self, cells: Rect) -> Rect {
        let neighbourhood = |&cell: &Point| Rect::at(cell).grown(self.rule.range());
        let neighbourhoods = self.neighbours.iter().map(neighbourhood);
        let marked = self.highlights.iter().copied().map(Rect::at);
        let area = marked.chain(neighbourhoods).fold(cells, Rect::union);
        if area.is_empty() {
            Rect::at(Point::ORIGIN).grown(self.margin)
        } else {
            area.grown(self.margin)
        }
    }

    /// The most frames of `area` that the format can hold.
    pub fn max_frames_of(&self, area: Size) -> u64 {
        if self.check_picture(area).is_err() {
            0
        } else if self.can.hold(Feature::Vectors) {
            (limits::VECTOR_CELLS / area.area().max(1)) as u64
        } else {
            limits::FRAMES
        }
    }

    /// What a viewer shows in its title bar, which a file needs even if nothing is drawn above it.
    pub fn document_title(&self) -> &str {
        self.annotations.title.as_ref().unwrap_or(&self.name)
    }

    /// A figure of this `shape`, with all the annotations.
    pub fn figure(&self, shape: Panels) -> Result<Figure> {
        Figure::new(&self.rule, &self.shading, &self.annotations, shape)
    }

    /// A figure that leaves its title, caption and legend to what is around it.
    pub fn figure_among_others(&self, shape: Panels) -> Result<Figure> {
        let annotations = Annotations {
            title: None,
            caption: None,
            legend: false,
            has_border: true,
            ..self.annotations.clone()
        };
        Figure::new(&self.rule, &self.shading, &annotations, shape)
    }

    /// The pixels that are taken beside each panel, with type of this size.
    pub fn width_beside(&self, em: f32) -> usize {
        let table = self
            .annotations
            .product_table(&self.rule, &self.shading, em);
        table.map_or(0, |table| table.size.width + (2.0 * em) as usize)
    }

    /// The view that was asked for, or else the one `fitted` to the format.
    pub fn choose_view(&self, fitted: View, listener: &dyn Listener) -> View {
        let explain = self.annotations.explain;
        let view = match self.cell {
            Some(cell) => View::new(fitted.area, cell),
            None if explain => View::new(fitted.area, fitted.cell.max(COMFORTABLE_CELL)),
            None => fitted,
        };
        if explain && view.cell < LEGIBLE_CELL {
            listener.warn(&format!(
                "marks are hard to read in cells of {} pixels; try --cell {COMFORTABLE_CELL}",
                view.cell
            ));
        }
        if self.grid == Some(true) && !view.has_grid(self.grid) {
            listener.warn("the cells are too small for a grid; try a larger --cell");
        }
        view
    }

    /// Refuses too many generations, and names the `remedy`.
    pub fn check_count(&self, count: u64, remedy: &str) -> Result<()> {
        let (most, whole) = if self.options.paper.is_some() {
            (limits::PAGED_PANELS, "PDF")
        } else {
            (limits::PANELS, "sheet")
        };
        if self.can.hold(Feature::Panels) && count > most {
            fail!("{count} panels are past the limit of {most} a {whole}; {remedy}");
        }
        if !self.can.hold(Feature::Rule) && count > limits::FRAMES {
            let most = grouped(limits::FRAMES);
            fail!("{count} frames are past the limit of {most} an export; {remedy}");
        }
        Ok(())
    }

    /// Refuses an `area` of the open plane that is too large to write.
    pub fn check_open_area(&self, area: Size) -> Result<()> {
        let is_text = self.can.hold(Feature::Area) && !self.can.hold(Feature::Pictures);
        if is_text && area.longer_side() > limits::PICTURE_SIDE {
            fail!(
                "a text picture of {area} cells is past the limit of {} a side; \
                 choose a --view, or write .rle, or .mc for a giant",
                limits::PICTURE_SIDE
            );
        }
        self.check_picture(area)
    }

    /// With no size of cell given, a picture zooms out to fit any `area`.
    fn check_picture(&self, area: Size) -> Result<()> {
        match self.cell.filter(|_| self.can.hold(Feature::Pictures)) {
            Some(cell) => check_picture_size(View::new(area.into(), cell).pixels()),
            None => Ok(()),
        }
    }

    fn check_limits(&self, preset: &Preset) -> Result<()> {
        let mut steps = u128::from(self.skip);
        match &self.length {
            &Length::Generations(count) => {
                self.check_count(count, "change -n")?;
                steps += u128::from(count) * u128::from(self.every);
            }
            Length::Chosen(chosen) => {
                self.check_count(chosen.len() as u64, "choose fewer with --at")?;
                steps = chosen[chosen.len() - 1].into();
            }
            Length::Loop { .. } | Length::Unsaid { .. } => {}
        }
        if self.options.pause.is_some_and(|pause| pause.0 > MAX_PAUSE) {
            fail!(
                "that is past the limit of {MAX_PAUSE} seconds for a pause; choose a shorter one"
            );
        }
        self.options.frame.map_or(Ok(()), check_picture_size)?;
        if steps > limits::STEPS.into() {
            fail!("that is more steps than can be counted; lower --skip, --every or -n");
        }
        let board = preset.natural_size();
        match self.view {
            Some(view) if preset.edges == Edges::Open => self.check_open_area(view.size()),
            Some(view) => self.check_picture(view.size()),
            // A board that is too large has a better message of its own.
            None if preset.edges == Edges::Open || board.area() > limits::BOARD_CELLS => Ok(()),
            None => self.check_picture(board),
        }
    }

    fn check_rule(&self, edges: Edges, listener: &dyn Listener) -> Result<()> {
        if !self.can.hold(Feature::Rule) {
            return Ok(());
        }
        if let Some(warning) = strobing_warning(&self.rule, edges) {
            listener.warn(&warning);
        }
        if self.rule.file_text().is_some() && !self.can.hold(Feature::Table) {
            listener.warn(&format!(
                "{} has no {}, so keep {}.rule beside this file",
                self.can.title,
                Feature::Table.words(),
                self.rule
            ));
        }
        match self.rule.notation() {
            Notation::Golly => {}
            Notation::Own => listener.warn(&format!(
                "Golly has no rule called {}, so only lifereel will run this file",
                self.rule
            )),
            Notation::Table => fail!(
                "{} has no place for {}; write a .txt, whose picture a preset can hold",
                self.can.title,
                self.rule.family()
            ),
        }
        Ok(())
    }
}

fn look(
    preset: &Preset,
    can: Capabilities,
    explains: bool,
    listener: &dyn Listener,
) -> Result<Option<Look>> {
    let is_drawn = |&look: &Look| look != Look::Squares && can.hold(Feature::Motion);
    let Some(look) = preset.appearance.look.filter(is_drawn) else {
        return Ok(None);
    };
    if explains {
        fail!("--explain marks exact squares; leave it out, or leave out --look");
    }
    look.why_not_under(&preset.rule)
        .inspect(|why| listener.warn(why));
    Ok(Some(look.under(&preset.rule)))
}

fn length(
    preset: &Preset,
    options: &ExportOptions,
    can: Capabilities,
    number_from: u64,
) -> Result<Length> {
    let Some(generations) = &options.at else {
        return Ok(match options.r#loop {
            Some(true) => Length::Loop {
                limit: options.limit,
            },
            _ => match preset.generations {
                Some(count) => Length::Generations(count),
                None if can.hold(Feature::Timing) && options.every.is_none() => Length::Unsaid {
                    is_a_soup: preset.has_a_soup(),
                },
                None => Length::Generations(can.usual_generations),
            },
        });
    };
    steps_to(generations, number_from).map(Length::Chosen)
}

fn style(options: &ExportOptions) -> TextStyle {
    let mut marks = options.alive.iter().chain(&options.dead);
    let has_words = marks.any(|mark| mark.chars().count() > 1);
    let usual_separator = if has_words { " " } else { "" };
    TextStyle {
        alive: options.alive.clone(),
        dead: options.dead.clone(),
        separator: options
            .separator
            .as_deref()
            .unwrap_or(usual_separator)
            .to_owned(),
        header: options.header,
    }
}
