fn main() -> std::process::ExitCode {
    lifereel::run_command_line()
}
