//! MP4 and WebM, which the `ffmpeg` on the path makes from a stream of raw frames.

use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::base::error::Kind;
use crate::base::file::{self, Scratch};
use crate::base::words::shortened;
use crate::base::{Color, Error, Raster, Result, fail};
use crate::export::animation::Animation;

/// Players take a video to be BT.709 unless told, and ffmpeg writes BT.601 unless told. The
/// transfer curve stays sRGB's, so that a player shows the colours that a PNG would.
const TRUE_COLORS: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";

/// The quality is high, since flat cells with hard edges show every flaw and cost few bits.
const H264: &str =
    "-c:v libx264 -crf 14 -tune animation -pix_fmt yuv420p -movflags +faststart -f mp4";
const VP9: &str = "-c:v libvpx-vp9 -crf 18 -b:v 0 -cpu-used 4 -row-mt 1 -f webm";

/// So much of ffmpeg's complaint is passed on.
const COMPLAINT_CHARACTERS: usize = 300;

pub fn write_mp4(path: &Path, animation: &Animation) -> Result<u64> {
    write(path, animation, H264)
}

pub fn write_webm(path: &Path, animation: &Animation) -> Result<u64> {
    let is_clear = animation.colors().contains(&Color::TRANSPARENT);
    let pixels = if is_clear { "yuva420p" } else { "yuv420p" };
    write(path, animation, &format!("{VP9} -pix_fmt {pixels}"))
}

/// ffmpeg has to seek in what it writes, so it is given a scratch file, which is then copied.
fn write(path: &Path, animation: &Animation, codec: &str) -> Result<u64> {
    file::write(path, |out| {
        let scratch = Scratch::within(&std::env::temp_dir())?;
        let mut ffmpeg = start(animation, codec, &scratch)?;
        let sent = send_frames(&mut ffmpeg, animation);
        let has_succeeded = ffmpeg.wait()?.success();
        match sent {
            Err(error) if error.kind() != Kind::ClosedPipe => return Err(error),
            Ok(()) if has_succeeded && scratch.path("video").is_file() => {}
            _ => return Err(failure(&scratch)),
        }
        io::copy(&mut scratch.open("video")?, out)?;
        Ok(())
    })
}

fn start(animation: &Animation, codec: &str, scratch: &Scratch) -> Result<Child> {
    let mut command = Command::new("ffmpeg");
    command
        .args("-v error -nostdin -f rawvideo -pix_fmt rgba".split(' '))
        .args(["-video_size", &animation.size().to_string()])
        .args(["-framerate", &animation.fps.to_string()])
        .args(["-i", "pipe:0", "-vf", TRUE_COLORS])
        .args(codec.split(' '))
        .arg(scratch.path("video"))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(scratch.create("log")?);
    match command.spawn() {
        Ok(child) => Ok(child),
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            fail!(
                "video needs ffmpeg, and there is none on the path; install it, or write a .gif or an .apng"
            )
        }
        Err(cause) => {
            fail!("ffmpeg could not be started ({cause}); install it again, or write a .gif")
        }
    }
}

fn send_frames(ffmpeg: &mut Child, animation: &Animation) -> Result<()> {
    let mut input = ffmpeg.stdin.take().expect("its input is a pipe");
    let mut frame = Vec::new();
    for (index, picture) in (0..).zip(animation.pictures()?) {
        fill(&mut frame, &picture?.pixels, animation.colors());
        for _ in 0..=(animation.hold(index) * animation.fps).round() as u64 {
            input.write_all(&frame)?;
        }
    }
    Ok(())
}

fn fill(frame: &mut Vec<u8>, pixels: &Raster<u8>, colors: &[Color]) {
    let palette: Vec<[u8; 4]> = colors.iter().copied().map(rgba).collect();
    let indices = pixels.values().iter();
    frame.clear();
    frame.extend(indices.flat_map(|&index| palette[usize::from(index)]));
}

fn rgba(color: Color) -> [u8; 4] {
    let [red, green, blue] = color.channels();
    let is_solid = color != Color::TRANSPARENT;
    [red, green, blue, u8::MAX * u8::from(is_solid)]
}

fn failure(scratch: &Scratch) -> Error {
    let mut log = Vec::new();
    // With no log, the failure is still told of.
    let _ = scratch
        .open("log")
        .and_then(|file| file.take(4096).read_to_end(&mut log));
    let complaint = shortened(String::from_utf8_lossy(&log).trim(), COMPLAINT_CHARACTERS);
    Error::new(format!(
        "ffmpeg failed, saying '{complaint}'; it needs libx264 for MP4 and libvpx for WebM, or write a .gif"
    ))
}
