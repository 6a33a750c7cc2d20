//! How many cells each colour has had, from the start until now.

/// The samples are thinned to stay within this many.
const MAX_SAMPLES: usize = 240;

#[derive(Default)]
pub struct History {
    /// Each has a step, and the cells of each state. The last is the present.
    pub samples: Vec<(u64, Vec<u64>)>,
}

impl History {
    /// Forgets whatever came at or after `step`.
    pub fn record(&mut self, step: u64, census: &[u64]) {
        self.samples.retain(|&(own, _)| own < step);
        if self.samples.len() >= MAX_SAMPLES {
            let spacing = (2 * step).div_ceil(MAX_SAMPLES as u64);
            self.samples.dedup_by_key(|(own, _)| *own / spacing);
        }
        self.samples.push((step, census.to_vec()));
    }
}
