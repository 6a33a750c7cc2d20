//! Cellular automata: load one, step it, read its cells, and export it.
//!
//! ```
//! use lifereel::Simulation;
//!
//! let mut prelab = Simulation::load("prelab", 0)?;
//! prelab.step(6)?;
//! assert_eq!(prelab.population(), 12);
//! # Ok::<(), lifereel::Error>(())
//! ```

#![warn(missing_docs)]

mod check;
mod cli;
mod console;
mod core;
mod export;
mod game;
mod platform;
mod preview;
mod runner;
mod saver;
mod simulation;

pub use crate::core::base::Error;
pub use cli::run_command_line;
pub use simulation::{Cell, Simulation};
