//! What every layer needs: errors, limits, places, colours, grids of values, budgets for long work,
//! and files that are written whole.

pub mod arithmetic;
pub mod color;
pub mod error;
pub mod file;
pub mod geometry;
pub mod limits;
mod oklch;
pub mod random;
pub mod raster;
pub mod remark;
pub mod task;
pub mod words;
pub mod work;

pub use color::Color;
pub use error::{Error, Result};
pub(crate) use error::{fail, misuse};
pub use geometry::{Orientation, Point, Rect, Size};
pub use oklch::Oklch;
pub use random::Rng;
pub use raster::{Canvas, Raster};
pub use remark::Remark;
pub use task::Task;
pub use work::{Budget, Progress, Unwatched};
