//! What is worth saying about an input that was read all the same.

use std::fmt;

use super::Error;

#[derive(Debug, Clone)]
pub struct Remark {
    pub level: Level,
    /// An error's place and wording serve here too.
    pub message: Error,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// It says which of two readings was taken.
    Note,
    /// The result is probably not what was wanted.
    Warning,
}

impl Remark {
    pub fn note(message: Error) -> Self {
        Self {
            level: Level::Note,
            message,
        }
    }

    pub fn warning(message: Error) -> Self {
        Self {
            level: Level::Warning,
            message,
        }
    }

    /// The same remark, with its message changed or given a place.
    pub fn map(self, change: impl FnOnce(Error) -> Error) -> Self {
        Self {
            message: change(self.message),
            ..self
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}
