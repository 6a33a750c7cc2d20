//! How large a window can be without running under the desktop's panels or off its monitor.

use super::Display;
use crate::core::base::Size;

/// A window manager tells the size of its frame only once a window exists. Title bars are seldom
/// taller than this.
const TITLE_BAR: usize = 40;

/// There is no answer without a window manager, which is also when nothing would shrink a window.
pub fn max_window_size(display: &Display) -> Option<Size> {
    let [_left, _top, mut width, mut height, ..] = display.root_numbers("_NET_WORKAREA").ok()?[..]
    else {
        return None;
    };
    // The work area spans all monitors, and a window opens on one.
    if let Some(monitor) = display
        .monitors()
        .iter()
        .min_by_key(|monitor| !monitor.primary)
    {
        width = width.min(monitor.width.into());
        height = height.min(monitor.height.into());
    }
    let area = Size::new(width as usize, height as usize).scaled(1.0 / display.scale());
    Some(Size::new(area.width, area.height.saturating_sub(TITLE_BAR)))
}
