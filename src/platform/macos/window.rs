//! A minifb window, with minifb's own drawing and input.

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use minifb::{MouseButton, MouseMode};

use super::keyboard::KeyCallback;
use crate::core::base::{Canvas, Color, Error, Point, Raster, Rect, Result, Size};
use crate::core::show::{Input, Key, Pointer};
use crate::platform::minifb_window::open_minifb;
use crate::platform::window::{Event, Screen};

/// minifb only says whether a button is down now, so it must be asked several times within a tap.
const POLL_INTERVAL: Duration = Duration::from_millis(4);
/// minifb does not say when the window is uncovered, so even a still picture is sent this often.
const REFRESH_INTERVAL: Duration = Duration::from_millis(500);
/// A trackpad scrolls in a stream of small steps, so only one in this time counts as a notch.
const NOTCH_INTERVAL: Duration = Duration::from_millis(120);
/// A minimised window may report no size, but a show needs a pixel to draw in.
const MIN_CANVAS: Size = Size::new(1, 1);

struct Window {
    minifb: minifb::Window,
    keys: Receiver<Key>,
    picture: Raster<Color>,
    /// The picture that was last presented, once a resize has replaced it. minifb may keep a
    /// pointer to it, and repaint from there, until it is given another.
    outgoing: Option<Raster<Color>>,
    last_presented: Instant,
    last_notch: Instant,
    pointer: Option<Point>,
    buttons: Buttons,
}

/// Which mouse buttons are down.
#[derive(Clone, Copy, Default)]
struct Buttons {
    left: bool,
    right: bool,
}

pub fn open(title: &str, size: Size) -> Result<Box<dyn Screen>> {
    let mut minifb = open_minifb(title, size)?;
    let (sender, keys) = channel();
    minifb.set_input_callback(Box::new(KeyCallback(sender)));
    Ok(Box::new(Window {
        minifb,
        keys,
        picture: Raster::default(),
        outgoing: None,
        last_presented: Instant::now(),
        last_notch: Instant::now(),
        pointer: None,
        buttons: Buttons::default(),
    }))
}

impl Window {
    fn poll(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        let (width, height) = self.minifb.get_size();
        let size = Size::new(width, height).max(MIN_CANVAS);
        if size != self.picture.size() {
            let before = std::mem::replace(&mut self.picture, Raster::filled(size, Color::BLACK));
            self.outgoing.get_or_insert(before);
            events.push(Event::Resized(size));
        }
        events.extend(self.keys.try_iter().map(Input::Key).map(Event::Input));
        events.extend(self.poll_mouse().into_iter().map(Event::Input));
        if !self.minifb.is_open() {
            events.push(Event::Closed);
        }
        events
    }

    fn poll_mouse(&mut self) -> Vec<Input> {
        let mut inputs = Vec::new();
        let Some((x, y)) = self.minifb.get_unscaled_mouse_pos(MouseMode::Pass) else {
            return inputs;
        };
        let position = Point::new(y as i64, x as i64);
        if self.pointer != Some(position) {
            inputs.push(Input::Pointer(position));
        }
        self.pointer = Some(position);

        let buttons = Buttons {
            left: self.minifb.get_mouse_down(MouseButton::Left),
            right: self.minifb.get_mouse_down(MouseButton::Right),
        };
        if buttons.left && !self.buttons.left {
            inputs.push(Input::Press(position));
        }
        if !buttons.left && self.buttons.left {
            inputs.push(Input::Release);
        }
        if buttons.right && !self.buttons.right {
            inputs.push(Input::OtherButton);
        }
        self.buttons = buttons;

        if let Some((_, vertical)) = self.minifb.get_scroll_wheel()
            && vertical != 0.0
            && self.last_notch.elapsed() >= NOTCH_INTERVAL
        {
            self.last_notch = Instant::now();
            let notches = vertical.signum() as i32;
            inputs.push(Input::Wheel(notches, position));
        }
        inputs
    }
}

impl Screen for Window {
    fn wait(&mut self, timeout: Duration) -> Result<Vec<Event>> {
        let start = Instant::now();
        loop {
            // Presenting also reads events, and the next update would erase their wheel movement.
            let mut events = self.poll();
            self.minifb.update();
            if !events.is_empty() || start.elapsed() >= timeout {
                events.extend(self.poll());
                return Ok(events);
            }
            std::thread::sleep(POLL_INTERVAL.min(timeout.saturating_sub(start.elapsed())));
        }
    }

    fn canvas(&mut self) -> Canvas<'_, Color> {
        self.picture.canvas()
    }

    fn refresh_rate(&self) -> Option<f64> {
        None
    }

    /// minifb has no fullscreen.
    fn toggle_fullscreen(&mut self, _: Pointer) -> Result<bool> {
        Ok(false)
    }

    fn present(&mut self, damage: &[Rect]) -> Result<()> {
        if damage.is_empty() && self.last_presented.elapsed() < REFRESH_INTERVAL {
            self.minifb.update();
            return Ok(());
        }
        self.last_presented = Instant::now();
        let Size { width, height } = self.picture.size();
        self.minifb
            .update_with_buffer(bytemuck::cast_slice(self.picture.values()), width, height)
            .map_err(Error::new)?;
        self.outgoing = None;
        Ok(())
    }
}
