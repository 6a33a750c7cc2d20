//! What the jobs share. Nothing here knows of a job, a display or a command line.
//!
//! Imports point only one way: `show`, `playback`, `preset`, `render`, `analysis`, `pattern`,
//! `automaton`, `base`.

pub mod analysis;
pub mod automaton;
pub mod base;
pub mod pattern;
pub mod playback;
pub mod preset;
pub mod render;
pub mod show;
