//! A window that stands alone: an ordinary one, or a child of a host's.

use std::time::Duration;

use windows_sys::Win32::Foundation::{FALSE, HWND};
use windows_sys::Win32::UI::WindowsAndMessaging::IsWindow;

use super::fullscreen::Fullscreen;
use super::pane::Pane;
use super::procedure::WindowEvent;
use super::scaling::{self, Scaling};
use super::{messages, monitors, paint};
use crate::core::base::{Canvas, Color, Raster, Rect, Result, Size, fail};
use crate::core::show::Pointer;
use crate::platform::window::{Event, Screen};

/// A window may start with no size, but a show needs a pixel to draw in.
const MIN_CANVAS: Size = Size::new(1, 1);

pub struct Window {
    pane: Pane,
    parent: Option<HWND>,
    fullscreen: Option<Fullscreen>,
    _scaling: Option<Scaling>,
}

impl Window {
    pub fn framed(title: &str, size: Size) -> Result<Self> {
        let scaling = Scaling::true_pixels();
        Ok(Self {
            pane: Pane::framed(title, size.scaled(scaling::of_the_desktop()))?,
            parent: None,
            fullscreen: None,
            _scaling: scaling,
        })
    }

    pub fn inside(host: u64) -> Result<Self> {
        let parent = host as HWND;
        if !exists(parent) {
            fail!("there is no window {host} to draw in; give the handle of one that is open");
        }
        let scaling = Scaling::like(parent);
        Ok(Self {
            pane: Pane::guest(parent)?,
            parent: Some(parent),
            fullscreen: None,
            _scaling: scaling,
        })
    }

    /// Makes a new canvas if the window has a new size. A minimised window keeps the one it has.
    fn fit_canvas(&mut self) -> Option<Event> {
        let size = paint::inner_size(self.pane.handle());
        let before = self.pane.picture.size();
        if before.area() > 0 && (size == before || size.area() == 0) {
            return None;
        }
        let size = size.max(MIN_CANVAS);
        self.pane.picture = Raster::filled(size, Color::BLACK);
        Some(Event::Resized(size))
    }
}

impl Screen for Window {
    fn wait(&mut self, timeout: Duration) -> Result<Vec<Event>> {
        let notices = messages::wait(timeout, &mut [&mut self.pane]);
        // A child is not told when its parent changes size, or when the parent's program is killed.
        if let Some(parent) = self.parent {
            if !exists(parent) {
                return Ok(self
                    .fit_canvas()
                    .into_iter()
                    .chain([Event::Closed])
                    .collect());
            }
            let size = paint::inner_size(parent);
            if size != paint::inner_size(self.pane.handle()) {
                self.pane.show_at(size.into());
            }
        }
        if let Some(fullscreen) = &self.fullscreen {
            fullscreen.keep_filling(&self.pane);
        }
        let events = notices.into_iter().filter_map(|notice| match notice {
            WindowEvent::Input(input) => Some(Event::Input(input)),
            WindowEvent::Closed => Some(Event::Closed),
            WindowEvent::MonitorsChanged | WindowEvent::Asleep(_) => None,
        });
        Ok(self.fit_canvas().into_iter().chain(events).collect())
    }

    fn canvas(&mut self) -> Canvas<'_, Color> {
        self.pane.picture.canvas()
    }

    fn scale(&self) -> f32 {
        scaling::of(self.pane.handle())
    }

    fn refresh_rate(&self) -> Option<f64> {
        monitors::refresh_rate()
    }

    fn toggle_fullscreen(&mut self, pointer: Pointer) -> Result<bool> {
        if let Some(fullscreen) = self.fullscreen.take() {
            fullscreen.leave(&self.pane);
            return Ok(true);
        }
        if self.parent.is_none() {
            self.fullscreen = Fullscreen::enter(&self.pane, pointer);
        }
        Ok(self.fullscreen.is_some())
    }

    fn present(&mut self, damage: &[Rect]) -> Result<()> {
        // A host may paint over its child unannounced, and a preview is small enough to send whole.
        let whole = [self.pane.picture.rect()];
        self.pane.present(match self.parent {
            Some(_) if !damage.is_empty() => &whole,
            _ => damage,
        });
        Ok(())
    }
}

fn exists(window: HWND) -> bool {
    // SAFETY: Any value may be asked about.
    unsafe { IsWindow(window) != FALSE }
}
