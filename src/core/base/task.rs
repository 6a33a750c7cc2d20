//! Work on a thread of its own, for a window that must not wait.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::JoinHandle;

use super::{Progress, Result, fail};

/// Dropping a task cancels it: the work fails the next time that it reports its progress.
pub struct Task<T> {
    /// There is none once the result has been taken.
    thread: Option<JoinHandle<Result<T>>>,
    monitor: Arc<SharedProgress>,
}

#[derive(Default)]
struct SharedProgress {
    is_cancelled: AtomicBool,
    percent: AtomicU64,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce(&dyn Progress) -> Result<T> + Send + 'static) -> Result<Self> {
        let monitor = Arc::new(SharedProgress::default());
        let progress = monitor.clone();
        let thread = std::thread::Builder::new().spawn(move || work(&*progress))?;
        Ok(Self {
            thread: Some(thread),
            monitor,
        })
    }

    /// How far the work has said that it has come.
    pub fn percent(&self) -> u64 {
        self.monitor.percent.load(Relaxed)
    }

    /// The result, if it is ready. It is given only once.
    pub fn poll(&mut self) -> Option<Result<T>> {
        self.thread.take_if(|thread| thread.is_finished()).map(join)
    }

    /// Like [`poll`](Self::poll), but waits for as long as the work takes.
    pub fn wait(&mut self) -> Option<Result<T>> {
        self.thread.take().map(join)
    }
}

fn join<T>(thread: JoinHandle<T>) -> T {
    thread
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.monitor.is_cancelled.store(true, Relaxed);
    }
}

impl Progress for SharedProgress {
    fn report(&self, done: u64, total: u64) -> Result<()> {
        if self.is_cancelled.load(Relaxed) {
            fail!("the work was cancelled");
        }
        let percent = 100.0 * done as f64 / total.max(1) as f64;
        self.percent.store(percent as u64, Relaxed);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn endless_work_tells_how_far_it_is_and_stops_when_it_is_dropped() {
        let (sender, receiver) = channel();
        let mut task = Task::start(move |progress| {
            progress.report(1, 4)?;
            sender.send("started").unwrap();
            while progress.report(1, 4).is_ok() {
                std::thread::yield_now();
            }
            sender.send("stopped").unwrap();
            Ok(())
        })
        .unwrap();
        assert_eq!(receiver.recv(), Ok("started"));
        assert_eq!(task.percent(), 25);
        assert!(task.poll().is_none());
        drop(task);
        assert_eq!(receiver.recv(), Ok("stopped"));
    }
}
