//! One JSON object, with the board of each generation as a list of rows of states.

use std::io::Write;

use serde_json::json;

use crate::core::automaton::{Notation, World};
use crate::core::base::{Progress, Rect, Result};
use crate::core::pattern::grid::each_row;
use crate::export::Plan;
use crate::export::settings::Length;

pub fn write(out: &mut dyn Write, plan: &Plan, progress: &dyn Progress) -> Result<()> {
    plan.each_world(progress, |world| {
        if world.steps() == plan.first_step {
            write_opening(out, plan, world)?;
        } else {
            writeln!(out, ",")?;
        }
        write_board(out, world, plan.area)
    })?;
    Ok(writeln!(out, "\n  ]\n}}")?)
}

fn write_opening(out: &mut dyn Write, plan: &Plan, world: &World) -> Result<()> {
    let rule = world.rule();
    let has_a_name = rule.notation() != Notation::Table;
    // A part of a board does not end where the board does.
    let is_whole = world.surface().size().map(Rect::from) == Some(plan.area);
    let edges = if is_whole {
        world.surface().edges().name()
    } else {
        "open"
    };
    let size = plan.area.size();
    writeln!(out, "{{")?;
    for (key, value) in [
        ("rule", json!(has_a_name.then(|| rule.to_string()))),
        ("edges", json!(edges)),
        ("rows", json!(size.height)),
        ("columns", json!(size.width)),
        ("first", json!(plan.generation(plan.first_step))),
        ("every", json!(plan.settings.every)),
    ] {
        writeln!(out, "  \"{key}\": {value},")?;
    }
    if let Length::Chosen(steps) = &plan.settings.length {
        let generations: Vec<u64> = steps.iter().map(|&step| plan.generation(step)).collect();
        writeln!(out, "  \"at\": {},", json!(generations))?;
    }
    Ok(writeln!(out, "  \"generations\": [")?)
}

fn write_board(out: &mut dyn Write, world: &World, area: Rect) -> Result<()> {
    let mut lead = "    [";
    each_row(world, area, |row| {
        out.write_all(lead.as_bytes())?;
        lead = ",\n     ";
        Ok(serde_json::to_writer(&mut *out, row).map_err(std::io::Error::from)?)
    })?;
    Ok(write!(out, "]")?)
}
