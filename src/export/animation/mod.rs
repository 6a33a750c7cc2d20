//! One plan, or several side by side, as a stream of pictures.

mod flashing;
mod following;
mod frame_size;
mod frame_source;
mod pane;
mod picture;
mod side_by_side;

use std::path::PathBuf;
use std::sync::Arc;

pub use flashing::slow_if_flashing;
pub use picture::Picture;

use frame_size::{choose_view, figure, frame_size};
use pane::Pane;
use side_by_side::SideBySide;

use super::settings::Settings;
use super::timeline::Timeline;
use super::{Listener, Plan, Section};
use crate::core::base::{Color, Raster, Result, Size, Unwatched, limits};
use crate::core::preset::Feature;
use crate::core::render::{Content, Drawing, Inks, Palette, Panel, TrueColor, paint};

/// The shades between ink and paper. They are few, since each one makes a GIF's codes longer.
const SMOOTHING_LEVELS: usize = 7;

/// A look's palette is made from this many frames, with about this many pixels of each.
const SAMPLED_FRAMES: u64 = 8;
const SAMPLED_PIXELS: usize = 20_000;

pub struct Animation<'a> {
    /// There is at least one.
    panes: Vec<Pane<'a>>,
    side_by_side: Option<SideBySide<'a>>,
    timeline: Timeline,
    listener: &'a dyn Listener,
    /// The size of each frame, in the middle of which the boards lie.
    size: Size,
    palette: Palette,
    /// There is more than one while a view glides, or a look blends, from one generation to the
    /// next.
    frames_a_generation: u64,
    pub fps: f64,
}

impl<'a> Animation<'a> {
    pub fn new(sections: &'a [Section], listener: &'a dyn Listener) -> Result<Self> {
        if let [only] = sections {
            return Self::of_one(&only.plan, listener)?.with_palette();
        }
        let (side_by_side, boards) = SideBySide::new(sections)?;
        let pane = |(section, (view, figure)): (&'a Section, _)| {
            Pane::new(&section.plan, view, figure, listener)
        };
        let panes = sections
            .iter()
            .zip(boards)
            .map(pane)
            .collect::<Result<_>>()?;
        Self::of_panes(panes, Some(side_by_side), listener)?.with_palette()
    }

    fn of_one(plan: &'a Plan, listener: &'a dyn Listener) -> Result<Self> {
        let view = choose_view(plan, listener)?;
        let pane = Pane::new(plan, view, figure(plan, view)?, listener)?;
        Self::of_panes(vec![pane], None, listener)
    }

    fn of_panes(
        panes: Vec<Pane<'a>>,
        side_by_side: Option<SideBySide<'a>>,
        listener: &'a dyn Listener,
    ) -> Result<Self> {
        let settings = &panes[0].plan.settings;
        let filled = side_by_side
            .as_ref()
            .map_or(panes[0].figure.size(), |own| own.size);
        let size = frame_size(settings, filled, listener)?;
        let mut inks = Inks::default();
        for pane in &panes {
            inks.add(pane.inks(size != filled));
        }
        let timeline = Timeline::of(&Vec::from_iter(panes.iter().map(|pane| pane.plan)));
        let pace = timeline.fps();
        let fastest = settings.can.fastest.unwrap_or(f64::INFINITY);
        if pace > fastest {
            listener.warn(&format!(
                "browsers will not play {pace} frames a second, so the rate is lowered to {fastest}"
            ));
        }
        let wanted = panes
            .iter()
            .map(|pane| pane.frames_a_generation(pace))
            .max();
        let frames_a_generation = wanted
            .unwrap_or(1)
            .min(limits::FRAMES / timeline.count)
            .max(1);
        Ok(Self {
            panes,
            side_by_side,
            timeline,
            listener,
            palette: inks.palette(SMOOTHING_LEVELS),
            size,
            frames_a_generation,
            fps: pace.min(fastest) * frames_a_generation as f64,
        })
    }

    fn settings(&self) -> &Settings {
        &self.panes[0].plan.settings
    }

