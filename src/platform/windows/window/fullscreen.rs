//! Stretching a framed window over its monitor, and putting it back.

use windows_sys::Win32::Foundation::{FALSE, HWND, TRUE};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GWL_STYLE, GetWindowLongW, GetWindowPlacement, SWP_FRAMECHANGED, SWP_NOMOVE, SWP_NOSIZE,
    SetWindowLongW, SetWindowPlacement, ShowCursor, WINDOWPLACEMENT, WS_OVERLAPPEDWINDOW,
};

use super::pane::Pane;
use super::{monitors, paint};
use crate::core::base::Rect;
use crate::core::show::Pointer;

/// How a window was before it went fullscreen.
pub struct Fullscreen {
    style: i32,
    placement: WINDOWPLACEMENT,
    pointer: Pointer,
}

impl Fullscreen {
    pub fn enter(pane: &Pane, pointer: Pointer) -> Option<Self> {
        let window = pane.handle();
        let area = monitors::under(window)?.area;
        let mut placement = WINDOWPLACEMENT {
            length: size_of::<WINDOWPLACEMENT>() as u32,
            ..Default::default()
        };
        // SAFETY: Windows checks the handle, and the structure states its own size.
        let style = unsafe {
            GetWindowPlacement(window, &raw mut placement);
            GetWindowLongW(window, GWL_STYLE)
        };
        set_style(window, style & !(WS_OVERLAPPEDWINDOW as i32));
        pane.place(area, SWP_FRAMECHANGED);
        if pointer == Pointer::Hidden {
            // SAFETY: It only lowers a count that this thread's windows share.
            unsafe { ShowCursor(FALSE) };
        }
        Some(Self {
            style,
            placement,
            pointer,
        })
    }

    /// Fills the monitor again if that has changed its size. Wine also needs this, since its window
    /// manager may answer the loss of the frame late, with the old size.
    pub fn keep_filling(&self, pane: &Pane) {
        let size = paint::inner_size(pane.handle());
        let is_minimised = size.area() == 0;
        if let Some(monitor) = monitors::under(pane.handle())
            && !is_minimised
            && size != monitor.area.size()
        {
            pane.show_at(monitor.area);
        }
    }

    pub fn leave(self, pane: &Pane) {
        if self.pointer == Pointer::Hidden {
            // SAFETY: It only raises that count again.
            unsafe { ShowCursor(TRUE) };
        }
        set_style(pane.handle(), self.style);
        // A new style shows only once the frame is said to have changed.
        pane.place(Rect::default(), SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE);
        // SAFETY: Windows checks the handle, and itself filled in the structure.
        unsafe { SetWindowPlacement(pane.handle(), &raw const self.placement) };
    }
}

fn set_style(window: HWND, style: i32) {
    // SAFETY: Windows checks the handle, and any style is sound.
    unsafe { SetWindowLongW(window, GWL_STYLE, style) };
}
