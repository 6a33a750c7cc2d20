//! The number of cells in each state, with a row for each generation.

use std::io::Write;

use crate::core::base::words::csv_field;
use crate::core::base::{Progress, Result};
use crate::export::Plan;

pub fn write(out: &mut dyn Write, plan: &Plan, progress: &dyn Progress) -> Result<()> {
    let rule = &plan.settings.rule;
    write!(out, "generation")?;
    for state in rule.live_states() {
        write!(out, ",{}", csv_field(&rule.label(state).name))?;
    }
    writeln!(out)?;
    plan.each_world(progress, |world| {
        write!(out, "{}", plan.generation(world.steps()))?;
        for count in &world.census()[1..] {
            write!(out, ",{count}")?;
        }
        Ok(writeln!(out)?)
    })
}
