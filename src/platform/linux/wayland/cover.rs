//! A surface over the whole of every output, with a pixel for each of the output's own.
//!
//! It is an overlay of the layer shell where there is one, and a fullscreen window on GNOME. A lock
//! screen goes over either.

use std::time::{Duration, Instant};

use wayland_client::protocol::wl_output::WlOutput;
use wayland_client::protocol::wl_surface;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
use wayland_protocols_wlr::layer_shell::v1::client::zwlr_layer_shell_v1::{
    Layer, ZwlrLayerShellV1,
};
use wayland_protocols_wlr::layer_shell::v1::client::zwlr_layer_surface_v1::{
    self, Anchor, KeyboardInteractivity, ZwlrLayerSurfaceV1,
};

use super::client::Client;
use super::message::Message;
use super::outputs::Output;
use super::seat::Action;
use super::surface::Surface;
use super::toplevel::{Demand, Toplevel};
use crate::core::base::{Canvas, Color, Point, Rect, Result, Size};
use crate::core::show::{Input, Key};
use crate::platform::window::cover::{Cover, CoverEvent, MonitorId};

/// A compositor asks for no frames while nothing of ours can be seen. After this long, the
/// displays are taken to be asleep.
const SLEEP_TIME: Duration = Duration::from_secs(1);

/// For this long after an output changes, the compositor may move the pointer and the focus by
/// itself.
const SETTLING_TIME: Duration = Duration::from_secs(1);

/// The focus may take this long to pass from one pane to another.
const HANDOVER_TIME: Duration = Duration::from_millis(300);

/// This makes a layer ignore the room that panels keep for themselves.
const OVER_PANELS: i32 = -1;

pub struct Panes {
    client: Client,
    layer_shell: Option<ZwlrLayerShellV1>,
    /// There is one if the displays are to be kept awake.
    inhibitors: Option<ZwpIdleInhibitManagerV1>,
    panes: Vec<Pane>,
    /// Wayland tells no place on the desktop, so this is the sum of the pointer's movements.
    travel: [f64; 2],
    /// Where it last moved to. Where it enters is no guide, since GNOME may give a false place.
    last_place: Option<[f64; 2]>,
    unsettled_since: Option<Instant>,
    /// When a pane was last known to have the keyboard.
    focused_at: Option<Instant>,
    is_asleep: bool,
    has_refreshed: bool,
}

struct Pane {
    monitor: MonitorId,
    // A role must go before its surface.
    role: Role,
    surface: Surface,
    /// The logical size that the compositor has asked for, once it has.
    size: Option<Size>,
    /// A compositor closes a layer whose output is going. If that stays after all, it gets another.
    closed_at: Option<Instant>,
}

enum Role {
    Layer(ZwlrLayerSurfaceV1),
    Window(Toplevel, WlOutput),
}

impl Drop for Role {
    fn drop(&mut self) {
        if let Self::Layer(layer) = self {
            layer.destroy();
        }
    }
}

impl Panes {
    pub fn new(client: Client) -> Self {
        Self {
            layer_shell: client.wayland.bind(1..=3),
            client,
            inhibitors: None,
            panes: Vec::new(),
            travel: [0.0; 2],
            unsettled_since: None,
            last_place: None,
            focused_at: None,
            is_asleep: false,
            has_refreshed: false,
        }
    }

    fn pane_on(&self, output: &Output) -> Pane {
        let (surface, handle) = (Surface::new(&self.client), self.client.wayland.handle());
        let role = match &self.layer_shell {
            Some(shell) => {
                let name = "lifereel".to_owned();
                let layer = shell.get_layer_surface(
                    &surface.proxy,
                    Some(&output.proxy),
                    Layer::Overlay,
                    name,
                    &handle,
                    (),
                );
                layer.set_anchor(Anchor::all());
                layer.set_exclusive_zone(OVER_PANELS);
                layer.set_keyboard_interactivity(KeyboardInteractivity::Exclusive);
                Role::Layer(layer)
            }
            None => {
                let toplevel = Toplevel::new(&self.client, &surface, "lifereel");
                toplevel.proxy.set_fullscreen(Some(&output.proxy));
                Role::Window(toplevel, output.proxy.clone())
            }
        };
        if let Some(inhibitors) = &self.inhibitors {
            inhibitors.create_inhibitor(&surface.proxy, &handle, ());
        }
        surface.proxy.commit();
        Pane {
            monitor: output.name.into(),
            role,
            surface,
            size: None,
            closed_at: None,
        }
    }

    /// Gives each output a pane, and each pane a canvas of the right size.
    fn follow_outputs(&mut self, events: &mut Vec<CoverEvent>) -> Result<()> {
        let outputs = &self.client.outputs;
        let is_gone = |pane: &mut Pane| {
            pane.closed_at
                .is_some_and(|then| then.elapsed() > SETTLING_TIME)
                || outputs
                    .iter()
                    .all(|output| pane.monitor != MonitorId::from(output.name))
        };
        events.extend(
            self.panes
                .extract_if(.., is_gone)
                .map(|pane| CoverEvent::Unplugged(pane.monitor)),
        );
        for output in outputs.iter() {
            let monitor = output.name.into();
            let Some(pane) = self.panes.iter_mut().find(|pane| pane.monitor == monitor) else {
                self.panes.push(self.pane_on(output));
                continue;
            };
            let asked = pane.size.map(|size| {
                if size.area() > 0 {
                    size
                } else {
                    output.logical_size()
                }
            });
            if let Some(size) = asked
                && pane.surface.fit(&self.client, size, output.pixels())?
            {
                events.push(CoverEvent::Monitor(monitor, output.pixels()));
                // A new show measures movement from the first place that it is told.
                events.push(CoverEvent::Input(Input::Pointer(self.pointer())));
            }
        }
        Ok(())
    }

