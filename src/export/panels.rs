//! One generation of a plan as a panel, for a sheet and an animation alike.

use super::{Listener, Plan};
use crate::core::automaton::World;
use crate::core::base::words::as_power;
use crate::core::base::{Point, Progress, Rect, Result, Unwatched, fail, limits};
use crate::core::playback::{Playback, Region};
use crate::core::render::{Content, Panel, View};

/// To count more of a giant's runs would hold up every panel.
const MAX_RUNS_COUNTED: usize = 1 << 20;

/// Moves `playback` on to generation number `index` of the plan, and gives `region` of it.
pub fn panel(
    plan: &Plan,
    playback: &mut Playback,
    index: u64,
    region: Region,
    progress: &dyn Progress,
) -> Result<Panel> {
    playback.go_to(plan.step(index), &Unwatched)?;
    progress.report(plan.count.min(index + 1), plan.count)?;
    let mut marks = Vec::new();
    // Squares that merge cells have no room for marks, and may stand for too many to go through.
    if plan.settings.annotations.explain && region.shrink == 1 {
        for cell in region.area.points() {
            let mark = playback.world().explain(cell);
            marks.extend(mark.map(|mark| (cell - region.area.corner(), mark)));
        }
    }
    let content = Content::Squares {
        shades: playback.frame(region).shades,
        offset: Point::ORIGIN,
    };
    Ok(Panel {
        marks,
        ..annotated(plan, index, playback.world(), region, content)
    })
}

/// Generation number `index`, which is `world`, with its words and outlines around this `content`.
pub fn annotated(
    plan: &Plan,
    index: u64,
    world: &World,
    region: Region,
    content: Content,
) -> Panel {
    let square = |cell: Point| {
        let Point { row, col } = cell - region.area.corner();
        Point::new(
            row.div_euclid(region.shrink as i64),
            col.div_euclid(region.shrink as i64),
        )
    };
    let forms = &plan.settings.annotations.label_forms;
    let worked_out = plan
        .settings
        .neighbours
        .iter()
        .take(plan.settings.annotations.products);
    let is_counted = plan.settings.annotations.is_described && region.shrink > 1;
    Panel {
        highlights: plan.highlights(index).map(square).collect(),
        neighbours: plan.neighbours().map(square).collect(),
        products: worked_out
            .filter_map(|&cell| Some((cell, world.product(cell)?)))
            .collect(),
        label: forms.iter().cycle().nth(index as usize).cloned(),
        population: is_counted.then(|| population(world, plan.area)).flatten(),
        ..Panel::new(plan.generation(plan.step(index)), content)
    }
}

/// The live cells of `world` within `area`, unless that part of a giant has too many to count.
fn population(world: &World, area: Rect) -> Option<usize> {
    if area.encloses(world.bounds()) {
        return Some(world.population() as usize);
    }
    let shown = || world.runs_within(area).map(|run| run.rect().size().area());
    (!world.is_giant() || shown().nth(MAX_RUNS_COUNTED).is_none()).then(|| shown().sum())
}

/// Refuses the given number of `squares` in a format that has a shape for each run of them.
pub fn check_vector_size(squares: usize) -> Result<()> {
    if squares > limits::VECTOR_CELLS {
        fail!(
            "that is past the limit of {} cells as vectors; write a .png or a .gif, or choose a smaller --view or -n",
            as_power(limits::VECTOR_CELLS as u64)
        );
    }
    Ok(())
}

/// Nobody should count the cells of a picture that does not show them all.
pub fn warn_if_merged(view: View, listener: &dyn Listener) {
    if view.shrink > 1 {
        let cells = view.area.size();
        let remedy = if cells.longer_side() > limits::PICTURE_SIDE {
            "a smaller --view"
        } else {
            "--cell 1 or a smaller --view"
        };
        listener.warn(&format!(
            "{cells} cells do not fit, so each square merges {0}x{0} of them; \
             {remedy} shows every cell",
            view.shrink
        ));
    }
}
