//! One error type, which says where, what, and what to do.

use std::{fmt, io};

use super::words::printable;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Something went wrong. Its message is meant for a person, and has a line for each fault that was
/// found: the place, the fault and the remedy.
#[derive(Debug, Clone)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    kind: Kind,
    file: Option<String>,
    position: Option<Position>,
    message: String,
    /// Other faults that were found in the same run.
    others: Vec<Error>,
}

/// A place in a text. Both numbers count from 1, and columns count characters rather than bytes.
#[derive(Debug, Clone, Copy)]
struct Position {
    line: usize,
    column: usize,
}

impl Position {
    fn of_byte(text: &str, offset: usize) -> Self {
        let before = &text.as_bytes()[..offset.min(text.len())];
        let is_newline = |byte: &u8| *byte == b'\n';
        let lines_before = before.iter().copied().filter(is_newline).count();
        let start_of_line = before.rsplit(is_newline).next().unwrap_or(before);
        let columns_before = String::from_utf8_lossy(start_of_line).chars().count();
        Self {
            line: lines_before + 1,
            column: columns_before + 1,
        }
    }

    /// Where this place in a string lies in a longer text, which holds the string at `start`.
    fn counted_from(self, start: Self) -> Self {
        let column = match self.line {
            1 => start.column + self.column - 1,
            _ => self.column,
        };
        Self {
            line: start.line + self.line - 1,
            column,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Failed,
    /// The flags contradict each other, or make no sense for this input.
    Usage,
    /// The program that was reading the output has closed it, as `head` does.
    ClosedPipe,
    /// The command has said what is wrong, and only its status is left to give.
    AlreadyTold,
}

/// Returns early with a formatted [`Error`].
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::core::base::Error::new(format!($($message)*)))
    };
}

/// Returns early with a formatted [`Error`] that blames the command line.
macro_rules! misuse {
    ($($message:tt)*) => {
        return Err($crate::core::base::Error::new(format!($($message)*)).blame_usage())
    };
}

pub(crate) use {fail, misuse};

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Details {
            kind: Kind::Failed,
            file: None,
            position: None,
            message: message.to_string(),
            others: Vec::new(),
        }))
    }

    /// One error that tells of all the `faults`, in the order of their places, if there are any.
    pub(crate) fn of_all(faults: Vec<Self>) -> Option<Self> {
        let mut faults: Vec<Self> = faults.into_iter().flat_map(Self::into_faults).collect();
        faults.sort_by_key(|fault| (fault.0.file.clone(), fault.0.position.map(|at| at.line)));
        let mut faults = faults.into_iter();
        let mut first = faults.next()?;
        first.0.others = faults.collect();
        Some(first)
    }

    pub(crate) fn into_faults(mut self) -> Vec<Self> {
        let others = std::mem::take(&mut self.0.others);
        std::iter::once(self).chain(others).collect()
    }

    /// The same error, with `more` at the end of its message.
    pub(crate) fn and(mut self, more: impl fmt::Display) -> Self {
        self.0.message += &more.to_string();
        self
    }

    pub(crate) fn already_told() -> Self {
        let mut error = Self::new("");
        error.0.kind = Kind::AlreadyTold;
        error
    }

    pub(crate) fn kind(&self) -> Kind {
        self.0.kind
    }

    /// Forgets a place within a value, for whoever will place the error at the value itself.
    pub(crate) fn unplaced(mut self) -> Self {
        self.0.position = None;
        self
    }

    pub(crate) fn names_a_file(&self) -> bool {
        self.0.file.is_some()
    }

    pub(crate) fn blame_usage(mut self) -> Self {
        self.0.kind = Kind::Usage;
        self
    }

    /// Places the error at a byte of `text`, unless it has a place already.
    pub(crate) fn at(mut self, text: &str, offset: usize) -> Self {
        if self.0.file.is_none() && self.0.position.is_none() {
            self.0.position = Some(Position::of_byte(text, offset));
        }
        self
    }

    /// Places the error where `part`, a slice of `text`, begins.
    pub(crate) fn at_part(self, text: &str, part: &str) -> Self {
        let offset = part.as_ptr().addr().saturating_sub(text.as_ptr().addr());
        self.at(text, offset)
    }

    /// Moves an error from a string to the `text` that holds it at byte `start`. Its line and
    /// column carry over if the string stands there `verbatim`.
    pub(crate) fn relocated(mut self, text: &str, start: usize, verbatim: bool) -> Self {
        let inner = self.0.position.take().filter(|_| verbatim);
        self = self.at(text, start);
        if let Some(start) = self.0.position
            && let Some(inner) = inner
        {
            self.0.position = Some(inner.counted_from(start));
        }
        self
    }

    /// Names the file at fault, unless one is named already. When one file includes another, the
    /// error therefore points to the inner one.
    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        let file = file.to_string();
        for other in &mut self.0.others {
            other.0.file.get_or_insert_with(|| file.clone());
        }
        self.0.file.get_or_insert(file);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (&self.0.file, self.0.position) {
            (Some(file), Some(Position { line, column })) => format!("{file}:{line}:{column}: "),
            (Some(file), None) => format!("{file}: "),
            (None, Some(Position { line, column })) => format!("line {line}, column {column}: "),
            (None, None) => String::new(),
        };
        // Messages quote their input, and escape codes in it must not reach the terminal.
        f.write_str(&printable(&(place + &self.0.message)))?;
        self.0
            .others
            .iter()
            .try_for_each(|other| write!(f, "\n{other}"))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        use io::ErrorKind::*;
        let mut error = match cause.kind() {
            NotFound => Self::new("no such file or folder; check the path"),
            PermissionDenied | ReadOnlyFilesystem => {
                Self::new("permission denied; choose another place, or change its permissions")
            }
            StorageFull | QuotaExceeded | FileTooLarge => {
                Self::new(format!("{cause}; free some space, or write somewhere else"))
            }
            _ => Self::new(&cause),
        };
        if cause.kind() == BrokenPipe {
            error.0.kind = Kind::ClosedPipe;
        }
        error
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_not_bytes() {
        let error = Error::new("bad").at("one\néé%", 8).in_file("a.rle");
        assert_eq!(error.to_string(), "a.rle:2:3: bad");
    }

    #[test]
    fn the_innermost_place_is_kept() {
        let error = Error::new("bad")
            .in_file("inner")
            .at("x", 0)
            .in_file("outer");
        assert_eq!(error.to_string(), "inner: bad");
    }
}
