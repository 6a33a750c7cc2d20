//! A plan as a stream of pictures.

use std::path::PathBuf;
use std::sync::Arc;

use super::frame_size::{choose_view, figure, frame_size};
use super::frame_source::FrameSource;
use super::panels::warn_if_merged;
use super::{Listener, Plan};
use crate::core::base::words::as_power;
use crate::core::base::{
    Color, Point, Raster, Rect, Result, Size, Unwatched, fail, limits, misuse,
};
use crate::core::playback::Region;
use crate::core::preset::Feature;
use crate::core::render::{
    Content, Drawing, Figure, Look, Palette, Panel, Shading, TrueColor, View, paint,
};

/// A gliding grid moves no more than this many pixels a frame, if the frame rate allows.
const SMOOTH_PIXELS: u64 = 2;

/// The shades between ink and paper. They are few, since each one makes a GIF's codes longer.
const SMOOTHING_LEVELS: usize = 7;

/// A look has up to this many frames a second where each one adds much to the file's size.
const MAX_STORED_FPS: f64 = 25.0;

/// A look's palette is made from this many frames, with about this many pixels of each.
const SAMPLED_FRAMES: u64 = 8;
const SAMPLED_PIXELS: usize = 20_000;

pub struct Animation<'a> {
    plan: &'a Plan,
    listener: &'a dyn Listener,
    view: View,
    /// Every cell that the view passes over.
    region: Region,
    figure: Figure,
    /// The size of each frame, in the middle of which the figure lies.
    size: Size,
    palette: Palette,
    /// There is more than one while the view glides, or a look blends, from one generation to the
    /// next.
    frames_a_generation: u64,
    pub fps: f64,
}

#[derive(Clone)]
pub struct Picture {
    pub generation: u64,
    pub pixels: Arc<Raster<u8>>,
    /// What is on the screen already, unless the picture is to stand alone.
    pub before: Option<Arc<Raster<u8>>>,
}

