//! Finding things in `~/.xscreensaver`, and in XScreenSaver's defaults, which are written alike.
//!
//! A setting is one logical line, continued with backslashes. The entries of the `programs:` list
//! end with the two characters `\n`. The encoding is not known, so the text is handled as bytes.

use std::ops::Range;

/// The two characters that end an entry.
pub const SEPARATOR: &[u8] = b"\\n";
/// A backslash before a newline carries a setting on to the next line.
pub const CONTINUATION: &[u8] = b"\\\n";

/// The parts of an entry, which is `[-] [visual:] ["name"] program flags...`.
pub struct Parts {
    /// This includes the quotes.
    pub name: Option<Range<usize>>,
    pub program: Range<usize>,
}

/// Finds the value of the last setting called `key`, which is the one that XScreenSaver uses.
pub fn find_value(settings: &[u8], key: &str) -> Option<Range<usize>> {
    let mut found = None;
    let mut start = 0;
    for end in 0..=settings.len() {
        let ends_logical_line = match settings.get(end) {
            Some(b'\n') => !settings[..end].ends_with(b"\\"),
            Some(_) => false,
            None => true,
        };
        if !ends_logical_line {
            continue;
        }
        let line = &settings[start..end];
        if let Some(colon) = line.iter().position(|&byte| byte == b':')
            && line[..colon]
                .trim_ascii()
                .eq_ignore_ascii_case(key.as_bytes())
        {
            found = Some(start + colon + 1..end);
        }
        start = end + 1;
    }
    found
}

/// Splits `list` at its separators. There is always a last entry, which is often blank.
pub fn split_entries(settings: &[u8], list: &Range<usize>) -> Vec<Range<usize>> {
    let mut entries = Vec::new();
    let mut start = list.start;
    let mut at = list.start;
    while at < list.end {
        if settings[at..list.end].starts_with(SEPARATOR) {
            entries.push(start..at);
            start = at + SEPARATOR.len();
        }
        // A backslash takes the next byte with it, so `\\n` is no separator.
        at += if settings[at] == b'\\' { 2 } else { 1 };
    }
    entries.push(start..list.end);
    entries
}

/// The entries of `list` that are not blank. `selected:` is an index into these.
pub fn numbered_entries(settings: &[u8], list: &Range<usize>) -> Vec<Range<usize>> {
    let mut entries = split_entries(settings, list);
    entries.retain(|entry| !is_blank(settings, entry));
    entries
}

pub fn parts(settings: &[u8], entry: &Range<usize>) -> Option<Parts> {
    let starts_word = |byte: &u8| !is_space(byte) && *byte != b'-';
    let mut name = None;
    let mut at = entry.start;
    loop {
        at += settings[at..entry.end].iter().position(starts_word)?;
        let word = first_word(&settings[at..entry.end])?;
        let place = at..at + word.len();
        at = place.end;
        if word.starts_with(b"\"") {
            name = Some(place);
        } else if !word.ends_with(b":") {
            return Some(Parts {
                name,
                program: place,
            });
        }
    }
}

/// The word that `bytes` start with, including its quotes. There is none if a quote is left open.
fn first_word(bytes: &[u8]) -> Option<&[u8]> {
    let after = |quote| Some(bytes[1..].iter().position(|&byte| byte == quote)? + 2);
    let space_from = |start| (start..bytes.len()).find(|&at| is_space(&bytes[at]));
    let len = match bytes[0] {
        b'"' => after(b'"')?,
        // These quotes are the shell's, whose words run on after them.
        b'\'' => space_from(after(b'\'')?).unwrap_or(bytes.len()),
        _ => space_from(0).unwrap_or(bytes.len()),
    };
    Some(&bytes[..len])
}

pub fn is_blank(settings: &[u8], entry: &Range<usize>) -> bool {
    settings[entry.clone()].iter().all(is_space)
}

/// The text of `entry`, without the space and the continuation that lead up to it.
pub fn trimmed<'a>(settings: &'a [u8], entry: &Range<usize>) -> &'a [u8] {
    let text = &settings[entry.clone()];
    let indent = text.iter().take_while(|byte| is_space(byte)).count();
    text[indent..].trim_ascii_end()
}

/// A backslash counts as space, because within an entry it only continues the line.
fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b'\\'
}
