//! Deciding when HashLife is worth a try, and when to give it up.
//!
//! Nothing tells in advance whether a pattern will repeat itself, so HashLife is simply tried. It
//! may lose only a small share of what stepping cell by cell has cost or is going to, and whatever
//! it saves it may spend. All amounts are in the units of a budget.

/// Trials may lose one part in this many of the work that has been done.
const SHARE_OF_THE_PAST: u64 = 20;

/// The same for the work that is asked for. It is less, since a soup gets cheaper as it settles.
const SHARE_OF_THE_FUTURE: u64 = 80;

/// Savings are capped at a few seconds, so that a pattern which turns to chaos is soon given up.
const MAX_CREDIT: i64 = 1 << 35;

/// No trial is begun with less than this to spend.
const MIN_STAKE: u64 = 4 << 20;

#[derive(Debug, Clone, Copy)]
pub struct TrialBudget {
    /// It is negative when a trial has borrowed from the work to come.
    credit: i64,
    /// What the next trial must have to spend.
    stake: u64,
}

impl TrialBudget {
    pub const NEW: Self = Self {
        credit: 0,
        stake: MIN_STAKE,
    };

    /// Records what some steps would cost cell by cell, and what was `spent` on them.
    pub fn record(&mut self, cell_by_cell: u64, spent: u64) {
        let earned = cell_by_cell.saturating_add(cell_by_cell / SHARE_OF_THE_PAST);
        let credit = self.credit.saturating_sub_unsigned(spent);
        self.credit = credit.saturating_add_unsigned(earned).min(MAX_CREDIT);
    }

    /// What HashLife may still spend, given what the steps to come would cost cell by cell.
    pub fn allowance(self, to_come: u64) -> u64 {
        (to_come / SHARE_OF_THE_FUTURE).saturating_add_signed(self.credit)
    }

    /// Whether to begin a trial, which costs a `fee` before its first step. The next trial must
    /// have twice as much to spend as this one, so that those which fail come ever more seldom.
    pub fn begins_a_trial(&mut self, to_come: u64, fee: impl FnOnce() -> u64) -> bool {
        let allowance = self.allowance(to_come);
        if allowance < self.stake {
            return false;
        }
        let fee = fee();
        if allowance < 2 * fee {
            self.stake = 2 * fee;
            return false;
        }
        self.stake = allowance.min(MAX_CREDIT as u64) * 2;
        self.record(0, fee);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trials_that_all_fail_are_few_and_lose_a_small_share() {
        const STEP: u64 = 1 << 20;
        const STEPS: u64 = 100_000;
        let mut trial_budget = TrialBudget::NEW;
        let mut losses = Vec::new();
        for steps_left in (0..STEPS).rev() {
            let to_come = steps_left * STEP;
            let allowance = trial_budget.allowance(to_come);
            if trial_budget.begins_a_trial(to_come, || STEP) {
                trial_budget.record(0, trial_budget.allowance(to_come));
                losses.push(allowance);
            }
            trial_budget.record(STEP, STEP);
        }
        assert!((1..=3).contains(&losses.len()), "{losses:?}");
        assert!(losses.iter().sum::<u64>() < STEPS * STEP / 16);
    }
}
