//! Where the monitors are, by way of the RandR extension.

use x11rb::connection::RequestConnection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::randr::{self, ConnectionExt as _, MonitorInfo, NotifyMask};
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt as _, EventMask};

use crate::core::base::{Point, Rect, Result, Size};
use crate::platform::linux::x11::Display;
use crate::platform::window::cover::MonitorId;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Monitor {
    pub id: MonitorId,
    pub area: Rect,
}

/// Asks for the events that [`may_have_changed`] looks for.
pub fn watch(display: &Display) -> Result<()> {
    let connection = &display.connection;
    let root = display.screen.root;
    // A monitor that `xrandr --setmonitor` makes is announced only as a change to the root.
    let attributes = ChangeWindowAttributesAux::new().event_mask(EventMask::STRUCTURE_NOTIFY);
    connection.change_window_attributes(root, &attributes)?;
    let extension = connection.extension_information(randr::X11_EXTENSION_NAME)?;
    if extension.is_some() {
        let changes =
            NotifyMask::SCREEN_CHANGE | NotifyMask::CRTC_CHANGE | NotifyMask::OUTPUT_CHANGE;
        connection.randr_select_input(root, changes)?;
    }
    Ok(())
}

pub fn may_have_changed(display: &Display, event: &XEvent) -> bool {
    match event {
        XEvent::RandrNotify(_) | XEvent::RandrScreenChangeNotify(_) => true,
        XEvent::ConfigureNotify(change) => change.window == display.screen.root,
        _ => false,
    }
}

/// The monitors that need a window, the primary one first. There is always at least one.
pub fn list(display: &Display) -> Result<Vec<Monitor>> {
    let mut reported = display.monitors();
    reported.sort_by_key(|monitor| !monitor.primary);
    let mut monitors = without_mirrors(reported.iter().map(Monitor::from));
    if monitors.is_empty() {
        let root = display.screen.root;
        let whole = display.connection.get_geometry(root)?.reply()?;
        let size = Size::new(whole.width.into(), whole.height.into());
        monitors.push(Monitor {
            id: x11rb::NONE.into(),
            area: Rect::new(Point::default(), size),
        });
    }
    Ok(monitors)
}

impl From<&MonitorInfo> for Monitor {
    fn from(monitor: &MonitorInfo) -> Self {
        let corner = Point::new(monitor.y.into(), monitor.x.into());
        let size = Size::new(monitor.width.into(), monitor.height.into());
        Self {
            id: monitor.name.into(),
            area: Rect::new(corner, size),
        }
    }
}

/// A monitor that shows all or part of another is served by that one's window.
fn without_mirrors(monitors: impl Iterator<Item = Monitor>) -> Vec<Monitor> {
    let mut kept: Vec<Monitor> = Vec::new();
    for monitor in monitors.filter(|monitor| !monitor.area.is_empty()) {
        if !kept.iter().any(|other| other.area.encloses(monitor.area)) {
            kept.retain(|other| !monitor.area.encloses(other.area));
            kept.push(monitor);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The positions in the list of those monitors, each a left edge and a width, that are kept.
    fn kept(monitors: &[(i64, usize)]) -> Vec<MonitorId> {
        let monitors = (0..).zip(monitors).map(|(id, &(left, width))| Monitor {
            id,
            area: Rect::new(Point::new(0, left), Size::new(width, 600)),
        });
        Vec::from_iter(without_mirrors(monitors).iter().map(|monitor| monitor.id))
    }

    #[test]
    fn mirrors_share_the_window_of_the_largest() {
        assert_eq!(kept(&[(0, 800), (0, 800)]), [0]);
        assert_eq!(kept(&[(0, 640), (800, 640), (0, 800)]), [1, 2]);
    }

    #[test]
    fn monitors_that_only_overlap_are_both_covered_and_empty_ones_are_not() {
        assert_eq!(kept(&[(0, 800), (400, 800), (2000, 0)]), [0, 1]);
    }
}
