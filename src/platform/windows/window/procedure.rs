//! The window procedure, which turns Windows' messages into notices. All come through one queue, so
//! no click is lost, and clicks and keys stay in order.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{FALSE, HWND, LPARAM, LRESULT, POINT, RECT, TRUE, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{ClientToScreen, SC_SCREENSAVE, ScreenToClient};
use windows_sys::Win32::System::Power::POWERBROADCAST_SETTING;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    DefWindowProcW, KF_REPEAT, PBT_POWERSETTINGCHANGE, SC_KEYMENU, SPI_GETSCREENSAVERRUNNING,
    SWP_NOACTIVATE, SWP_NOZORDER, SetCursor, SetWindowPos, SystemParametersInfoW, WHEEL_DELTA,
    WM_ACTIVATEAPP, WM_CAPTURECHANGED, WM_CLOSE, WM_DESTROY, WM_DISPLAYCHANGE, WM_DPICHANGED,
    WM_KEYDOWN, WM_LBUTTONDOWN, WM_LBUTTONUP, WM_MBUTTONDOWN, WM_MOUSEHWHEEL, WM_MOUSEMOVE,
    WM_MOUSEWHEEL, WM_PAINT, WM_POWERBROADCAST, WM_RBUTTONDOWN, WM_SETCURSOR, WM_SYSCOMMAND,
    WM_SYSKEYDOWN, WM_XBUTTONDOWN,
};

use super::{keyboard, paint};
use crate::core::base::{Color, Point, Raster};
use crate::core::show::{Input, Key};

/// Windows keeps the low four bits of a system command for itself.
const COMMAND_BITS: u32 = 0xfff0;
/// The other states of a display are on and dimmed.
const DISPLAY_OFF: u8 = 0;

pub enum WindowEvent {
    Input(Input),
    MonitorsChanged,
    Asleep(bool),
    Closed,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// An ordinary window.
    Framed,
    /// A window that covers a monitor.
    Cover,
    /// A child of another program's window, which reports no input.
    Guest,
}

struct Known {
    role: Role,
    /// The pane's picture while messages are being dispatched, and otherwise an empty one.
    picture: Raster<Color>,
}

thread_local! {
    static WINDOWS: RefCell<HashMap<HWND, Known>> = RefCell::default();
    static NOTICES: RefCell<Vec<WindowEvent>> = RefCell::default();
    /// A touchpad turns the wheel by a fraction of a notch at a time.
    static WHEEL_REMAINDER: Cell<i32> = const { Cell::new(0) };
}

pub fn attend_to(window: HWND, role: Role) {
    let picture = Raster::default();
    WINDOWS.with_borrow_mut(|windows| windows.insert(window, Known { role, picture }));
}

pub fn forget(window: HWND) {
    let is_last = WINDOWS.with_borrow_mut(|windows| {
        windows.remove(&window);
        windows.is_empty()
    });
    // A later window must not hear of what happened to these.
    if is_last {
        take_notices();
    }
}

pub fn swap_picture(window: HWND, picture: &mut Raster<Color>) {
    WINDOWS.with_borrow_mut(|windows| {
        if let Some(known) = windows.get_mut(&window) {
            std::mem::swap(&mut known.picture, picture);
        }
    });
}

pub fn has_notices() -> bool {
    NOTICES.with_borrow(|notices| !notices.is_empty())
}

pub fn take_notices() -> Vec<WindowEvent> {
    NOTICES.take()
}

fn post(notice: WindowEvent) {
    NOTICES.with_borrow_mut(|notices| notices.push(notice));
}

/// # Safety
///
/// The parameters must be what Windows documents for the message.
pub unsafe extern "system" fn procedure(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
) -> LRESULT {
    // Windows may call this again before it returns, so nothing stays borrowed across a call.
    let role = WINDOWS.with_borrow(|windows| windows.get(&window).map(|known| known.role));
    let answer = role.and_then(|role| {
        let message = Message {
            window,
            role,
            kind: message,
            wparam,
            lparam,
        };
        message.answer()
    });
    // SAFETY: The message is passed on as Windows gave it.
    answer.unwrap_or_else(|| unsafe { DefWindowProcW(window, message, wparam, lparam) })
}

/// A message as Windows gave it to the procedure.
struct Message {
    window: HWND,
    role: Role,
    kind: u32,
    wparam: WPARAM,
    lparam: LPARAM,
}

impl Message {
    /// Gives `None` to leave the rest to Windows.
    fn answer(&self) -> Option<LRESULT> {
        match (self.kind, self.role) {
            (WM_PAINT, _) => self.repaint(),
            (WM_CLOSE | WM_DESTROY, _) => post(WindowEvent::Closed),
            (_, Role::Guest) => return None,
            (WM_SYSCOMMAND, _) if self.is_unwanted_command() => {}
            (WM_SETCURSOR, Role::Cover) => {
                // SAFETY: Null is the way to ask for no pointer.
                unsafe { SetCursor(null_mut()) };
                return Some(TRUE as LRESULT);
            }
            (WM_DISPLAYCHANGE | WM_DPICHANGED, Role::Cover) => post(WindowEvent::MonitorsChanged),
            (WM_DPICHANGED, Role::Framed) => self.take_the_suggested_place(),
            (WM_POWERBROADCAST, Role::Cover) => {
                post(WindowEvent::Asleep(self.is_display_off()?));
                return Some(TRUE as LRESULT);
            }
            _ => {
                post(WindowEvent::Input(self.input()?));
                // Windows still acts on such keys as Alt+F4.
                return (self.kind != WM_SYSKEYDOWN).then_some(0);
            }
        }
        Some(0)
    }

