//! One web page that needs no network. Each generation is an SVG picture, and a small script shows
//! them in turn.

use std::io::Write;

use super::svg::{escaped, write_item};
use crate::core::automaton::{Explanation, World};
use crate::core::base::{Color, Point, Rect, Result, Size};
use crate::core::playback::Region;
use crate::core::render::{
    Annotations, Content, Figure, Legend, Panel, Panels, View, draw_mark, numbered,
};
use crate::export::panels::{check_vector_size, panel, warn_if_merged};
use crate::export::{Listener, Plan};

const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("player.js");

// These lengths are in the pictures' own units, since the browser scales them to the screen.
const ROOM: Size = Size::new(960, 720);
const MAX_CELL: usize = 48;
/// Marks in smaller cells could not be read, and would make the page large.
const MIN_CELL_WITH_MARKS: usize = 14;
const LEGEND_TYPE: f32 = 18.0;
/// A legend of this width is still legible on a phone.
const LEGEND_ROOM: f32 = 360.0;

pub fn write(out: &mut dyn Write, plan: &Plan, listener: &dyn Listener) -> Result<()> {
    let settings = &plan.settings;
    let view = settings.choose_view(View::fit(plan.area, ROOM, MAX_CELL), listener);
    check_vector_size(view.squares().area().saturating_mul(plan.count as usize))?;
    warn_if_merged(view, listener);
    let mut page = Page {
        out,
        plan,
        figure: figure(plan, view)?,
        has_marks: plan.can_be_explained()
            && view.shrink == 1
            && (view.cell >= MIN_CELL_WITH_MARKS || settings.annotations.explain),
        symbols: Vec::new(),
    };
    page.open()?;
    let region = Region::from(view);
    let mut playback = plan.playback(region, listener)?;
    for index in 0..plan.count {
        let panel = panel(plan, &mut playback, index, region, listener)?;
        page.generation(panel, playback.world(), index)?;
    }
    page.controls()?;
    page.legends()?;
    page.close()
}

/// The cells alone, since the browser sets the words.
fn figure(plan: &Plan, view: View) -> Result<Figure> {
    let settings = &plan.settings;
    let annotations = Annotations {
        axes: settings.annotations.axes,
        has_border: true,
        ..Annotations::default()
    };
    let shape = Panels {
        view,
        count: 1,
        columns: 1,
        last_generation: 0,
        line: view.has_grid(settings.grid).into(),
        em: (view.pixels().longer_side() as f32 / 24.0).max(8.0).round(),
    };
    Figure::new(&settings.rule, &settings.shading, &annotations, shape)
}

/// `text` as it may stand in an element or between the quotes of an attribute.
fn quoted(text: &str) -> String {
    escaped(text).replace('"', "&quot;")
}

struct Page<'a> {
    out: &'a mut dyn Write,
    plan: &'a Plan,
    figure: Figure,
    has_marks: bool,
    /// Each mark that has been used, on each colour. It is drawn once, and referred to by its place
    /// here.
    symbols: Vec<(Explanation, Color)>,
}

