//! Registering with the desktop.

use crate::sandbox::{LIFEREEL, Sandbox, assert_contains};

#[test]
fn install_has_xscreensaver_play_lifereel_and_uninstall_gives_the_choice_back() {
    let sandbox = Sandbox::new();
    let before = "timeout: 0:05:00\nprograms: \\\n\t\tmaze --root \\n\\\n\nlock: True\n";
    sandbox.write(".xscreensaver", before);
    let said = sandbox.out("install");
    assert!(said.starts_with("chose lifereel"));
    assert!(
        said.ends_with("after 5 minutes without input.\nThe screen locks after 5 minutes.\n"),
        "{said}"
    );
    // That wait also times the lock.
    assert_contains(
        &sandbox.run("install --after 60").succeeded().err,
        "Blank After",
    );
    let installed = sandbox.text(".xscreensaver");
    assert!(
        installed.starts_with("mode: one\nselected: 1\ntimeout: 0:05:00\n"),
        "{installed}"
    );
    let command = format!("{LIFEREEL} --root");
    assert_eq!(installed.matches(&command).count(), 1, "{installed}");
    assert!(sandbox.out("uninstall").starts_with("removed lifereel"));
    assert_eq!(sandbox.text(".xscreensaver"), before);
}

#[test]
fn a_system_install_puts_a_program_that_runs_where_mate_and_xfce_allow() {
    let sandbox = Sandbox::new();
    sandbox.out("install --system --prefix usr");
    let entry = sandbox.text("usr/share/applications/screensavers/lifereel.desktop");
    let program = entry
        .lines()
        .find_map(|line| line.strip_prefix("TryExec="))
        .unwrap();
    assert!(program.ends_with("usr/libexec/xscreensaver/lifereel"));
    let listed = sandbox.shell(&format!("{program} list")).succeeded();
    assert_contains(&listed.out, "prelab");

    // Every setting on the page is a flag that gets as far as looking for a display.
    let page = sandbox.text("usr/share/xscreensaver/config/lifereel.xml");
    let settings: Vec<&str> = page
        .split(" arg")
        .skip(1)
        .filter_map(|rest| rest.split('"').nth(1))
        .collect();
    assert!(settings.len() > 10);
    // `--max-time` would lengthen a short scene, and one `--speed` is slow only for some.
    for flags in ["--time-cap %", "--pace 0.5", "--pace 2"] {
        assert!(settings.contains(&flags), "{flags}");
    }
    for flags in settings {
        sandbox
            .run(&flags.replace('%', "10"))
            .refused(1, &["no display"]);
    }
    sandbox.out("uninstall --system --prefix usr");
    assert_eq!(sandbox.shell("find . -type f").succeeded().out, "");
}

#[test]
fn a_packages_system_files_are_left_to_the_package() {
    let sandbox = Sandbox::new();
    let page = "usr/share/xscreensaver/config/lifereel.xml";
    sandbox.write(page, "packaged");
    sandbox.write("usr/bin/lifereel", "packaged");
    let link = "mkdir -p usr/libexec/xscreensaver && \
                ln -s ../../bin/lifereel usr/libexec/xscreensaver";
    sandbox.shell(link).succeeded();

    assert_contains(&sandbox.out("install --system --prefix usr"), "package");
    let removal = sandbox.run("uninstall --system --prefix usr").succeeded();
    assert_contains(&removal.err, "belong to the lifereel package");
    assert_eq!(sandbox.text(page), "packaged");
    assert_eq!(
        sandbox.text("usr/libexec/xscreensaver/lifereel"),
        "packaged"
    );
}

/// Stands in for sudo, whose `PATH` has only the system's folders.
const SUDO: &str = r#"sudo() { env PATH=/usr/bin:/bin "$@"; }"#;

/// Makes the next command obey the modes of files, even for root.
const UNPRIVILEGED: &str =
    "$([ $EUID = 0 ] && echo setpriv --inh-caps=-all --bounding-set=-dac_override)";

