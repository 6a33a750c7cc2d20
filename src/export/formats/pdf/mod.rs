//! A sheet as a PDF, with its fonts embedded.

mod fonts;

use std::io::Write;

use flate2::write::ZlibEncoder;
use pdf_writer::types::LineCapStyle;
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Name, Pdf, Ref, Str, TextStr};

use fonts::Subset;

use crate::core::base::{Color, Rect, Result};
use crate::core::render::{Drawing, Item, Path, Spot, Text};
use crate::export::sheet::{DOTS_PER_INCH, POINTS_PER_INCH, Sheet, points};

/// A rectangle of up to this many dots across is no wider than a pixel on a screen.
const HAIRLINE: usize = 4;

pub fn write(out: &mut dyn Write, sheet: &Sheet) -> Result<()> {
    let mut pdf = Pdf::new();
    // pdfTeX warns about anything newer.
    pdf.set_version(1, 4);
    let mut next = Ref::new(1);
    let [catalog, tree, resources, info] = [(); 4].map(|()| next.bump());
    let mut subsets = Vec::new();
    let mut leaves = Vec::new();
    for drawing in &sheet.pages {
        let [leaf, stream] = [(); 2].map(|()| next.bump());
        let [width, height] = points(drawing);
        pdf.page(leaf)
            .parent(tree)
            .media_box(pdf_writer::Rect::new(0.0, 0.0, width, height))
            .contents(stream)
            .pair(Name(b"Resources"), resources);
        pdf.stream(stream, &deflated(&Page::content(drawing, &mut subsets))?)
            .filter(Filter::FlateDecode);
        leaves.push(leaf);
    }
    let mut fonts = Vec::new();
    for subset in &subsets {
        let id = next.bump();
        subset.embed(&mut pdf, id, &mut next)?;
        fonts.push((Name(subset.name.as_bytes()), id));
    }
    pdf.indirect(resources)
        .start::<Resources>()
        .fonts()
        .pairs(fonts);
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).count(leaves.len() as i32).kids(leaves);
    pdf.document_info(info)
        .title(TextStr(&sheet.title))
        .creator(TextStr("lifereel"));
    Ok(out.write_all(&pdf.finish())?)
}

struct Page<'a> {
    content: Content,
    /// There is one for each face that has been met, on this page or an earlier one.
    subsets: &'a mut Vec<Subset>,
}

