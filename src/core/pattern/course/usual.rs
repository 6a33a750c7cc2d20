//! The layouts that are tried when the user gives none.

use crate::core::pattern::Layout;

/// Each of some headers, with each of some bodies.
type Group = (&'static [&'static str], &'static [&'static str]);

/// They are tried in this order.
#[rustfmt::skip]
pub const USUAL: [Group; 5] = [
    (&["rows columns", "columns rows"], &["grid", "steps grid", "_ _ grid"]),
    (&["side", "side steps", "steps rows columns"], &["grid"]),
    (PAIR_HEADERS, &["row-column"]),
    (PAIR_HEADERS, &["row-column from-1", "column-row"]),
    (&[""], &["grid"]),
];
const PAIR_HEADERS: &[&str] = &[
    "rows columns",
    "rows columns steps count",
    "rows columns count",
    "rows columns steps",
    "side count",
    "count",
    "side",
    "",
];
/// These are never chosen, since too many files fit them by chance. An error may offer them.
pub const UNUSUAL: [Group; 3] = [
    (
        &["rows columns alive", "_ side", "_", "_ _", "_ _ _"],
        &["grid", "grid _"],
    ),
    (&["", "rows columns", "side"], &["grid _", "flat"]),
    (
        &["columns rows", "side steps", "side steps count", "_"],
        &["row-column"],
    ),
];
/// The commonest layouts, which are read without a note.
const PLAIN: [&str; 5] = [
    "grid",
    "rows columns grid",
    "rows columns row-column",
    "rows columns count row-column",
    "rows columns steps count row-column",
];

pub fn layouts(groups: &[Group]) -> Vec<Layout> {
    let mut layouts = Vec::new();
    for (headers, bodies) in groups {
        for header in *headers {
            let words = bodies.iter().map(|body| format!("{header} {body}"));
            layouts.extend(words.flat_map(|words| words.parse()));
        }
    }
    layouts
}

pub fn is_plain(layout: &Layout) -> bool {
    PLAIN
        .iter()
        .any(|words| words.parse().is_ok_and(|plain: Layout| plain == *layout))
}
