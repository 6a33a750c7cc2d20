//! Adding lifereel to the `programs:` list of `~/.xscreensaver`, and taking it out again.
//!
//! The user keeps every other saver, and `selected:` goes on meaning the same one.

pub mod choice;
mod defaults;
mod syntax;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::path::Path;

pub use defaults::Defaults;
use syntax::{CONTINUATION, SEPARATOR};

use crate::core::base::{Result, fail};

const KEY: &str = "programs";
/// The name that marks the entry as the installed one. `xscreensaver-settings` keeps it when it
/// rewrites the file, because it differs from the `Lifereel` that it would make up.
const NAME: &str = "\"lifereel\"";
/// What comes before the text of each entry that lifereel writes.
const NEW_LINE: &str = "\\\n\t\t";

/// Whether XScreenSaver can use a program at `path`.
///
/// It looks for a file named by all that precedes a command's first space, quotes included. If
/// there is none, it greys the saver out and never picks it. So the path must need no quotes.
pub fn can_run(path: &Path) -> bool {
    path.to_str().is_some_and(is_plain)
}

fn is_plain(text: &str) -> bool {
    text.chars()
        .all(|c| c.is_alphanumeric() || "/._-+@,%~".contains(c))
}

/// Whether any entry runs lifereel, whoever wrote it.
pub fn has_lifereel(settings: &[u8]) -> bool {
    find_lifereel(settings).is_some()
}

/// Returns `settings` with an entry that runs `binary`.
///
/// XScreenSaver selects entries by number, so a new one goes last and leaves the numbers alone.
pub fn with_lifereel(settings: &[u8], binary: &Path, defaults: &Defaults) -> Result<Vec<u8>> {
    refuse_crlf(settings)?;
    if let Some(entry) = find_lifereel(settings) {
        return match broken_path(settings, &entry) {
            // The rest of the entry stays, because its flags are the user's.
            Some(path) => Ok(spliced(settings, path, command(binary)?.as_bytes())),
            None => Ok(settings.to_vec()),
        };
    }
    let entry = format!("{NEW_LINE}{NAME} \t{} --root\t\t\t\t    ", command(binary)?);
    let edited = match syntax::find_value(settings, KEY) {
        Some(list) => with_last_entry(settings, &list, entry.as_bytes()),
        None => with_new_list(settings, entry.as_bytes(), defaults),
    };
    if !has_lifereel(&edited) {
        fail!("the last line ends with a backslash, which would swallow a new one; delete it");
    }
    Ok(edited)
}

/// Returns `settings` without the entry that [`with_lifereel`] added.
pub fn without_lifereel(settings: &[u8], defaults: &Defaults) -> Result<Vec<u8>> {
    if String::from_utf8_lossy(settings).contains(NAME) {
        refuse_crlf(settings)?;
    }
    let Some(list) = syntax::find_value(settings, KEY) else {
        return Ok(settings.to_vec());
    };
    let entries = syntax::numbered_entries(settings, &list);
    let ours: Vec<usize> = (0..entries.len())
        .filter(|&number| is_installed_entry(settings, &entries[number]))
        .collect();
    let number = match ours[..] {
        [] => return Ok(settings.to_vec()),
        [number] => number,
        _ => fail!(
            "{} entries are named {NAME}, and install adds only one; give your own another name",
            ours.len()
        ),
    };
    let is_last = number + 1 == entries.len();
    if is_last && is_own_list(settings, &list, number, defaults) {
        return Ok(spliced(settings, whole_line(settings, &list), b""));
    }
    let cut = with_separator(settings, &list, &entries[number]);
    let edited = spliced(settings, cut, b"");
    if is_last {
        Ok(edited)
    } else {
        Ok(with_same_selection(&edited, number))
    }
}

fn refuse_crlf(settings: &[u8]) -> Result<()> {
    if settings.windows(2).any(|pair| pair == b"\r\n") {
        fail!(
            "its lines end with CRLF, and XScreenSaver cannot read a list over such lines; \
             convert it with `perl -pi -e 's/\\r$//' ~/.xscreensaver`, and try again"
        );
    }
    Ok(())
}

fn command(binary: &Path) -> Result<String> {
    let path = binary.display();
    if !can_run(binary) {
        fail!(
            "XScreenSaver greys out a program with a space or a special character in its path, \
             as {path} has; copy lifereel to a folder such as /usr/local/bin, and run it from there"
        );
    }
    Ok(path.to_string())
}

/// Finds the installed entry, or else the first that runs lifereel.
fn find_lifereel(settings: &[u8]) -> Option<Range<usize>> {
    let list = syntax::find_value(settings, KEY)?;
    let entries = syntax::numbered_entries(settings, &list);
    let installed = entries
        .iter()
        .find(|entry| is_installed_entry(settings, entry));
    let by_hand = || entries.iter().find(|entry| runs_lifereel(settings, entry));
    installed.or_else(by_hand).cloned()
}

fn runs_lifereel(settings: &[u8], entry: &Range<usize>) -> bool {
    syntax::parts(settings, entry).is_some_and(|parts| {
        unquoted(&settings[parts.program]).rsplit('/').next() == Some("lifereel")
    })
}

