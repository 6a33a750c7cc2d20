//! Asking for true pixels. Windows otherwise pretends that a fine monitor is a coarse one, and
//! stretches the picture.

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT, DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE,
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, GetDpiForSystem, GetDpiForWindow,
    GetWindowDpiAwarenessContext, SetThreadDpiAwarenessContext,
};

const USUAL_DPI: u32 = 96;

/// Pixels to a logical pixel on the primary monitor, where a window opens.
pub fn of_the_desktop() -> f32 {
    // SAFETY: This takes no arguments.
    unsafe { GetDpiForSystem() as f32 / USUAL_DPI as f32 }
}

/// Pixels to a logical pixel on the monitor that `window` is on.
pub fn of(window: HWND) -> f32 {
    // SAFETY: Windows checks the handle, and gives 0 for a bad one.
    unsafe { GetDpiForWindow(window).max(USUAL_DPI) as f32 / USUAL_DPI as f32 }
}

/// How this thread measures windows until the value is dropped. The process's own setting belongs
/// to the program that calls the library.
pub struct Scaling {
    before: DPI_AWARENESS_CONTEXT,
}

impl Scaling {
    pub fn true_pixels() -> Option<Self> {
        // The second version also scales the title bar, but needs Windows 10 1703.
        Self::set(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2)
            .or_else(|| Self::set(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE))
    }

    /// A child window must be measured as its parent is.
    pub fn like(window: HWND) -> Option<Self> {
        // SAFETY: Windows checks the handle, and gives null for a bad one.
        Self::set(unsafe { GetWindowDpiAwarenessContext(window) })
    }

    fn set(context: DPI_AWARENESS_CONTEXT) -> Option<Self> {
        // SAFETY: Windows checks the context, and gives null for a bad one.
        let before = unsafe { SetThreadDpiAwarenessContext(context) };
        (!before.is_null()).then(|| Self { before })
    }
}

impl Drop for Scaling {
    fn drop(&mut self) {
        // SAFETY: Windows gave this context.
        unsafe { SetThreadDpiAwarenessContext(self.before) };
    }
}
