//! From a scene's frames to the screen. The `tone_mapper` renders the cells, as bright as the
//! `exposure` allows. The `painter` paints them with any `caption`, through a `dissolve` from the
//! scene before, and as softly as the `flash_limiter` asks.

pub mod caption;
pub mod clock;
mod dissolve;
pub mod exposure;
pub mod flash_limiter;
pub mod overlay;
pub mod painter;
pub mod text_box;
pub mod tone_mapper;