const AUTOSTART: &str = ".config/autostart/lifereel.desktop";

/// Copies the program into `folder`, and gives a word of shell that runs the copy.
fn copy_into(sandbox: &Sandbox, folder: &str) -> String {
    let folder = shlex::try_quote(folder).unwrap();
    let script = format!("mkdir {folder} && cp {LIFEREEL} {folder}");
    sandbox.shell(&script).succeeded();
    format!("./{folder}/lifereel")
}

#[test]
fn the_sudo_commands_in_the_help_work_without_the_users_path() {
    let sandbox = Sandbox::new();
    for (verb, report) in [("install", "wrote"), ("uninstall", "removed")] {
        let help = sandbox.out(&format!("{verb} --help"));
        let line = help.lines().find(|line| line.contains("sudo")).unwrap();
        let command = line.split("  ").nth(1).unwrap();
        let outcome = sandbox.shell(&format!("{SUDO}; {command} --prefix usr"));
        assert!(outcome.succeeded().out.starts_with(report));
    }
}

#[test]
fn a_refused_system_install_writes_nothing_and_gives_a_command_that_works() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkdir -p 'my usr/share'").succeeded();
    for (verb, files_before, files_after) in [("install", 0, 3), ("uninstall", 3, 0)] {
        let files = || sandbox.shell("find 'my usr' -type f").out.lines().count();
        let locked = if verb == "install" { "/share" } else { "" };
        let refusal = sandbox.shell(&format!(
            "chmod -R a-w 'my usr{locked}'; \
             {UNPRIVILEGED} lifereel {verb} --system --prefix 'my usr'"
        ));
        sandbox.shell("chmod -R u+w 'my usr'").succeeded();
        let message = refusal.err.clone();
        refusal.refused(1, &["permission denied; run: sudo /"]);
        assert_eq!(files(), files_before);

        let (_, command) = message.split_once("run: ").unwrap();
        sandbox.shell(&format!("{SUDO}; {command}")).succeeded();
        assert_eq!(files(), files_after);
    }
}

#[test]
fn another_prefix_gets_a_warning() {
    let outcome = Sandbox::new().run("install --system --prefix opt");
    let warning = outcome.succeeded().err;
    assert!(warning.starts_with("warning: MATE"), "{warning}");
    assert_contains(&warning, "leave out --prefix");
}

#[test]
fn system_files_suit_every_user_whatever_the_umask_and_the_programs_mode() {
    let sandbox = Sandbox::new();
    let copy = copy_into(&sandbox, "bin");
    let install = "install --system --prefix private/usr";
    let script = format!(
        "umask 077 && mkdir private && chmod 555 {copy} && {copy} {install} && \
         chmod a-w private/usr/libexec/xscreensaver/lifereel && {copy} {install} && \
         private/usr/libexec/xscreensaver/lifereel {install}"
    );
    sandbox.shell(&script).succeeded();
    let odd_modes = sandbox.shell("find private ! -perm 755 | sort").out;
    assert_eq!(
        odd_modes,
        "private\n\
         private/usr/share/applications/screensavers/lifereel.desktop\n\
         private/usr/share/xscreensaver/config/lifereel.xml\n"
    );
    let readable = sandbox.shell("find private -perm 644").out;
    assert_eq!(readable.lines().count(), 2, "{readable}");
}

#[test]
fn a_file_with_crlf_is_refused_with_a_command_that_converts_it() {
    let sandbox = Sandbox::new();
    let before = "programs: \\\r\n maze --root \\n\\\r\n qix --root \\n\r\n";
    sandbox.write(".xscreensaver", before);
    let refusal = sandbox.run("install");
    let remedy = refusal.err.split('`').nth(1).unwrap().to_owned();
    refusal.refused(1, &[".xscreensaver", "CRLF"]);
    assert_eq!(
        sandbox.out("uninstall"),
        "The screensaver does not start by itself.\n"
    );
    assert_eq!(sandbox.text(".xscreensaver"), before);

    sandbox.shell(&remedy).succeeded();
    sandbox.out("install");
    let installed = sandbox.text(".xscreensaver");
    assert!(installed.find("qix").unwrap() < installed.find("lifereel").unwrap());
    sandbox.write(".xscreensaver", installed.replace('\n', "\r\n"));
    sandbox.run("uninstall").refused(1, &["CRLF"]);
}

