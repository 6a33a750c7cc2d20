//! Playing several plans at once: their common length and rate.

use super::plan::{MAX_SAFE_FPS, Timing};
use super::{Plan, Section};
use crate::core::automaton::Edges;
use crate::core::base::arithmetic::lcm;
use crate::core::base::{Rect, Result, Size, fail};
use crate::core::render::View;

/// Loops go round until they all end together, unless that takes more generations than this.
const MAX_COMMON_LOOP: u64 = 1000;

/// A larger board would have its cells merged, and so not be at the scale of the others.
const MAX_BOARD: Size = Size::new(960, 720);

pub struct Timeline {
    /// How many generations are shown.
    pub count: u64,
    /// The index of the longest plan, whose timing the others take.
    pub leader: usize,
    pub timing: Timing,
}

impl Timeline {
    pub fn of(plans: &[&Plan]) -> Self {
        let length = |&index: &usize| (plans[index].count, plans[index].story.is_some());
        let leader = (0..plans.len()).rev().max_by_key(length).unwrap_or(0);
        let common = plans.iter().map(|plan| plan.count).fold(1, lcm);
        let end_together = plans.iter().all(|plan| plan.is_a_loop()) && common <= MAX_COMMON_LOOP;
        let mut timing = plans[leader].timing.clone();
        // Each is known not to flash only at its own rate.
        for plan in plans.iter().filter(|plan| plan.count > 1) {
            timing.fps = timing.fps.min(plan.timing.fps.max(MAX_SAFE_FPS));
        }
        Self {
            count: if end_together {
                common
            } else {
                plans[leader].count
            },
            leader,
            timing,
        }
    }

    /// Generations a second.
    pub fn fps(&self) -> f64 {
        self.timing.fps
    }

    /// The seconds for which generation number `index` is shown beyond its own time.
    pub fn hold(&self, index: u64) -> f64 {
        self.timing.hold(index, self.count)
    }
}

/// Has `sections` that play side by side show the same generations, and look alike in size.
pub fn align(sections: &mut [Section]) -> Result<()> {
    let mut areas = sections.iter().map(|section| section.plan.area);
    let has_grid = areas
        .clone()
        .all(|area| View::new(area, usize::MAX).has_grid(None));
    if let Some(area) = areas.find(|area| !MAX_BOARD.holds(area.size())) {
        fail!(
            "a board of {} cells is past the limit of {MAX_BOARD} beside others; choose a smaller --view or fewer generations, or export it alone",
            area.size()
        );
    }
    let mut plans = Vec::from_iter(sections.iter_mut().map(|section| &mut section.plan));
    let tallest = plans
        .iter()
        .map(|plan| plan.area.size().height)
        .max()
        .unwrap_or(0);
    let widest = plans
        .iter()
        .map(|plan| plan.area.size().width)
        .max()
        .unwrap_or(0);
    let least = Size::new(widest.min(tallest), tallest);
    for plan in &mut plans {
        plan.settings.grid = plan.settings.grid.or((!has_grid).then_some(false));
        let is_free = plan.settings.view.is_none() && plan.settings.options.margin.is_none();
        if is_free && plan.edges() == Edges::Open && !plan.loops_in_view {
            plan.area = Rect::around(plan.area.centre(), plan.area.size().max(least));
        }
    }
    let (loops, mut runs): (Vec<_>, Vec<_>) = plans.into_iter().partition(|plan| plan.is_a_loop());
    runs.sort_by_key(|plan| plan.last_step() - plan.first_step);
    if let Some((longest, others)) = runs.split_last_mut() {
        others
            .iter_mut()
            .for_each(|plan| plan.keep_step_with(longest));
        // A loop takes every step, so its numbers would fall behind those of a run that skips some.
        let skips = longest.last_step() - longest.first_step >= longest.count;
        loops
            .into_iter()
            .for_each(|plan| plan.settings.annotations.labels &= !skips);
    }
    Ok(())
}
