//! From cells to pixels. One renderer serves the windows and every picture format.

mod annotations;
mod arrange;
pub mod chart;
mod description;
mod drawing;
mod explain;
mod figure;
pub mod flashes;
pub mod font;
mod lattice;
mod layout;
mod legend;
mod look;
mod looks;
mod paint;
mod palette;
mod panel;
mod paragraph;
mod product;
mod ramps;
mod roles;
mod shading;
mod theme;
mod view;
mod words;

pub use annotations::Annotations;
pub use description::{MAX_BOARD_TOLD, MAX_PLACES_TOLD, describe};
pub use drawing::{Align, CellLayer, Drawing, FineLayer, Item, Path, Rank, Role, Spot, Text};
pub use explain::draw_mark;
pub use figure::{Figure, HIGHLIGHT, NEIGHBOUR, axis_stride, axis_ticks};
pub use lattice::Lattice;
pub use layout::{Panels, check_picture_size};
pub use legend::{
    Legend, LegendEntry, Swatch, as_ranges, counted_marks, marks_note, state_entries,
};
pub use look::Look;
pub use looks::{Blend, Renderer, Rendering, Step, lanes};
pub use paint::{TrueColor, paint};
pub use palette::{Inks, Palette};
pub use panel::{Content, Panel};
pub use paragraph::Paragraph;
pub use product::{ProductInks, ProductTable};
pub use shading::{Shade, Shading};
pub use theme::{Appearance, Theme, grid_color};
pub use view::{SPECK, View};
pub use words::{Words, numbered};
