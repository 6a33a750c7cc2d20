//! One web page that needs no network. It holds each board's generations as data, which the modules
//! in `script/` play, explain, or have a student work out.

mod controls;
mod future;
mod key;
mod markup;
mod picture;
mod recording;
mod wording;

use std::io::Write;

use serde_json::{Value, json};

use markup::{opaque, quoted};
use recording::Recording;

use crate::core::base::Result;
use crate::core::render::{HIGHLIGHT, MAX_BOARD_TOLD, MAX_PLACES_TOLD, NEIGHBOUR};
use crate::export::settings::Settings;
use crate::export::timeline::Timeline;
use crate::export::{Listener, Section};

const STYLE: &str = include_str!("style.css");
/// Each comes after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("script/data.js"),
    include_str!("script/dom.js"),
    include_str!("script/generation.js"),
    include_str!("script/sentences.js"),
    include_str!("script/grid.js"),
    include_str!("script/picture.js"),
    include_str!("script/player.js"),
    include_str!("script/practice.js"),
    include_str!("script/main.js"),
];

pub fn write(out: &mut dyn Write, sections: &[Section], listener: &dyn Listener) -> Result<()> {
    let settings = &sections[0].plan.settings;
    let is_practice = sections
        .iter()
        .any(|section| section.plan.settings.is_worksheet);
    let record = |section| Recording::new(section, listener);
    let recordings = sections.iter().map(record).collect::<Result<Vec<_>>>()?;
    let timeline = Timeline::of(&Vec::from_iter(
        sections.iter().map(|section| &section.plan),
    ));

    write_head(out, settings)?;
    let class = if is_practice { "practice" } else { "player" };
    let title_class = if settings.annotations.title.is_some() {
        "title"
    } else {
        "unseen"
    };
    writeln!(out, r#"<main class="{class}">"#)?;
    writeln!(
        out,
        r#"<h1 class="{title_class}" dir="auto">{}</h1>"#,
        quoted(settings.document_title())
    )?;
    picture::write_all(out, &recordings, is_practice)?;
    writeln!(out, r#"<div id="panel">"#)?;
    match is_practice {
        true => controls::write_for_practice(out, settings)?,
        false => controls::write_for_playing(out, &recordings, &timeline)?,
    }
    key::write_all(out, &recordings, is_practice)?;
    if let Some(caption) = &settings.annotations.caption {
        writeln!(out, r#"<p id="caption" dir="auto">{}</p>"#, quoted(caption))?;
    }
    writeln!(
        out,
        r#"</div><p id="spoken" class="unseen" aria-live="polite"></p></main>"#
    )?;
    picture::write_symbols(out, settings)?;

    // With no `<` in it, nothing in a user's words can end the element.
    let data = data(&recordings, timeline, is_practice)
        .to_string()
        .replace('<', r"\u003c");
    writeln!(
        out,
        r#"<script id="data" type="application/json">{data}</script>"#
    )?;
    // Joined, the modules are one, and need not import each other.
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let script = Vec::from_iter(lines.filter(|line| !line.starts_with("import "))).join("\n");
    Ok(writeln!(
        out,
        "<script type=\"module\">\n{script}\n</script>\n</html>"
    )?)
}

fn write_head(out: &mut dyn Write, settings: &Settings) -> Result<()> {
    let language = settings.annotations.words.language_tag();
    let title = quoted(settings.document_title());
    let paper = opaque(settings.shading.page);
    let ink = paper.ink();
    let scheme = if ink.luminance() > paper.luminance() {
        "dark"
    } else {
        "light"
    };
    Ok(writeln!(
        out,
        r#"<!DOCTYPE html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ color-scheme: {scheme}; --paper: {paper}; --ink: {ink}; --highlight: {HIGHLIGHT}; --neighbour: {NEIGHBOUR}; }}
{STYLE}</style>"#
    )?)
}

/// `script/data.js` gives the type of this.
fn data(recordings: &[Recording], mut timeline: Timeline, is_practice: bool) -> Value {
    let settings = &recordings[0].plan().settings;
    // A run that goes on has no end to dwell on.
    if settings.options.pause.is_none() && recordings.iter().all(|own| own.future.repeat.is_some())
    {
        timeline.timing.pause = timeline.timing.tail_hold;
    }
    let words = settings.annotations.words.all();
    json!({
        "isPractice": is_practice,
        "fps": timeline.fps(),
        "holds": Vec::from_iter((0..timeline.count).map(|index| timeline.hold(index))),
        "once": settings.options.once == Some(true),
        "autoplay": !recordings.iter().any(|own| own.plan().flashes),
        "explain": recordings.iter().any(|own| own.has_marks() && own.plan().settings.annotations.explain),
        "maxPlacesTold": MAX_PLACES_TOLD,
        "maxBoardTold": MAX_BOARD_TOLD,
        "words": Value::from_iter(words),
        "boards": Value::from_iter(recordings.iter().map(Recording::data)),
    })
}
