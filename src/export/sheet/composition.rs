//! Several sections at one scale, under one title and with one legend.

use super::pages::{PanelRow, Surround, room_on};
use super::{
    MAX_CELL, MILLIMETRE, MIN_CELL_TO_FILL_IN, PAGE, Sheet, TEN_POINT_TYPE, check_size, panels,
    shape,
};
use crate::core::base::{Result, Size, fail};
use crate::core::preset::{Flow, Paper};
use crate::core::render::{Annotations, Drawing, Figure, Legend, Paragraph, Rank, View};
use crate::export::{Listener, Section};

/// Ten-point type, in whole dots.
const EM: f32 = (TEN_POINT_TYPE + 0.5) as u32 as f32;
// These lengths are in ems.
/// The most that a panel's gutter and the margins of its figure take, and its row numbers.
const AROUND_A_PANEL: f32 = 1.0;
const AROUND_A_FIGURE: f32 = 0.8;
const AXIS: f32 = 1.7;
/// The most that the labels and the headings of a line and the words of its page take.
const ABOVE_AND_BELOW: f32 = 16.0;
/// A panel's heading may be this wide, however narrow the panel is.
const HEADING_WIDTH: f32 = 17.0;
const GAP: f32 = 0.6;

/// Marks can be read in print in cells of this size.
const MIN_CELL_WITH_MARKS: usize = 4 * MILLIMETRE;
/// This many panels go across, unless there are so few that they all can.
const USUAL_COLUMNS: usize = 4;
const MAX_ON_ONE_LINE: usize = 6;

impl Sheet {
    pub(super) fn compose(
        &mut self,
        sections: &[Section],
        paper: Option<Paper>,
        listener: &dyn Listener,
    ) -> Result<()> {
        let room = paper.map_or(PAGE, room_on);
        let surround = surround(sections, room.width);
        // On a page the caption stands above the panels, and a worksheet's is long.
        let caption = paper.map_or(0, |_| surround.caption.size.height);
        let below = Size::new(room.width, room.height.saturating_sub(caption));
        let scale = scale(sections, below, paper.is_some())?;
        let view_of = |section: &Section| View {
            area: section.plan.area,
            ..scale
        };
        check_size(
            sections
                .iter()
                .map(|section| (&section.plan, view_of(section))),
        )?;

        let mut lines = Vec::new();
        for group in sections.chunk_by(stand_together) {
            let first_line = lines.len();
            let mut blocks = Vec::new();
            for section in group {
                let strips = self.strips(section, view_of(section), room.width, listener)?;
                match section.flow {
                    Flow::Row => lines.extend(PanelRow::section(strips, section.starts_a_page)),
                    Flow::Panel => blocks.push(Drawing::column(strips)),
                }
            }
            while !blocks.is_empty() {
                let across = blocks.drain(..group[0].across.min(blocks.len()));
                lines.extend(
                    Drawing::wrapped(across, room.width)
                        .into_iter()
                        .map(PanelRow::alone),
                );
            }
            if let Some(words) = opening(&group[0], room.width as f32) {
                lines[first_line].open_with(words);
            }
        }
        self.pages = match paper {
            Some(paper) => surround.on_pages(lines, paper)?,
            None => vec![surround.on_one_sheet(lines)?],
        };
        Ok(())
    }

    /// The lines of a section's panels, the first of them under its heading.
    fn strips(
        &mut self,
        section: &Section,
        view: View,
        room: usize,
        listener: &dyn Listener,
    ) -> Result<Vec<Drawing>> {
        let plan = &section.plan;
        let settings = &plan.settings;
        let annotations = Annotations {
            title: None,
            caption: None,
            legend: false,
            has_border: true,
            ..settings.annotations.clone()
        };
        let figure = |count, columns| {
            Figure::new(
                &settings.rule,
                &settings.shading,
                &annotations,
                shape(plan, view, count, columns, EM),
            )
        };
        let fits =
            |&columns: &usize| figure(1, columns).is_ok_and(|figure| figure.size().width <= room);
        let columns = (1..=wanted_columns(section)).rfind(fits).unwrap_or(1);
        let mut strips = Vec::new();
        let mut panels = panels(section, view, listener)?;
        while !panels.is_empty() {
            let line: Vec<_> = panels.drain(..columns.min(panels.len())).collect();
            strips.push(self.draw(&figure(line.len(), columns)?, line));
        }
        if let Some(heading) = &section.heading {
            let first = strips.remove(0);
            let room = match section.flow {
                Flow::Row => room as f32,
                Flow::Panel => {
                    let share = (room / section.across) as f32;
                    (first.size.width as f32).max(share.min(HEADING_WIDTH * EM)) - EM
                }
            };
            let heading = words(
                section,
                Some(heading),
                Some(Rank::Board),
                room.max(6.0 * EM),
            );
            let mut above = gap();
            if section.flow == Flow::Panel {
                // This keeps narrow panels in columns, however long their headings are.
                above.size.width = (room + EM) as usize;
            }
            strips.insert(0, Drawing::column(vec![above, heading, first]));
        }
        Ok(strips)
    }
}

