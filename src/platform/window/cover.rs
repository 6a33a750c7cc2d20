//! Covering every monitor, each with a show of its own.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::clock::Clock;
use crate::core::base::{Canvas, Color, Rect, Result, Size};
use crate::core::show::{Input, Show};

/// Tells one monitor from another for as long as it is plugged in.
pub type MonitorId = u64;

pub enum CoverEvent {
    /// The monitor is new or has changed, and has a new canvas of this size.
    Monitor(MonitorId, Size),
    Unplugged(MonitorId),
    /// Input on any monitor. The pointer's places are those of the whole desktop.
    Input(Input),
    /// The displays have gone to sleep, or have woken.
    Asleep(bool),
    Closed,
}

/// A fullscreen window on each monitor. Dropping it takes them all away.
pub trait Cover {
    /// Keeps the displays awake while it lasts, and says whether it can. This comes before any wait.
    fn keep_awake(&mut self) -> bool {
        false
    }
    /// Waits for up to `timeout`, and less if something happens. It first announces each
    /// monitor, the primary one first.
    fn wait(&mut self, timeout: Duration) -> Result<Vec<CoverEvent>>;
    fn canvas(&mut self, monitor: MonitorId) -> Canvas<'_, Color>;
    /// The main display's refreshes a second, if they can be known.
    fn refresh_rate(&self) -> Option<f64>;
    /// Whether that display asked for a frame during the last wait. Only Wayland's do.
    fn has_refreshed(&self) -> bool {
        false
    }
    /// Whether the last frame has been taken, so that there is a use in drawing another.
    fn is_ready(&self, _monitor: MonitorId) -> bool {
        true
    }
    /// Sends the parts of a monitor's canvas that have changed.
    fn present(&mut self, monitor: MonitorId, damage: &[Rect]) -> Result<()>;
}

/// Plays a show from `new_show` on each monitor, until the cover is closed or `attend` says to
/// stop. That is called for each show at least every [`super::clock::MAX_WAIT`].
pub fn run_on_each<S: Show>(
    cover: &mut dyn Cover,
    mut new_show: impl FnMut() -> S,
    mut attend: impl FnMut(&mut S) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut shows: Vec<(MonitorId, S)> = Vec::new();
    let mut clock = Clock::new(Instant::now());
    let mut is_asleep = false;
    loop {
        let events = cover.wait(clock.time_left(Instant::now()))?;
        if cover.has_refreshed() {
            clock.follow_refresh(Instant::now());
        }
        // While the displays sleep, the shows stand still.
        let elapsed = clock.tick(Instant::now());
        for (_, show) in shows.iter_mut().filter(|_| !is_asleep) {
            show.tick(elapsed)?;
        }
        for event in events {
            match event {
                CoverEvent::Monitor(monitor, size) => {
                    let known = shows.iter().position(|&(known, _)| known == monitor);
                    let index = known.unwrap_or_else(|| {
                        shows.push((monitor, new_show()));
                        shows.len() - 1
                    });
                    clock.pacer.suit(cover.refresh_rate());
                    shows[index].1.resize(size)?;
                }
                CoverEvent::Unplugged(monitor) => shows.retain(|&(known, _)| known != monitor),
                CoverEvent::Input(input) => {
                    shows
                        .iter_mut()
                        .try_for_each(|(_, show)| show.input(input))?;
                }
                CoverEvent::Asleep(is_now_asleep) => is_asleep = is_now_asleep,
                CoverEvent::Closed => return Ok(()),
            }
        }
        for (monitor, show) in &mut shows {
            if attend(show)?.is_break() {
                return Ok(());
            }
            if !is_asleep && cover.is_ready(*monitor) {
                let damage = show.draw(&mut cover.canvas(*monitor));
                cover.present(*monitor, &damage)?;
            }
        }
        let awake = shows.iter().filter(|_| !is_asleep).map(|(_, show)| show);
        clock.wake_for(awake, Instant::now());
    }
}
