//! What becomes of a board, and how its page can go on past the last generation that it holds.

use crate::core::analysis::{Fate, Forecast};
use crate::core::base::{Progress, Result};
use crate::core::render::numbered;
use crate::export::Plan;

pub struct Future {
    /// The fate in words.
    pub sentence: String,
    /// The generation from which the board repeats where it lies, and its period.
    pub cycle: Option<(u64, u64)>,
    pub repeat: Option<Repeat>,
}

/// After the last frame comes an earlier one again.
pub struct Repeat {
    /// The index of that frame.
    pub from: u64,
    /// How many generations later it then is.
    pub generations: u64,
}

impl Future {
    pub fn of(plan: &Plan, progress: &dyn Progress) -> Result<Self> {
        let first = plan.world_at(plan.first_step, progress)?;
        let Forecast { fate, steps } = Forecast::of(&first, None, progress)?;
        let step = plan.first_step + fate.after().unwrap_or(steps);
        let period = match fate {
            Fate::Extinct { .. } | Fate::Still { .. } => Some(1),
            Fate::Oscillator { period, .. } => Some(period),
            _ => None,
        };
        let repeat = match plan.is_seamless() {
            true => Some(Repeat {
                from: 0,
                generations: plan.step(plan.count) - plan.first_step,
            }),
            false => period.and_then(|period| Repeat::find(plan, step, period)),
        };
        let key = format!("fate-{}", fate.name());
        let gain = if let Fate::Growing { gain, .. } = fate {
            gain
        } else {
            0
        };
        Ok(Self {
            sentence: numbered(
                plan.settings.annotations.words.get(&key),
                plan.generation(step),
            )
            .replace("{period}", &fate.period().unwrap_or(1).to_string())
            .replace("{count}", &gain.to_string()),
            cycle: period.map(|period| (plan.generation(step), period)),
            repeat,
        })
    }
}

impl Repeat {
    /// For a board that has this `period` from `step` on, and goes on at the stride that it ended with.
    fn find(plan: &Plan, step: u64, period: u64) -> Option<Self> {
        let last = plan.last_step();
        let stride = plan
            .count
            .checked_sub(2)
            .map_or(1, |index| last - plan.step(index));
        let repeating = (0..plan.count)
            .rev()
            .take_while(|&index| plan.step(index) >= step);
        let mut repeats = repeating.map(|from| Self {
            from,
            generations: last + stride - plan.step(from),
        });
        repeats.find(|repeat| repeat.generations.is_multiple_of(period))
    }
}
