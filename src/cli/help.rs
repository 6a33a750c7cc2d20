//! `-h`, which has the examples and then the flags that most people need. `--help` has them all.

use clap::{Arg, Command};

#[rustfmt::skip]
const COMMON_FLAGS: [(&str, &[&str]); 8] = [
    ("lifereel", &["fullscreen", "kiosk", "theme", "pace", "max-time"]),
    ("saver",    &["fullscreen", "kiosk", "theme", "pace", "max-time", "rule", "cell", "seed"]),
    ("idle",     &["after", "theme", "pace", "max-time", "economy"]),
    ("preview",  &["cells", "speed", "explain", "axes", "rule", "layout", "size", "edges", "theme"]),
    ("export",   &["output", "generations", "loop", "fps", "title", "axes", "explain", "worksheet", "size", "edges", "theme", "cell"]),
    ("check",    &["cells", "generations", "at", "output", "json", "rule", "layout", "size", "edges"]),
    ("play",     &["tiles", "speed", "size", "theme"]),
    ("info",     &["cells", "limit", "json", "rule", "layout", "size", "edges"]),
];

const TEMPLATE: &str = "{about}\n\n{usage-heading} {usage}{after-help}\n\n{all-args}";

pub fn shortened(command: Command) -> Command {
    let command = command.mut_subcommands(shortened);
    let Some((_, common)) = COMMON_FLAGS
        .iter()
        .find(|(name, _)| *name == command.get_name())
    else {
        return command.help_template(TEMPLATE);
    };
    let shorten = |flag: Arg| {
        let is_rare = flag.get_long().is_some_and(|name| !common.contains(&name));
        flag.hide(is_rare).help_heading(None)
    };
    command
        .mut_args(shorten)
        .help_template(format!("{TEMPLATE}\n\n--help lists every flag."))
}
