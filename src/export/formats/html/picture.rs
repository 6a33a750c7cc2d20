//! The boards of a page as they first appear, which is all that shows with no JavaScript.

use std::io::Write;

use super::markup::{opaque, quoted};
use super::recording::Recording;
use crate::core::automaton::{Explanation, Reason};
use crate::core::base::{Color, Point, Result, Size};
use crate::core::render::{
    CellLayer, Content, Item, Lattice, View, axis_stride, axis_ticks, describe, draw_mark,
    grid_color,
};
use crate::export::formats::svg::write_item;
use crate::export::settings::Settings;

/// The numbers on the axes must not touch when a board and its type have these sizes, in pixels.
const SMALL_BOARD: f32 = 220.0;
const AXIS_TYPE: f32 = 10.0;
/// A mark's outline is drawn in a cell of this size.
const SYMBOL: Size = Size::new(100, 100);

pub fn write_all(out: &mut dyn Write, recordings: &[Recording], is_practice: bool) -> Result<()> {
    let count = if is_practice { 1 } else { recordings.len() };
    let across = if count <= 3 {
        count
    } else {
        (count - 1).isqrt() + 1
    };
    let squares = recordings.iter().map(|recording| recording.view.squares());
    let Size { width, height } = squares.fold(Size::default(), Size::max);
    let largest = recordings[0]
        .plan()
        .settings
        .cell
        .map(|cell| format!("--largest:{cell}px"));
    writeln!(
        out,
        r#"<div id="boards" style="--across:{across};--most-columns:{width};--most-rows:{height};{}">"#,
        largest.unwrap_or_default()
    )?;
    for (index, recording) in recordings.iter().enumerate() {
        write_figure(out, recording, index >= count, is_practice)?;
    }
    Ok(writeln!(out, "</div>")?)
}

fn write_figure(
    out: &mut dyn Write,
    recording: &Recording,
    is_hidden: bool,
    is_practice: bool,
) -> Result<()> {
    let hidden_if = |is_hidden| if is_hidden { " hidden" } else { "" };
    let Size { width, height } = recording.view.squares();
    let has_axes = recording.plan().settings.annotations.axes;
    writeln!(out, "<figure{}><figcaption>", hidden_if(is_hidden))?;
    if let Some(title) = recording.section.title() {
        writeln!(out, r#"<h2 dir="auto">{}</h2>"#, quoted(&title))?;
    }
    let class = if has_axes {
        "viewport numbered"
    } else {
        "viewport"
    };
    writeln!(
        out,
        r#"<span class="label" dir="auto"></span> <span class="same" dir="auto"></span></figcaption>
<div class="{class}"><div class="frame" style="--columns:{width};--rows:{height}"><div class="board">"#
    )?;
    write_cells(out, recording)?;
    writeln!(out, "</div>")?;
    if has_axes {
        write_axes(out, recording.view, &recording.plan().settings)?;
    }
    let fate = quoted(&recording.future.sentence);
    Ok(writeln!(
        out,
        r#"</div></div><p class="fate" dir="auto"{}>{fate}</p></figure>"#,
        hidden_if(is_practice)
    )?)
}

/// One unit is one square.
fn write_cells(out: &mut dyn Write, recording: &Recording) -> Result<()> {
    let Recording {
        view,
        region,
        first,
        ..
    } = recording;
    let settings = &recording.plan().settings;
    let shading = &settings.shading;
    let whole = View {
        area: region.area,
        ..*view
    };
    let description = quoted(&describe(
        first,
        whole,
        shading,
        &settings.annotations.words,
    ));
    let [top, left] = recording.start();
    let Size { width, height } = view.squares();
    writeln!(
        out,
        r#"<svg viewBox="{left} {top} {width} {height}" role="img" aria-label="{description}"><g class="cells">"#
    )?;
    let grid = grid_color(opaque(shading.color(0)));
    if let Content::Squares { shades, .. } = &first.content {
        let layer = CellLayer {
            shades: shades.clone(),
            colors: shading.colors.iter().copied().map(opaque).collect(),
            lattice: Lattice::new(Point::ORIGIN, 1),
            grid,
            clip: shades.rect(),
        };
        write_item(out, &Item::Cells(layer))?;
    }
    write!(out, "</g>")?;
    if view.has_grid(settings.grid) {
        let Size { width, height } = region.squares();
        let across = (1..height).map(|y| format!("M0 {y}H{width}"));
        let down = (1..width).map(|x| format!("M{x} 0V{height}"));
        let lines: String = across.chain(down).collect();
        write!(out, r#"<path class="lines" stroke="{grid}" d="{lines}"/>"#)?;
    }
    Ok(writeln!(out, r#"<g class="marks"></g></svg>"#)?)
}

fn write_axes(out: &mut dyn Write, view: View, settings: &Settings) -> Result<()> {
    let area = view.area;
    let cell = SMALL_BOARD / area.size().longer_side() as f32;
    let stride = axis_stride(area, cell, &settings.annotations.font, AXIS_TYPE);
    for (class, cells) in [("rows", area.rows()), ("columns", area.cols())] {
        write!(out, r#"<div class="axis {class}" aria-hidden="true">"#)?;
        for number in axis_ticks(cells.clone(), stride) {
            let share =
                100.0 * ((number - cells.start) as f64 + 0.5) / (cells.end - cells.start) as f64;
            write!(out, r#"<span style="--at:{share:.2}%">{number}</span>"#)?;
        }
        writeln!(out, "</div>")?;
    }
    Ok(())
}

/// The outline of each mark, which the script puts around a count.
pub fn write_symbols(out: &mut dyn Write, settings: &Settings) -> Result<()> {
    writeln!(out, r#"<svg class="unseen" aria-hidden="true">"#)?;
    for reason in Reason::ALL {
        let mut items = Vec::new();
        let mark = Explanation::Counted {
            reason,
            neighbours: 0,
        };
        draw_mark(
            &mut items,
            mark,
            SYMBOL.into(),
            Color::WHITE,
            &settings.shading,
        );
        writeln!(
            out,
            r#"<symbol id="{}" viewBox="0 0 {} {}">"#,
            reason.name(),
            SYMBOL.width,
            SYMBOL.height
        )?;
        for outline in items.iter().filter(|item| !matches!(item, Item::Text(_))) {
            write_item(out, outline)?;
        }
        writeln!(out, "</symbol>")?;
    }
    Ok(writeln!(out, "</svg>")?)
}
