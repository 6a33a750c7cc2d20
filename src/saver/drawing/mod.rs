//! From a scene's frames to the screen. The `tone_mapper` gives each cell its colour, with the
//! `exposure` and the `flash_limiter`, and the `painter` paints those and any `caption`.

pub mod caption;
mod exposure;
mod flash_limiter;
pub mod painter;
pub mod text_box;
pub mod tone_mapper;
