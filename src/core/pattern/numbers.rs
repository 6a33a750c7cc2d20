//! The values on a line: a size, a count or a place.

use super::lines::coordinate;

/// A line with more numbers than this is no header and no pair.
const MAX_NUMBERS: usize = 6;
const SEPARATORS: &str = " \t,;()[]{}\"x×";

/// The words of `line`, up to any comment at its end.
pub fn values_on(line: &str) -> impl Iterator<Item = &str> + Clone {
    let words = line.split(|character| SEPARATORS.contains(character));
    let is_a_comment = |word: &str| word.starts_with(['#', '!']) || word.starts_with("//");
    words
        .filter(|word| !word.is_empty())
        .take_while(move |word| !is_a_comment(word))
}

/// The few whole numbers that make up `line`, if it has some and nothing else.
pub fn numbers_on(line: &str) -> Option<Vec<i64>> {
    let numbers = values_on(line).take(MAX_NUMBERS + 1).map(whole_number);
    let numbers: Vec<i64> = numbers.collect::<Option<_>>()?;
    (1..=MAX_NUMBERS)
        .contains(&numbers.len())
        .then_some(numbers)
}

/// Whether `word` is a whole number, or one such as `0.25`.
pub fn is_a_number(word: &str) -> bool {
    whole_number(word).is_some()
        || word.starts_with(char::is_numeric) && word.contains('.') && word.parse::<f64>().is_ok()
}

/// Reads `-4`, or `4.0` and `4.0e+00` as numpy saves them. Digits with a leading zero are
/// a row of cells.
pub fn whole_number(word: &str) -> Option<i64> {
    match word.as_bytes() {
        [b'0', b'0'..=b'9', ..] | [b'-', b'0', ..] => None,
        [b'0'..=b'9', ..] if word.contains(['.', 'e', 'E']) && !word.ends_with('.') => {
            let number: f64 = word.parse().ok()?;
            (number.fract() == 0.0 && number < 1e12).then_some(number as i64)
        }
        [b'0'..=b'9' | b'-', ..] => coordinate(word),
        _ => None,
    }
}
