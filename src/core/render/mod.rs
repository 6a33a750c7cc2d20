//! From cells to pixels. One renderer serves the windows and every picture format.

mod arrange;
mod beads;
pub mod chart;
mod drawing;
mod explain;
mod figure;
pub mod flashes;
pub mod font;
pub mod glow;
mod lanes;
mod lattice;
mod layout;
mod legend;
mod paint;
mod palette;
mod paragraph;
mod ramps;
mod roles;
mod shading;
mod theme;
mod view;
mod words;

pub use beads::Beads;
pub use drawing::{Align, CellLayer, Drawing, FineLayer, Item, Path, Spot, Text};
pub use explain::draw_mark;
pub use figure::{Content, Figure, HIGHLIGHT, NEIGHBOUR, Panel, axis_stride, axis_ticks};
pub use lattice::Lattice;
pub use layout::{Annotations, Panels, check_picture_size};
pub use legend::{Legend, as_ranges};
pub use paint::{TrueColor, paint};
pub use palette::{Inks, Palette};
pub use paragraph::Paragraph;
pub use shading::{Shade, Shading};
pub use theme::{Look, Theme, grid_color};
pub use view::{SPECK, View};
pub use words::{Words, numbered};
