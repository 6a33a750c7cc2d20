//! Pictures of dots and letters, or of a course's own marks, with a blank line between generations.

use std::io::Write;

use crate::core::base::{Progress, Result};
use crate::export::Plan;

pub fn write(out: &mut dyn Write, plan: &Plan, progress: &dyn Progress) -> Result<()> {
    plan.each_world(progress, |world| {
        if world.steps() > plan.first_step {
            writeln!(out)?;
        }
        plan.settings.style.write(out, world, plan.area)
    })
}
