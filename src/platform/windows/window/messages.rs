//! Waiting for this thread's messages.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::FALSE;
use windows_sys::Win32::System::Threading::{
    CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, CreateWaitableTimerExW, SetWaitableTimer,
    TIMER_ALL_ACCESS,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    DispatchMessageW, MSG, MWMO_INPUTAVAILABLE, MsgWaitForMultipleObjectsEx, PM_REMOVE,
    PeekMessageW, QS_ALLINPUT, TranslateMessage, WM_SYSKEYDOWN,
};

use super::pane::Pane;
use super::procedure::{self, WindowEvent};

thread_local! {
    /// A plain timeout ends on a tick of the system's clock, up to 16 ms late, which would make
    /// frames uneven. Windows 10 has had this finer timer since 1803.
    static TIMER: Option<OwnedHandle> = fine_timer();
}

/// Sleeps until a message comes or `timeout` has passed, and gives what has happened to `panes`.
pub fn wait(timeout: Duration, panes: &mut [&mut Pane]) -> Vec<WindowEvent> {
    if !procedure::has_notices() {
        sleep(timeout);
    }
    // A repaint may be asked for from deep within Windows, as while a frame is being dragged. The
    // pictures move to where the procedure can find them, so that it needs no pointer to a pane.
    for pane in panes.iter_mut() {
        procedure::swap_picture(pane.handle(), &mut pane.picture);
    }
    dispatch();
    for pane in panes.iter_mut() {
        procedure::swap_picture(pane.handle(), &mut pane.picture);
    }
    procedure::take_notices()
}

fn fine_timer() -> Option<OwnedHandle> {
    let kind = CREATE_WAITABLE_TIMER_HIGH_RESOLUTION;
    // SAFETY: The attributes and the name may be null.
    let timer = unsafe { CreateWaitableTimerExW(null(), null(), kind, TIMER_ALL_ACCESS) };
    // SAFETY: The handle is open, and nothing else owns it.
    (!timer.is_null()).then(|| unsafe { OwnedHandle::from_raw_handle(timer) })
}

fn sleep(timeout: Duration) {
    // The timer counts in tenths of a microsecond, and a negative time is measured from now.
    let due = -((timeout.as_nanos() / 100) as i64);
    let milliseconds = timeout.as_micros().div_ceil(1000) as u32;
    let timer = TIMER.with(|timer| timer.as_ref().map(AsRawHandle::as_raw_handle));
    // SAFETY: The timer lives as long as the thread, and is given no routine to call.
    let timer = timer
        .filter(|&timer| unsafe { SetWaitableTimer(timer, &due, 0, None, null(), FALSE) != FALSE });
    let timers = timer.as_slice();
    // SAFETY: The handles are given with their count.
    unsafe {
        MsgWaitForMultipleObjectsEx(
            timers.len() as u32,
            timers.as_ptr(),
            milliseconds,
            QS_ALLINPUT,
            MWMO_INPUTAVAILABLE,
        )
    };
}

fn dispatch() {
    let mut message = MSG::default();
    // SAFETY: Each message is passed on as Windows gave it.
    unsafe {
        while PeekMessageW(&mut message, null_mut(), 0, 0, PM_REMOVE) != FALSE {
            // Keys are decoded as they go down, but Alt+Space needs its character to open the menu.
            if message.message == WM_SYSKEYDOWN {
                TranslateMessage(&message);
            }
            DispatchMessageW(&message);
        }
    }
}
