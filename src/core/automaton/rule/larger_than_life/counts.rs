//! Sets of neighbour counts, which in a wide neighbourhood run up to a million.

use std::fmt;
use std::ops::Range;

/// The counts are held as intervals, which rise and never touch.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Counts(Vec<Range<usize>>);

impl Counts {
    /// The `intervals` may be empty, overlap, and come in any order.
    pub fn new(intervals: impl Iterator<Item = Range<usize>>) -> Self {
        let mut intervals: Vec<_> = intervals.filter(|counts| !counts.is_empty()).collect();
        intervals.sort_unstable_by_key(|counts| counts.start);
        intervals.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            if touches {
                earlier.end = earlier.end.max(later.end);
            }
            touches
        });
        Self(intervals)
    }

    pub fn intervals(&self) -> &[Range<usize>] {
        &self.0
    }

    pub fn contains(&self, count: usize) -> bool {
        let index = self.0.partition_point(|counts| counts.end <= count);
        self.0.get(index).is_some_and(|next| next.start <= count)
    }

    pub fn any_below(&self, count: usize) -> bool {
        self.0.first().is_some_and(|first| first.start < count)
    }

    pub fn any_above(&self, count: usize) -> bool {
        self.0.last().is_some_and(|last| last.end > count + 1)
    }

    /// The counts up to `most` that are not in this set.
    pub fn complement(&self, most: usize) -> Self {
        let starts = [0].into_iter().chain(self.0.iter().map(|taken| taken.end));
        let ends = self.0.iter().map(|taken| taken.start).chain([most + 1]);
        Self::new(starts.zip(ends).map(|(start, end)| start..end))
    }

    /// The set with each count taken away from `most`.
    pub fn reversed(&self, most: usize) -> Self {
        let reversed = |counts: &Range<usize>| most + 1 - counts.end..most + 1 - counts.start;
        Self::new(self.0.iter().map(reversed))
    }
}

/// Lists the counts as HROT notation does, as in `0,7-12`.
impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelt = |counts: &Range<usize>| match counts.len() {
            1 => counts.start.to_string(),
            _ => format!("{}-{}", counts.start, counts.end - 1),
        };
        f.write_str(&Vec::from_iter(self.0.iter().map(spelt)).join(","))
    }
}
