//! The limit on how far from the origin a cell may lie.

use crate::core::base::{Error, Rect, Result, limits};

#[inline]
pub fn check_reach(area: Rect) -> Result<()> {
    let min = area.top.min(area.left);
    let end = area.bottom.max(area.right);
    if min < -limits::COORDINATE || end > limits::COORDINATE + 1 {
        return Err(out_of_reach());
    }
    Ok(())
}

pub fn out_of_reach() -> Error {
    let limit = limits::coordinates();
    Error::new(format!(
        "cells lie past {limit}; move them nearer the origin, or take fewer steps"
    ))
}
