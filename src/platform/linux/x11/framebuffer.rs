//! Pixels for an X11 window. Where the server can share memory, they are painted straight into it
//! and never copied by us; otherwise the changed parts go down the socket.

use std::fs::File;

use memmap2::{MmapMut, MmapOptions};
use rustix::net::{AddressFamily, getsockname};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::image::{Image, PixelLayout};
use x11rb::protocol::shm::{ConnectionExt as _, PutImageRequest};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, ImageFormat, ImageOrder};
use x11rb::wrapper::ConnectionExt as _;

use super::Display;
use crate::core::base::{Canvas, Color, Error, Rect, Result, Size, fail};

/// A [`Color`] is 24 bits of colour in a 32-bit word.
const COLOR_DEPTH: u8 = 24;
const COLOR_BITS: u8 = 32;
/// Multiplying by this stretches an 8-bit channel over the 16 bits that x11rb takes.
const TO_16_BITS: u16 = 0x0101;

pub struct Framebuffer {
    window: u32,
    graphics_context: u32,
    depth: u8,
    layout: PixelLayout,
    /// The server's pixels are the same as [`Color`]'s, byte for byte.
    is_native: bool,
    size: Size,
    memory: Memory,
    /// The server has lost some of the picture, so all of it must be sent again.
    is_exposed: bool,
}

enum Memory {
    Shared { segment: u32, map: MmapMut },
    Private(Vec<Color>),
}

impl Framebuffer {
    pub fn new(display: &Display, window: u32, depth: u8) -> Result<Self> {
        let connection = &display.connection;
        let visual = connection.get_window_attributes(window)?.reply()?.visual;
        let Some(layout) = pixel_layout(display, visual) else {
            fail!("this {depth}-bit window has no true colour; use a display of 16 bits or more");
        };
        let graphics_context = connection.generate_id()?;
        let options = CreateGCAux::new().graphics_exposures(0);
        connection.create_gc(graphics_context, window, &options)?;
        Ok(Self {
            window,
            graphics_context,
            depth,
            layout,
            is_native: is_native(display, depth, layout),
            size: Size::default(),
            memory: Memory::Private(Vec::new()),
            is_exposed: false,
        })
    }

    pub fn resize(&mut self, display: &Display, size: Size) -> Result<()> {
        self.detach(display)?;
        let shared = self
            .is_native
            .then(|| shared_memory(display, size.area() * size_of::<Color>()))
            .flatten();
        self.memory = shared.unwrap_or_else(|| Memory::Private(vec![Color::BLACK; size.area()]));
        self.size = size;
        Ok(())
    }

    /// Frees what the server holds for us, which it otherwise keeps until the connection closes.
    pub fn free(self, display: &Display) -> Result<()> {
        display.connection.free_gc(self.graphics_context)?;
        self.detach(display)
    }

    fn detach(&self, display: &Display) -> Result<()> {
        if let Memory::Shared { segment, .. } = self.memory {
            display.connection.shm_detach(segment)?;
        }
        Ok(())
    }

    pub fn expose(&mut self) {
        self.is_exposed = true;
    }