    fn pointer(&self) -> Point {
        let [x, y] = self.travel;
        Point::new(y as i64, x as i64)
    }

    fn translate(&mut self, message: &Message) -> Option<Input> {
        if let Message::Registry(..) | Message::Output(..) = message {
            self.unsettled_since = Some(Instant::now());
        }
        Some(match self.client.seat.translate(message)? {
            Action::Key(key) => Input::Key(key),
            Action::Enter => {
                self.client.seat.set_cursor(None, [0, 0]);
                self.last_place = None;
                return None;
            }
            Action::Move => {
                let now = self.client.seat.place;
                let before = self
                    .last_place
                    .replace(now)
                    .filter(|_| self.unsettled_since.is_none())?;
                self.travel = [0, 1].map(|axis| self.travel[axis] + now[axis] - before[axis]);
                Input::Pointer(self.pointer())
            }
            Action::Leave | Action::Release => return None,
            Action::Press => Input::Press(self.pointer()),
            Action::OtherButton => Input::OtherButton,
            Action::Scroll(notches) => Input::Wheel(notches, self.pointer()),
        })
    }

    /// Keys then go to another program, as after one of the compositor's own shortcuts.
    fn has_lost_the_focus(&mut self) -> bool {
        if self.unsettled_since.is_some() || self.client.seat.keyboard.has_focus {
            self.focused_at = self.client.seat.keyboard.has_focus.then(Instant::now);
        }
        self.focused_at
            .take_if(|then| then.elapsed() > HANDOVER_TIME)
            .is_some()
    }

    fn surface_on(&mut self, monitor: MonitorId) -> Option<(&mut Surface, &Client)> {
        let pane = self.panes.iter_mut().find(|pane| pane.monitor == monitor)?;
        Some((&mut pane.surface, &self.client))
    }
}

impl Pane {
    /// Says whether the user has asked for it to close.
    fn heed(&mut self, message: &Message) -> bool {
        self.size = Some(match (&mut self.role, message) {
            (
                Role::Layer(own),
                Message::Layer(
                    layer,
                    zwlr_layer_surface_v1::Event::Configure {
                        serial,
                        width,
                        height,
                    },
                ),
            ) if own == layer => {
                layer.ack_configure(*serial);
                Size::new(*width as usize, *height as usize)
            }
            (Role::Layer(own), Message::Layer(layer, zwlr_layer_surface_v1::Event::Closed))
                if own == layer =>
            {
                self.closed_at = Some(Instant::now());
                return false;
            }
            (Role::Layer(_), _) => return false,
            // GNOME may move a window to an output that has just been plugged in. It ignores a
            // request to go back until the window has arrived there.
            (
                Role::Window(toplevel, own),
                Message::Surface(surface, wl_surface::Event::Enter { output }),
            ) if *surface == self.surface.proxy && output != own => {
                toplevel.proxy.set_fullscreen(Some(own));
                return false;
            }
            (Role::Window(toplevel, _), _) => match toplevel.heed(message) {
                Some(Demand::Configure(configuration)) => configuration.size.unwrap_or_default(),
                demand => return demand.is_some(),
            },
        });
        self.surface.owe_a_frame();
        false
    }
}

impl Cover for Panes {
    fn keep_awake(&mut self) -> bool {
        self.inhibitors = self.client.wayland.bind(1..=1);
        self.inhibitors.is_some()
    }

    fn wait(&mut self, timeout: Duration) -> Result<Vec<CoverEvent>> {
        self.unsettled_since
            .take_if(|since| since.elapsed() > SETTLING_TIME);
        self.has_refreshed = false;
        let mut inputs = Vec::new();
        for message in self.client.receive(timeout)? {
            for (index, pane) in self.panes.iter_mut().enumerate() {
                self.has_refreshed |= pane.surface.heed(&message) && index == 0;
                // Alt+F4 is one more key, which ends a saver but not a kiosk.
                inputs.extend(pane.heed(&message).then_some(Input::Key(Key::Other)));
            }
            inputs.extend(self.translate(&message));
        }
        inputs.extend(self.client.seat.keyboard.repeat().map(Input::Key));
        inputs.extend(self.has_lost_the_focus().then_some(Input::Key(Key::Other)));

        let mut events = Vec::from_iter(inputs.into_iter().map(CoverEvent::Input));
        self.follow_outputs(&mut events)?;
        for pane in &mut self.panes {
            pane.surface.reclaim(&self.client)?;
        }
        let is_asleep = self
            .panes
            .iter()
            .all(|pane| pane.surface.waited() > SLEEP_TIME);
        if std::mem::replace(&mut self.is_asleep, is_asleep) != is_asleep {
            events.push(CoverEvent::Asleep(is_asleep));
        }
        Ok(events)
    }

    fn canvas(&mut self, monitor: MonitorId) -> Canvas<'_, Color> {
        match self.surface_on(monitor) {
            Some((surface, _)) => surface.canvas_below(0),
            None => Canvas::new(Size::default(), &mut []),
        }
    }

    fn refresh_rate(&self) -> Option<f64> {
        Some(self.client.outputs.iter().next()?.refresh_rate)
    }

    fn has_refreshed(&self) -> bool {
        self.has_refreshed
    }

    fn is_ready(&self, monitor: MonitorId) -> bool {
        self.panes
            .iter()
            .any(|pane| pane.monitor == monitor && pane.surface.is_ready())
    }

    fn present(&mut self, monitor: MonitorId, damage: &[Rect]) -> Result<()> {
        if let Some((surface, client)) = self.surface_on(monitor) {
            surface.present(client, damage);
        }
        Ok(())
    }
}
