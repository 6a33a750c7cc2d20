//! Lines of panels on as many whole pages as they take.

use super::MILLIMETRE;
use crate::core::base::{Point, Rect, Result, Size, fail};
use crate::core::preset::Paper;
use crate::core::render::{Align, Drawing, Role, numbered};
use crate::export::surround::Surround;

// These lengths are in dots.
pub const A4: Size = Size::new(2480, 3508);
const LETTER: Size = Size::new(2550, 3300);
/// Any printer can print this near the edge.
pub const MARGIN: usize = 15 * MILLIMETRE;

/// Panels that no page may part: a line of them, or a whole figure.
pub struct Block {
    /// A figure comes at several scales, the largest first.
    versions: Vec<Drawing>,
    /// The height of the lines that follow, which would best share its page.
    followed_by: usize,
    /// It starts a page with a title, as each student's board of a quiz does.
    starts_a_page: bool,
}

impl Block {
    pub fn new(versions: Vec<Drawing>) -> Self {
        Self {
            versions,
            followed_by: 0,
            starts_a_page: false,
        }
    }

    pub fn section(strips: Vec<Drawing>, starts_a_page: bool) -> Vec<Self> {
        let followed_by = strips[1..].iter().map(|strip| strip.size.height).sum();
        let mut blocks = Vec::from_iter(strips.into_iter().map(|strip| Self::new(vec![strip])));
        blocks[0].followed_by = followed_by;
        blocks[0].starts_a_page = starts_a_page;
        blocks
    }

    /// Puts `words` above a line, so that no page ends between the two.
    pub fn open_with(&mut self, words: Drawing) {
        let line = self.versions.remove(0);
        self.versions = vec![Drawing::column(vec![words, line])];
    }

    pub fn largest(mut self) -> Drawing {
        self.versions.swap_remove(0)
    }

    fn version_within(&self, height: usize) -> Option<usize> {
        self.versions
            .iter()
            .position(|version| version.size.height <= height)
    }
}

/// The pixels of a page that may be printed on.
pub fn room_on(paper: Paper) -> Size {
    size_of(paper).map(|side| side - 2 * MARGIN)
}

fn size_of(paper: Paper) -> Size {
    if paper == Paper::Letter { LETTER } else { A4 }
}

pub struct Pages<'a> {
    pub surround: &'a Surround<'a>,
    pub paper: Paper,
    pub has_name_line: bool,
}

impl Pages<'_> {
    /// The height that a page leaves for blocks.
    pub fn height(&self, is_titled: bool) -> usize {
        let foot = self.surround.legend.size.height + self.surround.pixels(1.5);
        let words = self.head(is_titled).size.height + foot;
        room_on(self.paper).height.saturating_sub(words)
    }

    pub fn fill(&self, blocks: Vec<Block>) -> Result<Vec<Drawing>> {
        let mut pages: Vec<Vec<Drawing>> = Vec::new();
        let mut left: usize = 0;
        for mut block in blocks {
            let is_titled = pages.is_empty() || block.starts_a_page;
            let fits =
                |height: usize, after| block.version_within(height.saturating_sub(after)).is_some();
            let can_keep_together = fits(self.height(is_titled), block.followed_by);
            let after = if can_keep_together {
                block.followed_by
            } else {
                0
            };
            if is_titled || !fits(left, after) {
                left = self.height(is_titled);
                pages.push(vec![self.head(is_titled)]);
            }
            let version = block
                .version_within(left)
                .map(|index| block.versions.swap_remove(index));
            let Some(drawing) = version.filter(|own| own.size.width <= room_on(self.paper).width)
            else {
                fail!(
                    "a panel does not fit on the page with its words; choose a smaller --cell or --view, or fewer words"
                );
            };
            left -= drawing.size.height;
            pages
                .last_mut()
                .expect("a page has been started")
                .push(drawing);
        }
        let count = pages.len();
        let finish = |(number, parts)| self.page(parts, number, count);
        Ok((1..).zip(pages).map(finish).collect())
    }

    /// The caption comes under the title, where a student looks for what to do.
    fn head(&self, is_titled: bool) -> Drawing {
        let Surround { title, caption, .. } = self.surround;
        let mut parts = Vec::from_iter(self.has_name_line.then(|| self.name_line()));
        if is_titled {
            parts.extend([
                title.clone(),
                self.surround.gap_before(caption),
                caption.clone(),
            ]);
        }
        Drawing::column(parts)
    }

    fn name_line(&self) -> Drawing {
        let width = room_on(self.paper).width;
        let annotations = &self.surround.settings.annotations;
        let ink = self.surround.settings.shading.page.ink();
        let words = annotations.words.get("name");
        let mut line = Drawing::clear(Size::new(width, self.surround.pixels(3.4)));
        line.tag(Role::Paragraph, |line| {
            line.text(
                words,
                [self.surround.em, 1.2 * self.surround.em],
                Align::Left,
                self.surround.em,
                ink,
            );
        });
        line.set_font(&annotations.font);
        let left =
            annotations.font.width(words, self.surround.em) as usize + self.surround.pixels(1.5);
        let length = self.surround.pixels(24.0).min(width.saturating_sub(left));
        line.fill(
            Rect::new(
                Point::new(self.surround.pixels(1.7) as i64, left as i64),
                Size::new(length, 2),
            ),
            ink,
        );
        line
    }

    fn page(&self, mut parts: Vec<Drawing>, number: usize, count: usize) -> Drawing {
        let annotations = &self.surround.settings.annotations;
        let color = self.surround.settings.shading.page;
        let size = size_of(self.paper);
        let mut page = Drawing::new(size, color);
        if count > 1 {
            let words = numbered(annotations.words.get("page"), number)
                .replace("{pages}", &count.to_string());
            let at = [
                size.width as f32 / 2.0,
                (size.height - MARGIN) as f32 - 0.5 * self.surround.em,
            ];
            page.text(
                words,
                at,
                Align::Centre,
                0.85 * self.surround.em,
                color.ink(),
            );
            page.set_font(&annotations.font);
        }
        parts.push(self.surround.legend.clone());
        page.place_centred(Drawing::column(parts), MARGIN);
        page
    }
}
