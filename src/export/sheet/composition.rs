//! Several sections under one title and with one legend. Plain patterns share a scale, and a
//! figure has its own.

use super::pages::{Block, Pages, room_on};
use super::scale::{EM, scales, wanted_columns};
use super::{PAGE, Sheet, check_size, panels, shape};
use crate::core::base::{Result, Size};
use crate::core::preset::{Flow, Paper};
use crate::core::render::{Drawing, Panel, Rank, View};
use crate::export::surround::{GAP, MARGIN, Surround, words};
use crate::export::{Listener, Section};

/// A panel's heading may be this many ems wide, however narrow the panel is.
const HEADING_WIDTH: f32 = 17.0;
/// A figure is made smaller by no more than this many steps, to fit on what is left of a page.
const STEPS_TO_SHARE_A_PAGE: usize = 4;

/// Sections at one scale, each with its panels.
type Group<'a> = [(&'a Section, Vec<Panel>)];

impl Sheet {
    pub(super) fn compose(
        &mut self,
        sections: &[Section],
        paper: Option<Paper>,
        listener: &dyn Listener,
    ) -> Result<()> {
        let margins = (2.0 * MARGIN * EM) as usize;
        let room = paper.map_or(PAGE.map(|side| side - margins), room_on);
        let surround = Surround::new(sections, EM, room.width);
        let has_name_line = sections
            .iter()
            .any(|section| section.plan.settings.is_worksheet);
        let pages = paper.map(|paper| Pages {
            surround: &surround,
            paper,
            has_name_line,
        });
        // On a page the caption stands above the panels, and a worksheet's is long.
        let caption = paper.map_or(0, |_| surround.caption.size.height);
        let below = Size::new(room.width, room.height.saturating_sub(caption));

        let mut groups = Vec::new();
        for group in sections.chunk_by(|a, b| a.figure == b.figure) {
            groups.push((group, scales(group, below, paper.is_some())?));
        }
        check_size(groups.iter().flat_map(|(group, scales)| {
            group
                .iter()
                .map(|section| (&section.plan, view_of(section, scales[0])))
        }))?;
        let mut blocks = Vec::new();
        for (group, scales) in groups {
            let with_panels = |section| {
                Ok((
                    section,
                    panels(section, view_of(section, scales[0]), listener)?,
                ))
            };
            let group = group.iter().map(with_panels).collect::<Result<Vec<_>>>()?;
            let height = match &pages {
                Some(pages) => pages.height(blocks.is_empty()),
                None => PAGE
                    .height
                    .saturating_sub(surround.around(Vec::new())?.size.height),
            };
            match self.whole_figure(&group, &scales, Size::new(room.width, height))? {
                Some(figure) => blocks.push(figure),
                None => blocks.extend(self.lines(&group, scales[0], room.width)?),
            }
        }
        self.pages = match pages {
            Some(pages) => pages.fill(blocks)?,
            None => vec![surround.around(blocks.into_iter().map(Block::largest).collect())?],
        };
        Ok(())
    }

    /// The `group` as one block, if it is a figure that fits in the `room` at one of the `scales`.
    fn whole_figure(
        &mut self,
        group: &Group,
        scales: &[View],
        room: Size,
    ) -> Result<Option<Block>> {
        let mut versions = Vec::new();
        for &scale in scales.iter().filter(|_| group[0].0.figure.is_some()) {
            let lines = self.lines(group, scale, room.width)?;
            let whole = Drawing::column(lines.into_iter().map(Block::largest).collect());
            versions.extend(room.holds(whole.size).then_some(whole));
            if versions.len() > STEPS_TO_SHARE_A_PAGE {
                break;
            }
        }
        Ok((!versions.is_empty()).then(|| Block::new(versions)))
    }

    fn lines(&mut self, group: &Group, scale: View, room: usize) -> Result<Vec<Block>> {
        let mut lines = Vec::new();
        for together in
            group.chunk_by(|(a, _), (b, _)| a.flow == Flow::Panel && b.flow == Flow::Panel)
        {
            let mut side_by_side = Vec::new();
            for (section, panels) in together {
                let strips = self.strips(section, panels, view_of(section, scale), room)?;
                match section.flow {
                    Flow::Row => lines.extend(Block::section(strips, section.starts_a_page)),
                    Flow::Panel => side_by_side.push(Drawing::column(strips)),
                }
            }
            for across in side_by_side.chunks(together[0].0.across.max(1)) {
                let rows = Drawing::wrapped(across.to_vec(), room);
                lines.extend(rows.into_iter().map(|row| Block::new(vec![row])));
            }
        }
        if let Some(words) = opening(group[0].0, room) {
            lines[0].open_with(words);
        }
        Ok(lines)
    }

    /// The lines of a section's `panels`, the first of them under its heading.
    fn strips(
        &mut self,
        section: &Section,
        panels: &[Panel],
        view: View,
        room: usize,
    ) -> Result<Vec<Drawing>> {
        let plan = &section.plan;
        let figure = |count, columns| {
            plan.settings
                .figure_among_others(shape(plan, view, count, columns, EM))
        };
        let fits =
            |&columns: &usize| figure(1, columns).is_ok_and(|figure| figure.size().width <= room);
        let columns = (1..=wanted_columns(section)).rfind(fits).unwrap_or(1);
        let mut strips = Vec::new();
        for line in panels.chunks(columns) {
            strips.push(self.draw(&figure(line.len(), columns)?, line.to_vec()));
        }
        if section.heading.is_some() {
            let first = strips.remove(0);
            let room = match section.flow {
                Flow::Row => room as f32,
                Flow::Panel => {
                    let share = (room / section.across) as f32;
                    (first.size.width as f32).max(share.min(HEADING_WIDTH * EM)) - EM
                }
            };
            let heading_room = room.max(6.0 * EM) as usize;
            let heading = words(
                &plan.settings,
                &section.heading,
                Some(Rank::Board),
                EM,
                heading_room,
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

fn view_of(section: &Section, scale: View) -> View {
    View {
        area: section.plan.area,
        ..scale
    }
}

fn opening(section: &Section, room: usize) -> Option<Drawing> {
    let opening = section.opening.as_ref()?;
    let settings = &section.plan.settings;
    let caption = words(settings, &opening.caption, None, EM, room);
    Some(Drawing::column(vec![
        gap(),
        gap(),
        words(
            settings,
            &Some(opening.title.clone()),
            Some(Rank::Figure),
            EM,
            room,
        ),
        Drawing::clear(Size::new(0, caption.size.height.min(gap().size.height))),
        caption,
    ]))
}

fn gap() -> Drawing {
    Drawing::clear(Size::new(0, (GAP * EM) as usize))
}
