//! Keys, which the compositor gives as codes. It leaves their meaning and their repeats to us.

use std::os::fd::OwnedFd;
use std::ptr::NonNull;
use std::time::{Duration, Instant};

use memmap2::MmapOptions;
use wayland_client::WEnum;
use wayland_client::protocol::wl_keyboard::{Event, KeyState};
use xkbcommon_dl::{
    XkbCommon, xkb_context_flags, xkb_keymap_compile_flags, xkb_keymap_format, xkb_state,
    xkb_state_component, xkbcommon_option,
};
use xkeysym::Keysym;

use crate::core::show::Key;
use crate::platform::linux::keys;

/// XKB's keycodes are this much more than the kernel's.
const KEYCODE_OFFSET: u32 = 8;

pub struct Keyboard {
    library: &'static XkbCommon,
    layout: Option<Layout>,
    pub has_focus: bool,
    /// The delay before a held key repeats, and the time between repeats, if it does.
    repetition: Option<[Duration; 2]>,
    held: Option<Held>,
}

struct Held {
    code: u32,
    key: Key,
    next_repeat: Instant,
}

impl Keyboard {
    /// There is none without libxkbcommon.
    pub fn new() -> Option<Self> {
        Some(Self {
            library: xkbcommon_option()?,
            layout: None,
            has_focus: false,
            repetition: None,
            held: None,
        })
    }

    /// Gives any key that has gone down. One that was down when the focus came does not count.
    pub fn heed(&mut self, event: &Event) -> Option<Key> {
        match *event {
            Event::Keymap { ref fd, size, .. } => {
                self.layout = Layout::read(self.library, fd, size)
            }
            Event::Modifiers {
                mods_depressed,
                mods_latched,
                mods_locked,
                group,
                ..
            } => {
                self.layout
                    .as_mut()?
                    .set([mods_depressed, mods_latched, mods_locked], group);
            }
            Event::RepeatInfo { rate, delay } => {
                let delay = Duration::from_millis(delay.max(0) as u64);
                self.repetition = (rate > 0).then(|| [delay, Duration::from_secs(1) / rate as u32]);
            }
            Event::Enter { .. } => self.has_focus = true,
            Event::Leave { .. } => (self.has_focus, self.held) = (false, None),
            Event::Key {
                key: code,
                state: WEnum::Value(KeyState::Pressed),
                ..
            } => {
                let key = self
                    .layout
                    .as_ref()
                    .map_or(Key::Other, |layout| layout.decode(code + KEYCODE_OFFSET));
                self.held = self
                    .repetition
                    .filter(|_| key != Key::Other)
                    .map(|[delay, _]| Held {
                        code,
                        key,
                        next_repeat: Instant::now() + delay,
                    });
                return Some(key);
            }
            Event::Key { key: code, .. } => drop(self.held.take_if(|held| held.code == code)),
            _ => {}
        }
        None
    }

    pub fn until_repeat(&self) -> Duration {
        self.held
            .as_ref()
            .map_or(Duration::MAX, |held| held.next_repeat - Instant::now())
    }

    /// The held key, if it is time for it again. Repeats that were missed are not made up.
    pub fn repeat(&mut self) -> Option<Key> {
        let now = Instant::now();
        let held = self.held.as_mut().filter(|held| held.next_repeat <= now)?;
        held.next_repeat = now
            + self
                .repetition
                .map_or(Duration::from_secs(1), |[_, interval]| interval);
        Some(held.key)
    }
}

/// A keymap, with the modifiers that are now in force.
struct Layout {
    library: &'static XkbCommon,
    state: NonNull<xkb_state>,
}

impl Layout {
    fn read(library: &'static XkbCommon, file: &OwnedFd, size: u32) -> Option<Self> {
        // SAFETY: The compositor does not change a keymap that it has sent. The text is as long as
        // is said, and each object is checked, and is kept alive by the one that is made from it.
        unsafe {
            let bytes = MmapOptions::new()
                .len(size as usize)
                .map_copy_read_only(file)
                .ok()?;
            let text = bytes.split(|&byte| byte == 0).next()?;
            let context = NonNull::new((library.xkb_context_new)(
                xkb_context_flags::XKB_CONTEXT_NO_DEFAULT_INCLUDES,
            ))?
            .as_ptr();
            let keymap = (library.xkb_keymap_new_from_buffer)(
                context,
                text.as_ptr().cast(),
                text.len(),
                xkb_keymap_format::XKB_KEYMAP_FORMAT_TEXT_V1,
                xkb_keymap_compile_flags::XKB_KEYMAP_COMPILE_NO_FLAGS,
            );
            (library.xkb_context_unref)(context);
            let state = (library.xkb_state_new)(NonNull::new(keymap)?.as_ptr());
            (library.xkb_keymap_unref)(keymap);
            NonNull::new(state).map(|state| Self { library, state })
        }
    }

    fn set(&mut self, [down, latched, locked]: [u32; 3], group: u32) {
        // SAFETY: The state is live, and any numbers will do.
        unsafe {
            (self.library.xkb_state_update_mask)(
                self.state.as_ptr(),
                down,
                latched,
                locked,
                0,
                0,
                group,
            )
        };
    }

    fn decode(&self, code: u32) -> Key {
        let (library, state) = (self.library, self.state.as_ptr());
        let in_force = xkb_state_component::XKB_STATE_MODS_EFFECTIVE;
        // SAFETY: The state is live, and the name ends in a zero.
        let has_control =
            unsafe { (library.xkb_state_mod_name_is_active)(state, c"Control".as_ptr(), in_force) }
                > 0;
        // SAFETY: The state is live, and any keycode may be asked about.
        let symbol =
            |code| Keysym::new(unsafe { (library.xkb_state_key_get_one_sym)(state, code) });
        keys::decode(code, has_control, |code| Ok(Some(symbol(code)))).unwrap_or(Key::Other)
    }
}

impl Drop for Layout {
    fn drop(&mut self) {
        // SAFETY: The state is ours, and is not used again.
        unsafe { (self.library.xkb_state_unref)(self.state.as_ptr()) };
    }
}
