//! A window on every monitor, as they come and go.

use std::time::Duration;

use super::messages;
use super::monitors::{self, Monitor};
use super::pane::Pane;
use super::procedure::WindowEvent;
use super::scaling::Scaling;
use crate::core::base::{Canvas, Color, Point, Raster, Rect, Result};
use crate::core::show::Input;
use crate::platform::window::cover::{Cover, CoverEvent, MonitorId};

pub struct Covering<List> {
    list_monitors: List,
    covered: Vec<Covered>,
    next_id: MonitorId,
    /// Where the pointer was last reported to be.
    pointer: Option<Point>,
    /// How far Windows itself has moved the pointer, as the monitors changed. That is left out of
    /// the reports, or it would pass for a person.
    drift: Point,
    _scaling: Option<Scaling>,
}

struct Covered {
    id: MonitorId,
    monitor: Monitor,
    pane: Pane,
}

impl<List: FnMut() -> Vec<Monitor>> Covering<List> {
    pub fn new(list_monitors: List) -> Self {
        Self {
            list_monitors,
            covered: Vec::new(),
            next_id: 0,
            pointer: None,
            drift: Point::ORIGIN,
            _scaling: Scaling::true_pixels(),
        }
    }

    /// Brings the windows into line with the monitors, and says what has changed.
    fn arrange(&mut self) -> Result<Vec<CoverEvent>> {
        let mut events = Vec::new();
        let mut before = std::mem::take(&mut self.covered);
        for monitor in (self.list_monitors)() {
            let is_same = |covered: &Covered| covered.monitor.name == monitor.name;
            let mut covered = match before.iter().position(is_same) {
                Some(index) => before.remove(index),
                None => self.cover(&monitor)?,
            };
            // Windows moves windows about when the monitors change, even on those that have not.
            covered.pane.show_at(monitor.area);
            let size = monitor.area.size();
            if size != covered.pane.picture.size() || monitor != covered.monitor {
                covered.pane.picture = Raster::filled(size, Color::BLACK);
                events.push(CoverEvent::Monitor(covered.id, size));
            }
            covered.monitor = monitor;
            self.covered.push(covered);
        }
        events.extend(before.iter().map(|gone| CoverEvent::Unplugged(gone.id)));
        // This comes before the old windows go, lest one hand the keyboard to another program.
        if let Some(primary) = self.covered.first().filter(|_| !events.is_empty()) {
            primary.pane.take_keyboard();
        }
        Ok(events)
    }

    fn cover(&mut self, monitor: &Monitor) -> Result<Covered> {
        self.next_id += 1;
        Ok(Covered {
            id: self.next_id,
            monitor: monitor.clone(),
            pane: Pane::cover(monitor.area)?,
        })
    }

    fn pane(&mut self, id: MonitorId) -> Option<&mut Pane> {
        let covered = self.covered.iter_mut().find(|covered| covered.id == id)?;
        Some(&mut covered.pane)
    }
}

impl<List: FnMut() -> Vec<Monitor>> Cover for Covering<List> {
    fn wait(&mut self, timeout: Duration) -> Result<Vec<CoverEvent>> {
        let panes = self.covered.iter_mut().map(|covered| &mut covered.pane);
        let notices = messages::wait(timeout, &mut panes.collect::<Vec<_>>());
        let place = monitors::pointer();

        // The pointer may jump before the news of a changed monitor comes.
        let has_moved = place.is_some_and(|place| Some(place - self.drift) != self.pointer);
        let is_news = |notice: &WindowEvent| matches!(notice, WindowEvent::MonitorsChanged);
        let mut events = Vec::new();
        if self.covered.is_empty() || has_moved || notices.iter().any(is_news) {
            events = self.arrange()?;
        }
        if let Some(place) = place {
            if let Some(reported) = self.pointer.filter(|_| !events.is_empty()) {
                self.drift = place - reported;
            }
            self.pointer = Some(place - self.drift);
        }

        // A pointer at rest is reported too, so that its first move can be measured.
        events.extend(self.pointer.map(Input::Pointer).map(CoverEvent::Input));
        events.extend(notices.into_iter().filter_map(|notice| match notice {
            WindowEvent::Input(Input::Pointer(_)) | WindowEvent::MonitorsChanged => None,
            WindowEvent::Input(input) => Some(CoverEvent::Input(input)),
            WindowEvent::Asleep(is_asleep) => Some(CoverEvent::Asleep(is_asleep)),
            WindowEvent::Closed => Some(CoverEvent::Closed),
        }));
        Ok(events)
    }

    fn canvas(&mut self, monitor: MonitorId) -> Canvas<'_, Color> {
        self.pane(monitor)
            .map_or_else(Canvas::default, |pane| pane.picture.canvas())
    }

    fn refresh_rate(&self) -> Option<f64> {
        monitors::refresh_rate()
    }

    fn present(&mut self, monitor: MonitorId, damage: &[Rect]) -> Result<()> {
        if let Some(pane) = self.pane(monitor) {
            pane.present(damage);
        }
        Ok(())
    }
}
