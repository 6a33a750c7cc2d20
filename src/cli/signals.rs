//! Losing no drawing, and leaving nothing half-written behind, when told to stop.

// Each system supplies `on_interrupt` and `on_exit`.
#[cfg_attr(unix, path = "signals/unix.rs")]
#[cfg_attr(windows, path = "signals/windows.rs")]
mod system;

use crate::core::base::file;
use crate::export::stop_encoders;
use crate::runner::save_unsaved;

/// Without this the program still works, only less tidily, so a failure is ignored.
pub fn clean_up_when_interrupted() {
    let _ = system::on_interrupt(|exit| {
        save_unsaved();
        file::abandon_all(|| {
            stop_encoders();
            exit();
        });
    });
}

/// Xlib calls `exit` when its display goes, and macOS does so on Cmd+Q.
pub fn save_when_made_to_exit() {
    extern "C" fn save() {
        // The thread that is exiting has already lost its thread-local values.
        let _ = std::thread::Builder::new()
            .spawn(save_unsaved)
            .map(|thread| thread.join());
    }
    system::on_exit(save);
}
