//! The user's keyboard, pointer and touchscreen, which Wayland together calls a seat.

use wayland_client::WEnum;
use wayland_client::protocol::wl_keyboard::WlKeyboard;
use wayland_client::protocol::wl_pointer::{self, Axis, ButtonState, WlPointer};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::protocol::wl_touch::{self, WlTouch};

use super::connection::Wayland;
use super::keyboard::Keyboard;
use super::message::{Handle, Message};
use crate::core::show::Key;

/// This is the kernel's code for the left button.
const MAIN_BUTTON: u32 = 0x110;

/// A touchpad scrolls by logical pixels, and this many count as a notch of a wheel.
const PIXELS_A_NOTCH: f64 = 30.0;

pub struct Seat {
    pub proxy: WlSeat,
    pub keyboard: Keyboard,
    keyboard_proxy: Option<WlKeyboard>,
    pointer: Option<WlPointer>,
    touch: Option<WlTouch>,
    /// Where the pointer or a finger last was: x and then y, in logical pixels of its surface.
    pub place: [f64; 2],
    /// The compositor's number for the pointer's last entry, which a new shape must quote.
    entry: u32,
    /// Its number for the last press, which a request to move or resize must quote.
    pub press: u32,
    /// The scrolling that has not yet made a notch.
    scrolled: f64,
    /// A wheel's notches are followed by the same movement in pixels.
    has_had_notches: bool,
}

pub enum Action {
    Key(Key),
    /// The pointer is over a surface, perhaps without having moved.
    Enter,
    Leave,
    Move,
    Press,
    Release,
    OtherButton,
    /// These are notches away from the user.
    Scroll(i32),
}

impl Seat {
    pub fn new(wayland: &Wayland) -> Option<Self> {
        Some(Self {
            proxy: wayland.bind(5..=5)?,
            keyboard: Keyboard::new()?,
            keyboard_proxy: None,
            pointer: None,
            touch: None,
            place: [0.0; 2],
            entry: 0,
            press: 0,
            scrolled: 0.0,
            has_had_notches: false,
        })
    }

    pub fn follow_devices(&mut self, message: &Message, handle: &Handle) {
        fn follow<T>(device: &mut Option<T>, is_there: bool, get: impl Fn() -> T, release: fn(&T)) {
            device.take_if(|_| !is_there).iter().for_each(release);
            if is_there {
                device.get_or_insert_with(get);
            }
        }
        if let Message::Seat(
            seat,
            wl_seat::Event::Capabilities {
                capabilities: WEnum::Value(has),
            },
        ) = message
        {
            follow(
                &mut self.keyboard_proxy,
                has.contains(Capability::Keyboard),
                || seat.get_keyboard(handle, ()),
                WlKeyboard::release,
            );
            follow(
                &mut self.pointer,
                has.contains(Capability::Pointer),
                || seat.get_pointer(handle, ()),
                WlPointer::release,
            );
            follow(
                &mut self.touch,
                has.contains(Capability::Touch),
                || seat.get_touch(handle, ()),
                WlTouch::release,
            );
        }
    }

    /// Gives the pointer the picture on a surface, with its `tip` there, or else hides it.
    pub fn set_cursor(&self, picture: Option<&WlSurface>, [x, y]: [i32; 2]) {
        if let Some(pointer) = &self.pointer {
            pointer.set_cursor(self.entry, picture, x, y);
        }
    }

    pub fn translate(&mut self, message: &Message) -> Option<Action> {
        match message {
            Message::Keyboard(_, event) => self.keyboard.heed(event).map(Action::Key),
            Message::Pointer(_, event) => self.of_the_pointer(event),
            Message::Touch(_, event) => self.of_a_finger(event),
            _ => None,
        }
    }

    fn of_the_pointer(&mut self, event: &wl_pointer::Event) -> Option<Action> {
        use wl_pointer::Event;
        const DOWN_THE_PAGE: WEnum<Axis> = WEnum::Value(Axis::VerticalScroll);
        match *event {
            Event::Enter {
                serial,
                surface_x,
                surface_y,
                ..
            } => {
                (self.entry, self.place) = (serial, [surface_x, surface_y]);
                Some(Action::Enter)
            }
            Event::Leave { .. } => Some(Action::Leave),
            Event::Motion {
                surface_x,
                surface_y,
                ..
            } => {
                self.place = [surface_x, surface_y];
                Some(Action::Move)
            }
            Event::Button {
                serial,
                button,
                state: WEnum::Value(ButtonState::Pressed),
                ..
            } => {
                self.press = serial;
                Some(if button == MAIN_BUTTON {
                    Action::Press
                } else {
                    Action::OtherButton
                })
            }
            Event::Button {
                button: MAIN_BUTTON,
                ..
            } => Some(Action::Release),
            Event::AxisDiscrete {
                axis: DOWN_THE_PAGE,
                discrete,
            } => {
                self.has_had_notches = true;
                Some(Action::Scroll(-discrete))
            }
            Event::Axis {
                axis: DOWN_THE_PAGE,
                value,
                ..
            } if !std::mem::take(&mut self.has_had_notches) => {
                self.scrolled -= value / PIXELS_A_NOTCH;
                let notches = self.scrolled as i32;
                self.scrolled = self.scrolled.fract();
                (notches != 0).then_some(Action::Scroll(notches))
            }
            _ => None,
        }
    }

    fn of_a_finger(&mut self, event: &wl_touch::Event) -> Option<Action> {
        use wl_touch::Event;
        match *event {
            Event::Down { serial, x, y, .. } => {
                (self.press, self.place) = (serial, [x, y]);
                Some(Action::Press)
            }
            Event::Motion { x, y, .. } => {
                self.place = [x, y];
                Some(Action::Move)
            }
            Event::Up { .. } | Event::Cancel => Some(Action::Release),
            _ => None,
        }
    }
}