    /// Generations a second.
    fn pace(&self) -> f64 {
        self.fps / self.frames_a_generation as f64
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn plays_once(&self) -> bool {
        self.settings().options.once == Some(true)
    }

    /// The seconds for which a `frame`, counted from 0, is held beyond its own time.
    pub fn hold(&self, frame: u64) -> f64 {
        let ends_a_generation = (frame + 1).is_multiple_of(self.frames_a_generation);
        match ends_a_generation {
            true => self.timeline.hold(frame / self.frames_a_generation),
            false => 0.0,
        }
    }

    pub fn count(&self) -> u64 {
        self.timeline.count * self.frames_a_generation
    }

    pub fn colors(&self) -> &[Color] {
        self.palette.colors()
    }

    pub fn title(&self) -> Option<&str> {
        self.settings().annotations.title.as_deref()
    }

    pub fn generations(&self) -> impl Iterator<Item = u64> {
        let leader = self.panes[self.timeline.leader].plan;
        (0..self.timeline.count).map(|index| leader.generation(leader.step(index)))
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        self.panes
            .iter()
            .flat_map(|pane| pane.plan.settings.inputs.clone())
            .collect()
    }

    /// Whether it has more colours than a palette holds.
    pub fn has_true_color(&self) -> bool {
        self.panes
            .iter()
            .any(|pane| pane.plan.settings.look.is_some())
    }

    /// Gives a look's palette the colours of frames from all through it, if the format has one.
    fn with_palette(mut self) -> Result<Self> {
        if !self.has_true_color() || !self.settings().can.hold(Feature::PartialFrames) {
            return Ok(self);
        }
        let mut samples = Vec::new();
        for pane in &self.panes {
            let mut source = pane.source(self.pace(), self.frames_a_generation, &Unwatched)?;
            let count = pane.plan.count * self.frames_a_generation;
            for frame in (0..count).step_by(count.div_ceil(SAMPLED_FRAMES) as usize) {
                if let Content::Painted { pixels, .. } = source.panel(frame)?.content {
                    let stride = (pixels.values().len() / SAMPLED_PIXELS) | 1;
                    samples.extend(pixels.values().iter().step_by(stride));
                }
            }
        }
        self.palette.fill_from(samples.into_iter());
        Ok(self)
    }

    /// Each picture in its own colours, with its generation.
    pub fn true_colors(&self) -> Result<impl Iterator<Item = Result<(u64, Raster<Color>)>>> {
        let mut palette = self.palette.clone();
        Ok(self.drawings()?.map(move |shown| {
            let (generation, drawing) = shown?;
            if !self.has_true_color() {
                return Ok((
                    generation,
                    palette
                        .render(&drawing)
                        .map(|index| self.colors()[usize::from(index)]),
                ));
            }
            let mut pixels = Raster::filled(self.size, Color::BLACK);
            paint(&mut pixels.canvas(), &mut TrueColor, &drawing.items);
            Ok((generation, pixels))
        }))
    }

    pub fn pictures(&self) -> Result<impl Iterator<Item = Result<Picture>>> {
        let stands_alone = self.settings().options.full_frames == Some(true)
            || self.colors().contains(&Color::TRANSPARENT);
        let mut palette = self.palette.clone();
        let mut before = None;
        Ok(self.drawings()?.map(move |shown| {
            let (generation, drawing) = shown?;
            let pixels = Arc::new(palette.render(&drawing));
            let before = before.replace(pixels.clone()).filter(|_| !stands_alone);
            Ok(Picture {
                generation,
                pixels,
                before,
            })
        }))
    }

    /// Each frame, with its generation.
    fn drawings(&self) -> Result<impl Iterator<Item = Result<(u64, Drawing)>>> {
        let mut sources = Vec::new();
        for (index, pane) in self.panes.iter().enumerate() {
            let listener = if index == self.timeline.leader {
                self.listener
            } else {
                &Unwatched
            };
            sources.push(pane.panels(self.pace(), self.frames_a_generation, listener)?);
        }
        let mut generations = self.generations();
        let mut generation = 0;
        Ok((0..self.count()).map(move |frame| {
            if frame.is_multiple_of(self.frames_a_generation) {
                generation = generations.next().unwrap_or(generation);
            }
            let panels = sources.iter_mut().map(|source| source(frame));
            Ok((generation, self.draw(panels.collect::<Result<_>>()?)?))
        }))
    }

    fn draw(&self, panels: Vec<Panel>) -> Result<Drawing> {
        let draw = |(pane, panel): (&Pane, Panel)| pane.figure.draw([panel]);
        let mut boards = Vec::from_iter(self.panes.iter().zip(panels).map(draw));
        let content = match &self.side_by_side {
            Some(side_by_side) => side_by_side.draw(boards)?,
            None => boards.remove(0),
        };
        if content.size == self.size {
            return Ok(content);
        }
        let mut frame = Drawing::new(self.size, self.settings().shading.page);
        let top = (self.size.height - content.size.height) / 2;
        frame.place_centred(content, top);
        Ok(frame)
    }
}
