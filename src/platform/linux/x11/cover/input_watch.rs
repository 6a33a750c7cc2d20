//! Noticing a person anywhere on the desktop, with no grab.
//!
//! XInput's raw events reach the root whichever window has the focus, and even while another
//! program has a grab.

use std::time::{Duration, Instant};

use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{ConnectionExt as _, KeyButMask, Keycode};

use crate::core::base::{Point, Result};
use crate::core::show::Input;
use crate::platform::linux::x11::{Display, input, keyboard};

/// When the monitors change, the desktop may move the pointer by itself. So it is not trusted until
/// a mouse moves, at least this long afterwards.
const SETTLING_TIME: Duration = Duration::from_secs(1);

pub struct InputWatch {
    /// The key that launched the saver may repeat while it is held, and must not end it. There is
    /// a bit for each keycode.
    held_since_launch: [u8; 32],
    /// Where the server last had the pointer.
    place: Point,
    /// The sum of the pointer's jumps that no hand made, which is left out of what is reported.
    drift: Point,
    unsettled_since: Option<Instant>,
}

impl InputWatch {
    pub fn new(display: &Display) -> Result<Self> {
        let connection = &display.connection;
        keyboard::enable(display)?;
        connection.xinput_xi_query_version(2, 2)?.reply()?;
        let events = XIEventMask::RAW_KEY_PRESS
            | XIEventMask::RAW_KEY_RELEASE
            | XIEventMask::RAW_BUTTON_PRESS
            | XIEventMask::RAW_TOUCH_BEGIN
            | XIEventMask::RAW_MOTION;
        let selection = xinput::EventMask {
            deviceid: xinput::Device::ALL_MASTER.into(),
            mask: vec![events],
        };
        connection.xinput_xi_select_events(display.screen.root, &[selection])?;
        Ok(Self {
            held_since_launch: connection.query_keymap()?.reply()?.keys,
            place: locate(display)?,
            drift: Point::default(),
            unsettled_since: None,
        })
    }

    pub fn expect_a_jump(&mut self) {
        self.unsettled_since = Some(Instant::now());
    }

    /// The pointer's place, as it is reported.
    pub fn pointer(&self) -> Point {
        self.place - self.drift
    }

    pub fn translate(&mut self, display: &Display, event: &XEvent) -> Result<Option<Input>> {
        let pointer = self.pointer();
        Ok(match event {
            XEvent::XinputRawKeyPress(press) => {
                let key = press.detail as Keycode;
                let (index, bit) = bit_of(key);
                if self.held_since_launch[index] & bit != 0 {
                    return Ok(None);
                }
                let modifiers = KeyButMask::default();
                Some(Input::Key(keyboard::decode(display, key, modifiers)?))
            }
            XEvent::XinputRawKeyRelease(release) => {
                let (index, bit) = bit_of(release.detail as Keycode);
                self.held_since_launch[index] &= !bit;
                None
            }
            XEvent::XinputRawButtonPress(press) => Some(input::button(press.detail, pointer)),
            XEvent::XinputRawTouchBegin(_) => Some(Input::Press(pointer)),
            XEvent::XinputRawMotion(_) => {
                self.unsettled_since
                    .take_if(|since| since.elapsed() >= SETTLING_TIME);
                // Another program's grab keeps motion from our windows.
                Some(self.move_to(locate(display)?))
            }
            XEvent::MotionNotify(motion) => Some(self.move_to(point(motion.root_x, motion.root_y))),
            _ => None,
        })
    }

    fn move_to(&mut self, place: Point) -> Input {
        let before = std::mem::replace(&mut self.place, place);
        if self.unsettled_since.is_some() {
            self.drift = self.drift + (place - before);
        }
        Input::Pointer(place - self.drift)
    }
}

fn locate(display: &Display) -> Result<Point> {
    let root = display.screen.root;
    let pointer = display.connection.query_pointer(root)?.reply()?;
    Ok(point(pointer.root_x, pointer.root_y))
}

fn point(x: i16, y: i16) -> Point {
    Point::new(y.into(), x.into())
}

/// Which byte of a keymap holds `key`, and which bit of that byte.
fn bit_of(key: Keycode) -> (usize, u8) {
    (usize::from(key / 8), 1 << (key % 8))
}
