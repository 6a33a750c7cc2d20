//! Making a surface into a window, which Wayland calls a toplevel.

use wayland_protocols::xdg::shell::client::xdg_surface::{self, XdgSurface};
use wayland_protocols::xdg::shell::client::xdg_toplevel::{Event, State, XdgToplevel};

use super::client::Client;
use super::message::Message;
use super::outputs;
use super::surface::Surface;
use crate::core::base::Size;
use crate::core::base::words::{printable, shortened};

/// A title comes from the user's file, and no message to the compositor may be over 4096 bytes.
const MAX_TITLE_LEN: usize = 200;

pub struct Toplevel {
    pub proxy: XdgToplevel,
    shell_surface: XdgSurface,
    proposed: Configuration,
}

/// How the compositor wants a window to be.
#[derive(Clone, Copy, Default)]
pub struct Configuration {
    /// This is in logical pixels. There is none if the window may choose.
    pub size: Option<Size>,
    pub is_fullscreen: bool,
    pub is_maximised: bool,
}

pub enum Demand {
    Configure(Configuration),
    Close,
}

impl Toplevel {
    pub fn new(client: &Client, surface: &Surface, title: &str) -> Self {
        let handle = client.wayland.handle();
        let shell_surface = client.shell.get_xdg_surface(&surface.proxy, &handle, ());
        let proxy = shell_surface.get_toplevel(&handle, ());
        proxy.set_title(shortened(&printable(title), MAX_TITLE_LEN));
        proxy.set_app_id("lifereel".to_owned());
        Self {
            proxy,
            shell_surface,
            proposed: Configuration::default(),
        }
    }

    pub fn heed(&mut self, message: &Message) -> Option<Demand> {
        match message {
            Message::Toplevel(proxy, Event::Close) if *proxy == self.proxy => Some(Demand::Close),
            Message::Toplevel(
                proxy,
                Event::Configure {
                    width,
                    height,
                    states,
                },
            ) if *proxy == self.proxy => {
                let is = |state: State| {
                    states
                        .as_chunks()
                        .0
                        .contains(&u32::from(state).to_ne_bytes())
                };
                self.proposed = Configuration {
                    size: Some(outputs::size(*width, *height)).filter(|size| size.area() > 0),
                    is_fullscreen: is(State::Fullscreen),
                    is_maximised: is(State::Maximized),
                };
                None
            }
            Message::ShellSurface(proxy, xdg_surface::Event::Configure { serial })
                if *proxy == self.shell_surface =>
            {
                proxy.ack_configure(*serial);
                Some(Demand::Configure(self.proposed))
            }
            _ => None,
        }
    }
}

impl Drop for Toplevel {
    fn drop(&mut self) {
        self.proxy.destroy();
        self.shell_surface.destroy();
    }
}
