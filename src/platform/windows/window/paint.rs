//! Putting pixels in a window.

use std::ptr::null;

use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    BI_RGB, BITMAPINFO, BITMAPINFOHEADER, BLACKNESS, BeginPaint, DIB_RGB_COLORS, EndPaint, GetDC,
    HDC, PAINTSTRUCT, PatBlt, ReleaseDC, SetDIBitsToDevice, ValidateRect,
};
use windows_sys::Win32::UI::WindowsAndMessaging::GetClientRect;

use crate::core::base::{Color, Raster, Rect, Size};

/// Each piece costs a call into the system, so more than this many are sent as one.
const MAX_PIECES: usize = 64;

/// The size of the inside of a window, which is nothing if it is minimised or gone.
pub fn inner_size(window: HWND) -> Size {
    let mut inside = RECT::default();
    // SAFETY: The pointer is to a live `RECT`, and Windows checks the handle.
    unsafe { GetClientRect(window, &mut inside) };
    Size::new(inside.right.max(0) as usize, inside.bottom.max(0) as usize)
}

/// Sends the parts of `picture` that have changed. While the session is locked there may be nowhere
/// to draw, which is no error: Windows asks for a repaint afterwards.
pub fn send(window: HWND, picture: &Raster<Color>, damage: &[Rect]) {
    let Some(whole) = damage.iter().copied().reduce(Rect::union) else {
        return;
    };
    let pieces = match damage.len() {
        ..=MAX_PIECES => damage,
        _ => &[whole],
    };
    // SAFETY: Windows checks the handle.
    let context = unsafe { GetDC(window) };
    if context.is_null() {
        return;
    }
    for &piece in pieces {
        copy(context, picture, piece);
    }
    // SAFETY: The context came from this window, and is not used again.
    unsafe { ReleaseDC(window, context) };
}

/// Answers `WM_PAINT`. Where a window is being dragged larger than its picture, it is black.
pub fn repaint(window: HWND, picture: &Raster<Color>) {
    let inside = inner_size(window);
    let (right, bottom) = (inside.width as i32, inside.height as i32);
    let (width, height) = (picture.size().width as i32, picture.size().height as i32);
    let mut painting = PAINTSTRUCT::default();
    // SAFETY: The context is used only between `BeginPaint` and `EndPaint`, which share `painting`.
    unsafe {
        let context = BeginPaint(window, &mut painting);
        if context.is_null() {
            // The request would otherwise come again at once, for ever.
            ValidateRect(window, null());
            return;
        }
        copy(context, picture, picture.rect());
        PatBlt(context, width, 0, (right - width).max(0), bottom, BLACKNESS);
        PatBlt(
            context,
            0,
            height,
            right,
            (bottom - height).max(0),
            BLACKNESS,
        );
        EndPaint(window, &painting);
    }
}

fn copy(context: HDC, picture: &Raster<Color>, area: Rect) {
    let area = area.intersection(picture.rect());
    if area.is_empty() {
        return;
    }
    // The rows are given as a bitmap of their own, since Windows counts part of one from the
    // bottom.
    let stride = picture.size().width;
    let Size { width, height } = area.size();
    let rows = &picture.values()[area.top as usize * stride..][..height * stride];
    let header = BITMAPINFOHEADER {
        biSize: size_of::<BITMAPINFOHEADER>() as u32,
        biWidth: stride as i32,
        // A negative height puts the top row first.
        biHeight: -(height as i32),
        biPlanes: 1,
        biBitCount: 32,
        biCompression: BI_RGB,
        ..Default::default()
    };
    let format = BITMAPINFO {
        bmiHeader: header,
        ..Default::default()
    };
    // SAFETY: `rows` holds exactly the pixels that the header describes.
    unsafe {
        SetDIBitsToDevice(
            context,
            area.left as i32,
            area.top as i32,
            width as u32,
            height as u32,
            area.left as i32,
            0,
            0,
            height as u32,
            rows.as_ptr().cast(),
            &format,
            DIB_RGB_COLORS,
        )
    };
}
