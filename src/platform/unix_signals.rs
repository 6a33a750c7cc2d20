//! Unix signals, which a thread of their own waits for.

use std::{io, mem, ptr, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::InterruptHandler;

const INTERRUPTS: [i32; 2] = [SIGINT, SIGTERM];
/// These interrupt too, unless whoever started the program has shut them out, as `nohup` does.
const HANG_UPS: [i32; 2] = [SIGHUP, SIGQUIT];
/// These are caught only so that they do not end the program. xsecurelock sends SIGUSR1 to say that
/// the screen is locked, and with SIGXFSZ caught, a file that is too large is an ordinary write
/// error.
const IGNORED: [i32; 2] = [SIGUSR1, SIGXFSZ];

pub fn on_interrupt(handler: InterruptHandler) -> io::Result<()> {
    let hang_ups = HANG_UPS.iter().filter(|&&signal| !is_shut_out(signal));
    let mut signals = Signals::new(INTERRUPTS.iter().chain(hang_ups).chain(&IGNORED))?;
    thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            if !IGNORED.contains(&signal) {
                // Dying of the signal itself lets the shell see why the program ended.
                handler(&|| drop(emulate_default_handler(signal)));
            }
        }
    })?;
    Ok(())
}

pub fn on_exit(handler: extern "C" fn()) {
    // SAFETY: `atexit` only keeps the pointer, which is to a function of this program.
    unsafe { libc::atexit(handler) };
}

fn is_shut_out(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and given no new action, the call only fills it in.
    unsafe {
        let mut present: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut present);
        present.sa_sigaction == libc::SIG_IGN
    }
}
