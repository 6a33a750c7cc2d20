//! The user's own part of the registry.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::ffi::OsStringExt;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{ERROR_FILE_NOT_FOUND, ERROR_SUCCESS, WIN32_ERROR};
use windows_sys::Win32::System::Registry::{
    HKEY_CURRENT_USER, REG_SZ, RRF_NOEXPAND, RRF_RT_ANY, RegDeleteKeyValueW, RegDeleteKeyW,
    RegGetValueW, RegSetKeyValueW,
};

use crate::core::base::{Result, fail};
use crate::platform::windows::wide;

/// A key's path below `HKEY_CURRENT_USER`.
#[derive(Clone, Copy)]
pub struct RegistryKey(pub &'static str);

/// A value of any type, kept as it is so that it can be put back exactly.
#[derive(Clone, PartialEq)]
pub struct Value {
    kind: u32,
    bytes: Vec<u8>,
}

impl Value {
    pub fn text(text: impl AsRef<OsStr>) -> Self {
        Self {
            kind: REG_SZ,
            bytes: wide(text).into_iter().flat_map(u16::to_le_bytes).collect(),
        }
    }

    pub fn to_text(&self) -> OsString {
        let pairs = self.bytes.as_chunks().0.iter();
        let units = pairs.map(|&pair| u16::from_le_bytes(pair));
        OsString::from_wide(&units.take_while(|&unit| unit != 0).collect::<Vec<_>>())
    }

    /// The desktop's settings hold numbers as text.
    pub fn to_number(&self) -> Option<u32> {
        self.to_text().to_str()?.trim().parse().ok()
    }
}

impl RegistryKey {
    pub fn get(self, name: &str) -> Result<Option<Value>> {
        let (path, name) = (wide(self.0), wide(name));
        let mut kind = 0;
        let mut read = |buffer: *mut u8, length: &mut u32| {
            // SAFETY: Both names end in a zero, and the buffer is null or has the length given.
            unsafe {
                RegGetValueW(
                    HKEY_CURRENT_USER,
                    path.as_ptr(),
                    name.as_ptr(),
                    RRF_RT_ANY | RRF_NOEXPAND,
                    &mut kind,
                    buffer.cast(),
                    length,
                )
            }
        };
        let mut length = 0;
        match read(null_mut(), &mut length) {
            ERROR_FILE_NOT_FOUND => return Ok(None),
            status => self.check(status)?,
        }
        let mut bytes = vec![0; length as usize];
        self.check(read(bytes.as_mut_ptr(), &mut length))?;
        bytes.truncate(length as usize);
        Ok(Some(Value { kind, bytes }))
    }

    /// Writes a value, making the key if need be, or deletes it if given `None`.
    pub fn set(self, name: &str, value: Option<&Value>) -> Result<()> {
        let (path, name) = (wide(self.0), wide(name));
        let Some(Value { kind, bytes }) = value else {
            // SAFETY: Both names end in a zero.
            let status =
                unsafe { RegDeleteKeyValueW(HKEY_CURRENT_USER, path.as_ptr(), name.as_ptr()) };
            return self.check_deletion(status);
        };
        // SAFETY: Both names end in a zero, and the bytes are given with their length.
        self.check(unsafe {
            RegSetKeyValueW(
                HKEY_CURRENT_USER,
                path.as_ptr(),
                name.as_ptr(),
                *kind,
                bytes.as_ptr().cast(),
                bytes.len() as u32,
            )
        })
    }

    /// Deletes the key and its values.
    pub fn delete(self) -> Result<()> {
        let path = wide(self.0);
        // SAFETY: The path ends in a zero.
        self.check_deletion(unsafe { RegDeleteKeyW(HKEY_CURRENT_USER, path.as_ptr()) })
    }

    fn check_deletion(self, status: WIN32_ERROR) -> Result<()> {
        match status {
            ERROR_FILE_NOT_FOUND => Ok(()),
            status => self.check(status),
        }
    }

    fn check(self, status: WIN32_ERROR) -> Result<()> {
        if status != ERROR_SUCCESS {
            let cause = io::Error::from_raw_os_error(status as i32);
            fail!(
                "HKCU\\{}: {cause}; ask whoever manages this computer",
                self.0
            );
        }
        Ok(())
    }
}