impl<'a> Animation<'a> {
    pub fn new(plan: &'a Plan, listener: &'a dyn Listener) -> Result<Self> {
        let settings = &plan.settings;
        if settings.annotations.axes && plan.travel() != Point::ORIGIN {
            misuse!(
                "--axes cannot number a view that follows a spaceship; leave out --axes or --loop"
            );
        }
        let view = choose_view(plan, listener)?;
        let has_grid = view.has_grid(settings.grid) && !settings.follows;
        let figure = figure(plan, view)?;
        let size = frame_size(settings, figure.size(), listener)?;
        let mut inks = figure.inks();
        let shows_the_page = size != figure.size() || settings.follows;
        inks.exact
            .extend(shows_the_page.then_some(settings.shading.page));
        if plan.is_a_speck() {
            listener.note("the view holds all that the pattern ever reaches, so its cells are tiny; --follow keeps to the action");
        }
        let region = Region {
            area: view.area.union(view.area.moved(plan.travel())),
            shrink: view.shrink,
        };
        if region.squares().area() > limits::BOARD_CELLS {
            let limit = limits::board_cells();
            fail!("the view would sweep past {limit}; choose a smaller --every");
        }
        warn_if_merged(view, listener);
        if let Some(look) = settings.look {
            check_look(look, view, region, settings.follows, listener)?;
            // Its colours are mixtures, which `with_palette` finds.
            inks.exact.drain(..settings.shading.colors.len());
            inks.exact
                .extend([settings.shading.color(0), settings.shading.page]);
        }

        let pace = plan.timing.fps;
        let fastest = settings.can.fastest.unwrap_or(f64::INFINITY);
        if pace > fastest {
            listener.warn(&format!(
                "browsers will not play {pace} frames a second, so the rate is lowered to {fastest}"
            ));
        }
        let frames_a_generation = match settings.look {
            _ if !settings.can.hold(Feature::Timing) => 1,
            Some(_) => frames_to_blend(plan, fastest),
            // Only a grid shows that the view is moving.
            None if has_grid => frames_to_glide(plan, view).min((fastest / pace) as u64),
            None => 1,
        };
        let frames_a_generation = frames_a_generation.min(limits::FRAMES / plan.count).max(1);
        Ok(Self {
            plan,
            listener,
            view,
            region,
            palette: inks.palette(SMOOTHING_LEVELS),
            size,
            figure,
            frames_a_generation,
            fps: pace.min(fastest) * frames_a_generation as f64,
        })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn plays_once(&self) -> bool {
        self.plan.settings.options.once == Some(true)
    }

    /// The seconds for which a `frame`, counted from 0, is held beyond its own time.
    pub fn hold(&self, frame: u64) -> f64 {
        let ends_a_generation = (frame + 1).is_multiple_of(self.frames_a_generation);
        match ends_a_generation {
            true => self.plan.hold(frame / self.frames_a_generation),
            false => 0.0,
        }
    }

    pub fn count(&self) -> u64 {
        self.plan.count * self.frames_a_generation
    }

    pub fn colors(&self) -> &[Color] {
        self.palette.colors()
    }

    pub fn title(&self) -> Option<&str> {
        self.plan.settings.annotations.title.as_deref()
    }

    pub fn generations(&self) -> impl Iterator<Item = u64> {
        (0..self.plan.count).map(|index| self.plan.generation(self.plan.step(index)))
    }

    pub fn inputs(&self) -> &[PathBuf] {
        &self.plan.settings.inputs
    }

    /// Roughly what it costs to take a step and look over the result.
    pub fn cost(&self) -> u64 {
        self.plan.cost()
    }

    pub fn view(&self) -> View {
        self.view
    }

    pub fn shading(&self) -> &Shading {
        &self.plan.settings.shading
    }

    /// Each of the `frames`, which must be in order, with what it shows.
    pub fn panels(
        &self,
        frames: impl Iterator<Item = u64>,
    ) -> Result<impl Iterator<Item = Result<(u64, Panel)>>> {
        let mut source = self.source(self.listener)?;
        Ok(frames.map(move |frame| Ok((frame, source.panel(frame)?))))
    }

    fn source<'b>(&'b self, listener: &'b dyn Listener) -> Result<FrameSource<'b>> {
        let pace = self.fps / self.frames_a_generation as f64;
        FrameSource::new(
            self.plan,
            self.view,
            self.region,
            pace,
            self.frames_a_generation,
            listener,
        )
    }

    /// Whether it has more colours than a palette holds.
    pub fn has_true_color(&self) -> bool {
        self.plan.settings.look.is_some()
    }

    /// Gives a look's palette the colours of frames from all through it, if the format has one.
    pub fn with_palette(mut self) -> Result<Self> {
        if !self.has_true_color() || !self.plan.settings.can.hold(Feature::PartialFrames) {
            return Ok(self);
        }
        let mut source = self.source(&Unwatched)?;
        let mut samples = Vec::new();
        let gap = self.count().div_ceil(SAMPLED_FRAMES) as usize;
        for frame in (0..self.count()).step_by(gap) {
            if let Content::Painted { pixels, .. } = source.panel(frame)?.content {
                let stride = (pixels.values().len() / SAMPLED_PIXELS) | 1;
                samples.extend(pixels.values().iter().step_by(stride));
            }
        }
        drop(source);
        self.palette.fill_from(samples.into_iter());
        Ok(self)
    }

    /// Each picture in its own colours, with its generation.
    pub fn true_colors(&self) -> Result<impl Iterator<Item = Result<(u64, Raster<Color>)>>> {
        let mut palette = self.palette.clone();
        Ok(self.panels(0..self.count())?.map(move |shown| {
            let (_, panel) = shown?;
            let (generation, drawing) = (panel.generation, self.draw(panel));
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
        let stands_alone = self.plan.settings.options.full_frames == Some(true)
            || self.colors().contains(&Color::TRANSPARENT);
        let mut palette = self.palette.clone();
        let mut before = None;
        Ok(self.panels(0..self.count())?.map(move |shown| {
            let (_, panel) = shown?;
            let generation = panel.generation;
            let pixels = Arc::new(palette.render(&self.draw(panel)));
            let before = before.replace(pixels.clone()).filter(|_| !stands_alone);
            Ok(Picture {
                generation,
                pixels,
                before,
            })
        }))
    }

    fn draw(&self, panel: Panel) -> Drawing {
        let figure = self.figure.draw([panel]);
        if figure.size == self.size {
            return figure;
        }
        let mut frame = Drawing::new(self.size, self.plan.settings.shading.page);
        let top = (self.size.height - figure.size.height) / 2;
        frame.place_centred(figure, top);
        frame
    }
}

/// The frames a generation that it takes for the grid to move smoothly.
fn frames_to_glide(plan: &Plan, view: View) -> u64 {
    let Point { row, col } = plan.travel();
    let pixels = row.unsigned_abs().max(col.unsigned_abs()) * view.cell as u64;
    pixels.div_ceil(SMOOTH_PIXELS * plan.count)
}

/// The frames a generation that a format has room for. Generations with steps between them have
/// too little in common to be blended.
fn frames_to_blend(plan: &Plan, fastest: f64) -> u64 {
    let stores_each = plan.settings.can.hold(Feature::PartialFrames);
    let fps = if stores_each { MAX_STORED_FPS } else { fastest };
    let are_consecutive = plan.count > 1 && plan.last_step() - plan.first_step == plan.count - 1;
    if are_consecutive {
        (fps / plan.timing.fps) as u64
    } else {
        1
    }
}

fn check_look(
    look: Look,
    view: View,
    region: Region,
    follows: bool,
    listener: &dyn Listener,
) -> Result<()> {
    let swept = region.squares().map(|side| side.saturating_mul(view.cell));
    if swept.width.saturating_mul(swept.height) > limits::LOOK_PIXELS {
        fail!(
            "that is past the limit of {} pixels for a look; choose a smaller --cell or --view",
            as_power(limits::LOOK_PIXELS as u64)
        );
    }
    if !follows && (view.cell as f32) < look.min_cell() {
        let least = look.min_cell().ceil();
        listener.warn(&format!(
            "the cells are too small for {}, so they are squares; try --cell {least}",
            look.name()
        ));
    }
    Ok(())
}

impl Picture {
    /// The least rectangle around what changes. It holds a pixel even if nothing does, since no
    /// format has empty frames.
    pub fn changed(&self) -> Rect {
        let Some(before) = &self.before else {
            return self.pixels.rect();
        };
        let mut area = Rect::default();
        for top in self.pixels.rect().rows() {
            let now = self.pixels.row(top);
            let then = before.row(top);
            if now == then {
                continue;
            }
            // Only the margins outside the area so far need a closer look.
            let mut left = if area.is_empty() {
                now.len()
            } else {
                area.left as usize
            };
            let mut right = area.right as usize;
            let is_same = |&x: &usize| now[x] == then[x];
            if now[..left] != then[..left] {
                left = (0..left).take_while(is_same).count();
            }
            if now[right..] != then[right..] {
                right = now.len() - (right..now.len()).rev().take_while(is_same).count();
            }
            area = area.union(Rect::spanning(top..top + 1, left as i64..right as i64));
        }
        if area.is_empty() {
            Size::new(1, 1).into()
        } else {
            area
        }
    }
}