    fn repaint(&self) {
        let mut picture = Raster::default();
        swap_picture(self.window, &mut picture);
        paint::repaint(self.window, &picture);
        swap_picture(self.window, &mut picture);
    }

    /// Keeps the window's logical size, as it moves to a monitor of another scale.
    fn take_the_suggested_place(&self) {
        // SAFETY: This message comes with a pointer to a `RECT`, and Windows checks the handle.
        unsafe {
            let RECT {
                left,
                top,
                right,
                bottom,
            } = *(self.lparam as *const RECT);
            let flags = SWP_NOACTIVATE | SWP_NOZORDER;
            SetWindowPos(
                self.window,
                null_mut(),
                left,
                top,
                right - left,
                bottom - top,
                flags,
            );
        }
    }

    fn is_unwanted_command(&self) -> bool {
        match self.wparam as u32 & COMMAND_BITS {
            // Alt alone would stop the show, to wait for a choice from a menu that is not there.
            SC_KEYMENU => self.lparam != LPARAM::from(b' '),
            // A saver that was started by hand must not hold up the one that locks the session.
            SC_SCREENSAVE => self.role == Role::Cover && is_screensaver_running(),
            _ => false,
        }
    }

    fn is_display_off(&self) -> Option<bool> {
        if self.wparam != PBT_POWERSETTINGCHANGE as WPARAM {
            return None;
        }
        // SAFETY: This event comes with a pointer to a setting. The only one that a cover asks
        // about is the display's state.
        let setting = unsafe { (self.lparam as *const POWERBROADCAST_SETTING).as_ref() }?;
        Some(setting.Data[0] == DISPLAY_OFF)
    }

    fn input(&self) -> Option<Input> {
        let input = match (self.kind, self.role) {
            // Only a key that was held since before the cover can repeat without having gone down.
            (WM_KEYDOWN | WM_SYSKEYDOWN, Role::Cover) if self.is_repeat() => return None,
            (WM_KEYDOWN, _) => {
                let scan_code = (self.lparam >> 16) as u8;
                Input::Key(keyboard::decode(self.wparam as u16, scan_code))
            }
            (WM_SYSKEYDOWN, _) => Input::Key(Key::Other),
            // Keys will now go to another program, as after Ctrl+Alt+Del, so this stands for them.
            (WM_ACTIVATEAPP, Role::Cover) if self.wparam == 0 => Input::Key(Key::Other),
            (WM_MOUSEMOVE, _) => Input::Pointer(self.place_from_window()),
            (WM_LBUTTONDOWN, _) => {
                // SAFETY: The window is this thread's. A drag is then followed beyond its edge.
                unsafe { SetCapture(self.window) };
                Input::Press(self.place_from_window())
            }
            (WM_LBUTTONUP, _) => {
                // SAFETY: This takes no arguments. It sends the message that reports the release.
                unsafe { ReleaseCapture() };
                return None;
            }
            (WM_CAPTURECHANGED, _) if self.lparam as HWND != self.window => Input::Release,
            (WM_RBUTTONDOWN | WM_MBUTTONDOWN | WM_XBUTTONDOWN | WM_MOUSEHWHEEL, _) => {
                Input::OtherButton
            }
            (WM_MOUSEWHEEL, _) => Input::Wheel(self.notches()?, self.place_from_desktop()),
            _ => return None,
        };
        Some(input)
    }

    fn is_repeat(&self) -> bool {
        (self.lparam >> 16) as u32 & KF_REPEAT != 0
    }

    fn notches(&self) -> Option<i32> {
        let turn = WHEEL_REMAINDER.get() + i32::from((self.wparam >> 16) as i16);
        WHEEL_REMAINDER.set(turn % WHEEL_DELTA as i32);
        Some(turn / WHEEL_DELTA as i32).filter(|&notches| notches != 0)
    }

    /// The pointer's place, for a message that measures it from the window's corner.
    fn place_from_window(&self) -> Point {
        let mut place = self.place();
        if self.role == Role::Cover {
            // SAFETY: The pointer is to a live `POINT`.
            unsafe { ClientToScreen(self.window, &mut place) };
        }
        Point::new(place.y.into(), place.x.into())
    }

    /// The pointer's place, for a message that measures it from the desktop's origin.
    fn place_from_desktop(&self) -> Point {
        let mut place = self.place();
        if self.role != Role::Cover {
            // SAFETY: The pointer is to a live `POINT`.
            unsafe { ScreenToClient(self.window, &mut place) };
        }
        Point::new(place.y.into(), place.x.into())
    }

    /// Both halves are signed, since a monitor may lie to the left of the primary one, or above it.
    fn place(&self) -> POINT {
        POINT {
            x: (self.lparam as i16).into(),
            y: ((self.lparam >> 16) as i16).into(),
        }
    }
}

fn is_screensaver_running() -> bool {
    let mut is_running = FALSE;
    // SAFETY: This question is answered in a `BOOL`.
    unsafe {
        SystemParametersInfoW(
            SPI_GETSCREENSAVERRUNNING,
            0,
            (&raw mut is_running).cast(),
            0,
        )
    };
    is_running != FALSE
}
