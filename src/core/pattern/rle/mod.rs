//! Run-length encoding, with Golly's extensions: many states, a position, and a bounded board.

mod body;
mod header;
mod reader;
mod writer;

pub(super) use body::{Body, Dialect};
pub(super) use reader::{detect, detect_headerless, read};
pub use writer::{write, write_rows};

/// States are written `A` to `X`, then `pA` to `pX`, and so on, so each prefix covers this many.
const LETTERS: usize = 24;
/// The prefix of the first states that a single letter cannot name.
const FIRST_PREFIX: u8 = b'p';
