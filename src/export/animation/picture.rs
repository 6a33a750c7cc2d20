//! One frame of an animation, in the colours of its palette.

use std::sync::Arc;

use crate::core::base::{Raster, Rect, Size};

#[derive(Clone)]
pub struct Picture {
    pub generation: u64,
    pub pixels: Arc<Raster<u8>>,
    /// What is on the screen already, unless the picture is to stand alone.
    pub before: Option<Arc<Raster<u8>>>,
}

impl Picture {
    /// The least rectangle around what changes. It holds a pixel even if nothing does, since no
    /// format has empty frames.
    pub fn changed(&self) -> Rect {
        let Some(before) = &self.before else {
            return self.pixels.rect();
        };
        let mut area = Rect::default();
        for top in self.pixels.rect().rows() {
            let now = self.pixels.row(top);
            let then = before.row(top);
            if now == then {
                continue;
            }
            // Only the margins outside the area so far need a closer look.
            let mut left = if area.is_empty() {
                now.len()
            } else {
                area.left as usize
            };
            let mut right = area.right as usize;
            let is_same = |&x: &usize| now[x] == then[x];
            if now[..left] != then[..left] {
                left = (0..left).take_while(is_same).count();
            }
            if now[right..] != then[right..] {
                right = now.len() - (right..now.len()).rev().take_while(is_same).count();
            }
            area = area.union(Rect::spanning(top..top + 1, left as i64..right as i64));
        }
        if area.is_empty() {
            Size::new(1, 1).into()
        } else {
            area
        }
    }
}
