//! A sheet as SVG, with its text still text.

use std::io::{self, Write};

use skrifa::outline::pen::SvgPen;

use crate::core::base::{Color, Point, Rect, Result, Size};
use crate::core::render::font::ShapedLine;
use crate::core::render::{Align, FineLayer, Item, Path, Role, Text, font};
use crate::export::sheet::{Sheet, points};

/// XML parsers balk at an attribute of many megabytes, so a longer path is written in parts.
const RECTS_PER_PATH: usize = 20_000;

pub fn write(out: &mut dyn Write, sheet: &Sheet) -> Result<()> {
    let page = &sheet.pages[0];
    let [points_across, points_down] = points(page);
    let Size { width, height } = page.size;
    let family = font::FAMILY;
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" "#)?;
    write!(
        out,
        r#"width="{points_across}pt" height="{points_down}pt" "#
    )?;
    write!(out, r#"viewBox="0 0 {width} {height}" role="img" "#)?;
    writeln!(out, r#"font-family="{family}, Verdana, sans-serif">"#)?;
    writeln!(out, "<title>{}</title>", escaped(&sheet.title))?;
    let descriptions = page.items.iter().filter_map(|item| match item {
        Item::Tagged(Role::Figure(description), _) => Some(escaped(description)),
        _ => None,
    });
    let description = Vec::from_iter(descriptions).join("\n");
    writeln!(out, "<desc>{description}</desc>")?;
    for item in &page.items {
        write_item(out, item)?;
    }
    Ok(writeln!(out, "</svg>")?)
}

pub fn write_item(out: &mut dyn Write, item: &Item) -> io::Result<()> {
    match item {
        Item::Fill(area, color) => fill(out, &[*area], *color),
        Item::Cells(layer) => {
            fill_paths(out, &layer.paths())?;
            fill_paths(out, &[layer.grid_path()])
        }
        Item::Pixels(..) => unreachable!("a look needs a format that moves"),
        Item::Fine(FineLayer {
            corner,
            scale,
            paths,
        }) => {
            let Point { row, col } = corner;
            writeln!(
                out,
                r#"<g transform="translate({col} {row}) scale({scale})">"#
            )?;
            fill_paths(out, paths)?;
            writeln!(out, "</g>")
        }
        Item::Disc {
            centre: [x, y],
            radius,
            color,
        } => {
            writeln!(
                out,
                r#"<circle cx="{x}" cy="{y}" r="{radius:.2}" fill="{color}"/>"#
            )
        }
        Item::Ring {
            centre: [x, y],
            radius,
            width,
            color,
        } => {
            let stroke = stroke(*width, *color);
            writeln!(
                out,
                r#"<circle cx="{x}" cy="{y}" r="{radius:.2}" {stroke}/>"#
            )
        }
        Item::Line {
            through,
            width,
            color,
        } => {
            let points: Vec<String> = through
                .iter()
                .map(|[x, y]| format!("{x:.2},{y:.2}"))
                .collect();
            let points = points.join(" ");
            let stroke = stroke(*width, *color);
            writeln!(
                out,
                r#"<polyline points="{points}" {stroke} stroke-linecap="round" stroke-linejoin="round"/>"#
            )
        }
        Item::Text(text) => write_text(out, text),
        Item::Tagged(_, items) => items.iter().try_for_each(|item| write_item(out, item)),
    }
}

fn write_text(out: &mut dyn Write, text: &Text) -> io::Result<()> {
    let Text {
        words,
        anchor: [x, y],
        align,
        size,
        color,
        font,
    } = text;
    let line = font.shape(words);
    let anchor = match (align, line.reads_right_to_left) {
        (Align::Centre, _) => "middle",
        (Align::Left, false) | (Align::Right, true) => "start",
        (Align::Right, false) | (Align::Left, true) => "end",
    };
    let is_outlined = line.glyphs.iter().any(|glyph| !glyph.face.is_built_in());
    if is_outlined {
        write_outlines(out, text, &line)?;
    }
    write!(out, r#"<text x="{x:.1}" y="{y}" font-size="{size:.1}" "#)?;
    if is_outlined {
        write!(out, r#"opacity="0" "#)?;
    }
    if line.reads_right_to_left {
        write!(out, r#"direction="rtl" "#)?;
    }
    if words.contains("  ") || words.trim() != words {
        write!(out, r#"xml:space="preserve" "#)?;
    }
    write!(out, r#"text-anchor="{anchor}" fill="{color}">"#)?;
    writeln!(out, "{}</text>", escaped(words))
}

/// The reader cannot be expected to have any font but a common one, so the glyphs of others are
/// drawn as shapes. The text lies unseen over them, to be searched and copied.
fn write_outlines(out: &mut dyn Write, text: &Text, line: &ShapedLine) -> io::Result<()> {
    let left = text.left();
    for glyph in &line.glyphs {
        let outline: SvgPen = glyph.face.outline(glyph.id);
        if outline.is_empty() {
            continue;
        }
        let scale = text.size / glyph.face.units_per_em();
        let x = left + glyph.x * text.size;
        let y = text.anchor[1] - glyph.rise * text.size;
        let transform = format!("matrix({scale} 0 0 -{scale} {x:.2} {y:.2})");
        write!(out, r#"<path transform="{transform}" "#)?;
        writeln!(out, r#"fill="{}" d="{outline}"/>"#, text.color)?;
    }
    Ok(())
}

fn fill_paths(out: &mut dyn Write, paths: &[Path]) -> io::Result<()> {
    paths
        .iter()
        .try_for_each(|path| fill(out, &path.rects, path.color))
}

fn fill(out: &mut dyn Write, rects: &[Rect], color: Color) -> io::Result<()> {
    for rects in rects
        .chunks(RECTS_PER_PATH)
        .filter(|_| color != Color::TRANSPARENT)
    {
        write!(out, r#"<path fill="{color}" d=""#)?;
        for rect in rects {
            let Rect { top, left, .. } = rect;
            write!(out, "M{left} {top}H{}V{}H{left}z", rect.right, rect.bottom)?;
        }
        writeln!(out, r#""/>"#)?;
    }
    Ok(())
}

fn stroke(width: f32, color: Color) -> String {
    format!(r#"fill="none" stroke="{color}" stroke-width="{width:.2}""#)
}

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
