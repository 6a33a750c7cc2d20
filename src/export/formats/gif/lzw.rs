//! GIF's LZW compression, a run of pixels at a time.
//!
//! # Layout
//!
//! LZW's table is a trie with a node for every pixel, and a picture of large cells makes it mostly
//! long strands of one index. So the strands are kept whole: for a node and an index, a *strand*
//! lists the nodes reached by adding 1, 2, 3... pixels of that index. They lie side by side, so
//! following a run of any length takes one lookup, where the textbook takes one a pixel.
//!
//! # What makes it smaller
//!
//! A full table is kept, not cleared, while it still pays: it takes thousands of codes to learn the
//! long phrases again. And once the table is fixed, a phrase may end early to help the next.

use std::hint::select_unpredictable;

use super::runs::PixelRun;

/// GIF allows no code to be wider than this many bits.
const MAX_CODE_BITS: u32 = 12;
const CODES: usize = 1 << MAX_CODE_BITS;
/// GIF's minimum code size is at least 2 bits, so the clear code is at least this.
const MIN_CLEAR_CODE: usize = 4;
/// The node of the empty phrase, which has no code.
const ROOT: usize = 0;
/// Strands are zeroed for this many nodes at a time, since a call for each would cost more.
const NODES_ADDED_AT_ONCE: usize = 256;
/// A full table is judged each time that this many bits, or 512 codes, have been written with it.
const TRIAL_BITS: usize = 512 * MAX_CODE_BITS as usize;
/// A full table is cleared when a trial costs this many times as many bits a run as the average
/// since the last clearing. That average includes the cost of filling the table.
const CLEARING_COST_RATIO: f32 = 1.2;
/// With no more than this many runs to come, a new table would not repay the cost of filling it.
const RUNS_TO_REPAY_CLEARING: usize = 2 * CODES;

/// Returns the minimum code size, followed by the packed codes.
///
/// With `cuts_early`, phrases may end early while the table is still growing too. Each such cut
/// wastes a code: that pays for sparse changes, and loses badly on a fine grid.
pub fn compress(runs: &[PixelRun], cuts_early: bool) -> Vec<u8> {
    let highest_index = runs.iter().map(|run| run.index).max().unwrap_or(0);
    let mut table = Dictionary::new(usize::from(highest_index) + 1);
    let minimum_code_size = table.clear_code.ilog2() as u8;
    let mut out = BitWriter::new(minimum_code_size);
    out.put(table.clear_code, table.code_width());

    let mut last_clearing = Offsets::default();
    let mut trial_start = Offsets::default();
    let mut phrase = table.longest(runs, Cursor::start_of(runs, 0));
    while phrase.end.run < runs.len() {
        let is_full = table.is_full();
        let NextPhrases { chosen, next } = if is_full || cuts_early {
            table.look_ahead(runs, phrase)
        } else {
            NextPhrases {
                chosen: phrase,
                next: None,
            }
        };
        out.put(table.code(chosen.node), table.code_width());
        let now = Offsets {
            bits: out.len(),
            run: chosen.end.run,
        };
        let mut table_has_changed = !is_full;
        if !is_full {
            table.learn(chosen.stem, runs[chosen.end.run].index);
            trial_start = now;
        } else if now.bits - trial_start.bits >= TRIAL_BITS {
            let can_repay = runs.len() - now.run > RUNS_TO_REPAY_CLEARING;
            let trial_cost = now.bits_per_run_since(trial_start);
            let average_cost = now.bits_per_run_since(last_clearing);
            if can_repay && trial_cost > CLEARING_COST_RATIO * average_cost {
                out.put(table.clear_code, table.code_width());
                table.clear();
                last_clearing = now;
                table_has_changed = true;
            }
            trial_start = now;
        }
        // A phrase that was found by looking ahead holds only for the table that it was found in.
        phrase = match next {
            Some(next) if !table_has_changed => next,
            _ => table.longest(runs, chosen.end),
        };
    }
    out.put(table.code(phrase.node), table.code_width());
    // The decoder's table grows with the last phrase too, which may widen the end code.
    table.len += 1;
    let end_code = table.clear_code + 1;
    out.put(end_code, table.code_width());
    out.finish()
}

/// A place in the pixels.
#[derive(Clone, Copy)]
struct Cursor {
    run: usize,
    /// The pixels of that run still to come.
    left: u32,
}

impl Cursor {
    #[inline]
    fn start_of(runs: &[PixelRun], run: usize) -> Self {
        Self {
            run,
            left: runs.get(run).map_or(0, |run| run.len),
        }
    }
}

