//! From cells to pixels. One renderer serves the windows and every picture format.

mod annotations;
mod arrange;
pub mod chart;
mod drawing;
mod explain;
mod figure;
pub mod flashes;
pub mod font;
mod lattice;
mod layout;
mod legend;
mod looks;
mod paint;
mod palette;
mod paragraph;
mod ramps;
mod roles;
mod shading;
mod theme;
mod view;
mod words;

pub use annotations::Annotations;
pub use drawing::{Align, CellLayer, Drawing, FineLayer, Item, Path, Spot, Text};
pub use explain::draw_mark;
pub use figure::{Content, Figure, HIGHLIGHT, NEIGHBOUR, Panel, axis_stride, axis_ticks};
pub use lattice::Lattice;
pub use layout::{Panels, check_picture_size};
pub use legend::{Legend, as_ranges};
pub use looks::{Blend, Look, Renderer, Rendering, Step, lanes};
pub use paint::{TrueColor, paint};
pub use palette::{Inks, Palette};
pub use paragraph::Paragraph;
pub use shading::{Shade, Shading};
pub use theme::{Appearance, Theme, grid_color};
pub use view::{SPECK, View};
pub use words::{Words, numbered};