impl Page<'_> {
    fn content(drawing: &Drawing, subsets: &mut Vec<Subset>) -> Vec<u8> {
        let mut page = Page {
            content: Content::new(),
            subsets,
        };
        // From here on, places are the drawing's: in dots, from the top left.
        let scale = POINTS_PER_INCH / DOTS_PER_INCH;
        page.content
            .transform([scale, 0.0, 0.0, -scale, 0.0, points(drawing)[1]]);
        for item in &drawing.items {
            page.draw(item);
        }
        page.content.finish().into_vec()
    }

    fn draw(&mut self, item: &Item) {
        match *item {
            Item::Fill(area, color) if area.size().shorter_side() <= HAIRLINE => {
                self.rule(area, color)
            }
            Item::Fill(area, color) => self.fill(&[area], color),
            Item::Cells(ref layer) => {
                self.fill_paths(&layer.paths());
                for line in layer.grid_path().rects {
                    self.rule(line, layer.grid);
                }
            }
            Item::Pixels(..) => unreachable!("a look needs a format that moves"),
            Item::Fine(ref layer) => {
                let scale = layer.scale as f32;
                let corner = layer.corner;
                let matrix = [scale, 0.0, 0.0, scale, corner.col as f32, corner.row as f32];
                self.content.save_state().transform(matrix);
                self.fill_paths(&layer.paths);
                self.content.restore_state();
            }
            Item::Disc {
                centre,
                radius,
                color,
            } => {
                self.brush(color).circle(centre, radius).fill_nonzero();
            }
            Item::Ring {
                centre,
                radius,
                width,
                color,
            } => {
                self.pen(width, color)
                    .circle(centre, radius)
                    .close_and_stroke();
            }
            Item::Line {
                ref through,
                width,
                color,
            } => {
                self.content.set_line_cap(LineCapStyle::RoundCap);
                for ends in through.windows(2) {
                    self.pen(width, color)
                        .content
                        .move_to(ends[0][0], ends[0][1])
                        .line_to(ends[1][0], ends[1][1])
                        .stroke();
                }
            }
            Item::Text(ref text) => self.write_text(text),
        }
    }

    fn brush(&mut self, color: Color) -> &mut Self {
        let [red, green, blue] = shares(color);
        self.content.set_fill_rgb(red, green, blue);
        self
    }

    fn pen(&mut self, width: f32, color: Color) -> &mut Self {
        let [red, green, blue] = shares(color);
        self.content
            .set_stroke_rgb(red, green, blue)
            .set_line_width(width);
        self
    }

    /// Draws a thin rectangle as a stroke. Viewers show every stroke, however thin, but may drop a
    /// filled shape that falls between two pixels.
    fn rule(&mut self, line: Rect, color: Color) {
        let size = line.size();
        let [x, y] = line.middle();
        let content = &mut self.pen(size.shorter_side() as f32, color).content;
        content.set_line_cap(LineCapStyle::ButtCap);
        if size.width >= size.height {
            content
                .move_to(line.left as f32, y)
                .line_to(line.right as f32, y);
        } else {
            content
                .move_to(x, line.top as f32)
                .line_to(x, line.bottom as f32);
        }
        content.stroke();
    }

    fn fill_paths(&mut self, paths: &[Path]) {
        for path in paths {
            self.fill(&path.rects, path.color);
        }
    }

    fn fill(&mut self, rects: &[Rect], color: Color) {
        if color == Color::TRANSPARENT {
            return;
        }
        self.brush(color);
        for rect in rects {
            self.content.rect(
                rect.left as f32,
                rect.top as f32,
                rect.size().width as f32,
                rect.size().height as f32,
            );
        }
        self.content.fill_nonzero();
    }

    /// PDF has no circles, so this makes one of four Bézier curves.
    fn circle(&mut self, [x, y]: Spot, radius: f32) -> &mut Content {
        // Handles of this share of the radius make a curve that is nearest to a quarter circle.
        const HANDLE: f32 = 0.5523;
        self.content.move_to(x + radius, y);
        for [dx, dy] in [[radius, 0.0], [0.0, radius], [-radius, 0.0], [0.0, -radius]] {
            let hx = HANDLE * dx;
            let hy = HANDLE * dy;
            self.content.cubic_to(
                x + dx - hy,
                y + dy + hx,
                x - dy + hx,
                y + dx + hy,
                x - dy,
                y + dx,
            );
        }
        &mut self.content
    }

    fn write_text(&mut self, text: &Text) {
        let left = text.left();
        let line = text.font.shape(&text.words);
        self.brush(text.color).content.begin_text();
        for run in line
            .glyphs
            .chunk_by(|a, b| a.face == b.face && a.rise == b.rise)
        {
            let first = &run[0];
            let subset = Subset::of(&first.face, self.subsets);
            let x = left + first.x * text.size;
            let y = text.anchor[1] - first.rise * text.size;
            self.content
                .set_font(Name(subset.name.as_bytes()), text.size)
                .set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]);
            let mut positioned = self.content.show_positioned();
            let mut items = positioned.items();
            // The pen's place is in thousandths of an em, and an adjustment moves it back.
            let mut pen = 1000.0 * first.x;
            for glyph in run {
                let adjustment = (pen - 1000.0 * glyph.x).round();
                if adjustment != 0.0 {
                    items.adjust(adjustment);
                }
                items.show(Str(&subset.code(glyph).to_be_bytes()));
                pen += subset.advance(glyph.id) - adjustment;
            }
        }
        self.content.end_text();
    }
}

fn shares(color: Color) -> [f32; 3] {
    color.channels().map(|value| f32::from(value) / 255.0)
}

fn deflated(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}
