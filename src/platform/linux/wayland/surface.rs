//! A picture that the compositor shows pixel for pixel, and asks for a frame at a time.

use std::time::{Duration, Instant};

use wayland_client::protocol::wl_callback::WlCallback;
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_protocols::wp::viewporter::client::wp_viewport::WpViewport;

use super::buffer::Buffer;
use super::client::Client;
use super::message::Message;
use crate::core::base::{Canvas, Color, Rect, Result, Size};

/// More changed parts than this are reported as one, so that they cannot fill the socket.
const MAX_PIECES: usize = 64;

pub struct Surface {
    pub proxy: WlSurface,
    viewport: WpViewport,
    logical_size: Size,
    size: Size,
    /// The first has the latest picture. There are none until the size is known.
    buffers: Vec<Buffer>,
    /// The compositor is owed a frame, whether or not anything has been drawn.
    is_owed: bool,
    /// The compositor's promise to ask for the next frame, and when that was made.
    callback: Option<(WlCallback, Instant)>,
}

impl Surface {
    pub fn new(client: &Client) -> Self {
        let handle = client.wayland.handle();
        let proxy = client.compositor.create_surface(&handle, ());
        Self {
            viewport: client.viewporter.get_viewport(&proxy, &handle, ()),
            proxy,
            logical_size: Size::default(),
            size: Size::default(),
            buffers: Vec::new(),
            is_owed: false,
            callback: None,
        }
    }

    /// Has this `size` of pixels fill a `logical_size`, and says whether that makes a new canvas.
    pub fn fit(&mut self, client: &Client, logical_size: Size, size: Size) -> Result<bool> {
        let [logical_size, size] = [logical_size, size].map(|size| size.max(Size::new(1, 1)));
        if (logical_size, size) == (self.logical_size, self.size) {
            return Ok(false);
        }
        (self.logical_size, self.size) = (logical_size, size);
        self.viewport
            .set_destination(logical_size.width as i32, logical_size.height as i32);
        self.buffers = vec![Buffer::new(client, size)?];
        self.owe_a_frame();
        Ok(true)
    }

    /// A new configuration takes effect only with a frame, which the compositor may not ask for.
    pub fn owe_a_frame(&mut self) {
        (self.is_owed, self.callback) = (true, None);
    }

    /// Says whether the `message` asks for a frame.
    pub fn heed(&mut self, message: &Message) -> bool {
        if let Message::Buffer(released, _) = message {
            for buffer in &mut self.buffers {
                buffer.is_lent &= buffer.proxy != *released;
            }
        }
        let is_answered = |(own, _): &mut (WlCallback, Instant)| matches!(message, Message::Frame(callback, _) if callback == own);
        self.callback.take_if(is_answered).is_some()
    }

    pub fn is_ready(&self) -> bool {
        !self.buffers.is_empty() && self.callback.is_none()
    }

    /// How long the compositor has had the last frame without asking for another.
    pub fn waited(&self) -> Duration {
        self.callback
            .as_ref()
            .map_or(Duration::ZERO, |(_, since)| since.elapsed())
    }

    /// Makes the canvas safe to draw in, if a frame is wanted. Most compositors have given it back
    /// by then. One that draws without a graphics card keeps it, so it is copied.
    pub fn reclaim(&mut self, client: &Client) -> Result<()> {
        if !self.is_ready() || !self.buffers[0].is_lent {
            return Ok(());
        }
        let mut spare = match self.buffers.iter().position(|buffer| !buffer.is_lent) {
            Some(index) => self.buffers.remove(index),
            None => Buffer::new(client, self.size)?,
        };
        spare.pixels().copy_from_slice(self.buffers[0].pixels());
        self.buffers.insert(0, spare);
        Ok(())
    }

    /// The canvas, but for so many `rows` at its top.
    pub fn canvas_below(&mut self, rows: usize) -> Canvas<'_, Color> {
        let size = Size::new(self.size.width, self.size.height - rows);
        let pixels = self.buffers.first_mut().map(Buffer::pixels);
        Canvas::new(size, &mut pixels.unwrap_or_default()[rows * size.width..])
    }

    pub fn present(&mut self, client: &Client, damage: &[Rect]) {
        let whole = [Rect::from(self.size)];
        let damage = match std::mem::take(&mut self.is_owed) || damage.len() > MAX_PIECES {
            true => &whole,
            false => damage,
        };
        let Some(buffer) = self.buffers.first_mut().filter(|_| !damage.is_empty()) else {
            return;
        };
        buffer.is_lent = true;
        self.proxy.attach(Some(&buffer.proxy), 0, 0);
        for area in damage {
            let Size { width, height } = area.size();
            self.proxy.damage_buffer(
                area.left as i32,
                area.top as i32,
                width as i32,
                height as i32,
            );
        }
        self.callback = Some((
            self.proxy.frame(&client.wayland.handle(), ()),
            Instant::now(),
        ));
        self.proxy.commit();
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        self.viewport.destroy();
        self.proxy.destroy();
    }
}