fn stand_together(left: &Section, right: &Section) -> bool {
    left.flow == Flow::Panel && right.flow == Flow::Panel && right.opening.is_none()
}

fn opening(section: &Section, room: f32) -> Option<Drawing> {
    let opening = section.opening.as_ref()?;
    Some(Drawing::column(vec![
        gap(),
        gap(),
        words(section, Some(&opening.title), Some(Rank::Figure), room),
        words(section, opening.caption.as_ref(), None, room),
    ]))
}

fn wanted_columns(section: &Section) -> usize {
    let count = section.plan.count as usize;
    let usual = if count <= MAX_ON_ONE_LINE {
        count
    } else {
        USUAL_COLUMNS
    };
    section
        .plan
        .settings
        .options
        .columns
        .map_or(usual, |columns| columns.0)
        .min(count)
}

/// The largest cells with which every section has its panels across the `room`. Rather than have
/// cells that are too small to use, it leaves panels for further lines.
fn scale(sections: &[Section], room: Size, is_on_paper: bool) -> Result<View> {
    let dots = |ems: f32| (ems * EM) as usize;
    let room_for_a_panel = |section: &Section, across: usize, columns: usize| {
        let axis = if section.plan.settings.annotations.axes {
            AXIS
        } else {
            0.0
        };
        let each = (room.width / across).saturating_sub(dots(AROUND_A_FIGURE)) / columns;
        Size::new(
            each.saturating_sub(dots(AROUND_A_PANEL + axis)),
            room.height.saturating_sub(dots(ABOVE_AND_BELOW)),
        )
    };
    let fit = |section: &Section, room: Size| {
        View::fit(section.plan.area, room.max(Size::new(2, 2)), MAX_CELL)
    };
    let by_size = |view: &View| ((view.cell as u128) << u64::BITS) / view.shrink as u128;
    let alone = sections
        .iter()
        .map(|section| fit(section, room_for_a_panel(section, 1, 1)));
    let most = alone.min_by_key(by_size).expect("there is a section");
    let as_wanted = |section: &Section| {
        let across = if section.flow == Flow::Panel {
            section.across
        } else {
            1
        };
        room_for_a_panel(section, across, wanted_columns(section)).fits(section.plan.area.size())
    };
    let wanted = sections.iter().map(as_wanted).min().unwrap_or(0);

    let is_to_fill_in = sections
        .iter()
        .any(|section| section.plan.settings.is_worksheet);
    let has_marks = sections
        .iter()
        .any(|section| section.plan.settings.annotations.explain);
    let least = match (is_to_fill_in, has_marks) {
        (true, _) => MIN_CELL_TO_FILL_IN,
        (false, true) => MIN_CELL_WITH_MARKS,
        (false, false) => MILLIMETRE,
    };
    match sections[0].plan.settings.cell {
        Some(cell) => Ok(View::new(most.area, cell)),
        None if is_to_fill_in && is_on_paper && most.cell / most.shrink < least => fail!(
            "a board of {} does not fit on the page with cells of 5 mm; choose a smaller --size or --view, or give --cell",
            most.area.size()
        ),
        None if most.shrink > 1 => Ok(most),
        None => Ok(View::new(most.area, wanted.max(least).min(most.cell))),
    }
}

fn gap() -> Drawing {
    Drawing::clear(Size::new(0, (GAP * EM) as usize))
}

/// A heading of this `rank`, or with none a caption.
fn words(section: &Section, text: Option<&String>, rank: Option<Rank>, room: f32) -> Drawing {
    let settings = &section.plan.settings;
    let font = &settings.annotations.font;
    let text = text.map_or("", String::as_str);
    let size = match rank {
        Some(Rank::Document) => 1.4,
        Some(Rank::Figure) => 1.25,
        Some(Rank::Board) => 1.05,
        None => 0.95,
    };
    let size = (size * EM).round();
    let paragraph = match rank {
        Some(rank) => Paragraph::heading(rank, text, font, size, room),
        None => Paragraph::new(text, font, size, room),
    };
    paragraph.drawing(settings.shading.page.ink())
}

fn surround(sections: &[Section], room: usize) -> Surround<'_> {
    let first = &sections[0];
    let annotations = &first.plan.settings.annotations;
    let room = room as f32;
    Surround {
        settings: &first.plan.settings,
        has_name_line: sections
            .iter()
            .any(|section| section.plan.settings.is_worksheet),
        em: EM,
        title: words(
            first,
            annotations.title.as_ref(),
            Some(Rank::Document),
            room,
        ),
        caption: words(first, annotations.caption.as_ref(), None, room),
        legend: legend(sections, room),
    }
}

/// Sections that have the same entries share them.
fn legend(sections: &[Section], room: f32) -> Drawing {
    let mut told = Vec::new();
    let mut parts = Vec::new();
    for settings in sections.iter().map(|section| &section.plan.settings) {
        let mut groups = Legend::groups(&settings.rule, &settings.shading, &settings.annotations);
        groups.retain(|group| !told.contains(group));
        parts.push(
            Legend::new(&groups, &settings.annotations.font, EM, room).drawing(&settings.shading),
        );
        told.extend(groups);
    }
    Drawing::column(parts)
}
