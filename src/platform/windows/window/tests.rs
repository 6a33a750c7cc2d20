//! Real windows, told of what no test can make happen: monitors that come and go, and a display
//! that sleeps. They share one desktop, so they run one at a time.

use std::cell::RefCell;
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{HWND, LPARAM, RECT, WPARAM};
use windows_sys::Win32::System::Power::POWERBROADCAST_SETTING;
use windows_sys::Win32::System::SystemServices::GUID_SESSION_DISPLAY_STATUS;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    FindWindowExW, GWL_EXSTYLE, GetWindowLongW, GetWindowRect, PBT_POWERSETTINGCHANGE,
    SendMessageW, SetCursorPos, WM_DISPLAYCHANGE, WM_MOUSEWHEEL, WM_POWERBROADCAST, WS_EX_TOPMOST,
};
use windows_sys::core::w;

use super::covering::Covering;
use super::monitors::Monitor;
use crate::core::base::{Point, Rect, Size};
use crate::core::show::Input;
use crate::platform::window::cover::{Cover, CoverEvent};

fn monitor(name: &str, left: i64, width: usize) -> Monitor {
    Monitor {
        name: name.to_owned(),
        area: Rect::new(Point::new(0, left), Size::new(width, 200)),
    }
}

fn windows() -> Vec<HWND> {
    let next = |&after: &HWND| {
        // SAFETY: The class's name ends in a zero, and null matches any title.
        let next = unsafe { FindWindowExW(null_mut(), after, w!("lifereel"), null()) };
        Some(next).filter(|next| !next.is_null())
    };
    std::iter::successors(next(&null_mut()), next).collect()
}

/// The left and right edges of each window, all of which must be topmost.
fn spans() -> Vec<(i32, i32)> {
    let mut spans = Vec::new();
    for window in windows() {
        let mut edges = RECT::default();
        // SAFETY: The pointer is to a live `RECT`, and Windows checks the handle.
        let style = unsafe {
            GetWindowRect(window, &mut edges);
            GetWindowLongW(window, GWL_EXSTYLE)
        };
        assert_ne!(style as u32 & WS_EX_TOPMOST, 0);
        spans.push((edges.left, edges.right));
    }
    spans.sort();
    spans
}

fn send(message: u32, wparam: WPARAM, lparam: LPARAM) {
    // SAFETY: Each test gives what its message needs.
    unsafe { SendMessageW(windows()[0], message, wparam, lparam) };
}

fn move_pointer(x: i32, y: i32) {
    // SAFETY: Any place may be asked for.
    unsafe { SetCursorPos(x, y) };
}

/// What the cover reports, but for input other than the wheel.
fn news(cover: &mut impl Cover) -> Vec<String> {
    let describe = |event| match event {
        CoverEvent::Monitor(id, size) => Some(format!("{id} is {} wide", size.width)),
        CoverEvent::Unplugged(id) => Some(format!("{id} is gone")),
        CoverEvent::Asleep(true) => Some("asleep".to_owned()),
        CoverEvent::Input(Input::Wheel(notches, _)) => Some(format!("wheel {notches}")),
        CoverEvent::Closed => Some("closed".to_owned()),
        CoverEvent::Asleep(false) | CoverEvent::Input(_) => None,
    };
    let events = cover.wait(Duration::ZERO).unwrap();
    events.into_iter().filter_map(describe).collect()
}

fn pointer(cover: &mut impl Cover) -> Point {
    let place = |event| match event {
        CoverEvent::Input(Input::Pointer(place)) => Some(place),
        _ => None,
    };
    let events = cover.wait(Duration::ZERO).unwrap();
    events.into_iter().find_map(place).unwrap()
}

#[test]
#[ignore = "needs a desktop to itself"]
fn windows_follow_monitors_that_come_change_and_go() {
    let plugged = RefCell::new(vec![monitor("a", 0, 300)]);
    let mut cover = Covering::new(|| plugged.borrow().clone());
    assert_eq!(news(&mut cover), ["1 is 300 wide"]);

    plugged.borrow_mut().push(monitor("b", 300, 100));
    send(WM_DISPLAYCHANGE, 0, 0);
    assert_eq!(news(&mut cover), ["2 is 100 wide"]);
    assert_eq!(spans(), [(0, 300), (300, 400)]);

    plugged.replace(vec![monitor("b", 0, 250)]);
    send(WM_DISPLAYCHANGE, 0, 0);
    assert_eq!(news(&mut cover), ["2 is 250 wide", "1 is gone"]);
    assert_eq!(spans(), [(0, 250)]);
    assert_eq!(cover.canvas(2).size(), Size::new(250, 200));
    assert!(news(&mut cover).is_empty());

    drop(cover);
    assert!(windows().is_empty());
}

#[test]
#[ignore = "needs a desktop to itself"]
fn a_pointer_that_is_pushed_off_an_unplugged_monitor_has_not_moved() {
    let plugged = RefCell::new(vec![monitor("a", 0, 300), monitor("b", 300, 300)]);
    let mut cover = Covering::new(|| plugged.borrow().clone());
    move_pointer(500, 50);
    assert_eq!(pointer(&mut cover), Point::new(50, 500));

    plugged.borrow_mut().pop();
    move_pointer(150, 100);
    assert_eq!(pointer(&mut cover), Point::new(50, 500));
    move_pointer(170, 100);
    assert_eq!(pointer(&mut cover), Point::new(50, 520));
}

#[test]
#[ignore = "needs a desktop to itself"]
fn a_display_is_asleep_when_off_and_awake_when_dimmed_or_on() {
    let mut cover = Covering::new(|| vec![monitor("a", 0, 300)]);
    news(&mut cover);
    for (state, is_asleep) in [(0, true), (2, false), (0, true), (1, false)] {
        let setting = POWERBROADCAST_SETTING {
            PowerSetting: GUID_SESSION_DISPLAY_STATUS,
            DataLength: 1,
            Data: [state],
        };
        let event = PBT_POWERSETTINGCHANGE as WPARAM;
        send(WM_POWERBROADCAST, event, &raw const setting as LPARAM);
        let events = cover.wait(Duration::ZERO).unwrap();
        let is_it = |event: &_| matches!(event, &CoverEvent::Asleep(said) if said == is_asleep);
        assert!(events.iter().any(is_it), "in state {state}");
    }
}

#[test]
#[ignore = "needs a desktop to itself"]
fn small_turns_of_the_wheel_add_up_to_notches() {
    let mut cover = Covering::new(|| vec![monitor("a", 0, 300)]);
    news(&mut cover);
    for turn in [40_i16, 40, 40, -240] {
        send(WM_MOUSEWHEEL, WPARAM::from(turn as u16) << 16, 0);
    }
    assert_eq!(news(&mut cover), ["wheel 1", "wheel -2"]);
}
