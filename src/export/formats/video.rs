//! MP4 and WebM, which the `ffmpeg` on the path makes from a stream of raw frames.

use std::io::Write;
use std::path::Path;

use super::ffmpeg;
use crate::core::base::{Color, Result, fail, file};
use crate::export::animation::Animation;

/// Players take a video to be BT.709 unless told, and ffmpeg writes BT.601 unless told. The
/// transfer curve stays sRGB's, so that a player shows the colours that a PNG would.
const TRUE_COLORS: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";

/// Encoders and their options, the best first. The quality is high, since flat cells with hard
/// edges show every flaw and cost few bits. Frames stay in order, as an MP4 from a pipe needs.
const H264: &[(&str, &str)] = &[
    ("libx264", "-crf 14 -tune animation -bf 0"),
    ("libopenh264", "-b:v 40M -qmin 12 -qmax 18"),
];
const VP9: &[(&str, &str)] = &[("libvpx-vp9", "-crf 18 -b:v 0 -cpu-used 4 -row-mt 1")];

/// ffmpeg cannot go back in a pipe to write an index. Told to make fragments and never where, it
/// holds all the frames, and writes them after an ordinary index.
const MP4: &str = "-pix_fmt yuv420p -movflags frag_custom+skip_trailer -f mp4";

pub fn write_mp4(path: &Path, animation: &Animation) -> Result<u64> {
    file::write(path, |out| {
        let mut video = encode(animation, H264, MP4)?;
        // This box says that fragments follow, which some players refuse. None do, so it is
        // blanked.
        if let Some(start) = video.windows(4).position(|name| name == b"mvex") {
            video[start..start + 4].copy_from_slice(b"free");
        }
        Ok(out.write_all(&video)?)
    })
}

pub fn write_webm(path: &Path, animation: &Animation) -> Result<u64> {
    let is_clear = animation.colors().contains(&Color::TRANSPARENT);
    let pixels = if is_clear { "yuva420p" } else { "yuv420p" };
    // In a pipe, the length can be written only if it is known beforehand.
    let frames: u64 = (0..animation.count())
        .map(|frame| repeats(animation, frame))
        .sum();
    let seconds = frames as f64 / animation.fps;
    let container = format!("-pix_fmt {pixels} -t {seconds} -f webm");
    file::write(path, |out| {
        Ok(out.write_all(&encode(animation, VP9, &container)?)?)
    })
}

fn encode(animation: &Animation, encoders: &[(&str, &str)], container: &str) -> Result<Vec<u8>> {
    let listing = ffmpeg::run("-encoders", |_| Ok(()))?;
    let listing = String::from_utf8_lossy(&listing);
    // A line has the encoder's flags, its name, and then words that may name others.
    let is_listed = |name| {
        listing
            .lines()
            .any(|line| line.split_whitespace().nth(1) == Some(name))
    };
    let Some((encoder, options)) = encoders.iter().find(|&&(name, _)| is_listed(name)) else {
        let names = Vec::from_iter(encoders.iter().map(|&(name, _)| name)).join(" or ");
        fail!("this ffmpeg has no {names}; install one that has, or write a .gif");
    };
    let (size, fps) = (animation.size(), animation.fps);
    let arguments = format!(
        "-f rawvideo -pix_fmt rgba -video_size {size} -framerate {fps} -i pipe:0 \
         -vf {TRUE_COLORS} -c:v {encoder} {options} {container} pipe:1"
    );
    ffmpeg::run(&arguments, |input| send_frames(input, animation))
}

/// A video has one rate, so a frame that is held is sent several times.
fn repeats(animation: &Animation, frame: u64) -> u64 {
    1 + (animation.hold(frame) * animation.fps).round() as u64
}

fn send_frames(input: &mut dyn Write, animation: &Animation) -> Result<()> {
    for (frame, picture) in (0..).zip(animation.true_colors()?) {
        let pixels = picture?.1.map(rgba);
        for _ in 0..repeats(animation, frame) {
            input.write_all(pixels.values().as_flattened())?;
        }
    }
    Ok(())
}

fn rgba(color: Color) -> [u8; 4] {
    let [red, green, blue] = color.channels();
    let is_solid = color != Color::TRANSPARENT;
    [red, green, blue, u8::MAX * u8::from(is_solid)]
}
