//! Keys from minifb. Polling loses quick ones, and a callback does not.

use std::sync::mpsc::Sender;

use minifb::InputCallback;

use crate::core::show::Key;

pub struct KeyCallback(pub Sender<Key>);

impl InputCallback for KeyCallback {
    /// Letters are taken as characters, since minifb's names for keys depend on the layout.
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code).filter(|character| !character.is_control()) {
            let _ = self.0.send(Key::Char(character.to_ascii_lowercase()));
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        if let Some(key) = named(key).filter(|_| is_down) {
            let _ = self.0.send(key);
        }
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
        minifb::Key::PageUp => Some(Key::PageUp),
        minifb::Key::PageDown => Some(Key::PageDown),
        minifb::Key::Backspace => Some(Key::Backspace),
        minifb::Key::F11 => Some(Key::F11),
        _ => None,
    }
}
