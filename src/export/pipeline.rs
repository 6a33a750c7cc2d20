//! Compressing frames on every core, and writing them in order.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, channel};

use crate::core::base::{Error, Result};

/// About how much memory the waiting frames may hold.
const QUEUE_BYTES: usize = 24 << 20;

/// With this many jobs waiting for each thread, none is ever idle.
const JOBS_PER_THREAD: usize = 4;

/// Passes each of `jobs` through `work` on another thread, and its result to `deliver` on this one.
/// `work` sees one job at a time, so the results do not depend on the number of threads.
pub fn run<Job: Send, Done: Send>(
    mut jobs: impl Iterator<Item = Result<Job>>,
    bytes_each: usize,
    work: impl Fn(Job) -> Done + Sync,
    mut deliver: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    // A thread of the pool must not wait for the pool: all the others may be waiting too.
    if rayon::current_thread_index().is_some() {
        return jobs.try_for_each(|job| deliver(work(job?)));
    }
    let enough = JOBS_PER_THREAD * rayon::current_num_threads();
    let max_waiting = (QUEUE_BYTES / bytes_each.max(1)).clamp(1, enough);
    let mut finish = |result: Receiver<Done>| deliver(result.recv().map_err(Error::new)?);
    let work = &work;
    rayon::in_place_scope_fifo(|scope| {
        let mut waiting = VecDeque::new();
        for job in jobs {
            let job = job?;
            let (sender, receiver) = channel();
            // Nobody listens any more if an earlier frame has failed.
            scope.spawn_fifo(move |_| drop(sender.send(work(job))));
            waiting.push_back(receiver);
            if waiting.len() > max_waiting {
                waiting.pop_front().map_or(Ok(()), &mut finish)?;
            }
        }
        waiting.into_iter().try_for_each(finish)
    })
}
