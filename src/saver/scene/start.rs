//! Trying seeds out of sight, and choosing one that is worth showing.

use std::sync::Arc;

use super::geometry::Geometry;
use super::liveliness::Liveliness;
use super::settings::{Preferences, SceneSettings};
use crate::core::automaton::World;
use crate::core::base::{Budget, Color, Progress, Rect, Result, Rng, Size};
use crate::core::preset::Preset;
use crate::saver::config::Entry;
use crate::saver::playlist::Seed;

const MAX_TRIES: usize = 16;

/// A seed will do if it stays lively for this share of its scene, or else for this many steps.
const SHARE_TO_LAST: f64 = 0.7;
const STEPS_TO_LAST: u64 = 600;

/// A seed is looked at this many times on the way.
const LOOKS: u64 = 12;

/// The commonest oscillators all come round in this many steps, so they do not pass for movement.
const CYCLE: u64 = 30;

/// A seed is a dud if under half this share of it ever moves.
const MIN_PROMISE: f32 = 0.2;

/// On the open plane, what goes this many cells beyond the opening has escaped.
const ESCAPE: i64 = 64;

/// One seed's trial may take about a twentieth of a second. A giant gets none.
const TRIAL: Budget = Budget::new(500 << 20);
const MAX_CELLS: usize = 1 << 20;

/// What a scene is made from.
pub struct SceneRequest {
    pub entry: Entry,
    pub seed: Seed,
    pub preferences: Preferences,
    pub screen: Size,
    /// The colour behind the scene before, if there was one.
    pub backdrop: Option<Color>,
}

/// One showing of a preset. The seed and the screen decide all of it.
pub struct Start {
    pub seed: u64,
    pub preset: Preset,
    pub settings: SceneSettings,
    pub geometry: Geometry,
    /// The board before any step.
    pub opening: Arc<World>,
    /// For the choices that are still to be made.
    pub rng: Rng,
}

/// How a start did in its trial.
#[derive(Debug, Clone, Copy)]
pub struct Trial {
    /// The looks at which it was still lively.
    lively_looks: u64,
    /// The greatest share of its board that it filled.
    pub density: f64,
}

/// The start of the first seed that lasts, or else of the one that lasts longest.
pub fn choose(request: &SceneRequest, progress: &dyn Progress) -> Result<(Start, Option<Trial>)> {
    let preset = request.entry.preset()?;
    let seed = request.seed.number;
    let may_swap = !request.seed.is_final && preset.is_random() && preset.seed.is_none();
    let try_out = |seed| -> Result<_> {
        let start = Start::new(&preset, request, seed)?;
        let trial = start.trial();
        Ok((start, trial))
    };
    let score =
        |(_, trial): &(Start, Option<Trial>)| trial.map_or(LOOKS, |trial| trial.lively_looks);
    let mut best = try_out(seed)?;
    let mut seeds = Rng::new(seed.rotate_left(48));
    for tries in 1..MAX_TRIES {
        if !may_swap || score(&best) == LOOKS {
            break;
        }
        progress.report(tries as u64, MAX_TRIES as u64)?;
        let next = try_out(seeds.seed())?;
        if score(&next) > score(&best) {
            best = next;
        }
    }
    Ok(best)
}

impl Start {
    fn new(preset: &Preset, request: &SceneRequest, seed: u64) -> Result<Self> {
        // The soup has the seed itself, so these choices are made from another stream.
        let mut rng = Rng::new(seed.rotate_left(32) ^ 1);
        let preset = preset.varied(&mut rng);
        let geometry = Geometry::new(&preset, request.screen, &mut rng);
        Ok(Self {
            seed,
            settings: SceneSettings::resolve(&preset, &request.preferences),
            opening: geometry
                .opening(&preset, preset.seed.unwrap_or(seed), &mut rng)?
                .into(),
            preset,
            geometry,
            rng,
        })
    }

    /// There is none if the start is too large or too slow to try.
    fn trial(&self) -> Option<Trial> {
        let arena = match self.opening.surface().size() {
            Some(board) => board.into(),
            None => self.opening.bounds().grown(ESCAPE),
        };
        if arena.size().area() > MAX_CELLS {
            return None;
        }
        let SceneSettings {
            own_speed,
            own_max_time,
            unseen_steps,
            is_showpiece,
            ..
        } = self.settings;
        let gap = if is_showpiece { 2 } else { CYCLE };
        let length = ((SHARE_TO_LAST * own_speed * own_max_time) as u64).min(STEPS_TO_LAST);
        let mut budget = TRIAL;
        let mut world = self.opening.as_ref().clone();
        let mut go_to = |world: &mut World, step| {
            world.advance_towards(step, &mut budget).ok()?;
            (world.steps() >= step).then_some(())
        };
        let mut liveliness = Liveliness::expecting(MIN_PROMISE);
        let mut in_sight = Rect::default();
        let mut is_lively = true;
        let mut trial = Trial {
            lively_looks: 0,
            density: 0.0,
        };
        for look in 1..=LOOKS {
            go_to(
                &mut world,
                unseen_steps.saturating_add(length * look / LOOKS),
            )?;
            in_sight = in_sight.union(world.bounds().intersection(arena));
            let before = world.sample(in_sight, 1);
            let later = world.steps() + gap;
            go_to(&mut world, later)?;
            is_lively &= !liveliness.is_quiet(&before, &world.sample(in_sight, 1));
            trial.lively_looks += u64::from(is_lively);
            let density = world.population() as f64 / arena.size().area().max(1) as f64;
            trial.density = trial.density.max(density);
        }
        Some(trial)
    }
}
