//! Keeping the display awake on Windows.

use windows_sys::Win32::System::Power::{
    ES_CONTINUOUS, ES_DISPLAY_REQUIRED, ES_SYSTEM_REQUIRED, SetThreadExecutionState,
};

/// Keeps the display awake until it is dropped. The request is its thread's, so it must be dropped
/// where it was made.
pub struct Awake;

pub fn keep_awake() -> Option<Awake> {
    // A display that is kept on does not by itself keep the computer from sleeping.
    let needs = ES_CONTINUOUS | ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED;
    // SAFETY: This takes only flags.
    if unsafe { SetThreadExecutionState(needs) } == 0 {
        return None;
    }
    Some(Awake)
}

impl Drop for Awake {
    fn drop(&mut self) {
        // SAFETY: This takes only flags.
        unsafe { SetThreadExecutionState(ES_CONTINUOUS) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Windows tells of a request only in return for the next.
    fn is_display_required() -> bool {
        // SAFETY: This takes only flags.
        let needs = unsafe { SetThreadExecutionState(ES_CONTINUOUS) };
        // SAFETY: These are the flags that Windows gave.
        unsafe { SetThreadExecutionState(needs) };
        needs & ES_DISPLAY_REQUIRED != 0
    }

    #[test]
    fn the_display_is_required_until_the_request_is_dropped() {
        let awake = keep_awake().unwrap();
        assert!(is_display_required());
        drop(awake);
        assert!(!is_display_required());
    }
}
