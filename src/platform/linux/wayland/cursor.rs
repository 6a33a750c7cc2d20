//! The pointer's shape over a window, which is the window's own to draw.

use std::env;

use wayland_client::protocol::wl_surface::WlSurface;
use wayland_cursor::CursorTheme;

use super::client::Client;

/// This is in logical pixels.
const USUAL_SIZE: u32 = 24;

pub struct Cursor {
    surface: WlSurface,
    /// The pictures, and the whole scale that they are for.
    theme: Option<(CursorTheme, u32)>,
    /// The name of the shape that the pointer is known to have. It is empty for none.
    shape: Option<&'static str>,
}

impl Cursor {
    pub fn new(client: &Client) -> Self {
        Self {
            surface: client
                .compositor
                .create_surface(&client.wayland.handle(), ()),
            theme: None,
            shape: None,
        }
    }

    /// Each time that the pointer comes into a window, it has lost its shape.
    pub fn forget(&mut self) {
        self.shape = None;
    }

    /// An empty `shape` hides the pointer.
    pub fn show(&mut self, client: &Client, shape: &'static str, scale: f32) {
        if self.shape.replace(shape) == Some(shape) {
            return;
        }
        if shape.is_empty() {
            return client.seat.set_cursor(None, [0, 0]);
        }
        let scale = scale.ceil() as u32;
        if self.theme.as_ref().is_none_or(|&(_, own)| own != scale) {
            self.theme = load(client, scale).map(|theme| (theme, scale));
        }
        let Some(cursor) = self
            .theme
            .as_mut()
            .and_then(|(theme, _)| theme.get_cursor(shape))
        else {
            return;
        };
        let picture = &cursor[0];
        let ((width, height), (x, y)) = (picture.dimensions(), picture.hotspot());
        // A theme may lack the size that was asked for, and a scale must divide a picture's sides.
        let scale = if width % scale == 0 && height % scale == 0 {
            scale
        } else {
            1
        };
        self.surface.set_buffer_scale(scale as i32);
        self.surface.attach(Some(picture), 0, 0);
        self.surface
            .damage_buffer(0, 0, width as i32, height as i32);
        self.surface.commit();
        client.seat.set_cursor(
            Some(&self.surface),
            [x, y].map(|pixels| (pixels / scale) as i32),
        );
    }
}

fn load(client: &Client, scale: u32) -> Option<CursorTheme> {
    let name = env::var("XCURSOR_THEME").unwrap_or("default".to_owned());
    let size = env::var("XCURSOR_SIZE")
        .ok()
        .and_then(|size| size.parse::<u8>().ok());
    let size = size.map_or(USUAL_SIZE, u32::from) * scale;
    CursorTheme::load_from_name(
        &client.wayland.connection,
        client.memory.clone(),
        &name,
        size,
    )
    .ok()
}
