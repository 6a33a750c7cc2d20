//! Animated GIF. The `gif` crate writes the container, around our own compressed frames.

mod lzw;
mod runs;

use std::io::Write;

use gif::{DisposalMethod, Encoder, EncodingError, Repeat};

use super::animation::{Animation, Frame};
use super::pipeline;
use crate::base::{Error, Rect, Result, Size};
use runs::Runs;

/// The ways to write a frame: how much longer a run of unchanged pixels must be than a run of one
/// colour, to be left transparent. `None` leaves nothing so.
const LEADS: [Option<usize>; 3] = [Some(0), Some(1), None];
/// The band that they are tried on is the frame's height divided by this.
const TRIAL_SHARE: usize = 8;

impl From<EncodingError> for Error {
    fn from(error: EncodingError) -> Self {
        match error {
            EncodingError::Io(cause) => cause.into(),
            other => Self::new(other),
        }
    }
}

pub fn write(out: &mut dyn Write, animation: &Animation) -> Result<()> {
    let (size, colors) = (animation.size(), animation.colors());
    let mut palette: Vec<u8> = colors.iter().flat_map(|color| color.channels()).collect();
    // The index after the last colour means "as before", if there is one to spare.
    let transparent = u8::try_from(colors.len()).ok();
    palette.extend(transparent.map(|_| colors[0].channels()).into_iter().flatten());
    let mut encoder = Encoder::new(out, size.width as u16, size.height as u16, &palette)?;
    encoder.set_repeat(Repeat::Infinite)?;

    // Each delay is rounded from the time since the start, so the errors never add up.
    let hundredths = |frames: u64| (frames as f64 * 100.0 / animation.fps).round() as u64;
    let mut written = 0;
    pipeline::run(
        animation.frames(),
        size.area(),
        |frame| compress(&frame, transparent),
        |mut frame| {
            frame.delay = (hundredths(written + 1) - hundredths(written)) as u16;
            written += 1;
            Ok(encoder.write_lzw_pre_encoded_frame(&frame)?)
        },
    )?;
    encoder.into_inner()?;
    Ok(())
}

fn compress(frame: &Frame, transparent: Option<u8>) -> gif::Frame<'static> {
    let area = frame.changed();
    let delta = frame.before.as_deref().zip(transparent);
    let packed = |area: Rect, lead: Option<usize>| {
        lzw::compress(
            &match delta.zip(lead) {
                Some(((before, index), lead)) => Runs::see_through(&frame.picture, before, area, index, lead),
                None => Runs::opaque(&frame.picture, area),
            }
            .0,
        )
    };
    // Which way is best depends on the scene, so each is tried on a band across the middle.
    let band =
        Rect::around(area.centre(), Size::new(area.size().width, area.size().height.div_ceil(TRIAL_SHARE)));
    let lead = delta.and_then(|_| LEADS.into_iter().min_by_key(|&lead| packed(band, lead).len()).flatten());
    gif::Frame {
        left: area.left as u16,
        top: area.top as u16,
        width: area.size().width as u16,
        height: area.size().height as u16,
        dispose: DisposalMethod::Keep,
        transparent: lead.and(transparent),
        buffer: packed(area, lead).into(),
        ..gif::Frame::default()
    }
}
