//! A still of each scene. They are made out of sight, one at a time, and only once they are wanted.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use image::imageops::{self, FilterType};
use image::{ImageBuffer, Rgba};

use super::sample::{self, SEED};
use crate::core::base::{Color, Progress, Raster, Result, Size, Task};
use crate::core::render::Theme;
use crate::saver::config::Entry;
use crate::saver::playlist::Seed;
use crate::saver::scene::Scene;
use crate::saver::scene::start::SceneRequest;

/// Each is played on a screen of this size, whose cells have room for their look.
const SCREEN: Size = Size::new(760, 430);

/// It is kept at this size, which is enough for a display at 250%.
const KEPT: Size = Size::new(380, 215);

#[derive(Default)]
pub struct Thumbnails {
    /// These are by the scene's index. One that cannot be played has none.
    stills: HashMap<usize, Option<Still>>,
    making: Option<(usize, Task<Raster<Color>>)>,
}

struct Still {
    whole: Raster<Color>,
    shrunk: RefCell<Arc<Raster<Color>>>,
}

impl Thumbnails {
    /// Takes in any that is ready, and says whether there was one. It then starts on the first that
    /// is missing of those `wanted`, and gives up on one that no longer is.
    pub fn update<'a>(
        &mut self,
        wanted: impl Iterator<Item = (usize, &'a Entry, Theme)>,
    ) -> Result<bool> {
        let made = self
            .making
            .as_mut()
            .and_then(|(index, task)| Some((*index, task.poll()?)));
        let has_news = made.is_some();
        let still = |whole| Still {
            whole,
            shrunk: RefCell::default(),
        };
        self.stills
            .extend(made.map(|(index, outcome)| (index, outcome.ok().map(still))));

        let missing = Vec::from_iter(wanted.filter(|(index, ..)| !self.stills.contains_key(index)));
        self.making
            .take_if(|(own, _)| missing.iter().all(|(index, ..)| index != own));
        if let (None, Some(&(index, entry, theme))) = (&self.making, missing.first()) {
            let entry = entry.clone();
            self.making = Some((
                index,
                Task::start(move |progress| still_of(entry, theme, progress))?,
            ));
        }
        Ok(has_news)
    }

    pub fn is_busy(&self) -> bool {
        self.making.is_some()
    }

    pub fn picture(&self, index: usize, size: Size) -> Option<Arc<Raster<Color>>> {
        let still = self.stills.get(&index)?.as_ref()?;
        let mut shrunk = still.shrunk.borrow_mut();
        if shrunk.size() != size {
            *shrunk = resized(&still.whole, size).into();
        }
        Some(shrunk.clone())
    }
}

fn still_of(entry: Entry, theme: Theme, progress: &dyn Progress) -> Result<Raster<Color>> {
    let request = SceneRequest {
        entry,
        seed: Seed {
            number: SEED,
            is_final: false,
        },
        preferences: sample::preferences(theme),
        screen: SCREEN,
        backdrop: None,
    };
    let screen = Scene::new(request, progress)?
        .picture()
        .cells
        .painted(SCREEN);
    Ok(resized(&screen, KEPT))
}

fn resized(picture: &Raster<Color>, size: Size) -> Raster<Color> {
    let Size { width, height } = picture.size();
    let bytes: &[u8] = bytemuck::cast_slice(picture.values());
    let source = ImageBuffer::<Rgba<u8>, _>::from_raw(width as u32, height as u32, bytes)
        .expect("it has every pixel");
    let resized = imageops::resize(
        &source,
        size.width as u32,
        size.height as u32,
        FilterType::CatmullRom,
    );
    let colors = resized
        .pixels()
        .map(|pixel| Color(u32::from_ne_bytes(pixel.0)));
    Raster::new(size, colors.collect())
}