/// A stretch of pixels that the table has a code for.
#[derive(Clone, Copy)]
struct Phrase {
    node: usize,
    end: Cursor,
    /// The node whose strand would have to grow to take in the next pixel. A phrase that was cut
    /// back has none: the table knows that pixel already.
    stem: Option<usize>,
    shorter: Prefix,
}

/// A phrase without its last run.
#[derive(Clone, Copy)]
struct Prefix {
    /// This is [`ROOT`] if the phrase has only one run.
    node: usize,
    dropped_run: usize,
}

/// The phrase to write now, and the one after it if that has been looked up already.
struct NextPhrases {
    chosen: Phrase,
    next: Option<Phrase>,
}

/// How far the output and the input have come.
#[derive(Clone, Copy, Default)]
struct Offsets {
    bits: usize,
    run: usize,
}

impl Offsets {
    fn bits_per_run_since(self, earlier: Self) -> f32 {
        (self.bits - earlier.bits) as f32 / (1 + self.run - earlier.run) as f32
    }
}

/// Which nodes a strand has. It has room up to the next power of two. With the room that it has
/// left behind, that is under four nodes a code, so 16 bits number them all.
#[derive(Clone, Copy, Default)]
struct Strand {
    start: u16,
    len: u16,
}

struct Dictionary {
    /// How many palette indices the pixels use.
    indices: usize,
    clear_code: usize,
    /// How many codes are taken, which is also the next code to give out.
    len: usize,
    /// The strand for a node and an index is at `node * indices + index`.
    strands: Vec<Strand>,
    /// Each node's code.
    codes: Vec<u16>,
}

impl Dictionary {
    fn new(indices: usize) -> Self {
        let clear_code = indices.next_power_of_two().max(MIN_CLEAR_CODE);
        let mut table = Self {
            indices,
            clear_code,
            len: 0,
            strands: Vec::new(),
            codes: Vec::new(),
        };
        table.clear();
        table
    }

    fn clear(&mut self) {
        // The first free code follows the clear code and the end code.
        self.len = self.clear_code + 2;
        // After the root comes a node for each single pixel.
        let indices = 0..self.indices as u16;
        self.codes = [0].into_iter().chain(indices.clone()).collect();
        let strand_to = |index| Strand {
            start: 1 + index,
            len: 1,
        };
        self.strands = indices.map(strand_to).collect();
        self.make_room();
    }

    /// Makes sure that every node has its strands, which are empty at first.
    #[inline]
    fn make_room(&mut self) {
        if self.strands.len() < self.codes.len() * self.indices {
            let nodes = self.codes.len() + NODES_ADDED_AT_ONCE;
            self.strands.resize(nodes * self.indices, Strand::default());
        }
    }

    #[inline]
    fn code(&self, node: usize) -> usize {
        self.codes[node].into()
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.len == CODES
    }

    #[inline]
    fn code_width(&self) -> u32 {
        (self.len - 1).ilog2().min(MAX_CODE_BITS - 1) + 1
    }

    /// Gives the next code to one more pixel of the strand for `stem` and `index`.
    #[inline]
    fn learn(&mut self, stem: Option<usize>, index: u8) {
        let code = self.len as u16;
        self.len += 1;
        let Some(stem) = stem else { return };
        let strand = &mut self.strands[stem * self.indices + usize::from(index)];
        let (start, len) = (usize::from(strand.start), usize::from(strand.len));
        strand.len += 1;
        if len > 0 && !len.is_power_of_two() {
            self.codes[start + len] = code;
            return;
        }
        // The strand has no room left, so it moves to the end and gets twice as much.
        let end = self.codes.len();
        strand.start = end as u16;
        self.codes.resize(end + (2 * len).max(1), code);
        self.make_room();
        if len > 0 {
            let indices = self.indices;
            self.codes.copy_within(start..start + len, end);
            self.strands
                .copy_within(start * indices..(start + len) * indices, end * indices);
        }
    }