#[test]
fn a_path_with_a_space_is_refused_unless_a_system_copy_can_be_listed() {
    let sandbox = Sandbox::new();
    let copy = copy_into(&sandbox, "my tools");
    sandbox.write(".xscreensaver", "");
    let refusal = sandbox.shell(&format!("{copy} install"));
    refusal.refused(1, &["greys out", "my tools", "/usr/local/bin"]);
    assert_eq!(sandbox.text(".xscreensaver"), "");

    let script = format!("{copy} install --system --prefix usr");
    sandbox.shell(&script).succeeded();
    let settings = sandbox.text(".xscreensaver");
    assert_contains(&settings, "usr/libexec/xscreensaver/lifereel --root");
}

#[test]
fn uninstall_leaves_entries_written_by_hand_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write(".xscreensaver", "programs: maze \\n\n");
    sandbox.out("install");
    let installed = sandbox.text(".xscreensaver");
    let by_hand = format!("\"Slow life\" {LIFEREEL} --root --speed 1");
    sandbox.write(".xscreensaver", installed.replace("maze", &by_hand));
    let outcome = sandbox.run("uninstall").succeeded();
    assert!(outcome.out.starts_with("removed lifereel"));
    assert_contains(&outcome.err, "install did not add");
    assert_eq!(
        sandbox.text(".xscreensaver"),
        format!("programs: {by_hand} \\n\n")
    );

    let twins = installed.replace("maze", &by_hand.replace("Slow life", "lifereel"));
    sandbox.write(".xscreensaver", &twins);
    sandbox
        .run("uninstall")
        .refused(1, &["2 entries", "another name"]);
    assert_eq!(sandbox.text(".xscreensaver"), twins);
}

#[test]
fn install_idle_writes_an_autostart_entry_and_nothing_else() {
    let sandbox = Sandbox::new();
    let files = || sandbox.shell("find . -type f").out;
    for uninstall in ["uninstall", "uninstall --idle"] {
        sandbox.out("install --idle");
        sandbox.out("install --idle");
        assert_eq!(files(), format!("./{AUTOSTART}\n"));
        let command = format!("\nExec={LIFEREEL} idle\n");
        assert_contains(&sandbox.text(AUTOSTART), &command);
        assert!(sandbox.out(uninstall).starts_with("removed /"));
        assert_eq!(files(), "");
    }
    let script = "XDG_CONFIG_HOME=$PWD/elsewhere lifereel install --idle";
    sandbox.shell(script).succeeded();
    assert_eq!(files(), "./elsewhere/autostart/lifereel.desktop\n");
    let both = sandbox.run("install --idle --system --prefix usr");
    both.refused(2, &["--idle", "--system"]);
}

#[test]
fn only_one_route_is_on_and_a_failure_or_a_mistake_changes_no_wait() {
    let sandbox = Sandbox::new();
    let settings = ".config/lifereel/config.toml";
    sandbox.write(".xscreensaver", "timeout: 1\n");
    assert_contains(
        &sandbox.run("install --idle").succeeded().err,
        "later Blank After",
    );
    assert_contains(&sandbox.out("install"), "starts after 1 minute");
    assert!(!sandbox.path(AUTOSTART).exists());

    sandbox.write(settings, "idle-after = 900");
    sandbox.write(".xscreensaver", "timeout: 1\r\n");
    sandbox.run("install --after 5").refused(1, &["CRLF"]);
    assert_eq!(sandbox.text(settings), "idle-after = 900");
    sandbox.write(settings, "idle-after = '75'");
    assert_contains(
        &sandbox.run("install --idle").succeeded().err,
        "config.toml:1:",
    );
}

