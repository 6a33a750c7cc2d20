//! Lines of panels on one sheet, or on as many whole pages as they take.

use super::MILLIMETRE;
use crate::core::base::{Point, Rect, Result, Size, fail};
use crate::core::preset::Paper;
use crate::core::render::{Align, Drawing, Role, check_picture_size, numbered};
use crate::export::settings::Settings;

// These lengths are in dots.
pub const A4: Size = Size::new(2480, 3508);
const LETTER: Size = Size::new(2550, 3300);
/// Any printer can print this near the edge.
pub const MARGIN: usize = 15 * MILLIMETRE;

/// The pixels of a page that may be printed on.
pub fn room_on(paper: Paper) -> Size {
    size_of(paper).map(|side| side - 2 * MARGIN)
}

fn size_of(paper: Paper) -> Size {
    if paper == Paper::Letter { LETTER } else { A4 }
}

/// Panels side by side, which no page may part.
pub struct PanelRow {
    drawing: Drawing,
    /// The height of the lines that would best share its page, itself among them.
    wants: usize,
    /// It starts a page with a title, as each student's board of a quiz does.
    starts_a_page: bool,
}

impl PanelRow {
    pub fn alone(drawing: Drawing) -> Self {
        Self {
            wants: drawing.size.height,
            drawing,
            starts_a_page: false,
        }
    }

    /// Puts `words` above the line, so that no page ends between the two.
    pub fn open_with(&mut self, words: Drawing) {
        self.wants += words.size.height;
        self.drawing = Drawing::column(vec![words, self.drawing.clone()]);
    }

    pub fn section(strips: Vec<Drawing>, starts_a_page: bool) -> Vec<Self> {
        let mut lines: Vec<Self> = strips.into_iter().map(Self::alone).collect();
        lines[0].wants = lines.iter().map(|line| line.wants).sum();
        lines[0].starts_a_page = starts_a_page;
        lines
    }
}

/// What stands around the lines.
pub struct Surround<'a> {
    pub settings: &'a Settings,
    pub has_name_line: bool,
    pub em: f32,
    pub title: Drawing,
    pub caption: Drawing,
    pub legend: Drawing,
}

impl Surround<'_> {
    pub fn on_one_sheet(self, lines: Vec<PanelRow>) -> Result<Drawing> {
        let margin = self.dots(0.6);
        let gap = self.gap_before(&self.caption);
        let mut parts = vec![self.title];
        parts.extend(lines.into_iter().map(|line| line.drawing));
        parts.extend([self.legend, gap, self.caption]);
        let content = Drawing::column(parts);
        let size = content.size.map(|side| side + 2 * margin);
        check_picture_size(size)?;
        let mut sheet = Drawing::new(size, self.settings.shading.page);
        sheet.place_centred(content, margin);
        Ok(sheet)
    }

    /// The caption comes under the title, where a student looks for what to do.
    pub fn on_pages(self, lines: Vec<PanelRow>, paper: Paper) -> Result<Vec<Drawing>> {
        let room = room_on(paper);
        let height = room
            .height
            .saturating_sub(self.legend.size.height + self.dots(1.5));
        let mut pages: Vec<Vec<Drawing>> = Vec::new();
        let mut used = 0;
        for line in lines {
            let is_titled = pages.is_empty() || line.starts_a_page;
            let head = self.head(room.width, is_titled);
            let can_keep_together = head.size.height + line.wants <= height;
            let needed = if can_keep_together {
                line.wants
            } else {
                line.drawing.size.height
            };
            if is_titled || used + needed > height {
                used = head.size.height;
                pages.push(vec![head]);
            }
            used += line.drawing.size.height;
            if used > height || line.drawing.size.width > room.width {
                fail!(
                    "a panel does not fit on the page with its words; choose a smaller --cell or --view, or fewer words"
                );
            }
            pages
                .last_mut()
                .expect("a page has been started")
                .push(line.drawing);
        }
        let count = pages.len();
        let finish = |(number, parts)| self.page(parts, paper, number, count);
        Ok((1..).zip(pages).map(finish).collect())
    }

    fn dots(&self, ems: f32) -> usize {
        (ems * self.em) as usize
    }

    fn gap_before(&self, part: &Drawing) -> Drawing {
        let ems = if part.size.height > 0 { 0.6 } else { 0.0 };
        Drawing::clear(Size::new(0, self.dots(ems)))
    }

    fn head(&self, width: usize, is_titled: bool) -> Drawing {
        let mut parts = Vec::from_iter(self.has_name_line.then(|| self.name_line(width)));
        if is_titled {
            parts.extend([
                self.title.clone(),
                self.gap_before(&self.caption),
                self.caption.clone(),
            ]);
        }
        Drawing::column(parts)
    }

    fn name_line(&self, width: usize) -> Drawing {
        let annotations = &self.settings.annotations;
        let ink = self.settings.shading.page.ink();
        let words = annotations.words.get("name");
        let mut line = Drawing::clear(Size::new(width, self.dots(3.4)));
        line.tag(Role::Paragraph, |line| {
            line.text(words, [self.em, 1.2 * self.em], Align::Left, self.em, ink);
        });
        line.set_font(&annotations.font);
        let left = annotations.font.width(words, self.em) as usize + self.dots(1.5);
        let length = self.dots(24.0).min(width.saturating_sub(left));
        line.fill(
            Rect::new(
                Point::new(self.dots(1.7) as i64, left as i64),
                Size::new(length, 2),
            ),
            ink,
        );
        line
    }

    fn page(&self, mut parts: Vec<Drawing>, paper: Paper, number: usize, count: usize) -> Drawing {
        let annotations = &self.settings.annotations;
        let color = self.settings.shading.page;
        let size = size_of(paper);
        let mut page = Drawing::new(size, color);
        if count > 1 {
            let words = numbered(annotations.words.get("page"), number)
                .replace("{pages}", &count.to_string());
            let at = [
                size.width as f32 / 2.0,
                (size.height - MARGIN) as f32 - 0.5 * self.em,
            ];
            page.text(words, at, Align::Centre, 0.85 * self.em, color.ink());
            page.set_font(&annotations.font);
        }
        parts.push(self.legend.clone());
        page.place_centred(Drawing::column(parts), MARGIN);
        page
    }
}
