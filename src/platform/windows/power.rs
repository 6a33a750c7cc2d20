//! Windows' account of the power supply.

use windows_sys::Win32::System::Power::{GetSystemPowerStatus, SYSTEM_POWER_STATUS};

/// The other states of the mains are online and unknown.
const OFFLINE: u8 = 0;

pub fn is_on_battery() -> bool {
    let mut status = SYSTEM_POWER_STATUS::default();
    // SAFETY: The pointer is to a live structure of the right type.
    let is_known = unsafe { GetSystemPowerStatus(&mut status) } != 0;
    is_known && status.ACLineStatus == OFFLINE
}
