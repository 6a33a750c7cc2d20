//! Whether the computer is on battery, and when its power plan turns the screen off.

use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{ERROR_SUCCESS, LocalFree};
use windows_sys::Win32::System::Power::{
    GetSystemPowerStatus, PowerGetActiveScheme, PowerReadACValueIndex, PowerReadDCValueIndex,
    SYSTEM_POWER_STATUS,
};
use windows_sys::Win32::System::SystemServices::{
    GUID_VIDEO_POWERDOWN_TIMEOUT, GUID_VIDEO_SUBGROUP,
};

/// The other states of the mains are online and unknown.
const OFFLINE: u8 = 0;

pub fn is_on_battery() -> bool {
    let mut status = SYSTEM_POWER_STATUS::default();
    // SAFETY: The pointer is to a live structure of the right type.
    let is_known = unsafe { GetSystemPowerStatus(&mut status) } != 0;
    is_known && status.ACLineStatus == OFFLINE
}

/// The seconds without input after which the screen goes off. Zero means never.
pub fn screen_timeout() -> Option<u64> {
    let read = if is_on_battery() {
        PowerReadDCValueIndex
    } else {
        PowerReadACValueIndex
    };
    let (mut plan, mut seconds) = (null_mut(), 0);
    // SAFETY: Each pointer is to a live value. Windows allocates the plan's name, and it is freed once.
    unsafe {
        if PowerGetActiveScheme(null_mut(), &raw mut plan) != ERROR_SUCCESS {
            return None;
        }
        let outcome = read(
            null_mut(),
            plan,
            &GUID_VIDEO_SUBGROUP,
            &GUID_VIDEO_POWERDOWN_TIMEOUT,
            &raw mut seconds,
        );
        LocalFree(plan.cast());
        (outcome == ERROR_SUCCESS).then_some(seconds.into())
    }
}
