//! What a key means in the keyboard's present layout.

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetKeyboardState, ToUnicode, VIRTUAL_KEY, VK_A, VK_BACK, VK_DOWN, VK_ESCAPE, VK_F11, VK_LEFT,
    VK_NEXT, VK_PRIOR, VK_RETURN, VK_RIGHT, VK_TAB, VK_UP, VK_Y, VK_Z,
};

use crate::core::show::Key;

/// With this flag `ToUnicode` forgets a dead key, which would otherwise put its accent on the next.
const KEEP_NO_STATE: u32 = 1 << 2;

/// This must be called while the key's message is being handled, when Windows reports the modifiers
/// as they were at the press.
pub fn decode(key: VIRTUAL_KEY, scan_code: u8) -> Key {
    meaning(key, character(key, scan_code))
}

fn character(key: VIRTUAL_KEY, scan_code: u8) -> Option<char> {
    let mut held = [0; 256];
    let mut text = [0; 4];
    // SAFETY: `held` has the 256 bytes that both calls need, and `text` is given with its length.
    let length = unsafe {
        GetKeyboardState(held.as_mut_ptr());
        ToUnicode(
            key.into(),
            scan_code.into(),
            held.as_ptr(),
            text.as_mut_ptr(),
            text.len() as i32,
            KEEP_NO_STATE,
        )
    };
    char::from_u32(text[0].into()).filter(|_| length == 1)
}

fn meaning(key: VIRTUAL_KEY, character: Option<char>) -> Key {
    match (key, character) {
        (VK_ESCAPE, _) => Key::Escape,
        (VK_TAB, _) => Key::Tab,
        (VK_RETURN, _) => Key::Enter,
        (VK_LEFT, _) => Key::Left,
        (VK_RIGHT, _) => Key::Right,
        (VK_UP, _) => Key::Up,
        (VK_DOWN, _) => Key::Down,
        (VK_PRIOR, _) => Key::PageUp,
        (VK_NEXT, _) => Key::PageDown,
        (VK_BACK, _) => Key::Backspace,
        (VK_F11, _) => Key::F11,
        // Undo and redo may have a Ctrl.
        (VK_Y, Some('\x19')) => Key::Char('y'),
        (VK_Z, Some('\x1a')) => Key::Char('z'),
        // Ctrl+S gives a control character, and is not S.
        (_, Some(character)) if character.is_control() => Key::Other,
        // A layout for another alphabet still names each key by the Latin letter that it bears.
        (VK_A..=VK_Z, Some(character)) if !character.is_ascii() => {
            Key::Char(char::from(key as u8).to_ascii_lowercase())
        }
        (_, Some(character)) => Key::Char(character.to_ascii_lowercase()),
        (_, None) => Key::Other,
    }
}

#[cfg(test)]
mod tests {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{VK_OEM_2, VK_Q, VK_S, VK_SHIFT};

    use super::*;

    #[test]
    fn letters_are_latin_and_small_in_any_layout() {
        for character in ['q', 'Q', 'й', 'Й'] {
            assert_eq!(meaning(VK_Q, Some(character)), Key::Char('q'));
        }
    }

    #[test]
    fn signs_follow_the_layout_and_shortcuts_are_not_letters() {
        assert_eq!(meaning(VK_OEM_2, Some('?')), Key::Char('?'));
        assert_eq!(meaning(VK_S, Some('\x13')), Key::Other);
        assert_eq!(meaning(VK_SHIFT, None), Key::Other);
    }
}
