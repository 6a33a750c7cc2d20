use crate::base::{Raster, Rect};
#[derive(Clone, Copy)]
pub struct Run {
    pub index: u8,
    pub len: u32,
}
fn push(runs: &mut Vec<Run>, index: u8) {
    match runs.last_mut() {
        Some(l) if l.index == index => l.len += 1,
        _ => runs.push(Run { index, len: 1 }),
    }
}
pub fn opaque(picture: &Raster<u8>, area: Rect) -> Vec<Run> {
    let mut runs = Vec::new();
    for p in area.points() {
        push(&mut runs, picture[p])
    }
    runs
}
pub fn see_through(picture: &Raster<u8>, before: &Raster<u8>, area: Rect, t: u8) -> Vec<Run> {
    let mut runs = Vec::new();
    for p in area.points() {
        push(&mut runs, if picture[p] == before[p] { t } else { picture[p] })
    }
    runs
}
