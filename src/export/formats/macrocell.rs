//! One generation as a macrocell file: the last, if a flag asks for several.

use std::io::Write;

use crate::core::base::{Progress, Result};
use crate::core::pattern::macrocell;
use crate::export::Plan;

pub fn write(out: &mut dyn Write, plan: &Plan, progress: &dyn Progress) -> Result<()> {
    let world = plan.world_at(plan.last_step(), progress)?;
    world.check_saving()?;
    Ok(macrocell::write(out, &plan.settings.name, &world)?)
}
