//! The lines of a `.desktop` file that name a program, as the Desktop Entry specification has them.

use std::path::Path;

use crate::core::base::{Result, fail};

/// An argument with one of these must be in quotes.
const RESERVED: &str = " \"'\\><~|&;$*?#()`";
/// Within quotes, these need a backslash.
const ESCAPED: &str = "\"`$\\";

/// The `Exec` line that runs `program` with a plain `argument`, and the `TryExec` line that hides
/// the entry if the program goes.
pub fn command_lines(program: &Path, argument: &str) -> Result<String> {
    let is_barred = |c: char| c == '=' || c.is_control();
    let Some(path) = program.to_str().filter(|path| !path.contains(is_barred)) else {
        fail!(
            "a desktop cannot start {}, since the path has an equals sign or is not plain text; \
             put lifereel in another folder",
            program.display()
        )
    };
    // GLib looks for the program before it turns `%%` back into `%`, and so would not find it.
    let launcher = if path.contains('%') { "env " } else { "" };
    let command = format!("{launcher}{} {argument}", quoted(path).replace('%', "%%"));
    Ok(format!(
        "Exec={}\nTryExec={}\n",
        as_value(&command),
        as_value(path)
    ))
}

fn quoted(argument: &str) -> String {
    if !argument.contains(|c| RESERVED.contains(c)) {
        return argument.to_owned();
    }
    let mut escaped = String::new();
    for character in argument.chars() {
        if ESCAPED.contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    format!("\"{escaped}\"")
}

/// Every value has escapes of its own, which are undone before a command's quotes are.
fn as_value(text: &str) -> String {
    text.replace('\\', "\\\\")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_quoted_and_then_escaped() {
        for (path, exec, try_exec) in [
            ("/bin/x", "/bin/x", "/bin/x"),
            ("/a b/x", r#""/a b/x""#, "/a b/x"),
            ("/it's/x", r#""/it's/x""#, "/it's/x"),
            ("/$a\"/x", r#""/\\$a\\"/x""#, "/$a\"/x"),
            (r"/a\b/x", r#""/a\\\\b/x""#, r"/a\\b/x"),
            ("/5%/x", "env /5%%/x", "/5%/x"),
        ] {
            assert_eq!(
                command_lines(Path::new(path), "idle").unwrap(),
                format!("Exec={exec} idle\nTryExec={try_exec}\n")
            );
        }
    }

    #[test]
    fn a_path_that_no_entry_can_hold_is_refused() {
        for path in ["/a=b/x", "/a\nb/x"] {
            assert!(command_lines(Path::new(path), "idle").is_err(), "{path}");
        }
    }
}