impl Page<'_> {
    fn word(&self, key: &str) -> String {
        quoted(self.plan.settings.annotations.words.get(key))
    }

    fn open(&mut self) -> Result<()> {
        let settings = &self.plan.settings;
        let title = settings.annotations.title.as_ref();
        let language = self.word("language");
        let paper = settings.shading.page;
        let ink = paper.ink();
        let out = &mut self.out;
        writeln!(
            out,
            "<!DOCTYPE html>\n<html lang=\"{language}\">\n<meta charset=\"utf-8\">"
        )?;
        writeln!(
            out,
            r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#
        )?;
        writeln!(out, "<title>{}</title>", quoted(settings.document_title()))?;
        writeln!(
            out,
            "<style>\n:root {{ --page: {paper}; --paper: {}; --ink: {ink}; }}",
            Color::from_channels(paper.channels())
        )?;
        writeln!(out, "{STYLE}</style>")?;
        let fps = self.plan.timing.fps;
        let once = settings.options.once == Some(true);
        let autoplay = !self.plan.flashes;
        writeln!(
            out,
            r#"<main id="player" data-fps="{fps}" data-once="{once}" data-autoplay="{autoplay}">"#
        )?;
        if let Some(title) = title {
            writeln!(out, r#"<h1 dir="auto">{}</h1>"#, quoted(title))?;
        }
        Ok(())
    }

    fn generation(&mut self, mut panel: Panel, world: &World, index: u64) -> Result<()> {
        let annotations = &self.plan.settings.annotations;
        let generation = panel.generation;
        let hidden = if index == 0 { "" } else { " hidden" };
        let hold = self.plan.timing.hold(index, self.plan.count);
        writeln!(
            self.out,
            r#"<figure data-generation="{generation}" data-hold="{hold}"{hidden}>"#
        )?;
        if annotations.labels {
            let usual = format!("{} {{n}}", annotations.words.get("generation"));
            let label = numbered(panel.label.as_ref().unwrap_or(&usual), generation);
            writeln!(
                self.out,
                r#"<figcaption dir="auto">{}</figcaption>"#,
                quoted(&label)
            )?;
        }
        let Size { width, height } = self.figure.size();
        let description = quoted(&crate::core::render::describe(
            &panel,
            View::new(self.plan.area, 1),
            &self.plan.settings.shading,
            &annotations.words,
        ));
        writeln!(
            self.out,
            r#"<svg viewBox="0 0 {width} {height}" role="img" aria-label="{description}">"#
        )?;
        panel.marks.clear();
        let marks = self.marks(&panel, world);
        for item in &self.figure.draw([panel]).items {
            write_item(self.out, item)?;
        }
        Ok(writeln!(
            self.out,
            "<g class=\"marks\">{marks}</g></svg></figure>"
        )?)
    }

    fn marks(&mut self, panel: &Panel, world: &World) -> String {
        let mut marks = String::new();
        let Content::Squares { shades, .. } = &panel.content else {
            return marks;
        };
        for cell in shades.rect().points().take_while(|_| self.has_marks) {
            let Some(mark) = world.explain(self.plan.area.corner() + cell) else {
                continue;
            };
            let symbol = (
                mark,
                self.plan.settings.shading.colors[usize::from(shades[cell])],
            );
            let id = self
                .symbols
                .iter()
                .position(|&known| known == symbol)
                .unwrap_or_else(|| {
                    self.symbols.push(symbol);
                    self.symbols.len() - 1
                });
            let Rect { top, left, .. } = self.figure.pixels_of(cell);
            marks += &format!(r##"<use href="#m{id}" x="{left}" y="{top}"/>"##);
        }
        marks
    }

    /// They are hidden until the script has started, since they would do nothing without it.
    fn controls(&mut self) -> Result<()> {
        let [back, play, pause, forward, marks, generation] =
            ["back", "play", "pause", "forward", "marks", "generation"].map(|key| self.word(key));
        let last = self.plan.count - 1;
        let checked = if self.plan.settings.annotations.explain {
            " checked"
        } else {
            ""
        };
        let hidden = if self.has_marks { "" } else { " hidden" };
        Ok(writeln!(
            self.out,
            r#"<div id="controls" hidden>
<input id="slider" type="range" min="0" max="{last}" value="0" aria-label="{generation}">
<button id="back" aria-keyshortcuts="ArrowLeft">{back}</button>
<button id="play" aria-keyshortcuts="Space" data-play="{play}" data-pause="{pause}">{play}</button>
<button id="forward" aria-keyshortcuts="ArrowRight">{forward}</button>
<label{hidden}><input id="marks" type="checkbox" aria-keyshortcuts="X"{checked}>{marks}</label>
</div>"#
        )?)
    }

    /// The key to the states always shows, and that to the marks only with them.
    fn legends(&mut self) -> Result<()> {
        let settings = &self.plan.settings;
        let everything = Annotations {
            legend: true,
            explain: self.has_marks,
            ..settings.annotations.clone()
        };
        let groups = Legend::groups(&settings.rule, &settings.shading, &everything);
        for (group, class) in groups.into_iter().zip(["legend", "legend marks"]) {
            let legend = Legend::new(&[group], &everything.font, LEGEND_TYPE, LEGEND_ROOM);
            let drawing = legend.drawing(&settings.shading);
            let Size { width, height } = drawing.size;
            writeln!(
                self.out,
                r#"<svg class="{class}" viewBox="0 0 {width} {height}" width="{width}">"#
            )?;
            drawing
                .items
                .iter()
                .try_for_each(|item| write_item(self.out, item))?;
            writeln!(self.out, "</svg>")?;
        }
        Ok(())
    }

    fn close(self) -> Result<()> {
        let settings = &self.plan.settings;
        if let Some(caption) = &settings.annotations.caption {
            writeln!(self.out, r#"<p dir="auto">{}</p>"#, quoted(caption))?;
        }
        writeln!(
            self.out,
            r#"<svg width="0" height="0" aria-hidden="true"><defs>"#
        )?;
        let cell = self.figure.pixels_of(Point::ORIGIN).size().into();
        for (id, &(mark, under)) in self.symbols.iter().enumerate() {
            let mut items = Vec::new();
            draw_mark(&mut items, mark, cell, under, &settings.shading);
            writeln!(self.out, r#"<g id="m{id}">"#)?;
            items
                .iter()
                .try_for_each(|item| write_item(self.out, item))?;
            writeln!(self.out, "</g>")?;
        }
        writeln!(
            self.out,
            "</defs></svg>\n<div id=\"spoken\" aria-live=\"polite\"></div>\n</main>"
        )?;
        Ok(writeln!(self.out, "<script>\n{SCRIPT}</script>\n</html>")?)
    }
}