    pub fn canvas(&mut self) -> Canvas<'_, Color> {
        let pixels = match &mut self.memory {
            Memory::Shared { map, .. } => bytemuck::cast_slice_mut(map),
            Memory::Private(pixels) => &mut pixels[..],
        };
        Canvas::new(self.size, pixels)
    }

    pub fn send(&mut self, display: &Display, damage: &[Rect]) -> Result<()> {
        let everything = [self.canvas().rect()];
        let is_exposed = std::mem::take(&mut self.is_exposed);
        let damage = if is_exposed { &everything } else { damage };
        for &area in damage {
            match self.memory {
                Memory::Shared { segment, .. } => self.send_shared(display, segment, area)?,
                Memory::Private(_) => self.send_copy(display, area)?,
            }
        }
        if !damage.is_empty() {
            // Wait for the server, or we would paint the next frame over the one it is reading.
            display.connection.sync()?;
        }
        Ok(())
    }

    fn send_shared(&self, display: &Display, segment: u32, area: Rect) -> Result<()> {
        let request = PutImageRequest {
            drawable: self.window,
            gc: self.graphics_context,
            total_width: self.size.width as u16,
            total_height: self.size.height as u16,
            src_x: area.left as u16,
            src_y: area.top as u16,
            src_width: area.size().width as u16,
            src_height: area.size().height as u16,
            dst_x: area.left as i16,
            dst_y: area.top as i16,
            depth: self.depth,
            format: ImageFormat::Z_PIXMAP.into(),
            send_event: false,
            shmseg: segment,
            offset: 0,
        };
        display
            .connection
            .send_trait_request_without_reply(request)?;
        Ok(())
    }

    fn send_copy(&mut self, display: &Display, area: Rect) -> Result<()> {
        let connection = &display.connection;
        let width = area.size().width as u16;
        let height = area.size().height as u16;
        let mut image = Image::allocate_native(width, height, self.depth, connection.setup())
            .map_err(Error::new)?;
        self.copy(area, &mut image);
        let left = area.left as i16;
        let top = area.top as i16;
        image.put(connection, self.window, self.graphics_context, left, top)?;
        Ok(())
    }

    fn copy(&mut self, area: Rect, image: &mut Image) {
        let layout = self.layout;
        let is_native = self.is_native;
        // Whatever bits are not colour are alpha, and must be set for the window to be opaque.
        let opaque = !layout.encode((u16::MAX, u16::MAX, u16::MAX));
        let canvas = self.canvas();
        for (y, row) in (0..).zip(area.rows()) {
            let pixels = canvas.row_within(row, area);
            if is_native {
                let bytes: &[u8] = bytemuck::cast_slice(pixels);
                image.data_mut()[usize::from(y) * bytes.len()..][..bytes.len()]
                    .copy_from_slice(bytes);
                continue;
            }
            for (x, pixel) in (0..).zip(pixels) {
                let channels = pixel.channels().map(|value| u16::from(value) * TO_16_BITS);
                image.put_pixel(x, y, layout.encode(channels.into()) | opaque);
            }
        }
    }
}

/// Only a true-colour visual has a layout.
fn pixel_layout(display: &Display, visual_id: u32) -> Option<PixelLayout> {
    let depths = &display.screen.allowed_depths;
    let mut visuals = depths.iter().flat_map(|depth| &depth.visuals);
    let visual = visuals.find(|visual| visual.visual_id == visual_id)?;
    PixelLayout::from_visual_type(*visual).ok()
}

fn is_native(display: &Display, depth: u8, layout: PixelLayout) -> bool {
    let setup = display.connection.setup();
    let has_same_size = setup
        .pixmap_formats
        .iter()
        .any(|format| format.depth == COLOR_DEPTH && format.bits_per_pixel == COLOR_BITS);
    let has_same_channel_order = layout.encode((0x1111, 0x2222, 0x3333)) == 0x112233;
    let is_little_endian = setup.image_byte_order == ImageOrder::LSB_FIRST;
    let has_same_byte_order = is_little_endian == cfg!(target_endian = "little");
    depth == COLOR_DEPTH && has_same_size && has_same_channel_order && has_same_byte_order
}

/// There is none on a remote display, or on a server too old for MIT-SHM 1.2.
fn shared_memory(display: &Display, bytes: usize) -> Option<Memory> {
    let connection = &display.connection;
    // Over TCP the reply would come without its file.
    if getsockname(connection.stream()).ok()?.address_family() != AddressFamily::UNIX {
        return None;
    }
    let segment = connection.generate_id().ok()?;
    let length = u32::try_from(bytes).ok()?;
    let read_only = false;
    let cookie = connection
        .shm_create_segment(segment, length, read_only)
        .ok()?;
    let file = File::from(cookie.reply().ok()?.shm_fd);
    // SAFETY: the file is this segment's alone, and the server only ever reads it.
    let map = unsafe { MmapOptions::new().len(bytes).map_mut(&file) }.ok()?;
    Some(Memory::Shared { segment, map })
}
