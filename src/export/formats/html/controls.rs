//! A page's buttons. They are hidden until the script has started, since they do nothing without it.

use std::io::Write;

use super::markup::quoted;
use super::recording::Recording;
use crate::core::base::Result;
use crate::core::render::numbered;
use crate::export::plan::MAX_SAFE_FPS;
use crate::export::settings::Settings;
use crate::export::timeline::Timeline;

/// Generations a second.
const RATES: [f64; 8] = [0.25, 0.5, 1.0, 2.0, 4.0, 6.0, 10.0, 15.0];

pub fn write_for_playing(
    out: &mut dyn Write,
    recordings: &[Recording],
    timeline: &Timeline,
) -> Result<()> {
    let settings = &recordings[0].plan().settings;
    let [restart, back, play, forward, speed, marks, generation, rate] = [
        "restart",
        "back",
        "play",
        "forward",
        "speed",
        "marks",
        "generation",
        "rate",
    ]
    .map(|key| quoted(settings.annotations.words.get(key)));
    let hidden_unless = |is_wanted| if is_wanted { "" } else { " hidden" };
    let if_it_moves = hidden_unless(timeline.count > 1);
    let if_it_has_marks = hidden_unless(recordings.iter().any(Recording::has_marks));
    let if_explained = hidden_unless(recordings.iter().any(|own| own.is_explained));
    let last = timeline.count - 1;
    let option = |fps: f64| format!(r#"<option value="{fps}">{}</option>"#, numbered(&rate, fps));
    let options: String = rates(timeline.fps()).into_iter().map(option).collect();
    write_notice(out, settings)?;
    Ok(writeln!(
        out,
        r#"<div id="controls" hidden>
<div class="buttons"{if_it_moves}>
<button id="restart" aria-keyshortcuts="Home">{restart}</button>
<button id="back" aria-keyshortcuts="ArrowLeft">{back}</button>
<button id="play" class="main" aria-keyshortcuts="Space">{play}</button>
<button id="forward" aria-keyshortcuts="ArrowRight">{forward}</button>
</div>
<div class="options">
<input id="slider" type="range" min="0" max="{last}" value="0" autocomplete="off" aria-label="{generation}"{if_it_moves}>
<select id="speed" autocomplete="off" aria-label="{speed}"{if_it_moves}>{options}</select>
<label{if_it_has_marks}><input id="marks" type="checkbox" autocomplete="off" aria-keyshortcuts="X">{marks}</label>
</div>
<p id="why" dir="auto" aria-live="polite"{if_explained}></p>
</div>"#
    )?)
}

pub fn write_for_practice(out: &mut dyn Write, settings: &Settings) -> Result<()> {
    let clear = quoted(settings.annotations.words.get("clear"));
    write_notice(out, settings)?;
    Ok(writeln!(
        out,
        r#"<div id="controls" hidden>
<p id="task" dir="auto"></p>
<div id="palette" role="radiogroup" aria-labelledby="task"></div>
<div class="buttons">
<span id="progress"></span>
<button id="clear">{clear}</button>
<button id="check" class="main"></button>
</div>
<div id="verdict" dir="auto" aria-live="polite"></div>
</div>"#
    )?)
}

/// Some course sites take scripts out, and `<noscript>` would not show there.
fn write_notice(out: &mut dyn Write, settings: &Settings) -> Result<()> {
    let notice = quoted(settings.annotations.words.get("no-script"));
    Ok(writeln!(out, r#"<p id="notice" dir="auto">{notice}</p>"#)?)
}

/// The page's `own` rate, and all others at which it is known not to flash any more than that.
fn rates(own: f64) -> Vec<f64> {
    let safe = RATES
        .into_iter()
        .filter(|&rate| rate <= own.max(MAX_SAFE_FPS) && rate != own);
    let mut rates = Vec::from_iter(safe.chain([own]));
    rates.sort_by(f64::total_cmp);
    rates
}
