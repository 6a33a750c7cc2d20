//! Guessing a fate from the course of the population, in bounded memory.

use super::Fate;
use super::repeats::{Cycle, periodic_tail, steady_gain};

/// Once there are this many populations, the older half is dropped.
const MAX_POPULATIONS: usize = 1 << 20;

#[derive(Default)]
pub struct Trend {
    /// There is one for each step from the `first_step` on.
    populations: Vec<u64>,
    first_step: u64,
    /// The fate as it seemed when populations were last dropped.
    earlier: Option<Fate>,
}

impl Trend {
    pub fn record(&mut self, population: u64) {
        if self.populations.len() == MAX_POPULATIONS {
            self.earlier = Some(self.fate());
            self.first_step += self.populations.drain(..MAX_POPULATIONS / 2).len() as u64;
        }
        self.populations.push(population);
    }

    pub fn fate(&self) -> Fate {
        let change = |pair: &[u64]| pair[1] as i64 - pair[0] as i64;
        let changes: Vec<i64> = self.populations.windows(2).map(change).collect();
        let mut cycle = periodic_tail(&changes);
        // A cycle that sets in late may be a mere lull in a longer one whose phases gain unequally.
        if cycle.is_none_or(|cycle| cycle.start > changes.len() / 2) {
            cycle = steady_gain(&self.populations).or(cycle);
        }
        let Some(Cycle { start, period }) = cycle else {
            return Fate::Unsettled;
        };
        let gain: i64 = changes[start..start + period].iter().sum();
        let period = period as u64;
        // A cycle that reaches back to what was dropped began when it seemed to then.
        let continued = self
            .earlier
            .filter(|fate| start == 0 && fate.period() == Some(period));
        let after = continued
            .and_then(Fate::after)
            .unwrap_or(self.first_step + start as u64);
        match u64::try_from(gain) {
            Ok(0) => Fate::Settled { after, period },
            Ok(gain) => Fate::Growing {
                after,
                period,
                gain,
            },
            Err(_) => Fate::Unsettled,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trend_keeps_its_date_long_after_that_has_been_dropped() {
        for after in [1103, 1_200_000] {
            let mut trend = Trend::default();
            for step in 0..2_200_000 {
                trend.record(if step < after {
                    step % 7
                } else {
                    116 + step % 2
                });
            }
            assert_eq!(trend.fate(), Fate::Settled { after, period: 2 });
            assert!(trend.populations.len() <= MAX_POPULATIONS);
        }
    }
}