/// The installed entry has lifereel's name and a full path. Its flags are the user's to change.
fn is_installed_entry(settings: &[u8], entry: &Range<usize>) -> bool {
    syntax::parts(settings, entry).is_some_and(|parts| {
        let name = parts.name.map(|name| &settings[name]);
        name == Some(NAME.as_bytes()) && unquoted(&settings[parts.program]).starts_with('/')
    })
}

fn unquoted(word: &[u8]) -> String {
    String::from_utf8_lossy(word).trim_matches('\'').to_owned()
}

/// Finds the program's path in `entry` if no file is there, or if it has the installed entry greyed
/// out.
fn broken_path(settings: &[u8], entry: &Range<usize>) -> Option<Range<usize>> {
    let place = syntax::parts(settings, entry)?.program;
    let word = &settings[place.clone()];
    let path = unquoted(word);
    // A path that starts with `~` or `$HOME` means something only to a shell, so it is not judged.
    let has_gone = path.starts_with('/') && !Path::new(&path).exists();
    let is_greyed_out = word.starts_with(b"'") && is_installed_entry(settings, entry);
    (has_gone || is_greyed_out).then_some(place)
}

fn with_last_entry(settings: &[u8], list: &Range<usize>, entry: &[u8]) -> Vec<u8> {
    let entries = syntax::split_entries(settings, list);
    let last = &entries[entries.len() - 1];
    if syntax::is_blank(settings, last) {
        let insertion = [entry, SEPARATOR].concat();
        spliced(settings, last.start..last.start, &insertion)
    } else {
        let end = before_continuation(settings, last.end);
        spliced(settings, end..end, &[SEPARATOR, entry].concat())
    }
}

/// Appends a list of the `defaults` and `entry`. The file ends with a newline only if it did
/// before, so that uninstalling can restore it exactly.
fn with_new_list(settings: &[u8], entry: &[u8], defaults: &Defaults) -> Vec<u8> {
    let line = [KEY.as_bytes(), b":", &opening(defaults), entry, SEPARATOR].concat();
    if settings.is_empty() || settings.ends_with(b"\n") {
        [settings, &line, b"\n"].concat()
    } else {
        [settings, b"\n", &line].concat()
    }
}

/// What precedes lifereel's entry in a list that it began.
fn opening(defaults: &Defaults) -> Vec<u8> {
    let mut text = b" ".to_vec();
    for entry in &defaults.0 {
        text.extend([NEW_LINE.as_bytes(), entry, b" ", SEPARATOR].concat());
    }
    text
}

/// Whether all that precedes lifereel's entry, which has this `number`, is just as lifereel wrote
/// it. Without the list, the user then has the same savers.
fn is_own_list(settings: &[u8], list: &Range<usize>, number: usize, defaults: &Defaults) -> bool {
    let none = Defaults::default();
    let copied = if number == 0 { &none } else { defaults };
    let start = [&opening(copied), NEW_LINE.as_bytes(), NAME.as_bytes()].concat();
    number == copied.0.len() && settings[list.clone()].starts_with(&start)
}

/// The `list` with its key, and the one newline that was added with them.
fn whole_line(settings: &[u8], list: &Range<usize>) -> Range<usize> {
    let newline_before = settings[..list.start]
        .iter()
        .rposition(|&byte| byte == b'\n');
    if list.end < settings.len() {
        newline_before.map_or(0, |at| at + 1)..list.end + 1
    } else {
        newline_before.unwrap_or(0)..list.end
    }
}

/// The bytes to cut in order to remove `entry` from `list`.
fn with_separator(settings: &[u8], list: &Range<usize>, entry: &Range<usize>) -> Range<usize> {
    if entry.end < list.end {
        return entry.start..entry.end + SEPARATOR.len();
    }
    // The last entry has no separator after it, so the one before it goes instead.
    let start = entry.start.saturating_sub(SEPARATOR.len()).max(list.start);
    start..before_continuation(settings, entry.end)
}

/// Has `selected:` follow its saver, now that those after the entry numbered `removed` have moved
/// up. If it was that entry, none is selected, which XScreenSaver writes as -1.
fn with_same_selection(settings: &[u8], removed: usize) -> Vec<u8> {
    let Some(value) = syntax::find_value(settings, "selected") else {
        return settings.to_vec();
    };
    let text = String::from_utf8_lossy(&settings[value.clone()]);
    let number = match text.trim().parse::<usize>() {
        Ok(selected) if selected > removed => (selected - 1).to_string(),
        Ok(selected) if selected == removed => "-1".to_owned(),
        _ => return settings.to_vec(),
    };
    let text = text.replace(text.trim(), &number);
    spliced(settings, value, text.as_bytes())
}

/// Moves `end` back over a continuation, if one is there. A list may end with a continuation and a
/// blank line, and should still do so after an edit.
fn before_continuation(settings: &[u8], end: usize) -> usize {
    if settings[..end].ends_with(CONTINUATION) {
        end - CONTINUATION.len()
    } else {
        end
    }
}

/// A copy of `bytes` with `insertion` in place of the `cut`.
fn spliced(bytes: &[u8], cut: Range<usize>, insertion: &[u8]) -> Vec<u8> {
    [&bytes[..cut.start], insertion, &bytes[cut.end..]].concat()
}
