//! MP4 and WebM, and whatever ffmpeg is there to make them.

use std::os::unix::process::ExitStatusExt;

use image::RgbImage;

use crate::decode;
use crate::sandbox::{Outcome, Sandbox, assert_contains, wait_until};

#[test]
fn a_missing_or_failing_ffmpeg_leaves_the_earlier_file_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("film/x.mp4", "earlier");
    let export = || {
        let mut command = sandbox.command("export prelab -o film/x.mp4");
        let output = command.env("PATH", sandbox.path("bin")).output().unwrap();
        Outcome::from(output)
    };
    export().refused(1, &["ffmpeg", "install"]);
    let install = r"mkdir bin; printf '#!/bin/sh\necho no encoder >&2\nexit 1' > bin/ffmpeg; chmod +x bin/ffmpeg";
    sandbox.shell(install).succeeded();
    export().refused(1, &["ffmpeg failed", "no encoder"]);
    assert_eq!(sandbox.text("film/x.mp4"), "earlier");
    assert_eq!(sandbox.list("film"), ["x.mp4"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn video_has_even_sides_and_the_colours_of_its_frames() {
    let sandbox = Sandbox::new();
    let scene =
        "export spirals --seed 1 --skip 90 --size 33x21 --cell 10 --no-grid --no-labels -n 6";
    sandbox.out(&format!("{scene} -o frames/"));
    let expected = decode::png_frames(&sandbox, "frames");
    for (name, codec) in [("x.mp4", "h264"), ("x.webm", "vp9")] {
        sandbox.out(&format!("{scene} -o {name}"));
        let unpack = format!("ffmpeg -v error -y -i {name} -f rawvideo -pix_fmt rgb24 x.rgb");
        sandbox.shell(&unpack).succeeded();
        let decoded = sandbox.read("x.rgb");
        let frames = decoded.chunks(expected[0].len());
        assert_eq!(frames.len(), expected.len());
        for (bytes, expected) in frames.zip(&expected) {
            let frame = RgbImage::from_raw(330, 210, bytes.to_vec()).unwrap();
            let middles = expected
                .enumerate_pixels()
                .filter(|(x, y, _)| x % 10 == 5 && y % 10 == 5);
            for (x, y, color) in middles {
                let found = frame[(x, y)];
                let is_true = (0..3).all(|channel| color[channel].abs_diff(found[channel]) <= 24);
                assert!(is_true, "{name}: {found:?} for {color:?}");
            }
        }

        let outcome = sandbox.run(&format!(
            "export prelab --cell 9 --grid --no-labels -o {name}"
        ));
        assert_contains(&(outcome.out + &outcome.err), "92x92 pixels");
        let entries = "stream=codec_name,width,height,pix_fmt";
        let probe = sandbox.shell(&format!(
            "ffprobe -v error -show_entries {entries} -of csv {name}"
        ));
        assert_contains(&probe.succeeded().out, &format!("{codec},92,92,yuv420p"));
    }
}

/// Puts a script in the place of ffmpeg. It lists this `encoder`, and otherwise runs the `script`.
fn stand_in(sandbox: &Sandbox, encoder: &str, script: &str) {
    let listing = format!("case \"$*\" in *-encoders) echo ' V....D {encoder} H.264'; exit; esac");
    sandbox.write("bin/ffmpeg", format!("#!/bin/sh\n{listing}\n{script}\n"));
    sandbox.shell("chmod +x bin/ffmpeg").succeeded();
}

#[test]
fn ffmpeg_is_asked_for_an_encoder_that_it_has_and_is_given_no_file() {
    let sandbox = Sandbox::new();
    let export = || sandbox.shell("PATH=bin:$PATH lifereel export prelab -o x.mp4");
    stand_in(&sandbox, "libopenh264", "cat > /dev/null; echo \"$@\"");
    export().succeeded();
    let arguments = sandbox.text("x.mp4");
    assert_contains(&arguments, "-c:v libopenh264");
    assert!(!arguments.contains('/'), "{arguments}");

    stand_in(&sandbox, "h264_nvenc", "");
    export().refused(1, &["no libx264 or libopenh264"]);
}

#[test]
fn a_full_disk_is_not_blamed_on_ffmpeg() {
    let sandbox = Sandbox::new();
    stand_in(&sandbox, "libx264", "cat");
    let export = sandbox.shell("ulimit -f 1; PATH=bin:$PATH lifereel export prelab -o x.mp4");
    assert!(!export.err.contains("ffmpeg"), "{}", export.err);
    export.refused(1, &["free some space"]);
}

#[test]
fn an_interrupt_ends_ffmpeg_too() {
    let sandbox = Sandbox::new();
    stand_in(
        &sandbox,
        "libx264",
        "echo $$ > new; mv new pid; exec sleep 600",
    );
    let path = format!("bin:{}", std::env::var("PATH").unwrap());
    let mut command = sandbox.command("export prelab -o x.mp4");
    let mut export = command.env("PATH", path).spawn().unwrap();
    wait_until("ffmpeg has started", || sandbox.path("pid").exists());
    sandbox
        .shell(&format!("kill -INT {}", export.id()))
        .succeeded();
    assert_eq!(export.wait().unwrap().signal(), Some(2));
    // A process that has ended is listed as Z until it is waited for.
    let is_running = "ps -o stat= -p $(cat pid) | grep -q '^[^Z]'";
    wait_until("ffmpeg has ended", || {
        sandbox.shell(is_running).status != Some(0)
    });
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_knows_its_length_and_an_mp4_is_not_in_fragments() {
    let sandbox = Sandbox::new();
    for name in ["x.mp4", "x.webm"] {
        sandbox.out(&format!("export prelab --cell 6 --pause 2 -o {name}"));
        let probe = format!("ffprobe -v error -show_entries format=duration -of csv {name}");
        assert_eq!(sandbox.shell(&probe).succeeded().out, "format,10.000000\n");
    }
    let boxes = String::from_utf8_lossy(&sandbox.read("x.mp4")).into_owned();
    assert!(boxes.find("moov").unwrap() < boxes.find("mdat").unwrap());
    assert!(!boxes.contains("mvex") && !boxes.contains("moof"));
}

#[test]
fn an_mp4_has_a_size_that_windows_plays_or_else_a_warning() {
    let sandbox = Sandbox::new();
    stand_in(&sandbox, "libx264", "cat > /dev/null; echo video");
    let export = |arguments: &str| {
        let command = format!("PATH=bin:$PATH lifereel export {arguments} -n 1 --seed 1 -o x.mp4");
        sandbox.shell(&command).succeeded()
    };
    for (arguments, pixels) in [
        ("soup --size 200x2 --no-labels", "1200x48 pixels"),
        ("soup --size 200x200 --explain", "2052x2226 pixels"),
    ] {
        let outcome = export(arguments);
        assert_contains(&outcome.out, pixels);
        assert!(!outcome.err.contains("Windows"), "{}", outcome.err);
    }
    for arguments in ["prelab --cell 2 --no-labels", "prelab --frame 4098x100"] {
        assert_contains(&export(arguments).err, "Windows will not play");
    }
}