#[test]
fn uninstall_idle_leaves_xscreensavers_list_alone() {
    let sandbox = Sandbox::new();
    sandbox.write(".xscreensaver", "");
    sandbox.out("install");
    let installed = sandbox.read(".xscreensaver");
    assert!(
        sandbox
            .out("uninstall --idle")
            .starts_with("The screensaver starts")
    );
    assert_eq!(sandbox.read(".xscreensaver"), installed);
}

#[test]
fn an_autostart_entry_written_by_hand_is_never_lost() {
    let sandbox = Sandbox::new();
    let by_hand = "[Desktop Entry]\nExec=lifereel idle --after 60\n";
    sandbox.write(AUTOSTART, by_hand);
    let refusal = sandbox.run("install --idle");
    refusal.refused(1, &["not written by lifereel"]);
    let warning = sandbox.run("uninstall").succeeded().err;
    assert_contains(&warning, "not written by lifereel");
    assert_eq!(sandbox.text(AUTOSTART), by_hand);
}

#[test]
#[ignore = "needs desktop-file-validate and gio"]
fn a_desktop_starts_the_autostart_entry_from_any_folder() {
    let sandbox = Sandbox::new();
    for folder in ["plain", "my tools", r#"it's "$5" \ `a` (b); é"#, "100%f"] {
        let copy = copy_into(&sandbox, folder);
        sandbox.shell(&format!("{copy} install --idle")).succeeded();
        // A script takes the program's place, to record how it is started.
        let recorder = "#!/bin/sh\nprintf '%s %s' \"$0\" \"$*\"\n";
        sandbox.write("recorder", recorder);
        let script = format!(
            "cp recorder {copy} && desktop-file-validate {AUTOSTART} && gio launch {AUTOSTART}"
        );
        let program = sandbox.path(folder).join("lifereel");
        let started = sandbox.shell(&script).succeeded().out;
        assert_eq!(started, format!("{} idle", program.display()));
    }
}

#[test]
fn a_desktop_that_may_not_read_the_autostart_folder_is_told_what_to_run() {
    let sandbox = Sandbox::new();
    for (environment, advice) in [
        ("XDG_CURRENT_DESKTOP=ubuntu:GNOME", None),
        ("XDG_CURRENT_DESKTOP=X-Cinnamon", None),
        ("XDG_CURRENT_DESKTOP=sway", Some("needs: exec")),
        ("SWAYSOCK=sway.sock", Some("needs: exec")),
        ("XDG_CURRENT_DESKTOP=Hyprland", Some("at login:")),
    ] {
        let said = sandbox
            .shell(&format!("{environment} lifereel install"))
            .succeeded();
        let ending = advice.map_or("your next login.".to_owned(), |advice| {
            format!("{advice} {LIFEREEL} idle")
        });
        assert!(said.err.trim_end().ends_with(&ending), "{}", said.err);
        assert!(sandbox.path(AUTOSTART).exists());
        assert!(!sandbox.path(".xscreensaver").exists());
    }
}

#[test]
fn every_command_has_examples_and_completions() {
    let sandbox = Sandbox::new();
    for command in [
        "saver",
        "settings",
        "idle",
        "preview",
        "export",
        "play",
        "info",
        "list",
        "install",
        "uninstall",
        "completions",
    ] {
        let help = sandbox.out(&format!("{command} --help"));
        assert_contains(&help, "Examples:");
        assert!(!help.contains('\x1b'), "{command} prints escape codes");
    }
    let script = "source <(lifereel completions bash); \
                  COMP_WORDS=(lifereel exp); COMP_CWORD=1; \
                  _lifereel lifereel exp lifereel; echo $COMPREPLY";
    assert_eq!(sandbox.shell(script).succeeded().out, "export\n");
}
