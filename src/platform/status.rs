//! Whether the screensaver starts by itself, and how long the desktop lets it be seen.

use crate::core::base::words::{as_time, listed};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Status {
    pub is_on: bool,
    /// The seconds without input after which it starts, or would.
    pub wait: u64,
    /// Where the wait is set, if that is not for lifereel to change.
    pub wait_set_in: Option<&'static str>,
    /// There is no list if the desktop does not tell.
    pub timers: Option<Vec<Timer>>,
    /// A sentence about what still stands in the way.
    pub obstacle: Option<String>,
}

/// Something that the desktop does after some time without input.
#[derive(Debug, Clone, PartialEq)]
pub struct Timer {
    pub effect: Effect,
    pub seconds: u64,
    /// What to change, in the desktop's own words.
    pub setting: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    target_os = "macos",
    allow(dead_code, reason = "nothing is read on macOS")
)]
pub enum Effect {
    Blanks,
    Locks,
    /// A screensaver's host locks the screen and lets it play on.
    LocksBehindIt,
}

impl Status {
    /// When the screensaver starts, and then when the desktop blanks and locks.
    pub fn sentences(&self) -> [String; 2] {
        let start = match self.is_on {
            true => format!(
                "The screensaver starts after {} without input.",
                as_time(self.wait)
            ),
            false => "The screensaver does not start by itself.".to_owned(),
        };
        [start, self.about_the_timers()]
    }

    fn about_the_timers(&self) -> String {
        let Some(timers) = &self.timers else {
            return "This desktop does not tell when it blanks or locks; have that come later."
                .to_owned();
        };
        let first = |verb, is_so: fn(Effect) -> bool| {
            let times = timers
                .iter()
                .filter(|timer| is_so(timer.effect))
                .map(|timer| timer.seconds);
            times.min().map(|seconds| (verb, seconds))
        };
        let blanking = first("blanks", |effect| effect == Effect::Blanks);
        let locking = first("locks", |effect| effect != Effect::Blanks);
        let mut events = Vec::from_iter(blanking.into_iter().chain(locking));
        events.sort_by_key(|&(_, seconds)| seconds);
        let at_once = |events: &[(&str, u64)]| {
            let verbs = listed(events.iter().map(|&(verb, _)| verb), "and");
            format!("{verbs} after {}", as_time(events[0].1))
        };
        let phrases = Vec::from_iter(events.chunk_by(|a, b| a.1 == b.1).map(at_once));
        match phrases.is_empty() {
            true => "No time was found at which the screen blanks or locks.".to_owned(),
            false => format!("The screen {}.", phrases.join(", and ")),
        }
    }

    /// Whatever would keep the screensaver from being seen, with its remedy.
    pub fn warnings(&self) -> Vec<String> {
        let hides_it = |timer: &&Timer| {
            self.is_on && timer.effect != Effect::LocksBehindIt && timer.seconds <= self.wait
        };
        let mut settings = Vec::from_iter(
            self.timers
                .iter()
                .flatten()
                .filter(hides_it)
                .map(|timer| timer.setting),
        );
        settings.dedup();
        let too_late = (!settings.is_empty()).then(|| {
            format!(
                "The screen goes dark first, so choose a shorter wait, or a later {}.",
                listed(settings, "and")
            )
        });
        too_late.into_iter().chain(self.obstacle.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Effect::*;
    use super::*;

    fn status(timers: &[(Effect, u64, &'static str)]) -> Status {
        let timer = |&(effect, seconds, setting)| Timer {
            effect,
            seconds,
            setting,
        };
        Status {
            is_on: true,
            wait: 120,
            timers: Some(timers.iter().map(timer).collect()),
            ..Status::default()
        }
    }

    #[test]
    fn the_first_blanking_and_the_first_lock_are_told_in_order() {
        for (timers, words) in [
            (
                &[(Locks, 300, ""), (Blanks, 300, "")][..],
                "blanks and locks after 5 minutes",
            ),
            (
                &[
                    (Blanks, 7200, ""),
                    (Blanks, 3600, ""),
                    (LocksBehindIt, 90, ""),
                ],
                "locks after 90 seconds, and blanks after 1 hour",
            ),
        ] {
            assert_eq!(
                status(timers).sentences()[1],
                format!("The screen {words}.")
            );
        }
    }

    #[test]
    fn each_setting_that_would_hide_the_screensaver_is_named() {
        assert_eq!(
            status(&[(Blanks, 121, "A"), (LocksBehindIt, 60, "B")]).warnings(),
            [""; 0]
        );
        let warnings =
            status(&[(Blanks, 120, "A"), (Locks, 120, "A"), (Locks, 60, "B")]).warnings();
        assert!(warnings[0].ends_with("a later A and B."), "{warnings:?}");
    }
}
