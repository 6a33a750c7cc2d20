//! The files by which a desktop knows of a screensaver.

pub mod entries;
pub mod programs;
