//! The keys that mean the same in every window.

use super::Key;

/// The steps a second that the keys can slow down and speed up to.
const MIN_SPEED: f64 = 0.25;
const MAX_SPEED: f64 = 1e9;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Habit {
    Pause,
    Forward,
    Back,
    Faster,
    Slower,
    Fullscreen,
    Help,
    Leave,
}

impl Habit {
    /// What every list of keys ends with.
    pub const LISTED: [(&str, &str); 3] = [
        ("F11", "fullscreen"),
        ("? or H", "this list"),
        ("Esc or Q", "leave"),
    ];

    /// While a window `shows_help`, Esc only puts that away.
    pub fn of(key: Key, shows_help: bool) -> Option<Self> {
        Some(match key {
            Key::Char(' ') => Self::Pause,
            // A presenter's clicker sends the keys for paging.
            Key::Right | Key::PageDown => Self::Forward,
            Key::Left | Key::PageUp => Self::Back,
            Key::Char('+' | '=') => Self::Faster,
            Key::Char('-' | '_') => Self::Slower,
            Key::F11 => Self::Fullscreen,
            Key::Char('?' | 'h') => Self::Help,
            Key::Escape if shows_help => Self::Help,
            Key::Escape | Key::Char('q') => Self::Leave,
            _ => return None,
        })
    }
}

/// A speed that was asked for beyond the usual range is left there, or brought towards it.
pub fn change_speed(speed: &mut f64, factor: f64) {
    *speed = (*speed * factor).clamp(MIN_SPEED.min(*speed), MAX_SPEED.max(*speed));
}
