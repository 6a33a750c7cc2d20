//! The rule in words and samples, for a student who has nothing but the page.

use std::io::Write;

use super::markup::quoted;
use super::recording::Recording;
use super::wording::{reason_in_words, state_name};
use crate::core::automaton::{Matrix, StateKind};
use crate::core::base::{Result, Size};
use crate::core::render::{Drawing, LegendEntry, Swatch, counted_marks, marks_note, state_entries};
use crate::export::formats::svg::write_item;
use crate::export::settings::Settings;

/// A swatch is drawn with this many units to the em.
const EM: f32 = 50.0;

/// Boards that have the same rule share its key. On a practice page each has its own, since one
/// shows at a time.
pub fn write_all(out: &mut dyn Write, recordings: &[Recording], is_practice: bool) -> Result<()> {
    let edges = recordings[0].plan().edges();
    let says_edges = is_practice || recordings.iter().all(|own| own.plan().edges() == edges);
    let mut told = Vec::new();
    for recording in recordings {
        let mut key = Vec::new();
        write_key(&mut key, recording, says_edges)?;
        if is_practice || !told.contains(&key) {
            let hidden = if is_practice && !told.is_empty() {
                " hidden"
            } else {
                ""
            };
            write!(out, r#"<div class="key" dir="auto"{hidden}>"#)?;
            out.write_all(&key)?;
            writeln!(out, "</div>")?;
            told.push(key);
        }
    }
    Ok(())
}

fn write_key(out: &mut dyn Write, recording: &Recording, says_edges: bool) -> Result<()> {
    let settings = &recording.plan().settings;
    let Settings { rule, shading, .. } = settings;
    let words = &settings.annotations.words;
    let touches = (rule.range(), rule.neighbourhood().len()) == (1, 8);
    let neighbours = words.get(if touches {
        "neighbours-touch"
    } else {
        "neighbours-other"
    });
    let mut facts = vec![neighbours.replace("{count}", &rule.neighbourhood().len().to_string())];
    facts.extend(says_edges.then(|| words.edges(recording.plan().edges()).to_owned()));
    facts.push(words.get("at-once").to_owned());
    let is_counted = rule.state_kind() == StateKind::Ages;
    match rule.strengths() {
        Some(matrix) => facts.push(
            words
                .get("rule-pressure")
                .replace("{threshold}", &matrix.threshold.to_string()),
        ),
        None if !is_counted || !recording.is_explained => {
            facts.push(words.get("rule").replace("{rule}", &rule.to_string()))
        }
        None if !rule.only_counts() => facts.push(
            words
                .get("arrangement")
                .replace("{rule}", &rule.to_string()),
        ),
        None => {}
    }
    // Elsewhere, a tap on a tied cell tells this.
    let needs_ties = settings.is_worksheet && rule.strengths().is_some();
    facts.extend(needs_ties.then(|| words.get("rule-ties").to_owned()));
    facts.extend((is_counted && rule.states() > 2).then(|| words.get("rule-dying").to_owned()));
    writeln!(out, "<p>{}</p>", quoted(facts.join(" ").trim()))?;

    match rule.strengths() {
        Some(matrix) => write_matrix(out, matrix, settings)?,
        None => write_list(
            out,
            "states",
            &state_entries(rule, shading, words, true),
            settings,
        )?,
    }
    if recording.is_explained {
        let entry = |(reason, sample, counts): (_, _, Vec<usize>)| LegendEntry {
            sample,
            words: reason_in_words(settings, reason, &counts),
        };
        let reasons = Vec::from_iter(counted_marks(rule).into_iter().map(entry));
        write_list(out, "reasons", &reasons, settings)?;
        writeln!(
            out,
            r#"<p class="note">{}</p>"#,
            quoted(&marks_note(rule, shading, words))
        )?;
    }
    Ok(())
}

fn write_list(
    out: &mut dyn Write,
    class: &str,
    entries: &[LegendEntry],
    settings: &Settings,
) -> Result<()> {
    if entries.is_empty() {
        return Ok(());
    }
    writeln!(out, r#"<ul class="{class}">"#)?;
    for entry in entries {
        write!(out, "<li>")?;
        write_swatch(out, entry.sample, settings)?;
        writeln!(out, "{}</li>", quoted(&entry.words))?;
    }
    Ok(writeln!(out, "</ul>")?)
}

fn write_swatch(out: &mut dyn Write, swatch: Swatch, settings: &Settings) -> Result<()> {
    let size = Size::new(
        (swatch.width() * EM) as usize,
        (Swatch::Cell(0).width() * EM) as usize,
    );
    let mut drawing = Drawing::clear(size);
    swatch.draw(&mut drawing, size.into(), &settings.shading);
    write!(
        out,
        r#"<svg viewBox="0 0 {} {}" aria-hidden="true">"#,
        size.width, size.height
    )?;
    drawing
        .items
        .iter()
        .try_for_each(|item| write_item(out, item))?;
    Ok(write!(out, "</svg>")?)
}

fn write_matrix(out: &mut dyn Write, matrix: &Matrix, settings: &Settings) -> Result<()> {
    let states = || settings.rule.listed_states();
    let name = |state| quoted(&state_name(settings, state));
    let presses_on = quoted(settings.annotations.words.get("presses-on"));
    write!(
        out,
        r#"<div class="matrix" tabindex="0"><table><tr><th scope="col">{presses_on} →</th>"#
    )?;
    for state in states() {
        write!(out, r#"<th scope="col">{}</th>"#, name(state))?;
    }
    for attacker in states() {
        write!(out, r#"<tr><th scope="row">"#)?;
        write_swatch(out, Swatch::Cell(attacker), settings)?;
        write!(out, "{}</th>", name(attacker))?;
        for defender in states() {
            write!(out, "<td>{}</td>", matrix.strength(attacker, defender))?;
        }
    }
    Ok(writeln!(out, "</table></div>")?)
}
