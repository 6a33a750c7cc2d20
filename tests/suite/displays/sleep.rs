//! Nothing is drawn while the displays sleep.

use x11rb::protocol::dpms::DPMSMode;

use super::desk::{Running, eventually, pause};
use super::desktops::{Desktop, Kind};
use super::dpms::Dpms;
use super::monitors::{arguments, cover, sees_both_covered, sees_it_stay};

/// So many looks, with the pauses between them, span several of the scene's steps.
const LOOKS: usize = 20;

/// Waits until the saver's windows stop changing.
#[track_caller]
fn sees_it_stand_still(desktop: &Desktop) {
    let digest = "for window in $(xdotool search --class lifereel); do \
                  xwd -silent -id $window | cksum; done";
    let mut looks = Vec::new();
    eventually("the windows stand still", || {
        let look = desktop.shell(digest).succeeded().out;
        assert_eq!(look.lines().count(), 2);
        looks.retain(|earlier| *earlier == look);
        looks.push(look);
        (looks.len() >= LOOKS).then_some(())
    });
}

#[track_caller]
fn sees_it_resume(desktop: &Desktop, saver: &mut Running) {
    sees_both_covered(desktop);
    sees_it_stay(desktop, saver);
}

#[test]
#[ignore = "needs Xvfb and D-Bus"]
fn while_dpms_has_the_display_off() {
    let desktop = Desktop::start(Kind::X11);
    let dpms = Dpms::in_front_of(&desktop.desk.display);
    let mut command = desktop.command(&arguments(&desktop, "--fullscreen"));
    let mut saver = desktop.spawn(command.env("DISPLAY", &dpms.display));
    sees_both_covered(&desktop);
    dpms.set(DPMSMode::OFF);
    sees_it_stand_still(&desktop);
    dpms.set(DPMSMode::ON);
    sees_it_resume(&desktop, &mut saver);

    dpms.set(DPMSMode::STANDBY);
    sees_it_stand_still(&desktop);
    desktop.xdotool("key shift");
    assert!(saver.ending().success());
}

#[test]
#[ignore = "needs Xvfb, D-Bus and xset"]
fn while_the_x_server_blanks() {
    let desktop = Desktop::start(Kind::X11);
    let mut saver = cover(&desktop, "--fullscreen");
    desktop.shell("xset s activate").succeeded();
    sees_it_stand_still(&desktop);
    desktop.shell("xset s reset").succeeded();
    sees_it_resume(&desktop, &mut saver);
}

/// A nested compositor cannot turn an output off. Stopped, it asks for no frames either.
#[test]
#[ignore = "needs Xvfb, D-Bus and sway"]
fn while_the_compositor_asks_for_no_frames() {
    let desktop = Desktop::start(Kind::Sway);
    let _saver =
        desktop.spawn(&mut desktop.command("saver pulsar --fullscreen --log --max-time 0.3"));
    let scenes = desktop.desk.lines(4).len();
    desktop.signal_the_compositor("STOP");
    let later = eventually("no more scenes end", || {
        let before = desktop.desk.lines(scenes).len();
        pause(2.0);
        (desktop.desk.lines(scenes).len() == before).then_some(before)
    });
    desktop.signal_the_compositor("CONT");
    desktop.desk.lines(later + 4);
}
