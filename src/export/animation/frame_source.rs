//! The cells of each frame of an animation, as its camera sees them and its look draws them.

use super::following::Following;
use crate::core::base::{Point, Raster, Result};
use crate::core::playback::{Camera, Playback, Region};
use crate::core::render::{Blend, Content, Panel, Renderer, Shade, View};
use crate::export::panels::panel;
use crate::export::{Listener, Plan};

/// A look blends towards a generation that a following camera sees from another place. So it takes
/// in more than is in sight, by this share of the picture's longer side.
const OVERSCAN: f64 = 0.1;

pub struct FrameSource<'a> {
    plan: &'a Plan,
    listener: &'a dyn Listener,
    view: View,
    /// Every cell that a view which does not follow passes over.
    region: Region,
    frames_a_generation: u64,
    playback: Playback,
    following: Option<Following>,
    renderer: Option<Renderer>,
    /// The last two generations, since a frame may lie between them.
    generations: Vec<Generation>,
}

#[derive(Clone)]
struct Generation {
    index: u64,
    panel: Panel,
    region: Region,
    /// There is one if it follows the action.
    camera: Option<Camera>,
}

impl<'a> FrameSource<'a> {
    /// For this many generations a second, at its `pace`.
    pub fn new(
        plan: &'a Plan,
        view: View,
        region: Region,
        pace: f64,
        frames_a_generation: u64,
        listener: &'a dyn Listener,
    ) -> Result<Self> {
        let settings = &plan.settings;
        let follow = || Following::new(plan, view.pixels(), pace, listener);
        let following = settings.follows.then(follow).transpose()?;
        let first_region = following
            .as_ref()
            .map_or(region, |following| following.region(0));
        Ok(Self {
            playback: plan.playback(first_region, listener)?,
            renderer: settings
                .look
                .map(|look| Renderer::new(look, &settings.rule, settings.shading.clone())),
            plan,
            listener,
            view,
            region,
            frames_a_generation,
            following,
            generations: Vec::new(),
        })
    }

    /// What `frame` shows. It must come after any that has been asked for.
    pub fn panel(&mut self, frame: u64) -> Result<Panel> {
        let (index, part) = (
            frame / self.frames_a_generation,
            frame % self.frames_a_generation,
        );
        let generation = self.generation(index)?;
        let has_next = index + 1 < self.plan.count || self.plan.is_a_loop();
        let is_blended = self.renderer.is_some() && part > 0 && has_next;
        let next = is_blended.then(|| self.generation(index + 1)).transpose()?;
        let share = part as f64 / self.frames_a_generation as f64;

        let Generation {
            mut panel,
            region,
            camera,
            ..
        } = generation;
        let next_camera = next.as_ref().and_then(|next| next.camera);
        let camera =
            camera.map(|camera| next_camera.map_or(camera, |next| camera.towards(next, share)));
        let lattice = camera
            .unwrap_or(self.travelling(frame))
            .lattice(region, self.view.pixels());
        let shades = shades_of(panel.content);
        panel.content = match &mut self.renderer {
            Some(renderer) => {
                let shading = &self.plan.settings.shading;
                let later = next.map(|next| {
                    next.region.resampled(
                        &shades_of(next.panel.content),
                        region,
                        shading.settled(0),
                    )
                });
                let blend = match &later {
                    Some(later) => Blend::new([&shades, later], &shading.colors, share as f32),
                    None => Blend::new([&shades; 2], &shading.colors, 1.0),
                };
                let pixels = renderer.render(blend, lattice).painted(self.view.pixels());
                Content::Painted { pixels, lattice }
            }
            None if camera.is_some() => Content::Tracked { shades, lattice },
            None => Content::Squares {
                shades,
                offset: lattice.corner(),
            },
        };
        Ok(panel)
    }

    fn generation(&mut self, index: u64) -> Result<Generation> {
        if let Some(known) = self
            .generations
            .iter()
            .find(|generation| generation.index == index)
        {
            return Ok(known.clone());
        }
        let mut region = self.region;
        if let Some(following) = &mut self.following {
            following.advance(self.plan, self.playback.world(), index);
            let overscan = self.renderer.as_ref().map_or(0.0, |_| OVERSCAN);
            region =
                following.region((overscan * self.view.pixels().longer_side() as f64) as usize);
        }
        let generation = Generation {
            index,
            panel: panel(self.plan, &mut self.playback, index, region, self.listener)?,
            region,
            camera: self.following.as_ref().map(Following::camera),
        };
        if self.frames_a_generation > 1 {
            self.generations
                .drain(..self.generations.len().saturating_sub(1));
            self.generations.push(generation.clone());
        }
        Ok(generation)
    }

    /// The camera as far as it has come with a spaceship by `frame`.
    fn travelling(&self, frame: u64) -> Camera {
        let Point { row, col } = self.plan.travel();
        let frames = self.plan.count * self.frames_a_generation;
        Camera::showing(self.view)
            .moved([row, col].map(|cells| cells as f64 * frame as f64 / frames as f64))
    }
}

fn shades_of(content: Content) -> Raster<Shade> {
    match content {
        Content::Squares { shades, .. } => shades,
        _ => unreachable!("a generation is of squares"),
    }
}
