//! What a key means to a show, on X11 and Wayland alike. Dead keys are not composed, since no show
//! takes accented letters.

use xkeysym::Keysym;

use crate::core::base::Result;
use crate::core::show::Key;

/// The keycode at which each row of letters begins, and what the row has on an American keyboard.
const AMERICAN_ROWS: [(u32, &str); 3] = [
    (24, "qwertyuiop[]"),
    (38, "asdfghjkl;'"),
    (52, "zxcvbnm,./"),
];
/// This key, the first of the middle row, has a letter of the layout's own alphabet.
const TELLTALE_KEY: u32 = 38;
/// Unicode's Latin alphabets end here.
const LAST_LATIN: char = '\u{24f}';

/// `look_up` gives the symbol of a keycode, in the present layout and with the present modifiers.
pub fn decode(
    key: u32,
    has_control: bool,
    look_up: impl Fn(u32) -> Result<Option<Keysym>>,
) -> Result<Key> {
    let Some(mut symbol) = look_up(key)? else {
        return Ok(Key::Other);
    };
    // A layout such as Russian has no Q, so its keys go by the Latin letters printed beside its
    // own.
    if let Some(printed) = american(key)
        && (printed.is_ascii_alphabetic() || is_beyond_latin(symbol))
        && look_up(TELLTALE_KEY)?.is_some_and(is_beyond_latin)
    {
        symbol = Keysym::from_char(printed);
    }
    Ok(meaning(symbol, has_control))
}

fn american(key: u32) -> Option<char> {
    let in_row = |&(first, row): &(u32, &str)| row.chars().nth(key.checked_sub(first)? as usize);
    AMERICAN_ROWS.iter().find_map(in_row)
}

fn is_beyond_latin(symbol: Keysym) -> bool {
    symbol
        .key_char()
        .is_some_and(|character| character > LAST_LATIN)
}

fn meaning(symbol: Keysym, has_control: bool) -> Key {
    match symbol {
        Keysym::Escape => Key::Escape,
        Keysym::Tab => Key::Tab,
        Keysym::Return | Keysym::KP_Enter => Key::Enter,
        Keysym::Left => Key::Left,
        Keysym::Right => Key::Right,
        Keysym::Up => Key::Up,
        Keysym::Down => Key::Down,
        Keysym::Page_Up => Key::PageUp,
        Keysym::Page_Down => Key::PageDown,
        Keysym::BackSpace => Key::Backspace,
        Keysym::F11 => Key::F11,
        _ => match symbol.key_char() {
            // Ctrl+S is not S, here or on any other system. Only undo and redo may have a Ctrl.
            Some('a'..='x' | 'A'..='X') if has_control => Key::Other,
            Some(character) if !character.is_control() => Key::Char(character.to_ascii_lowercase()),
            _ => Key::Other,
        },
    }
}
