//! Running as `lifereel.scr`, which takes Windows' arguments for a screensaver and has no console.

use std::env;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::ptr::null_mut;

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW};
use windows_sys::core::w;

use crate::core::base::{Result, misuse};

#[derive(Debug, PartialEq)]
enum Job {
    Fullscreen,
    /// Drawing in the window that has this handle.
    Preview(u64),
    Settings,
}

/// Does what Windows asks, if this program's name says that it is a screensaver. A double click on
/// the ordinary program is taken as a wish for the settings, as it is for a screensaver.
pub fn run_if_screensaver(run: fn(&str) -> Result<()>) -> Option<Result<()>> {
    if !is_a_screensaver(&env::current_exe().ok()?) {
        if env::args_os().len() > 1 || !has_a_console_to_itself() {
            return None;
        }
        // SAFETY: This takes no arguments. Whatever is printed afterwards goes nowhere.
        unsafe { FreeConsole() };
    }
    // Windows starts a screensaver in system32, where nothing can be saved.
    let _ = env::home_dir().map(env::set_current_dir);

    let words = env::args_os().skip(1);
    let words: Vec<String> = words.map(|word| word.display().to_string()).collect();
    let job = parse(&after_own_path(&words).join(" "));
    // A box would stand in for the saver on an unattended screen, or come at each click in the
    // list.
    let is_attended = !matches!(job, Ok(Job::Fullscreen | Job::Preview(_)));
    let outcome = job.and_then(|job| run(&argument_for(job)));
    if let Err(error) = &outcome
        && is_attended
    {
        alert(&error.to_string());
    }
    Some(outcome)
}

pub fn fullscreen_command() -> Result<Command> {
    let program = env::current_exe()?;
    let mut command = Command::new(&program);
    command.arg(if is_a_screensaver(&program) {
        "/s"
    } else {
        "--fullscreen"
    });
    command.creation_flags(CREATE_NO_WINDOW);
    Ok(command)
}

/// Windows makes a console for a program that is not started from one.
fn has_a_console_to_itself() -> bool {
    let mut processes = [0; 2];
    // SAFETY: The list has as much room as is said.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 }
}

fn is_a_screensaver(program: &Path) -> bool {
    program
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("scr"))
}

/// If a path with a space was not put in quotes, the rest of it comes as arguments.
fn after_own_path(words: &[String]) -> &[String] {
    let end = words
        .iter()
        .rposition(|word| is_a_screensaver(Path::new(word)));
    &words[end.map_or(0, |index| index + 1)..]
}

fn argument_for(job: Job) -> String {
    match job {
        Job::Fullscreen => "--fullscreen".to_owned(),
        Job::Preview(handle) => format!("--window-id={handle}"),
        Job::Settings => "settings".to_owned(),
    }
}

/// Shows an error in a box, and waits until it is dismissed.
fn alert(message: &str) {
    let message = Vec::from_iter(message.encode_utf16().chain([0]));
    let style = MB_ICONERROR | MB_SETFOREGROUND;
    // SAFETY: Both texts end in a zero, and the box needs no owner.
    unsafe { MessageBoxW(null_mut(), message.as_ptr(), w!("lifereel: error"), style) };
}

fn parse(line: &str) -> Result<Job> {
    let line = line.trim();
    let (switch, handle) = match line.split_once([':', ' ']) {
        Some((switch, handle)) => (switch, Some(parse_handle(handle))),
        None => (line, None),
    };
    match (switch.to_ascii_lowercase().as_str(), handle) {
        ("/s" | "-s", None) => Ok(Job::Fullscreen),
        ("/p" | "-p", Some(Some(handle))) => Ok(Job::Preview(handle)),
        ("", None) | ("/c" | "-c", None | Some(Some(_))) => Ok(Job::Settings),
        _ => misuse!(
            "a screensaver does not take '{line}'; give /s to run it, /c for its settings, or /p \
             and a window's handle, and use lifereel.exe for anything else"
        ),
    }
}

/// A handle is written in decimal, and may be negative if the writer took it for signed.
fn parse_handle(text: &str) -> Option<u64> {
    let text = text.trim();
    let signed = || text.parse().map(i64::cast_unsigned);
    text.parse().or_else(|_| signed()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_switch_may_have_either_case_either_mark_and_either_gap() {
        for line in ["/s", "/S", "-s", "-S"] {
            assert_eq!(parse(line).unwrap(), Job::Fullscreen);
        }
        for line in ["/p 66", "/P:66", "-p:66", "-P 66", "/p: 66"] {
            assert_eq!(parse(line).unwrap(), Job::Preview(66));
        }
        for line in ["", "/c", "-C", "/c:66", "/C 66", "/c:-66"] {
            assert_eq!(parse(line).unwrap(), Job::Settings);
        }
    }

    #[test]
    fn anything_else_is_refused_with_the_switches_that_there_are() {
        for line in [
            "/p", "/p x", "/p 1 2", "/a 66", "/s 1", "/", ":1", "export", "/ß",
        ] {
            let message = parse(line).unwrap_err().to_string();
            assert!(message.contains("give /s"), "{message}");
        }
    }
}
