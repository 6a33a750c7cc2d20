//! The ramps of exact pictures, which the rich ones start from.

use crate::core::automaton::{Rule, StateKind};
use crate::core::base::{Color, Result, fail};
use crate::core::render::roles;
use crate::core::render::theme::{Appearance, Hues, Theme};

/// A shade is one byte, so all the ramps together have no more colours than this.
pub const MAX_COLORS: usize = 256;

/// The frames in which a live cell goes from newborn to old.
const AGES: usize = 12;

/// The frames that a trail lasts unless somebody says.
pub const TRAIL: usize = 14;

/// A trail fades fast at first and slowly later, so that it is not mistaken for a live cell.
const FADE_CURVE: f32 = 0.7;

/// Every live cell has at least this contrast with every trail. It is what WCAG asks of graphics.
const TRAIL_CONTRAST: f32 = 3.0;

pub struct Ramps {
    /// For each state, its colours from a cell's first frame in that state until it stops changing.
    pub by_state: Vec<Vec<Color>>,
    /// What surrounds the board.
    pub page: Color,
}

/// The colours that a user gave.
struct OwnColors<'a> {
    cells: &'a [Color],
    empty: Option<Color>,
}

impl Ramps {
    pub fn new(rule: &Rule, appearance: &Appearance, theme: Theme) -> Result<Self> {
        let own = OwnColors::split(rule, appearance.colors.as_deref().unwrap_or_default())?;
        let trail = appearance.trail.map(usize::from);
        Ok(match rule.state_kind() {
            StateKind::Ages => Self::of_ages(rule.states(), theme, trail, &own),
            StateKind::Colors => Self::of_colors(rule, theme, trail, &own),
            StateKind::Roles => Self::of_roles(rule, theme, &own),
        })
    }

    fn of_ages(states: usize, theme: Theme, trail: Option<usize>, own: &OwnColors) -> Self {
        let page = own.empty.unwrap_or(theme.background);
        let alive = own.cells.get(..1).unwrap_or(theme.alive);
        let wake = match own.cells {
            [] => theme.wake,
            [only] => &[only.mix(page, 0.45), only.mix(page, 0.85)],
            [_, rest @ ..] => rest,
        };

        // Every state needs one colour. Ages have first call on the rest, and the trail second.
        let dying_states = states - 2;
        let spare = MAX_COLORS - states;
        let living = if alive.len() == 1 || trail == Some(0) || spare == 0 {
            vec![alive[alive.len() / 2]]
        } else {
            gradient(alive, AGES.min(1 + spare))
        };
        let has_trail_unasked = !theme.is_flat() && dying_states == 0;
        let trail = trail.unwrap_or(if has_trail_unasked { TRAIL } else { 0 });
        let trail = trail.min(1 + spare - living.len());

        // Dying states use up the wake, so a trail then starts from its last colour.
        let first_stop = if dying_states > 0 { wake.len() - 1 } else { 0 };
        let mut trail = fade(&wake[first_stop..], page, trail);
        if page.ink() == Color::WHITE {
            set_back(&mut trail, &living, page);
        }
        let mut by_state = vec![trail, living];
        for color in gradient(wake, dying_states) {
            by_state.push(vec![color]);
        }
        Self { by_state, page }
    }

