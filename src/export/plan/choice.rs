//! The animation that suits a pattern, when nobody has given a length.

use super::story::Story;
use crate::core::analysis::{Fate, Forecast, Loop, LoopSearch};
use crate::core::automaton::World;
use crate::core::base::words::counted;
use crate::core::base::{Point, Progress, Result};
use crate::export::settings::Settings;

/// A longer period is sampled, if it has a divisor that leaves a fair share of this many frames.
const MAX_LOOP_FRAMES: u64 = 1000;
const MIN_SAMPLED_LOOP_FRAMES: u64 = 100;

pub enum Choice {
    /// One cycle, with this many steps from each frame to the next.
    Loop {
        cycle: Loop,
        every: u64,
    },
    Story(Story),
    /// The format's usual number of generations, for a reason that follows "since".
    Opening(&'static str),
}

impl Choice {
    pub const FOR_A_SOUP: Self = Self::Opening("it is a soup");

    /// Looks at what becomes of `first`, which is the first generation, for about a second at most.
    pub fn find(first: &World, settings: &Settings, progress: &dyn Progress) -> Result<Self> {
        let forecast = Forecast::of(first, None, progress)?;
        let has_a_loop = match forecast.fate {
            Fate::Unsettled => return Ok(Self::Opening("no end was found")),
            Fate::Growing { .. } => true,
            Fate::Extinct { .. } | Fate::Settled { .. } => false,
            repeating => repeating.after() == Some(0),
        };
        let choice = if has_a_loop {
            Self::of_a_loop(first, forecast, settings, progress)
        } else {
            Story::find(first, forecast.fate, settings, progress)?.map(Self::Story)
        };
        Ok(choice.unwrap_or(Self::Opening(match forecast.fate {
            Fate::Growing { .. } => "it grows without end",
            _ => "the whole does not suit these options",
        })))
    }

    fn of_a_loop(
        first: &World,
        forecast: Forecast,
        settings: &Settings,
        progress: &dyn Progress,
    ) -> Option<Self> {
        let search = LoopSearch {
            start: first,
            limit: None,
            view: settings.view,
            margin: settings.margin,
            progress,
        };
        // A camera that eases from place to place would not come back to where it began.
        let cycle = search.quick(forecast).filter(|_| !settings.follows)?;
        if cycle.shift != Point::ORIGIN && settings.annotations.marks_places() {
            return None;
        }
        let area = cycle.view.unwrap_or(first.extent().grown(settings.margin));
        let room = settings.max_frames_of(area.size());
        let frames = |every: u64| cycle.period / every;
        let mut strides = (1..=cycle.period).filter(|&every| cycle.period.is_multiple_of(every));
        let every = strides
            .find(|&every| frames(every) <= room.min(MAX_LOOP_FRAMES))
            .filter(|&every| frames(every) >= MIN_SAMPLED_LOOP_FRAMES)
            .unwrap_or(1);
        (frames(every) <= room).then_some(Self::Loop { cycle, every })
    }

    /// What was chosen, in words for the end of a sentence.
    pub fn describe(&self, settings: &Settings) -> String {
        match self {
            Self::Loop { cycle, .. } if cycle.period == 1 && cycle.shift == Point::ORIGIN => {
                cycle.what.to_owned()
            }
            Self::Loop { cycle, .. } => {
                format!("a loop of {} of period {}", cycle.what, cycle.period)
            }
            Self::Story(story) => story.describe(settings.number_from),
            Self::Opening(reason) => {
                let count = counted(settings.can.usual_generations, "generation");
                format!("its first {count}, since {reason}")
            }
        }
    }
}
