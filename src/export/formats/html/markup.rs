//! Words and colours as they may stand in a page.

use crate::core::base::Color;
use crate::export::formats::svg::escaped;

/// `text` as it may stand in an element or between the quotes of an attribute.
pub fn quoted(text: &str) -> String {
    escaped(text).replace('"', "&quot;")
}

/// A page is never transparent, since nobody knows what it will be shown over.
pub fn opaque(color: Color) -> Color {
    Color::from_channels(color.channels())
}
