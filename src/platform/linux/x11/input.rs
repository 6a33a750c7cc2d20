//! Keys and the pointer in an ordinary window. Both arrive on our one connection, so none is lost
//! and all are in order.

use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xinput::{self, ConnectionExt as _, Fp1616, XIEventMask};

use super::{Display, keyboard};
use crate::core::base::{Point, Result};
use crate::core::show::Input;

const MAIN_BUTTON: u32 = 1;
/// X11 reports each notch of the wheel as a press of one of these two buttons.
const WHEEL_UP: u32 = 4;
const WHEEL_DOWN: u32 = 5;

pub fn listen(display: &Display, window: u32) -> Result<()> {
    keyboard::enable(display)?;
    // Only one client may have a window's core button events, and minifb takes them.
    let connection = &display.connection;
    connection.xinput_xi_query_version(2, 0)?.reply()?;
    let events = XIEventMask::BUTTON_PRESS | XIEventMask::BUTTON_RELEASE | XIEventMask::MOTION;
    let selection = xinput::EventMask {
        deviceid: xinput::Device::ALL_MASTER.into(),
        mask: vec![events],
    };
    connection.xinput_xi_select_events(window, &[selection])?;
    Ok(())
}

pub fn translate(display: &Display, event: &XEvent) -> Result<Option<Input>> {
    let input = match event {
        XEvent::KeyPress(press) => {
            Input::Key(keyboard::decode(display, press.detail, press.state)?)
        }
        XEvent::XinputButtonPress(press) => {
            button(press.detail, pixel(press.event_x, press.event_y))
        }
        XEvent::XinputButtonRelease(release) if release.detail == MAIN_BUTTON => Input::Release,
        XEvent::XinputMotion(motion) => Input::Pointer(pixel(motion.event_x, motion.event_y)),
        _ => return Ok(None),
    };
    Ok(Some(input))
}

pub fn button(number: u32, position: Point) -> Input {
    match number {
        MAIN_BUTTON => Input::Press(position),
        WHEEL_UP => Input::Wheel(1, position),
        WHEEL_DOWN => Input::Wheel(-1, position),
        _ => Input::OtherButton,
    }
}

/// XInput gives positions in fixed point, with 16 bits of fraction.
fn pixel(x: Fp1616, y: Fp1616) -> Point {
    Point::new((y >> 16).into(), (x >> 16).into())
}
