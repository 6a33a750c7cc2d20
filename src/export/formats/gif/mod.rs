//! Animated GIF. The `gif` crate writes the container, around our own compressed frames.

mod lzw;
mod method;
mod runs;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use gif::{DisposalMethod, Encoder, EncodingError, Repeat};

use crate::core::base::{Color, Error, Result, Size, file};
use crate::export::animation::{Animation, Picture};
use crate::export::pipeline;
use method::{FRAMES_PER_GROUP, Frame, FrameGroup, Source};
use runs::RepeatedRows;

impl From<EncodingError> for Error {
    fn from(error: EncodingError) -> Self {
        match error {
            EncodingError::Io(cause) => cause.into(),
            other => Self::new(other),
        }
    }
}

pub fn write(path: &Path, animation: &Animation) -> Result<u64> {
    file::write(path, |out| encode(out, animation))
}

fn encode(out: &mut dyn Write, animation: &Animation) -> Result<()> {
    let size = animation.size();
    let colors = animation.colors();
    let mut palette: Vec<u8> = colors.iter().flat_map(|color| color.channels()).collect();
    // The index after the last colour means "as before", if there is one to spare.
    let transparent = u8::try_from(colors.len()).ok();
    if transparent.is_some() {
        palette.extend(colors[0].channels());
    }
    let mut encoder = Encoder::new(out, size.width as u16, size.height as u16, &palette)?;
    if !animation.plays_once() {
        encoder.set_repeat(Repeat::Infinite)?;
    }
    let clear = colors.iter().position(|&color| color == Color::TRANSPARENT);

    // Each delay is rounded from the time since the start, so the errors never add up.
    let hundredths = |frames: u64| (frames as f64 * 100.0 / animation.fps).round() as u64;
    let mut written = 0;
    let work = |(source, group): (_, Arc<FrameGroup>)| compress(&source, &group, transparent);
    pipeline::run(
        in_groups(animation.pictures()?),
        size.area(),
        work,
        |mut frame| {
            frame.delay = (hundredths(written + 1) - hundredths(written)) as u16;
            frame.delay += (100.0 * animation.hold(written)).round() as u16;
            written += 1;
            // A cell that has died can only be seen through again if each frame is wiped.
            if let Some(index) = clear {
                frame.transparent = Some(index as u8);
                frame.dispose = DisposalMethod::Background;
            }
            Ok(encoder.write_lzw_pre_encoded_frame(&frame)?)
        },
    )?;
    encoder.into_inner()?;
    Ok(())
}

fn in_groups(
    pictures: impl Iterator<Item = Result<Picture>>,
) -> impl Iterator<Item = Result<(Source, Arc<FrameGroup>)>> {
    let mut group = None;
    let mut repeats_before = None;
    pictures.enumerate().map(move |(index, picture)| {
        let picture = picture?;
        // This core has just painted the picture. Another then need not fetch most of its rows.
        let own = RepeatedRows::of(&picture.pixels);
        let repeats = own.and(repeats_before.as_ref().unwrap_or(&own));
        repeats_before = Some(own);
        let source = Source { picture, repeats };
        // The first frame has none before it, so it is like no other and has a group to itself.
        group.take_if(|_| index % FRAMES_PER_GROUP == 1);
        let group = group.get_or_insert_with(|| Arc::new(FrameGroup::new(source.clone())));
        Ok((source, group.clone()))
    })
}

fn compress(source: &Source, group: &FrameGroup, transparent: Option<u8>) -> gif::Frame<'static> {
    let frame = Frame::new(source, transparent);
    let method = group.method_for(&frame);
    let area = frame.area;
    let Size { width, height } = area.size();
    gif::Frame {
        left: area.left as u16,
        top: area.top as u16,
        width: width as u16,
        height: height as u16,
        dispose: DisposalMethod::Keep,
        transparent: method.see_through.and(transparent),
        buffer: frame.compress(area, method).into(),
        ..gif::Frame::default()
    }
}
