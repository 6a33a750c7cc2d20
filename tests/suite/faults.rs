//! Whatever goes wrong, nothing is lost and the exit status is true.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

#[cfg(target_os = "linux")]
use crate::sandbox::Outcome;
use crate::sandbox::{Sandbox, wait_until};

#[cfg(target_os = "linux")]
const SIGHUP: i32 = 1;
const SIGINT: i32 = 2;
const SIGTERM: i32 = 15;

#[test]
fn a_write_that_fails_leaves_the_earlier_output_whole() {
    let sandbox = Sandbox::new();
    for output in [
        "x.gif", "x.apng", "x.png", "x.svg", "x.pdf", "x.txt", "x.rle", "frames/",
    ] {
        sandbox.out(&format!("export prelab -n 2 -o {output}"));
        let checksums = || {
            sandbox
                .shell("find . -type f -o -name '.?*' | sort | xargs cksum")
                .succeeded()
                .out
        };
        let before = checksums();
        // No file may grow past 1 KiB, as on a disk that fills up.
        let script = format!("ulimit -f 1; lifereel export soup --seed 1 -n 3 -o {output}");
        sandbox
            .shell(&script)
            .refused(1, &[output, "free some space"]);
        assert_eq!(checksums(), before, "{output}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_device_is_an_error_and_a_closed_pipe_is_not() {
    let sandbox = Sandbox::new();
    for command in [
        "export prelab -o -",
        "export prelab --format gif -o -",
        "list",
        "info prelab",
        "completions bash",
    ] {
        sandbox
            .shell(&format!("lifereel {command} > /dev/full"))
            .refused(1, &["standard output"]);
    }
    let piped = sandbox.shell("lifereel export soup --seed 1 -n 9999 -o - | head -c 1");
    assert_eq!(piped.succeeded().err, "");
}

#[test]
fn a_signal_leaves_the_earlier_output_and_nothing_else() {
    for (signal, output, kept) in [
        (SIGINT, "out/x.gif", "x.gif"),
        (SIGTERM, "out/", "gen-0001.png"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.out(&format!("export prelab -n 1 -o {output}"));
        let precious = sandbox.read(&format!("out/{kept}"));
        let mut export = sandbox
            .command(&format!("export soup --seed 1 -n 100000 -o {output}"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        wait_until("the export has begun to write", || {
            if sandbox.list("out").len() != 1 {
                return true;
            }
            assert_eq!(export.try_wait().unwrap(), None, "the export ended early");
            false
        });
        sandbox
            .shell(&format!("kill -{signal} {}", export.id()))
            .succeeded();
        assert_eq!(export.wait().unwrap().signal(), Some(signal));
        assert_eq!(sandbox.list("out"), [kept]);
        assert_eq!(sandbox.read(&format!("out/{kept}")), precious);
    }
}

/// Starts a long export by way of `env`, and waits until it has made its folder.
#[cfg(target_os = "linux")]
fn export_to_a_new_folder(sandbox: &Sandbox, signals: &str) -> std::process::Child {
    let mut command = sandbox.program("env");
    command.args([signals, crate::sandbox::LIFEREEL]);
    command.args("export soup --seed 1 -n 100000 -o new/deep/x.gif".split(' '));
    let export = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until("the folder is made", || sandbox.path("new/deep").exists());
    export
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_up_or_a_failure_leaves_no_new_folders() {
    let sandbox = Sandbox::new();
    for signal in [SIGHUP, SIGINT] {
        let mut export = export_to_a_new_folder(&sandbox, "--default-signal=HUP");
        let kill = format!("kill -{signal} {}", export.id());
        sandbox.shell(&kill).succeeded();
        assert_eq!(export.wait().unwrap().signal(), Some(signal));
        assert_eq!(sandbox.list("."), [""; 0]);
    }
    let too_large = sandbox.shell("ulimit -f 1; lifereel export soup --seed 1 -o new/frames/");
    too_large.refused(1, &["free some space"]);
    assert_eq!(sandbox.list("."), [""; 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_export_under_nohup_outlives_a_hang_up() {
    let sandbox = Sandbox::new();
    let mut export = export_to_a_new_folder(&sandbox, "--ignore-signal=HUP");
    let kill = format!("kill -HUP {0}; sleep 0.2; kill -TERM {0}", export.id());
    sandbox.shell(&kill).succeeded();
    assert_eq!(export.wait().unwrap().signal(), Some(SIGTERM));
}

#[test]
fn a_file_that_the_shell_has_opened_is_added_to() {
    let sandbox = Sandbox::new();
    sandbox.shell("ln -s /dev/fd/1 link").succeeded();
    for target in [
        "/dev/fd/1 >> log",
        "link >> log",
        "/dev/stderr 2>> log",
        "/dev/fd/3 3>> log",
    ] {
        sandbox.write("log", "earlier\n");
        let export = format!("lifereel export prelab -n 1 --format csv -o {target}");
        sandbox.shell(&export).succeeded();
        let expected = "earlier\ngeneration,alive\n1,5\n";
        assert_eq!(sandbox.text("log"), expected, "{target}");
    }
}

#[test]
fn read_only_frames_are_neither_replaced_nor_removed() {
    let sandbox = Sandbox::new();
    for (generation, name) in [(1, "gen-0001.png"), (99, "gen-0099.png")] {
        let path = format!("{name}-frames/{name}");
        sandbox.out(&format!("export block --at {generation} -o {name}-frames/"));
        let precious = sandbox.read(&path);
        sandbox.shell(&format!("chmod a-w {path}")).succeeded();
        let export = sandbox.run(&format!("export prelab -o {name}-frames/"));
        export.refused(1, &[name, "read-only"]);
        assert_eq!(sandbox.list(&format!("{name}-frames")), [name]);
        assert_eq!(sandbox.read(&path), precious);
    }
}

#[test]
fn a_link_stays_a_link_even_if_it_leads_nowhere_yet() {
    let sandbox = Sandbox::new();
    let links =
        "mkdir out; ln -s ../a.gif out/x.gif; ln -s ../b.png out/gen-0001.png; ln -s c.gif c.gif";
    sandbox.shell(links).succeeded();
    sandbox.out("export prelab -o out/x.gif");
    sandbox.out("export prelab -o out/");
    sandbox.run("export prelab -o c.gif").refused(1, &["c.gif"]);
    for link in ["out/x.gif", "out/gen-0001.png", "c.gif"] {
        assert!(sandbox.path(link).is_symlink(), "{link}");
    }
    assert!(sandbox.read("a.gif").starts_with(b"GIF"));
    assert!(sandbox.read("b.png").starts_with(b"\x89PNG"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs root or sudo"]
fn a_file_that_root_replaces_keeps_its_owner_and_permissions() {
    let script = r#"
        root=$([ $EUID = 0 ] || echo sudo)
        touch x.gif && lifereel export block -n 1 -o ./ > /dev/null && chmod 640 * && $root chown 4321:8765 * &&
        for output in x.gif ./; do $root "$(command -v lifereel)" export prelab -n 1 -o $output; done > /dev/null &&
        stat -c '%u:%g %a %F' *"#;
    let files = Sandbox::new().shell(script).succeeded().out;
    assert_eq!(files, "4321:8765 640 regular file\n".repeat(2));
}

#[test]
fn a_place_that_cannot_be_written_is_named() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("echo precious > kept.gif; chmod a-w kept.gif")
        .succeeded();
    sandbox
        .run("export prelab -o kept.gif")
        .refused(1, &["kept.gif", "read-only"]);
    sandbox
        .run("export prelab -o kept.gif/x.gif")
        .refused(1, &["a file stands where the folder"]);
    assert_eq!(sandbox.text("kept.gif"), "precious\n");
}

#[test]
fn an_export_never_overwrites_its_input() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "3o!");
    sandbox.write("b.toml", "[[place]]\nfile = 'a.rle'");
    sandbox.shell("ln -s a.rle link.rle").succeeded();
    for arguments in [
        "a.rle -o a.rle",
        "a.rle -o ./new/../a.rle",
        "a.rle -o link.rle",
        "b.toml -o a.rle",
        "- -o a.rle < a.rle",
    ] {
        sandbox
            .shell(&format!("lifereel export {arguments}"))
            .refused(1, &["own input"]);
    }
    assert_eq!(sandbox.text("a.rle"), "3o!");
}

#[test]
fn a_shorter_run_clears_stale_frames_and_touches_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.out("export prelab -o frames/");
    for own in ["gen-notes.png", "gen-1.png", "gen-0005.txt"] {
        sandbox.write(&format!("frames/{own}"), "mine");
    }
    sandbox.out("export prelab -n 2 -o frames");
    assert_eq!(
        sandbox.list("frames"),
        [
            "gen-0001.png",
            "gen-0002.png",
            "gen-0005.txt",
            "gen-1.png",
            "gen-notes.png"
        ]
    );
}

#[test]
fn frames_replace_only_frames_and_never_their_input() {
    let sandbox = Sandbox::new();
    sandbox.out("export prelab --cell 1 --no-grid --no-labels -o own/");
    sandbox.write("own/gen-2024.png", sandbox.read("own/gen-0003.png"));
    sandbox.out("export own/gen-0008.png -n 2 --cell 1 --no-grid --no-labels -o own/");
    let names = [
        "gen-0001.png",
        "gen-0002.png",
        "gen-0008.png",
        "gen-2024.png",
    ];
    assert_eq!(sandbox.list("own"), names);

    let over_its_input = sandbox.run("export own/gen-0002.png -n 2 -o own/");
    over_its_input.refused(1, &["gen-0002.png", "own input"]);
    let over_a_copy = sandbox.run("export prelab --at 2024 -o own/");
    over_a_copy.refused(1, &["gen-2024.png", "in the way"]);
    assert_eq!(sandbox.list("own"), names);
}

#[test]
fn a_name_cannot_inject_a_path_an_escape_code_or_a_formula() {
    let sandbox = Sandbox::new();
    let preset = r#"
        name = "../../\u001b[2Jup"
        description = "\u0007"
        picture = 'AB'
        [matrix]
        names = ['=1+1', 'a,"b;@c']
        strengths = [[0, 1, 9], [1, 0, 9], [0, 0, 0]]
    "#;
    sandbox.write("x.toml", preset);
    let printed = sandbox.out("export x.toml -n 1 --format csv") + &sandbox.out("info x.toml");
    assert!(!printed.contains(['\x1b', '\x07']), "{printed:?}");
    assert_eq!(
        sandbox.text("output/2Jup.csv"),
        "generation,'=1+1,\"a,\"\"b;'@c\"\n1,1,1\n"
    );
}

#[test]
fn wrong_usage_is_status_2_and_a_failure_is_1() {
    let sandbox = Sandbox::new();
    let refusals = [
        ("export", 2, "PRESET"),
        ("export prelab --size 10", 2, "WIDTHxHEIGHT"),
        ("export prelab -n 0", 2, "--generations"),
        ("export prelab --fps 0", 2, "a rate from"),
        ("export prelab --theme papre", 2, "did you mean 'paper'"),
        ("export prelab -o x.jpg", 2, ".gif"),
        ("export prelab --worksheet -o x.gif", 2, "sheet"),
        ("export prelab --view 4x4 -o x.csv", 2, "whole board"),
        ("exprot prelab", 2, "export"),
        ("export perlab", 1, "did you mean 'prelab'"),
        ("export missing.rle", 1, "missing.rle: no such file"),
        ("export --cells 2,4", 1, "such as [2][4]"),
        ("export prelab --view 20x20", 1, "off the 10x10 board"),
        ("export rps", 1, "tile-game"),
        ("export seeds", 1, "is a rule"),
        ("preview block missing.rle", 1, "missing.rle"),
        ("play prelab", 1, "needs a matrix rule"),
    ];
    for (arguments, status, words) in refusals {
        sandbox.run(arguments).refused(status, &[words]);
    }
    assert_eq!(sandbox.list("."), [""; 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_in_one_line_and_points_to_export() {
    for command in ["", "--root", "preview prelab", "play"] {
        let outcome = Sandbox::new().run(command);
        assert_eq!(outcome.err.lines().count(), 1);
        outcome.refused(1, &["no display", "export"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_compositor_that_is_gone_is_named_as_the_cause() {
    let sandbox = Sandbox::new();
    for arguments in ["preview prelab", "--fullscreen"] {
        let mut command = sandbox.command(arguments);
        command.env("WAYLAND_DISPLAY", sandbox.path("gone"));
        Outcome::from(command.output().unwrap())
            .refused(1, &["WAYLAND_DISPLAY names no compositor"]);
    }
}
