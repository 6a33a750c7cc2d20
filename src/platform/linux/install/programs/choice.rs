//! The settings of `~/.xscreensaver` that say which saver plays, and when.

use super::{KEY, find_lifereel, spliced, syntax, whole_line};

const MODE: &str = "mode";
const SELECTED: &str = "selected";
const ONLY_ONE: &str = "one";

pub fn is_lifereel(settings: &[u8]) -> bool {
    let selected = text(settings, SELECTED).and_then(|number| number.parse().ok());
    text(settings, MODE).is_some_and(|mode| mode.eq_ignore_ascii_case(ONLY_ONE))
        && selected.is_some()
        && selected == number_of_lifereel(settings)
}

/// Returns `settings` with lifereel as the only saver, if it is in the list.
pub fn with_lifereel(settings: &[u8]) -> Vec<u8> {
    match number_of_lifereel(settings).filter(|_| !is_lifereel(settings)) {
        Some(number) => with_lines(
            settings,
            format!("{MODE}: {ONLY_ONE}\n{SELECTED}: {number}\n").as_bytes(),
        ),
        None => settings.to_vec(),
    }
}

/// The lines that make the choice, for [`with_lines`].
pub fn lines_of(settings: &[u8]) -> Vec<u8> {
    let line = |key: &str| {
        Some(
            [
                key.as_bytes(),
                b":",
                &settings[syntax::find_value(settings, key)?],
                b"\n",
            ]
            .concat(),
        )
    };
    [MODE, SELECTED]
        .into_iter()
        .filter_map(line)
        .flatten()
        .collect()
}

/// Returns `settings` with the choice that these `lines` make. A new line goes first, since the
/// last may be unfinished.
pub fn with_lines(settings: &[u8], lines: &[u8]) -> Vec<u8> {
    let with_key = |settings: Vec<u8>, key: &str| {
        let wanted = syntax::find_value(lines, key).map(|value| &lines[value]);
        match (syntax::find_value(&settings, key), wanted) {
            (Some(value), Some(wanted)) => spliced(&settings, value, wanted),
            (Some(value), None) => spliced(&settings, whole_line(&settings, &value), b""),
            (None, Some(wanted)) => [key.as_bytes(), b":", wanted, b"\n", &settings].concat(),
            (None, None) => settings,
        }
    };
    [SELECTED, MODE]
        .into_iter()
        .fold(settings.to_vec(), with_key)
}

pub fn is_true(settings: &[u8], key: &str) -> bool {
    text(settings, key)
        .is_some_and(|word| ["true", "on", "yes"].contains(&word.to_lowercase().as_str()))
}

/// A time is `H:MM:SS`, `M:SS`, or a number of minutes.
pub fn seconds(settings: &[u8], key: &str) -> Option<u64> {
    let time = text(settings, key)?;
    let add = |sum: u64, part: &str| {
        sum.checked_mul(60)?
            .checked_add(part.parse::<u32>().ok()?.into())
    };
    let sum = time.split(':').take(3).try_fold(0, add)?;
    Some(if time.contains(':') { sum } else { 60 * sum })
}

fn text(settings: &[u8], key: &str) -> Option<String> {
    let value = &settings[syntax::find_value(settings, key)?];
    Some(String::from_utf8_lossy(value).trim().to_owned())
}

fn number_of_lifereel(settings: &[u8]) -> Option<usize> {
    let ours = find_lifereel(settings)?;
    let entries = syntax::numbered_entries(settings, &syntax::find_value(settings, KEY)?);
    entries.iter().position(|entry| *entry == ours)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_choice_comes_back_byte_for_byte() {
        let list = "programs: maze \\n lifereel --root \\n";
        for (before, after) in [
            ("", ""),
            ("mode:\t\trandom\n", "\nselected:\t-1\n"),
            ("Mode: one\n", "\n"),
            ("", "\nselected: 0"),
        ] {
            let settings = format!("{before}{list}{after}").into_bytes();
            assert!(!is_lifereel(&settings));
            let chosen = with_lifereel(&settings);
            assert!(is_lifereel(&chosen));
            assert_eq!(text(&chosen, SELECTED).unwrap(), "1");
            assert_eq!(with_lines(&chosen, &lines_of(&settings)), settings);
        }
    }

    #[test]
    fn a_bare_time_is_in_minutes() {
        for (time, wanted) in [
            ("1:02:03", Some(3723)),
            ("2:30", Some(150)),
            ("7", Some(420)),
            ("soon", None),
        ] {
            assert_eq!(
                seconds(format!("timeout:\t{time}").as_bytes(), "timeout"),
                wanted
            );
        }
    }
}
