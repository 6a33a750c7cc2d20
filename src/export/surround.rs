//! The words that several boards share: a title, a caption and one legend.

use super::Section;
use super::settings::Settings;
use crate::core::base::{Result, Size};
use crate::core::render::{Drawing, Legend, Paragraph, Rank, check_picture_size};

// These lengths are in ems.
pub const MARGIN: f32 = 0.6;
pub const GAP: f32 = 0.6;

pub struct Surround<'a> {
    /// The first board's.
    pub settings: &'a Settings,
    pub em: f32,
    pub title: Drawing,
    pub caption: Drawing,
    pub legend: Drawing,
}

impl<'a> Surround<'a> {
    pub fn new(sections: &'a [Section], em: f32, room: usize) -> Self {
        let settings = &sections[0].plan.settings;
        let annotations = &settings.annotations;
        Self {
            settings,
            em,
            title: words(settings, &annotations.title, Some(Rank::Document), em, room),
            caption: words(settings, &annotations.caption, None, em, room),
            legend: legend(sections, em, room),
        }
    }

    /// One picture of the `rows`, with the words above and below them.
    pub fn around(&self, rows: Vec<Drawing>) -> Result<Drawing> {
        let mut parts = vec![self.title.clone()];
        parts.extend(rows);
        parts.extend([
            self.legend.clone(),
            self.gap_before(&self.caption),
            self.caption.clone(),
        ]);
        let content = Drawing::column(parts);
        let margin = self.pixels(MARGIN);
        let size = content.size.map(|side| side + 2 * margin);
        check_picture_size(size)?;
        let mut picture = Drawing::new(size, self.settings.shading.page);
        picture.place_centred(content, margin);
        Ok(picture)
    }

    pub fn pixels(&self, ems: f32) -> usize {
        (ems * self.em) as usize
    }

    pub fn gap_before(&self, part: &Drawing) -> Drawing {
        let ems = if part.size.height > 0 { GAP } else { 0.0 };
        Drawing::clear(Size::new(0, self.pixels(ems)))
    }
}

/// A heading of this `rank`, or with none a caption.
pub fn words(
    settings: &Settings,
    text: &Option<String>,
    rank: Option<Rank>,
    em: f32,
    room: usize,
) -> Drawing {
    let font = &settings.annotations.font;
    let text = text.as_deref().unwrap_or_default();
    let size = match rank {
        Some(Rank::Document) => 1.4,
        Some(Rank::Figure) => 1.25,
        Some(Rank::Board) => 1.05,
        None => 0.95,
    };
    let (size, room) = ((size * em).round(), room as f32);
    let paragraph = match rank {
        Some(rank) => Paragraph::heading(rank, text, font, size, room),
        None => Paragraph::new(text, font, size, room),
    };
    paragraph.drawing(settings.shading.page.ink())
}

/// Sections that have the same entries share them.
fn legend(sections: &[Section], em: f32, room: usize) -> Drawing {
    let mut told = Vec::new();
    let mut parts = Vec::new();
    for settings in sections.iter().map(|section| &section.plan.settings) {
        let mut groups = Legend::groups(&settings.rule, &settings.shading, &settings.annotations);
        groups.retain(|group| !told.contains(group));
        let legend = Legend::new(&groups, &settings.annotations.font, em, room as f32);
        parts.push(legend.drawing(&settings.shading));
        told.extend(groups);
    }
    Drawing::column(parts)
}
