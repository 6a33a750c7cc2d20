//! A plan as a stream of pictures.

use std::path::PathBuf;
use std::sync::Arc;

use super::following::Following;
use super::frame_size::{choose_view, figure, frame_size};
use super::panels::{panel, warn_if_merged};
use super::{Listener, Plan};
use crate::core::base::{Color, Point, Raster, Rect, Result, Size, fail, limits, misuse};
use crate::core::playback::{Camera, Region};
use crate::core::preset::Feature;
use crate::core::render::{Content, Drawing, Figure, Palette, Panel, Shading, View};

/// A gliding grid moves no more than this many pixels a frame, if the frame rate allows.
const SMOOTH_PIXELS: u64 = 2;

/// The shades between ink and paper. They are few, since each one makes a GIF's codes longer.
const SMOOTHING_LEVELS: usize = 7;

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
    /// There is more than one while the view glides from one generation to the next.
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

        let pace = plan.timing.fps;
        let fastest = settings.can.fastest.unwrap_or(f64::INFINITY);
        if pace > fastest {
            listener.warn(&format!(
                "browsers will not play {pace} frames a second, so the rate is lowered to {fastest}"
            ));
        }
        // Only a grid shows that the view is moving, and only a timed format can spend frames on
        // it.
        let mut frames_a_generation = 1;
        if has_grid && settings.can.hold(Feature::Timing) {
            let room = (fastest / pace) as u64;
            frames_a_generation = frames_to_glide(plan, view).min(room).max(1);
        }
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
        let follow = || Following::new(self.plan, self.view.pixels(), self.fps, self.listener);
        let mut following = self.plan.settings.follows.then(follow).transpose()?;
        let region = following.as_ref().map_or(self.region, Following::region);
        let mut playback = self.plan.playback(region, self.listener)?;
        Ok(frames.map(move |frame| {
            let index = frame / self.frames_a_generation;
            let mut panel = match &mut following {
                Some(camera) => camera.panel(self.plan, &mut playback, index, self.listener)?,
                None => panel(self.plan, &mut playback, index, self.region, self.listener)?,
            };
            self.aim(&mut panel, frame);
            Ok((frame, panel))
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

    /// Slides the cells of `panel` as far as the view has come by `frame`, which may lie between
    /// two generations.
    fn aim(&self, panel: &mut Panel, frame: u64) {
        let Point { row, col } = self.plan.travel();
        let so_far = |cells: i64| cells as f64 * frame as f64 / self.count() as f64;
        let camera = Camera::showing(self.view).moved([so_far(row), so_far(col)]);
        if let Content::Squares { offset, .. } = &mut panel.content {
            *offset = camera.lattice(self.region, self.view.pixels()).corner();
        }
    }
}

/// The frames a generation that it takes for the grid to move smoothly.
fn frames_to_glide(plan: &Plan, view: View) -> u64 {
    let Point { row, col } = plan.travel();
    let pixels = row.unsigned_abs().max(col.unsigned_abs()) * view.cell as u64;
    let smooth = pixels.div_ceil(SMOOTH_PIXELS * plan.count);
    smooth.min(limits::FRAMES / plan.count)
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
