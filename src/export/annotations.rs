//! The words and marks that go with an export's cells, and a font that has all of them.

use super::capabilities::Capabilities;
use super::{Feature, Listener};
use crate::core::automaton::StateKind;
use crate::core::base::Result;
use crate::core::base::words::{excerpt, printable};
use crate::core::preset::{ExportOptions, Preset, TextOrList};
use crate::core::render::Annotations;
use crate::core::render::font::Font;

/// A view that `follows` the action has no fixed cells to number or to mark.
pub fn annotations(
    preset: &Preset,
    options: &ExportOptions,
    can: Capabilities,
    follows: bool,
) -> Annotations {
    if !can.hold(Feature::Pictures) {
        return Annotations::default();
    }
    let is_sheet = can.hold(Feature::Panels);
    let label_forms: Vec<String> = match &options.label {
        Some(TextOrList::Text(form)) => vec![lines(form)],
        Some(TextOrList::List(forms)) => forms.iter().map(|form| lines(form)).collect(),
        None => Vec::new(),
    };
    let labels = options.labels.unwrap_or(true);
    // An animation with no labels is meant to be nothing but its cells.
    let has_room_for_a_legend = is_sheet || labels;
    let has_colors = preset.rule.state_kind() != StateKind::Ages;
    // Marks would give away the generation that a worksheet asks for.
    let explain = options.explain == Some(true) && !follows && options.worksheet != Some(true);
    Annotations {
        title: paragraph(&options.title),
        caption: paragraph(&options.caption),
        labels,
        label_forms,
        axes: options.axes == Some(true) && !follows,
        legend: explain || has_colors && has_room_for_a_legend,
        frame_width: options.frame.map(|frame| frame.width),
        explain,
        has_highlights: options.highlight.is_some()
            || options.neighbours.is_some()
            || options.track.is_some(),
        is_described: can.hold(Feature::Vectors),
        products: match &options.neighbours {
            Some(cells) if explain && preset.rule.strengths().is_some() => cells.0.len(),
            _ => 0,
        },
        words: preset.words.clone(),
        ..Annotations::default()
    }
}

pub fn warn_of_doubtful_words(annotations: &Annotations, listener: &dyn Listener) {
    if annotations.is_described && annotations.words.language().is_none() {
        listener.warn(&format!(
            "the language '{}' is no tag, so screen readers are told of none; in [words], write one such as es or pt-BR",
            excerpt(annotations.words.get("language"))
        ));
    }
    // A word in braces looks as if it would be filled in.
    let after_braces = annotations
        .label_forms
        .iter()
        .flat_map(|form| form.split('{').skip(1));
    let mut fields = after_braces.filter_map(|rest| Some(rest.split_once('}')?.0));
    let is_a_word = |field: &str| !field.is_empty() && field.chars().all(char::is_alphabetic);
    if let Some(field) = fields.find(|&field| field != "n" && is_a_word(field)) {
        listener.warn(&format!(
            "the label shows {{{}}} as it is written, since only {{n}} is filled in",
            excerpt(field)
        ));
    }
}

/// `text` with its line ends, and nothing else that is unsafe to show.
fn lines(text: &str) -> String {
    Vec::from_iter(text.lines().map(printable)).join("\n")
}

pub fn paragraph(text: &Option<String>) -> Option<String> {
    text.as_deref()
        .map(lines)
        .filter(|text| !text.trim().is_empty())
}

pub fn font(
    preset: &Preset,
    options: &ExportOptions,
    annotations: &Annotations,
    heading: Option<&str>,
    listener: &dyn Listener,
) -> Result<Font> {
    let Annotations {
        title,
        caption,
        label_forms,
        words,
        ..
    } = annotations;
    let mut text = words.replaced() + heading.unwrap_or_default();
    text.extend(
        title
            .iter()
            .chain(caption)
            .chain(label_forms)
            .map(String::as_str),
    );
    text.extend(
        preset
            .rule
            .listed_states()
            .map(|state| preset.rule.label(state).name.as_str()),
    );
    let font = Font::for_words(&text, options.font.as_deref())?;
    let missing = font.missing(&text);
    if !missing.is_empty() {
        listener.warn(&format!(
            "no font here has a glyph for '{}', which may show as empty boxes; give a --font that has",
            excerpt(&missing)
        ));
    }
    Ok(font)
}
