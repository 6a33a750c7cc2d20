//! Pixels in memory that is shared with the compositor.

use std::fs::File;
use std::os::fd::AsFd;

use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, memfd_create};
use wayland_client::protocol::wl_buffer::WlBuffer;
use wayland_client::protocol::wl_shm::Format;

use super::client::Client;
use crate::core::base::{Color, Result, Size, fail};

pub struct Buffer {
    pub proxy: WlBuffer,
    memory: MmapMut,
    /// The compositor may be reading it, so it must not change.
    pub is_lent: bool,
}

impl Buffer {
    /// It starts black.
    pub fn new(client: &Client, size: Size) -> Result<Self> {
        let Ok(bytes) = i32::try_from(size.area() * size_of::<Color>()) else {
            fail!("a window of {size} pixels is too large for Wayland");
        };
        let descriptor = memfd_create("lifereel", MemfdFlags::CLOEXEC);
        let file = File::from(descriptor.map_err(std::io::Error::from)?);
        file.set_len(bytes as u64)?;
        // SAFETY: Only the compositor shares the file, and it only reads.
        let memory = unsafe { MmapMut::map_mut(&file)? };
        let handle = client.wayland.handle();
        let pool = client.memory.create_pool(file.as_fd(), bytes, &handle, ());
        let (width, height) = (size.width as i32, size.height as i32);
        let stride = bytes / height;
        let proxy = pool.create_buffer(0, width, height, stride, Format::Xrgb8888, &handle, ());
        pool.destroy();
        Ok(Self {
            proxy,
            memory,
            is_lent: false,
        })
    }

    pub fn pixels(&mut self) -> &mut [Color] {
        bytemuck::cast_slice_mut(&mut self.memory)
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.proxy.destroy();
    }
}
