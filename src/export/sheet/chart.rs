//! Counting the cells of each generation for a chart.

use super::{Sheet, TEN_POINT_TYPE};
use crate::core::automaton::{State, StateKind};
use crate::core::base::{Color, Progress, Result};
use crate::core::render::chart::{Chart, Series};
use crate::core::render::{check_picture_size, numbered};
use crate::export::{Plan, Section};

/// More lines than this are hard to tell apart, so a table's states or the stages of dying then
/// share one.
const MAX_LINES: usize = 8;
/// Okabe and Ito's colours, which colour-blind readers can tell apart, for several patterns.
const PATTERN_COLORS: [u32; 7] = [
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x999999,
];

impl Sheet {
    /// One pattern has a line for each state, and several have a line each.
    pub fn chart(sections: &[Section], progress: &dyn Progress) -> Result<Self> {
        let settings = &sections[0].plan.settings;
        let series = match sections {
            [only] => of_states(&only.plan, progress)?,
            _ => of_patterns(sections, progress)?,
        };
        let chart = Chart {
            series,
            annotations: &settings.annotations,
            page: settings.shading.page,
            em: TEN_POINT_TYPE.round(),
        };
        let mut sheet = Self::blank(settings.document_title(), &settings.annotations.words);
        sheet.inks = chart.inks();
        sheet.pages.push(chart.draw());
        check_picture_size(sheet.pages[0].size)?;
        Ok(sheet)
    }
}

fn of_states(plan: &Plan, progress: &dyn Progress) -> Result<Vec<Series>> {
    let settings = &plan.settings;
    let states = settings.rule.states() - 1;
    let lines = lines_for(states, settings.rule.state_kind());
    let words = &settings.annotations.words;
    let line = |state: State| Series {
        name: match state {
            1 if lines == 1 && lines < states => numbered(words.get("states"), states),
            2 if lines < states => words.state("dying"),
            _ => words.state(settings.shading.name(state)),
        },
        color: settings.shading.color(state),
        points: Vec::new(),
    };
    let mut series: Vec<Series> = (1..=lines as State).map(line).collect();
    plan.each_world(progress, |world| {
        let mut counts = world.census().split_off(1);
        counts[lines - 1] = counts[lines - 1..].iter().sum();
        for (series, count) in series.iter_mut().zip(counts) {
            series.points.push([plan.generation(world.steps()), count]);
        }
        Ok(())
    })?;
    Ok(series)
}

/// How many lines a rule with this number of live `states` has. The last also counts those with
/// none of their own.
fn lines_for(states: usize, kind: StateKind) -> usize {
    match kind {
        StateKind::Roles if states > MAX_LINES => 1,
        StateKind::Ages if states > MAX_LINES => 2,
        // Colours are rivals, so their sum would say nothing of who is winning.
        StateKind::Colors | StateKind::Roles | StateKind::Ages => states,
    }
}

fn of_patterns(sections: &[Section], progress: &dyn Progress) -> Result<Vec<Series>> {
    let mut series = Vec::new();
    for (Section { plan, heading, .. }, &color) in
        sections.iter().zip(PATTERN_COLORS.iter().cycle())
    {
        let mut points = Vec::new();
        plan.each_world(progress, |world| {
            points.push([plan.generation(world.steps()), world.population()]);
            Ok(())
        })?;
        let name = heading
            .as_ref()
            .unwrap_or(&plan.settings.name)
            .replace('\n', " ");
        series.push(Series {
            name,
            color: Color(color),
            points,
        });
    }
    Ok(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_states_share_a_line_unless_they_are_colours() {
        let kinds = [StateKind::Colors, StateKind::Roles, StateKind::Ages];
        assert_eq!(kinds.map(|kind| lines_for(8, kind)), [8, 8, 8]);
        assert_eq!(kinds.map(|kind| lines_for(24, kind)), [24, 1, 2]);
    }
}