    fn of_colors(rule: &Rule, theme: Theme, trail: Option<usize>, own: &OwnColors) -> Self {
        let count = rule.states() - 1;
        let labelled = |state| rule.label(state).color;
        let hues = match theme.hues {
            _ if !own.cells.is_empty() => own.cells.to_vec(),
            Hues::Along(stops) => gradient(stops, count),
            Hues::RulesOwn => {
                let hue = |state| labelled(state).unwrap_or(theme.alive[0]);
                rule.live_states().map(hue).collect()
            }
        };
        let rules_empty = labelled(0).filter(|_| theme.hues == Hues::RulesOwn);
        let empty = own.empty.or(rules_empty).unwrap_or(theme.background);

        // A wave is bright at its front and sinks behind. It sinks through the theme's deep
        // colour, because yellows and pinks that are merely darkened turn to mud.
        let depth = if theme.is_flat() || own.empty.is_some() {
            empty
        } else {
            Color::along(theme.wake, 0.6)
        };
        let trail = trail.unwrap_or(if theme.is_flat() { 0 } else { TRAIL });
        let ages = (1 + trail).min((MAX_COLORS - 1) / count);
        let mut by_state = vec![vec![empty]];
        for hue in hues {
            let stops = [
                hue,
                hue.mix(depth, 0.55),
                hue.mix(depth, 0.8).mix(empty, 0.25),
                hue.mix(depth, 0.85).mix(empty, 0.5),
            ];
            by_state.push(gradient(&stops, ages));
        }
        let clear = own.empty.filter(|&empty| empty == Color::TRANSPARENT);
        Self {
            by_state,
            page: clear.unwrap_or(theme.background),
        }
    }

    fn of_roles(rule: &Rule, theme: Theme, own: &OwnColors) -> Self {
        let colors = match own.cells {
            [] => roles::colors(rule, theme),
            cells => [&[own.empty.unwrap_or(theme.background)], cells].concat(),
        };
        // A dark board on a white page is a figure, but on a page that is nearly as dark it is a
        // patch. And a palette that is full of states has no room for another colour.
        let ground = colors[0];
        let stands_apart = ground.ink() != theme.background.ink() && colors.len() < MAX_COLORS;
        Self {
            by_state: colors.into_iter().map(|color| vec![color]).collect(),
            page: if stands_apart && ground != Color::TRANSPARENT {
                theme.background
            } else {
                ground
            },
        }
    }
}

impl<'a> OwnColors<'a> {
    /// A list has a colour for each live state, which the empty cell's colour may follow.
    fn split(rule: &Rule, colors: &'a [Color]) -> Result<Self> {
        let live_states = rule.states() - 1;
        let given = colors.len();
        let one_will_do = given == 1 && rule.state_kind() == StateKind::Ages;
        if ![0, live_states, live_states + 1].contains(&given) && !one_will_do {
            fail!(
                "the rule {rule} takes {live_states} colours in --colors or a preset's colors, \
                 one for each state, or {} with the empty cell's last, but the list has {given}",
                live_states + 1
            );
        }
        Ok(Self {
            cells: &colors[..given.min(live_states)],
            empty: colors.get(live_states).copied(),
        })
    }
}

/// A trail of `frames` frames along `stops`, and then the `page` itself.
pub fn fade(stops: &[Color], page: Color, frames: usize) -> Vec<Color> {
    let stops = [stops, &[page]].concat();
    let after = |age: usize| {
        let share = (age as f32 + FADE_CURVE) / (frames as f32 + FADE_CURVE);
        Color::along(&stops, share.powf(FADE_CURVE))
    };
    (0..frames).map(after).chain([page]).collect()
}

/// Dims a whole `trail` towards the `page` until the `living` stand out from it.
fn set_back(trail: &mut [Color], living: &[Color], page: Color) {
    const STEPS: u8 = 32;
    const FAINTEST: u8 = STEPS / 4;
    let stands_back = |color: Color| {
        let is_clear = |cell: &Color| cell.contrast(color) >= TRAIL_CONTRAST;
        living.iter().all(is_clear)
    };
    let share = |steps: u8| f32::from(steps) / f32::from(STEPS);
    let will_do = |&steps: &u8| {
        trail
            .iter()
            .all(|&color| stands_back(page.mix(color, share(steps))))
    };
    let steps = (FAINTEST..=STEPS).rev().find(will_do).unwrap_or(FAINTEST);
    for color in trail {
        *color = page.mix(*color, share(steps));
    }
}

/// `count` colours spread evenly along `stops`.
pub fn gradient(stops: &[Color], count: usize) -> Vec<Color> {
    if count == stops.len() {
        return stops.to_vec();
    }
    let gaps = count.saturating_sub(1).max(1) as f32;
    let color = |index: usize| Color::along(stops, index as f32 / gaps);
    (0..count).map(color).collect()
}