    /// The longest phrase in the table that matches the pixels from `at` on.
    #[inline(always)]
    fn longest(&self, runs: &[PixelRun], mut at: Cursor) -> Phrase {
        let mut node = ROOT;
        let mut shorter = Prefix {
            node: ROOT,
            dropped_run: 0,
        };
        while let Some(run) = runs.get(at.run) {
            let strand = self.strands[node * self.indices + usize::from(run.index)];
            let start = usize::from(strand.start);
            let so_far = Prefix {
                node,
                dropped_run: at.run,
            };
            if at.left > strand.len.into() {
                // Whether any of this run fits is a toss-up, which a branch would mispredict.
                let takes_some = strand.len > 0;
                let tip = (start + usize::from(strand.len)).wrapping_sub(1);
                at.left -= u32::from(strand.len);
                return Phrase {
                    node: select_unpredictable(takes_some, tip, node),
                    end: at,
                    stem: Some(node),
                    shorter: select_unpredictable(takes_some, so_far, shorter),
                };
            }
            shorter = so_far;
            node = start + (at.left - 1) as usize;
            at = Cursor::start_of(runs, at.run + 1);
        }
        Phrase {
            node,
            end: at,
            stem: None,
            shorter,
        }
    }

    /// Cuts `phrase` back to where its last run began, if the next phrase then reaches further.
    ///
    /// With a full table a cut costs nothing, so one pixel further is enough. Otherwise it wastes a
    /// code, and must gain a run. Trying every cut would save another 2%, for ten times the work.
    #[inline(always)]
    fn look_ahead(&self, runs: &[PixelRun], phrase: Phrase) -> NextPhrases {
        let next = self.longest(runs, phrase.end);
        let Prefix { node, dropped_run } = phrase.shorter;
        if node != ROOT {
            let end = Cursor::start_of(runs, dropped_run);
            let after_cut = self.longest(runs, end);
            let gains_runs = after_cut.end.run > next.end.run;
            let gains_pixels =
                after_cut.end.run == next.end.run && after_cut.end.left < next.end.left;
            if gains_runs || (self.is_full() && gains_pixels) {
                let chosen = Phrase {
                    node,
                    end,
                    stem: None,
                    ..phrase
                };
                return NextPhrases {
                    chosen,
                    next: Some(after_cut),
                };
            }
        }
        NextPhrases {
            chosen: phrase,
            next: Some(next),
        }
    }
}

/// A writer that packs codes into bytes from the lowest bit up.
struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_len: u32,
}

impl BitWriter {
    fn new(first_byte: u8) -> Self {
        Self {
            bytes: vec![first_byte],
            pending: 0,
            pending_len: 0,
        }
    }

    #[inline]
    fn put(&mut self, code: usize, width: u32) {
        self.pending |= (code as u64) << self.pending_len;
        self.pending_len += width;
        if self.pending_len >= 32 {
            let word = self.pending as u32;
            self.bytes.extend_from_slice(&word.to_le_bytes());
            self.pending >>= 32;
            self.pending_len -= 32;
        }
    }

    /// How many bits have been written.
    fn len(&self) -> usize {
        8 * self.bytes.len() + self.pending_len as usize
    }

    fn finish(mut self) -> Vec<u8> {
        let used = self.pending_len.div_ceil(8) as usize;
        let pending = self.pending.to_le_bytes();
        self.bytes.extend_from_slice(&pending[..used]);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::base::Rng;

    /// No trial has more pixels than this, to keep the test quick.
    const MAX_PIXELS: usize = 4_000_000;

    /// Runs whose first third uses only two indices, so that a table filled there goes stale.
    fn random_runs(rng: &mut Rng, count: usize, indices: usize) -> Vec<PixelRun> {
        let longest = [1, 3, 40, 700][rng.below(4)].min(MAX_PIXELS / count);
        let mut runs = Vec::new();
        let mut index = 0;
        for at in 0..count {
            let choices = if at < count / 3 { 2 } else { indices };
            index = (index + 1 + rng.below(choices - 1)) % choices;
            runs.push(PixelRun {
                index: index as u8,
                len: 1 + rng.below(longest) as u32,
            });
        }
        runs
    }

    #[test]
    fn somebody_elses_decoder_gives_the_pixels_back() {
        let mut rng = Rng::new(1);
        for trial in 0..600 {
            // Short inputs end at every code width, and long ones fill and clear the table.
            let count = if trial < 560 { trial + 1 } else { 60_000 };
            let indices = [2, 3, 5, 17, 256][trial % 5];
            let runs = random_runs(&mut rng, count, indices);
            let mut pixels = Vec::new();
            for run in &runs {
                pixels.resize(pixels.len() + run.len as usize, run.index);
            }

            let packed = compress(&runs, trial % 2 == 0);
            let mut decoder = weezl::decode::Decoder::new(weezl::BitOrder::Lsb, packed[0]);
            let decoded = decoder.decode(&packed[1..]).unwrap();
            assert!(decoded == pixels, "trial {trial}");
        }
    }
}
