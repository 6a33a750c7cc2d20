//! Asking things of the window manager, as EWMH lays down.

use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, GetPropertyReply,
};

use super::Display;
use crate::core::base::Result;

const FULLSCREEN: &str = "_NET_WM_STATE_FULLSCREEN";
/// A request is made of words of this many bits.
const WORD_BITS: u8 = 32;
/// A window manager lists about a hundred features, so this reads them all.
const MAX_PROPERTY_LEN: u32 = 4096;
/// EWMH has a request from this source taken as the user's wish, and so never as stealing focus.
const FROM_PAGER: u32 = 2;
/// The action that gives a window a state if it lacks it, and takes it away if not.
const TOGGLE: u32 = 2;

pub fn name(display: &Display) -> Result<Vec<u8>> {
    let check = property(display, display.screen.root, "_NET_SUPPORTING_WM_CHECK")?;
    let Some(window) = check.and_then(|check| check.value32()?.next()) else {
        return Ok(Vec::new());
    };
    let name = property(display, window, "_NET_WM_NAME")?;
    Ok(name.map(|name| name.value).unwrap_or_default())
}

pub fn has_fullscreen(display: &Display) -> Result<bool> {
    let fullscreen = display.atom(FULLSCREEN)?;
    let features = property(display, display.screen.root, "_NET_SUPPORTED")?;
    let mut features = features
        .iter()
        .filter_map(GetPropertyReply::value32)
        .flatten();
    Ok(features.any(|feature| feature == fullscreen))
}

pub fn toggle_fullscreen(display: &Display, window: u32) -> Result<()> {
    let words = [TOGGLE, display.atom(FULLSCREEN)?, 0, FROM_PAGER, 0];
    request(display, window, "_NET_WM_STATE", words)
}

pub fn activate(display: &Display, window: u32) -> Result<()> {
    let words = [FROM_PAGER, x11rb::CURRENT_TIME, x11rb::NONE, 0, 0];
    request(display, window, "_NET_ACTIVE_WINDOW", words)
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

/// There is none if the window has gone.
fn property(display: &Display, window: u32, name: &str) -> Result<Option<GetPropertyReply>> {
    let connection = &display.connection;
    let delete = false;
    let name = display.atom(name)?;
    let cookie =
        connection.get_property(delete, window, name, AtomEnum::ANY, 0, MAX_PROPERTY_LEN)?;
    Ok(cookie.reply().ok())
}
