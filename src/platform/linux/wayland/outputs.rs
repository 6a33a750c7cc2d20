//! The monitors, which Wayland calls outputs.

use wayland_client::protocol::wl_output::{self, Mode, WlOutput};
use wayland_client::{Proxy, WEnum};
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_manager_v1::ZxdgOutputManagerV1;
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_v1::{self, ZxdgOutputV1};

use super::connection::Wayland;
use super::message::Message;
use crate::core::base::Size;

/// Wayland's scales are whole numbers of 120ths.
const SCALE_STEPS: f32 = 120.0;

pub struct Outputs {
    all: Vec<Output>,
    manager: Option<ZxdgOutputManagerV1>,
}

pub struct Output {
    /// The compositor's number for it, for as long as it is plugged in.
    pub name: u32,
    pub proxy: WlOutput,
    logical_proxy: Option<ZxdgOutputV1>,
    mode: Size,
    is_sideways: bool,
    pub refresh_rate: f64,
    whole_scale: i32,
    size_in_layout: Option<Size>,
}

impl Outputs {
    pub fn new(wayland: &Wayland) -> Self {
        let mut outputs = Self {
            all: Vec::new(),
            manager: wayland.bind(1..=3),
        };
        outputs.follow_plugging(wayland);
        outputs
    }

    /// Those that have described themselves.
    pub fn iter(&self) -> impl Iterator<Item = &Output> {
        self.all.iter().filter(|output| output.mode.area() > 0)
    }

    pub fn heed(&mut self, message: &Message, wayland: &Wayland) {
        if let Message::Registry(..) = message {
            self.follow_plugging(wayland);
        }
        self.all.iter_mut().for_each(|output| output.heed(message));
    }

    fn follow_plugging(&mut self, wayland: &Wayland) {
        let mut globals = wayland.globals.contents().clone_list();
        globals.retain(|global| global.interface == WlOutput::interface().name);
        self.all
            .retain(|output| globals.iter().any(|global| global.name == output.name));
        globals.retain(|global| self.all.iter().all(|output| output.name != global.name));
        let (registry, handle) = (wayland.globals.registry(), wayland.handle());
        for global in globals {
            let proxy = registry.bind(global.name, global.version.min(2), &handle, ());
            let manager = self.manager.as_ref();
            self.all.push(Output {
                name: global.name,
                logical_proxy: manager.map(|manager| manager.get_xdg_output(&proxy, &handle, ())),
                proxy,
                mode: Size::default(),
                is_sideways: false,
                refresh_rate: 0.0,
                whole_scale: 1,
                size_in_layout: None,
            });
        }
    }
}

impl Output {
    /// Its true pixels, the way up that it stands.
    pub fn pixels(&self) -> Size {
        match self.is_sideways {
            true => self.mode.transposed(),
            false => self.mode,
        }
    }

    /// A fractional scale shows only in the size that an output takes up in the layout. Without
    /// any, GNOME lays its outputs out by their true pixels, and gives a whole scale.
    pub fn scale(&self) -> f32 {
        match self.size_in_layout {
            Some(size) if size != self.pixels() && size.area() > 0 => {
                let ratio = self.pixels().width as f32 / size.width as f32;
                (ratio * SCALE_STEPS).round() / SCALE_STEPS
            }
            _ => self.whole_scale.max(1) as f32,
        }
    }

    pub fn logical_size(&self) -> Size {
        self.pixels().scaled(1.0 / self.scale())
    }

    fn heed(&mut self, message: &Message) {
        match message {
            Message::Output(proxy, event) if *proxy == self.proxy => match *event {
                wl_output::Event::Mode {
                    flags: WEnum::Value(flags),
                    width,
                    height,
                    refresh,
                } if flags.contains(Mode::Current) => {
                    self.mode = size(width, height);
                    self.refresh_rate = f64::from(refresh) / 1000.0;
                }
                wl_output::Event::Geometry {
                    transform: WEnum::Value(turn),
                    ..
                } => {
                    // The turns are numbered by quarters.
                    self.is_sideways = u32::from(turn) % 2 == 1;
                }
                wl_output::Event::Scale { factor } => self.whole_scale = factor,
                _ => {}
            },
            Message::LogicalOutput(proxy, zxdg_output_v1::Event::LogicalSize { width, height })
                if self.logical_proxy.as_ref() == Some(proxy) =>
            {
                self.size_in_layout = Some(size(*width, *height));
            }
            _ => {}
        }
    }
}

pub fn size(width: i32, height: i32) -> Size {
    Size::new(width.max(0) as usize, height.max(0) as usize)
}
