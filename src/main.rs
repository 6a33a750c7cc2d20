fn main() -> std::process::ExitCode {
    // SAFETY: No other thread has been started.
    unsafe { lifereel::run_command_line() }
}
