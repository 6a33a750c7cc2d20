//! Asking things of the window manager, as EWMH lays down.

use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt as _, EventMask};

use super::Display;
use crate::core::base::Result;

const FULLSCREEN: &str = "_NET_WM_STATE_FULLSCREEN";
/// A request is made of words of this many bits.
const WORD_BITS: u8 = 32;
/// EWMH has a request from this source taken as the user's wish, and so never as stealing focus.
const FROM_PAGER: u32 = 2;
/// The action that gives a window a state if it lacks it, and takes it away if not.
const TOGGLE: u32 = 2;

pub fn has_fullscreen(display: &Display) -> Result<bool> {
    let features = display.root_numbers("_NET_SUPPORTED")?;
    Ok(features.contains(&display.atom(FULLSCREEN)?))
}

pub fn is_fullscreen(display: &Display, window: u32) -> Result<bool> {
    let states = display.property(window, "_NET_WM_STATE")?;
    Ok(states
        .as_chunks()
        .0
        .contains(&display.atom(FULLSCREEN)?.to_ne_bytes()))
}

pub fn toggle_fullscreen(display: &Display, window: u32) -> Result<()> {
    let words = [TOGGLE, display.atom(FULLSCREEN)?, 0, FROM_PAGER, 0];
    request(display, window, "_NET_WM_STATE", words)
}

fn request(display: &Display, window: u32, name: &str, words: [u32; 5]) -> Result<()> {
    let message = ClientMessageEvent::new(WORD_BITS, window, display.atom(name)?, words);
    let propagate = false;
    let listeners = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
    let root = display.screen.root;
    display
        .connection
        .send_event(propagate, root, listeners, message)?;
    Ok(())
}
