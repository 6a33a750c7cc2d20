//! What makes a sheet a worksheet: which panels are left empty, and the words that state the task.

use super::settings::Settings;
use super::{Listener, Section};
use crate::core::automaton::{Matrix, Reason, StateKind};
use crate::core::base::words::grouped;
use crate::core::base::{Error, Result, fail, limits};
use crate::core::render::{as_ranges, numbered};

/// Leaves only the earliest panel of each pattern filled in, and says what is to be done.
pub fn prepare(sections: &mut [Section]) {
    hide_answers(sections);
    let facts = Vec::from_iter(sections.iter().map(facts));
    let to_fill_in = || facts.iter().filter(|facts| !facts.is_empty());
    let Some(first) = to_fill_in().next() else {
        return;
    };
    let is_shared = |fact: &&String| to_fill_in().all(|facts| facts.contains(fact));
    let task = sections[0].plan.settings.annotations.words.get("task");
    let mut shared = vec![task.to_owned()];
    shared.extend(first.iter().filter(is_shared).cloned());
    add_lines(&mut sections[0].plan.settings.annotations.caption, shared);
    for (section, facts) in sections.iter_mut().zip(&facts) {
        let own = facts.iter().filter(|fact| !is_shared(fact));
        add_lines(&mut section.heading, own.cloned());
    }
}

/// Has each pattern go one generation at a time, up to the last that the worksheet asks for.
pub fn prepare_for_practice(sections: &mut Vec<Section>, listener: &dyn Listener) -> Result<()> {
    if sections
        .extract_if(.., |section| !section.plan.settings.is_worksheet)
        .count()
        > 0
    {
        listener.warn(
            "a practice page has only tasks, so it leaves out the boards that are no worksheet",
        );
    }
    let mut tasks: Vec<(Section, u64)> = Vec::new();
    for section in sections.drain(..) {
        let end = section.plan.last_step().max(section.plan.first_step + 1);
        match tasks
            .iter_mut()
            .find(|(task, _)| is_one_run(task, &section))
        {
            Some((task, last)) => {
                *last = section.plan.last_step().max(*last);
                if section.plan.first_step < task.plan.first_step {
                    *task = section;
                }
            }
            None => tasks.push((section, end)),
        }
    }
    let too_much = || {
        Error::new(format!(
            "a practice page has a limit of {} generations and {} cells a board; choose a smaller -n, --at, --size or --view",
            limits::PANELS,
            grouped(limits::PRACTICE_CELLS as u64)
        ))
    };
    for (mut section, last) in tasks {
        let plan = &mut section.plan;
        if let Some(reason) = plan.settings.rule.why_unexplained(plan.edges()) {
            fail!("a practice page could not explain these cells, since {reason}; write a .pdf");
        }
        if last - plan.first_step >= limits::PANELS {
            return Err(too_much());
        }
        plan.take_every_step_to(last, listener)?;
        if plan.area.size().area() > limits::PRACTICE_CELLS {
            return Err(too_much());
        }
        sections.push(section);
    }
    Ok(())
}

/// Whether one of them shows what a student is to find by working the other.
fn is_one_run(a: &Section, b: &Section) -> bool {
    let board = |section: &Section| (section.pattern, section.plan.surface());
    board(a) == board(b) && a.plan.settings.rule == b.plan.settings.rule
}

/// Says under the title that this is an answer key, and which `seed` its boards came from.
pub fn sign(first: &mut Settings, is_a_key: bool, seed: Option<u64>) {
    let words = &first.annotations.words;
    let answers = is_a_key.then(|| words.get("answers").to_owned());
    let seed = seed.map(|seed| numbered(words.get("seed"), seed));
    add_lines(
        &mut first.annotations.caption,
        answers.into_iter().chain(seed),
    );
}

/// Rows or panels that start from the same cells are one pattern, so a later one is an answer too.
fn hide_answers(sections: &mut [Section]) {
    let starts = Vec::from_iter(
        sections
            .iter()
            .map(|section| (section.pattern, section.plan.first_step)),
    );
    for section in sections {
        let is_later = |&(pattern, step): &(_, u64)| {
            pattern == section.pattern && step < section.plan.first_step
        };
        if section.plan.settings.is_worksheet {
            section.given_panels = usize::from(!starts.iter().any(is_later));
        }
    }
}

/// The rule and the edges of a section that is to be filled in, in sentences.
fn facts(section: &Section) -> Vec<String> {
    let settings = &section.plan.settings;
    if !settings.is_worksheet {
        return Vec::new();
    }
    let edges = settings.annotations.words.edges(section.plan.edges());
    vec![rule_in_words(settings), edges.to_owned()]
}

fn rule_in_words(settings: &Settings) -> String {
    let rule = &settings.rule;
    let words = &settings.annotations.words;
    if let Some(matrix) = rule.strengths() {
        return words
            .get("rule-matrix")
            .replace("{threshold}", &matrix.threshold.to_string())
            .replace("{neighbours}", &rule.neighbourhood().len().to_string())
            .replace("{strengths}", &strengths(matrix, settings));
    }
    let is_life_like = rule.state_kind() == StateKind::Ages && rule.states() == 2;
    let [born, survives] = [Reason::Born, Reason::Survives].map(|reason| rule.counts_for(reason));
    // Counts say it all only of the eight cells that touch, and only if there are some to name.
    let counts_say_it_all = is_life_like
        && rule.only_counts()
        && (rule.range(), rule.neighbourhood().len()) == (1, 8)
        && !born.is_empty()
        && !survives.is_empty();
    words
        .get(if counts_say_it_all {
            "rule-counts"
        } else {
            "rule"
        })
        .replace("{born}", &as_ranges(&born))
        .replace("{survives}", &as_ranges(&survives))
        .replace("{rule}", &rule.to_string())
}

/// Each strength that is not 0, as in `pink → blue: 1`.
fn strengths(matrix: &Matrix, settings: &Settings) -> String {
    let name = |state| {
        settings
            .annotations
            .words
            .state(settings.shading.name(state))
    };
    let mut all = Vec::new();
    for attacker in matrix.players() {
        for defender in settings.rule.listed_states() {
            let strength = matrix.strength(attacker, defender);
            if strength > 0 {
                // These spaces do not break, so that a line never ends within an entry.
                let (attacker, defender) = (name(attacker), name(defender));
                all.push(format!(
                    "{attacker}\u{a0}→\u{a0}{defender}:\u{a0}{strength}"
                ));
            }
        }
    }
    all.join(", ")
}

/// Words that have been replaced by nothing take no line.
fn add_lines(text: &mut Option<String>, lines: impl IntoIterator<Item = String>) {
    let lines = text.take().into_iter().chain(lines);
    let lines = Vec::from_iter(lines.filter(|line| !line.trim().is_empty()));
    *text = (!lines.is_empty()).then(|| lines.join("\n"));
}
