//! Where the monitors and the pointer are, in pixels of the whole desktop.

use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{FALSE, HWND, LPARAM, POINT, RECT, TRUE};
use windows_sys::Win32::Graphics::Dwm::{DWM_TIMING_INFO, DwmGetCompositionTimingInfo};
use windows_sys::Win32::Graphics::Gdi::{
    EnumDisplayMonitors, GetMonitorInfoW, HDC, HMONITOR, MONITOR_DEFAULTTONEAREST, MONITORINFOEXW,
    MonitorFromWindow,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    AdjustWindowRect, GetCursorPos, SPI_GETWORKAREA, SystemParametersInfoW, WS_OVERLAPPEDWINDOW,
};
use windows_sys::core::BOOL;

use crate::core::base::{Point, Rect, Size};

#[derive(Clone, PartialEq)]
pub struct Monitor {
    /// Such as `\\.\DISPLAY1`. Unlike the handle, it outlasts a change to the other monitors.
    pub name: String,
    pub area: Rect,
}

/// The refreshes a second at which the desktop is composed.
pub fn refresh_rate() -> Option<f64> {
    let mut timing = DWM_TIMING_INFO {
        cbSize: size_of::<DWM_TIMING_INFO>() as u32,
        ..Default::default()
    };
    // SAFETY: The window must be null since Windows 8.1, and the structure states its own size.
    let result = unsafe { DwmGetCompositionTimingInfo(null_mut(), &raw mut timing) };
    let rate = timing.rateRefresh;
    (result >= 0).then(|| f64::from(rate.uiNumerator) / f64::from(rate.uiDenominator))
}

/// Every monitor, the primary one first.
pub fn all() -> Vec<Monitor> {
    let mut handles: Vec<HMONITOR> = Vec::new();
    // SAFETY: `collect` is given the list that it expects, and is not called after this returns.
    unsafe {
        EnumDisplayMonitors(
            null_mut(),
            null(),
            Some(collect),
            &raw mut handles as LPARAM,
        )
    };
    let mut monitors: Vec<Monitor> = handles.into_iter().filter_map(describe).collect();
    // The desktop's origin is the primary monitor's corner.
    monitors.sort_by_key(|monitor| monitor.area.corner() != Point::ORIGIN);
    monitors
}

/// The monitor that has the most of `window`.
pub fn under(window: HWND) -> Option<Monitor> {
    // SAFETY: Windows checks the handle.
    describe(unsafe { MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST) })
}

unsafe extern "system" fn collect(monitor: HMONITOR, _: HDC, _: *mut RECT, list: LPARAM) -> BOOL {
    // SAFETY: `all` passes a pointer to its list, which nothing else uses meanwhile.
    let list = unsafe { &mut *(list as *mut Vec<HMONITOR>) };
    list.push(monitor);
    TRUE
}

fn describe(monitor: HMONITOR) -> Option<Monitor> {
    let mut info = MONITORINFOEXW::default();
    info.monitorInfo.cbSize = size_of_val(&info) as u32;
    // SAFETY: The structure states its own size, which tells Windows that it has room for a name.
    let is_there = unsafe { GetMonitorInfoW(monitor, (&raw mut info).cast()) } != 0;
    let name = info.szDevice.split(|&unit| unit == 0).next()?;
    let edges = info.monitorInfo.rcMonitor;
    let area = Rect {
        top: edges.top.into(),
        left: edges.left.into(),
        bottom: edges.bottom.into(),
        right: edges.right.into(),
    };
    let name = String::from_utf16_lossy(name);
    (is_there && !area.is_empty()).then_some(Monitor { name, area })
}

/// What the taskbar and a window's frame leave of the primary monitor.
pub fn room() -> Option<Size> {
    let mut free = RECT::default();
    let mut frame = RECT::default();
    // SAFETY: Each call is given a live `RECT`. One that fails leaves it empty.
    unsafe {
        SystemParametersInfoW(SPI_GETWORKAREA, 0, (&raw mut free).cast(), 0);
        AdjustWindowRect(&mut frame, WS_OVERLAPPEDWINDOW, FALSE);
    }
    let width = (free.right - free.left) - (frame.right - frame.left);
    let height = (free.bottom - free.top) - (frame.bottom - frame.top);
    Some(Size::new(width.try_into().ok()?, height.try_into().ok()?))
}

/// Gives `None` while another desktop, such as the lock screen, has the input.
pub fn pointer() -> Option<Point> {
    let mut place = POINT::default();
    // SAFETY: The pointer is to a live `POINT`.
    let is_known = unsafe { GetCursorPos(&mut place) } != 0;
    is_known.then(|| Point::new(place.y.into(), place.x.into()))
}
