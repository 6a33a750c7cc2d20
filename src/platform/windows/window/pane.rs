//! One window and its picture: making it, placing it, and taking it away.

use std::ptr::{null, null_mut, without_provenance};

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::System::Power::{
    HPOWERNOTIFY, RegisterPowerSettingNotification, UnregisterPowerSettingNotification,
};
use windows_sys::Win32::System::SystemServices::GUID_SESSION_DISPLAY_STATUS;
use windows_sys::Win32::UI::Input::Ime::ImmAssociateContext;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DEVICE_NOTIFY_WINDOW_HANDLE, DestroyWindow, GWLP_WNDPROC, HWND_TOP, ICON_BIG,
    IDC_ARROW, LoadCursorW, LoadIconW, RegisterClassW, SWP_NOACTIVATE, SWP_SHOWWINDOW,
    SendMessageW, SetForegroundWindow, SetWindowLongPtrW, SetWindowPos, WM_SETICON, WNDCLASSW,
    WS_CHILD, WS_DISABLED, WS_EX_NOPARENTNOTIFY, WS_EX_TOPMOST, WS_POPUP,
};
use windows_sys::core::{PCWSTR, w};

use super::procedure::{self, Role, procedure};
use super::{no_window, paint};
use crate::core::base::{Color, Raster, Rect, Result, Size};
use crate::platform::minifb_window;

const NAME: PCWSTR = w!("lifereel");

pub struct Pane {
    handle: HWND,
    pub picture: Raster<Color>,
    /// minifb destroys the window, if it made it.
    maker: Option<minifb::Window>,
    display_watch: Option<HPOWERNOTIFY>,
}

impl Pane {
    pub fn framed(title: &str, size: Size) -> Result<Self> {
        let maker = minifb_window::open_minifb(title, size)?;
        let handle = maker.get_window_handle();
        // SAFETY: The window is this thread's, and the function is a window procedure. minifb's own
        // is not missed, since the window is never updated through minifb.
        unsafe { SetWindowLongPtrW(handle, GWLP_WNDPROC, procedure as *const () as _) };
        set_icon(handle);
        let mut pane = Self::new(handle, Role::Framed);
        pane.maker = Some(maker);
        Ok(pane)
    }

    /// A window above all others, with no frame.
    pub fn cover(area: Rect) -> Result<Self> {
        let handle = create(WS_POPUP, WS_EX_TOPMOST, null_mut(), area)?;
        let mut pane = Self::new(handle, Role::Cover);
        let setting = &GUID_SESSION_DISPLAY_STATUS;
        // SAFETY: The handle is a window's, as the flag says, and the watch ends before it does.
        let watch = unsafe {
            RegisterPowerSettingNotification(handle, setting, DEVICE_NOTIFY_WINDOW_HANDLE)
        };
        pane.display_watch = Some(watch).filter(|&watch| watch != 0);
        pane.place(area, SWP_SHOWWINDOW);
        Ok(pane)
    }

    /// A child of `parent`. It is disabled, so that clicks go to the parent.
    pub fn guest(parent: HWND) -> Result<Self> {
        let area = paint::inner_size(parent).into();
        let handle = create(WS_CHILD | WS_DISABLED, WS_EX_NOPARENTNOTIFY, parent, area)?;
        let pane = Self::new(handle, Role::Guest);
        pane.show_at(area);
        Ok(pane)
    }

    fn new(handle: HWND, role: Role) -> Self {
        procedure::attend_to(handle, role);
        // SAFETY: Null turns off the input method, which would keep letter keys for composing text.
        unsafe { ImmAssociateContext(handle, null_mut()) };
        Self {
            handle,
            picture: Raster::default(),
            maker: None,
            display_watch: None,
        }
    }

    pub fn handle(&self) -> HWND {
        self.handle
    }

    pub fn show_at(&self, area: Rect) {
        self.place(area, SWP_SHOWWINDOW | SWP_NOACTIVATE);
    }

    pub fn place(&self, area: Rect, flags: u32) {
        let [x, y, width, height] = numbers(area);
        // SAFETY: Windows checks the handle.
        unsafe { SetWindowPos(self.handle, HWND_TOP, x, y, width, height, flags) };
    }

    pub fn take_keyboard(&self) {
        // SAFETY: Windows checks the handle.
        unsafe { SetForegroundWindow(self.handle) };
    }

    pub fn present(&self, damage: &[Rect]) {
        paint::send(self.handle, &self.picture, damage);
    }
}

impl Drop for Pane {
    fn drop(&mut self) {
        procedure::forget(self.handle);
        if let Some(watch) = self.display_watch {
            // SAFETY: The watch is ours, and is ended only here.
            unsafe { UnregisterPowerSettingNotification(watch) };
        }
        if self.maker.is_none() {
            // SAFETY: Windows checks the handle, which is stale if a parent took the window with
            // it.
            unsafe { DestroyWindow(self.handle) };
        }
    }
}

/// minifb's windows have none. Ours is the program's first resource of its kind.
fn set_icon(window: HWND) {
    // SAFETY: A small number stands for a resource's name, and null for a missing icon is allowed.
    unsafe {
        let icon = LoadIconW(GetModuleHandleW(null()), without_provenance(1));
        SendMessageW(window, WM_SETICON, ICON_BIG as usize, icon as isize);
    }
}

/// Makes a hidden window.
fn create(style: u32, extended_style: u32, parent: HWND, area: Rect) -> Result<HWND> {
    let [x, y, width, height] = numbers(area);
    // SAFETY: The name is static and ends in a zero, and each null stands for a default.
    let handle = unsafe {
        let class = WNDCLASSW {
            lpfnWndProc: Some(procedure),
            hInstance: GetModuleHandleW(null()),
            hCursor: LoadCursorW(null_mut(), IDC_ARROW),
            lpszClassName: NAME,
            ..Default::default()
        };
        // This fails, harmlessly, for every window but the first.
        RegisterClassW(&class);
        CreateWindowExW(
            extended_style,
            NAME,
            NAME,
            style,
            x,
            y,
            width,
            height,
            parent,
            null_mut(),
            class.hInstance,
            null(),
        )
    };
    if handle.is_null() {
        return Err(no_window());
    }
    Ok(handle)
}

fn numbers(area: Rect) -> [i32; 4] {
    let Size { width, height } = area.size();
    [
        area.left as i32,
        area.top as i32,
        width as i32,
        height as i32,
    ]
}
