//! What a key means in the keyboard's present layout, by way of the XKB extension.
//!
//! A key has a row of symbols for each layout, which XKB calls a group. Modifiers such as Shift
//! choose a level within the row.

use x11rb::connection::RequestConnection;
use x11rb::protocol::xkb::{self, ConnectionExt as _, KeySymMap, KeyType, MapPart};
use x11rb::protocol::xproto::{KeyButMask, Keycode};
use xkeysym::Keysym;

use super::Display;
use crate::core::base::{Result, fail};
use crate::core::show::Key;
use crate::platform::linux::keys;

/// XKB reports the group in two bits of an event's state, starting with this one.
const GROUP_SHIFT: u16 = 13;
const GROUP_MASK: u16 = 0b11;
/// These bits of a key's `group_info` say how many groups the key has.
const GROUP_COUNT_MASK: u8 = 0x0f;

/// Until this is called, the server leaves the group out of key events.
pub fn enable(display: &Display) -> Result<()> {
    let answer = display.connection.xkb_use_extension(1, 0)?.reply()?;
    if !answer.supported {
        fail!("a window needs XKB 1.0, which this display lacks; use --root, or `lifereel export`");
    }
    Ok(())
}

pub fn decode(display: &Display, key: Keycode, state: KeyButMask) -> Result<Key> {
    let has_control = state.contains(KeyButMask::CONTROL);
    keys::decode(key.into(), has_control, |key| {
        look_up(display, key as Keycode, state)
    })
}

fn look_up(display: &Display, key: Keycode, state: KeyButMask) -> Result<Option<Keysym>> {
    // Keys are rare, and asking about each one leaves nothing to go stale when the layout changes.
    let request = xkb::GetMapRequest {
        device_spec: xkb::ID::USE_CORE_KBD.into(),
        full: MapPart::KEY_TYPES,
        partial: MapPart::KEY_SYMS,
        first_key_sym: key,
        n_key_syms: 1,
        ..Default::default()
    };
    let cookie = display.connection.send_trait_request_with_reply(request)?;
    let map = cookie.reply()?.map;
    let types = map.types_rtrn.unwrap_or_default();
    let keys = map.syms_rtrn.unwrap_or_default();
    Ok(keys.first().and_then(|key| symbol(key, &types, state)))
}

fn symbol(key: &KeySymMap, types: &[KeyType], state: KeyButMask) -> Option<Keysym> {
    let state = u16::from(state);
    let group_count = u16::from(key.group_info & GROUP_COUNT_MASK);
    // A key that is the same in every layout, such as Escape, has only one group.
    let group = ((state >> GROUP_SHIFT) & GROUP_MASK).checked_rem(group_count)?;
    let group = usize::from(group);

    let key_type = types.get(usize::from(key.kt_index[group]))?;
    let modifiers = state & u16::from(key_type.mods_mask);
    let level = key_type
        .map
        .iter()
        .find(|entry| entry.active && u16::from(entry.mods_mask) == modifiers)
        .map_or(0, |entry| usize::from(entry.level));

    let index = group * usize::from(key.width) + level;
    key.syms.get(index).copied().map(Keysym::new)
}
