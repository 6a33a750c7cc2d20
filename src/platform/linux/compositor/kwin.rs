//! KDE's compositor, which has a Wayland protocol that gives each output's power mode.

use wayland_client::protocol::wl_output::WlOutput;
use wayland_client::{Proxy, delegate_noop};
use wayland_protocols_plasma::dpms::client::org_kde_kwin_dpms::{Event, Mode, OrgKdeKwinDpms};
use wayland_protocols_plasma::dpms::client::org_kde_kwin_dpms_manager::OrgKdeKwinDpmsManager;

use super::Compositor;
use crate::platform::linux::wayland::{Received, Wayland, on_event};

/// This is the first version of an output that can be released.
const OUTPUT_VERSION: u32 = 3;

pub struct KWin {
    wayland: Wayland,
    manager: OrgKdeKwinDpmsManager,
}

impl KWin {
    pub fn find(wayland: Wayland) -> Option<Self> {
        let manager = wayland.bind()?;
        Some(Self { wayland, manager })
    }
}

impl Compositor for KWin {
    /// The outputs are asked afresh each time, which leaves no plugging and unplugging to follow.
    fn is_asleep(&mut self) -> Option<bool> {
        let Self { wayland, manager } = self;
        let handle = wayland.handle();
        // This brings the list of outputs up to date.
        wayland.roundtrip()?;
        wayland.received.power_modes.clear();
        for global in wayland.globals.contents().clone_list() {
            if global.interface == WlOutput::interface().name && global.version >= OUTPUT_VERSION {
                let registry = wayland.globals.registry();
                let output: WlOutput = registry.bind(global.name, OUTPUT_VERSION, &handle, ());
                let power = manager.get(&output, &handle, ());
                wayland.roundtrip()?;
                power.release();
                output.release();
            }
        }
        let modes = &wayland.received.power_modes;
        Some(!modes.is_empty() && !modes.contains(&Mode::On.into()))
    }
}

on_event!(OrgKdeKwinDpms, |received, event| {
    if let Event::Mode { mode } = event {
        received.power_modes.push(mode);
    }
});
delegate_noop!(Received: ignore WlOutput);
delegate_noop!(Received: OrgKdeKwinDpmsManager);
