//! Telling a person who has come back from a bumped desk, or from the keys that started the saver.

use std::time::Duration;

use crate::core::base::Point;
use crate::core::show::{Input, Key};

/// A desk that is bumped moves the pointer by no more than this.
const JITTER_PIXELS: i64 = 10;

/// The pointer, Enter and keys such as Shift may still be in use this soon after the start.
const GRACE: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct WakeDetector {
    pointer_at_rest: Option<Point>,
}

impl WakeDetector {
    /// Whether `input`, coming when the saver is of this `age`, means that somebody is there.
    pub fn is_woken_by(&mut self, input: Input, age: Duration) -> bool {
        match input {
            Input::Key(Key::Enter | Key::Other) => age > GRACE,
            Input::Key(_) | Input::Press(_) | Input::OtherButton | Input::Wheel(..) => true,
            Input::Release => false,
            Input::Pointer(now) if age <= GRACE => {
                self.pointer_at_rest = Some(now);
                false
            }
            Input::Pointer(now) => {
                let moved = now - *self.pointer_at_rest.get_or_insert(now);
                moved.row.abs().max(moved.col.abs()) > JITTER_PIXELS
            }
        }
    }
}
