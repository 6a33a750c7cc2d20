//! Whether the displays are asleep. Not every server announces that, so it is asked.

use std::time::{Duration, Instant};

use x11rb::protocol::dpms::{ConnectionExt as _, DPMSMode};
use x11rb::protocol::screensaver::{ConnectionExt as _, Kind, State};

use crate::platform::linux::x11::Display;

const CHECK_INTERVAL: Duration = Duration::from_millis(500);

pub struct Sleep {
    last_checked: Instant,
    is_asleep: bool,
}

impl Sleep {
    pub fn new() -> Self {
        Self {
            last_checked: Instant::now(),
            is_asleep: false,
        }
    }

    /// Whether the displays are now asleep, if that has changed.
    pub fn change(&mut self, display: &Display) -> Option<bool> {
        if self.last_checked.elapsed() < CHECK_INTERVAL {
            return None;
        }
        self.last_checked = Instant::now();
        let is_asleep = is_powered_down(display) == Some(true) || is_blanked(display) == Some(true);
        let was_asleep = std::mem::replace(&mut self.is_asleep, is_asleep);
        (is_asleep != was_asleep).then_some(is_asleep)
    }
}

fn is_powered_down(display: &Display) -> Option<bool> {
    let power = display.connection.dpms_info().ok()?.reply().ok()?;
    Some(power.state && power.power_level != DPMSMode::ON)
}

/// The server's own screensaver, as `xset s` sets it, hides every window with the power still on.
fn is_blanked(display: &Display) -> Option<bool> {
    let root = display.screen.root;
    let cookie = display.connection.screensaver_query_info(root).ok()?;
    let saver = cookie.reply().ok()?;
    Some(State::from(saver.state) == State::ON && saver.kind != Kind::EXTERNAL)
}
