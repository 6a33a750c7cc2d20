//! Small helpers for the sentences that people read.

/// A quotation of this many characters leaves room on the line for the rest of a message.
const EXCERPT_CHARACTERS: usize = 40;
/// A word with more than one slip in this many letters is another word.
const LETTERS_PER_SLIP: usize = 4;

/// `text` with a space in place of each character that is unsafe to show.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, " ")
}

fn is_unprintable(character: char) -> bool {
    match character {
        // These break a line or change the direction in which it is read.
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        // XML forbids these, so they would spoil an SVG.
        '\u{fffe}' | '\u{ffff}' => true,
        _ => character.is_control(),
    }
}

/// The start of `text`, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    shortened(text, EXCERPT_CHARACTERS)
}

/// The first `characters` of `text`, with an ellipsis if any were left out.
pub fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A name with case and punctuation gone, so that `Gosper Gun` matches `gosper-gun`.
pub fn folded(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// The known name that `typed` is most like, if it is a slip of the finger or a part of one.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = folded(&excerpt(typed));
    let slips_allowed = (typed.len() / LETTERS_PER_SLIP).max(1);
    let distance = |name: &'a str| {
        let plain = folded(name);
        let slips = strsim::damerau_levenshtein(&typed, &plain);
        let is_a_part = |part: &str, whole: &str| {
            part.len() >= LETTERS_PER_SLIP && (whole.starts_with(part) || whole.ends_with(part))
        };
        let is_near = slips <= slips_allowed && slips < plain.len()
            || is_a_part(&typed, &plain)
            || is_a_part(&plain, &typed);
        is_near.then_some((slips, name))
    };
    let nearest = known.into_iter().filter_map(distance).min();
    nearest.map(|(_, name)| name)
}

/// What to put between a wrong name and the remedy: a suggestion if there is one.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, known).map_or(String::new(), |name| format!("did you mean '{name}'? "))
}

/// A time in the largest unit that divides it, such as "2 minutes" or "90 seconds".
pub fn as_time(seconds: u64) -> String {
    let divides = |&(unit, _): &(u64, &str)| seconds > 0 && seconds.is_multiple_of(unit);
    let (unit, name) = [(3600, "hour"), (60, "minute")]
        .into_iter()
        .find(divides)
        .unwrap_or((1, "second"));
    counted(seconds / unit, name)
}

/// A count with its noun, as in `1 step` and `2 steps`.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// Items as a sentence has them, such as `a, b or c`.
pub fn listed<'a>(items: impl IntoIterator<Item = &'a str>, conjunction: &str) -> String {
    match &Vec::from_iter(items)[..] {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        items => items.concat(),
    }
}

/// `text` as a field of CSV that no spreadsheet will run as a formula, whichever delimiter it
/// splits at.
pub fn csv_field(text: &str) -> String {
    let mut field = String::new();
    for part in text.split_inclusive([';', ',']) {
        if part
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@'])
        {
            field.push('\'');
        }
        field.push_str(part);
    }
    if field.contains([',', '"', ';']) {
        format!("\"{}\"", field.replace('"', "\"\""))
    } else {
        field
    }
}

/// A large number with its thousands set apart, as in `100,000`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A power of two by its exponent, as in `2^28`.
pub fn as_power(number: u64) -> String {
    debug_assert!(number.is_power_of_two());
    format!("2^{}", number.ilog2())
}

/// A whole number of mebibytes or gibibytes, as in `64 MiB`.
pub fn as_memory(bytes: usize) -> String {
    match bytes >> 30 {
        0 => format!("{} MiB", bytes >> 20),
        gibibytes => format!("{gibibytes} GiB"),
    }
}

/// A number with commas only if it could not be read at a glance without them.
pub fn legible(number: u64) -> String {
    if number < 10_000 {
        number.to_string()
    } else {
        grouped(number)
    }
}

/// Only a low speed keeps the fraction that halving leaves.
pub fn legible_speed(speed: f64) -> String {
    if speed < 10_000.0 {
        speed.to_string()
    } else {
        grouped(speed.round() as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_spelt_as_the_manual_spells_them() {
        assert_eq!(grouped(999), "999");
        assert_eq!(grouped(2_000_050), "2,000,050");
        assert_eq!(as_power(1 << 28), "2^28");
        assert_eq!(as_memory(64 << 20), "64 MiB");
        assert_eq!(as_memory(1 << 30), "1 GiB");
    }

    #[test]
    fn a_misspelling_finds_the_nearest_name() {
        let keys = ["name", "size", "seed", "edges", "generations"];
        assert_eq!(nearest("szie", keys), Some("size"));
        assert_eq!(nearest("Generation", keys), Some("generations"));
        assert_eq!(
            nearest("gosper", ["glider", "gosper-gun"]),
            Some("gosper-gun")
        );
    }

    #[test]
    fn another_word_altogether_finds_none() {
        assert_eq!(nearest("toad", ["tile-game", "foam", "totem"]), None);
        assert_eq!(nearest("rows", ["colors", "rule"]), None);
        assert_eq!(nearest("", ["at"]), None);
    }

    #[test]
    fn escape_codes_become_spaces() {
        assert_eq!(printable("a\x1b[2Jb\u{9b}"), "a [2Jb ");
    }
}
