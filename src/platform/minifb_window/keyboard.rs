//! Keys from minifb, and repeating one that is held.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use minifb::InputCallback;

use crate::core::show::Key;

/// minifb does not pass on the user's own delay and rate, so these are the X server's defaults.
const REPEAT_DELAY: Duration = Duration::from_millis(660);
const REPEAT_INTERVAL: Duration = Duration::from_millis(40);

enum Report {
    Character(char),
    Down(minifb::Key),
    Up(minifb::Key),
}

/// Polling loses quick keys; a callback does not.
pub struct KeyCallback(Sender<Report>);

impl InputCallback for KeyCallback {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code).filter(|character| !character.is_control()) {
            let _ = self.0.send(Report::Character(character));
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        let report = if is_down { Report::Down } else { Report::Up };
        let _ = self.0.send(report(key));
    }
}

pub struct Keyboard {
    reports: Receiver<Report>,
    held: Option<Held>,
}

struct Held {
    name: minifb::Key,
    meaning: Key,
    next_repeat: Instant,
}

impl Keyboard {
    pub fn new() -> (Self, KeyCallback) {
        let (sender, reports) = channel();
        let keyboard = Self {
            reports,
            held: None,
        };
        (keyboard, KeyCallback(sender))
    }

    /// The keys that have gone down since the last call. Letters are taken as characters, since
    /// minifb's names for keys depend on the layout.
    pub fn presses(&mut self, now: Instant) -> Vec<Key> {
        let mut keys = Vec::new();
        // On Wayland a key's character comes just before its name.
        let mut typed = None;
        for report in self.reports.try_iter() {
            match report {
                Report::Character(character) => {
                    typed = Some(Key::Char(character.to_ascii_lowercase()));
                    keys.extend(typed);
                    self.held = None;
                }
                Report::Down(name) => {
                    keys.extend(named(name));
                    self.held = named(name).or(typed.take()).map(|meaning| Held {
                        name,
                        meaning,
                        next_repeat: now + REPEAT_DELAY,
                    });
                }
                Report::Up(name) => drop(self.held.take_if(|held| held.name == name)),
            }
        }
        keys
    }

    /// The held key, if it is time for it again. Repeats that were missed are not made up.
    pub fn repeat(&mut self, now: Instant) -> Option<Key> {
        let held = self.held.as_mut().filter(|held| held.next_repeat <= now)?;
        held.next_repeat = now + REPEAT_INTERVAL;
        Some(held.meaning)
    }

    /// A window that has lost the keyboard will not hear of the key's release.
    pub fn let_go(&mut self) {
        self.held = None;
    }
}

fn named(key: minifb::Key) -> Option<Key> {
    match key {
        minifb::Key::Escape => Some(Key::Escape),
        minifb::Key::Tab => Some(Key::Tab),
        minifb::Key::Enter | minifb::Key::NumPadEnter => Some(Key::Enter),
        minifb::Key::Left => Some(Key::Left),
        minifb::Key::Right => Some(Key::Right),
        minifb::Key::Up => Some(Key::Up),
        minifb::Key::Down => Some(Key::Down),
        minifb::Key::F11 => Some(Key::F11),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_repeats_after_a_delay_and_until_its_own_release() {
        let (mut keyboard, mut listener) = Keyboard::new();
        let start = Instant::now();
        listener.set_key_state(minifb::Key::LeftShift, true);
        listener.add_char('N'.into());
        listener.set_key_state(minifb::Key::N, true);
        listener.set_key_state(minifb::Key::LeftShift, false);
        assert_eq!(keyboard.presses(start), [Key::Char('n')]);
        assert_eq!(keyboard.repeat(start + REPEAT_DELAY / 2), None);

        let due = start + REPEAT_DELAY;
        assert_eq!(keyboard.repeat(due), Some(Key::Char('n')));
        assert_eq!(keyboard.repeat(due), None);
        assert_eq!(keyboard.repeat(due + REPEAT_INTERVAL), Some(Key::Char('n')));

        listener.set_key_state(minifb::Key::N, false);
        assert_eq!(keyboard.presses(due), []);
        assert_eq!(keyboard.repeat(due + REPEAT_DELAY), None);
    }

    #[test]
    fn a_key_whose_release_will_not_be_heard_does_not_repeat() {
        let (mut keyboard, mut listener) = Keyboard::new();
        let start = Instant::now();
        listener.add_char('é'.into());
        assert_eq!(keyboard.presses(start), [Key::Char('é')]);
        assert_eq!(keyboard.repeat(start + REPEAT_DELAY), None);

        listener.set_key_state(minifb::Key::Right, true);
        assert_eq!(keyboard.presses(start), [Key::Right]);
        keyboard.let_go();
        assert_eq!(keyboard.repeat(start + REPEAT_DELAY), None);
    }
}
