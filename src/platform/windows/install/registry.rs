//! The user's own part of the registry, where a value that is missing is no error.

use std::ffi::OsStr;

pub use windows_registry::Value;
use windows_registry::{CURRENT_USER, HSTRING, LOCAL_MACHINE};

use crate::core::base::{Result, fail};

/// This is `ERROR_FILE_NOT_FOUND` as an `HRESULT`.
const NOT_FOUND: u32 = 0x8007_0002;

/// A key's path below `HKEY_CURRENT_USER`.
#[derive(Clone, Copy)]
pub struct RegistryKey(pub &'static str);

pub fn text(text: impl AsRef<OsStr>) -> Value {
    Value::from(&HSTRING::from(text.as_ref()))
}

/// The seconds without input after which a policy locks the whole computer. Zero means never.
pub fn inactivity_limit() -> u64 {
    let policies = LOCAL_MACHINE.open(r"Software\Microsoft\Windows\CurrentVersion\Policies\System");
    policies
        .and_then(|key| key.get_u32("InactivityTimeoutSecs"))
        .map_or(0, u64::from)
}

impl RegistryKey {
    /// A value of any type, kept as it is so that it can be put back exactly.
    pub fn get(self, name: &str) -> Result<Option<Value>> {
        self.check(
            CURRENT_USER
                .open(self.0)
                .and_then(|key| key.get_value(name)),
        )
    }

    pub fn get_text(self, name: &str) -> Result<Option<String>> {
        Ok(self.get(name)?.and_then(|value| value.try_into().ok()))
    }

    /// Writes a value, making the key if need be, or deletes it if given `None`.
    pub fn set(self, name: &str, value: Option<&Value>) -> Result<()> {
        let outcome = CURRENT_USER.create(self.0).and_then(|key| match value {
            Some(value) => key.set_value(name, value),
            None => key.remove_value(name),
        });
        self.check(outcome).map(drop)
    }

    /// Deletes the key and its values.
    pub fn delete(self) -> Result<()> {
        self.check(CURRENT_USER.remove_tree(self.0)).map(drop)
    }

    fn check<T>(self, outcome: windows_registry::Result<T>) -> Result<Option<T>> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(cause) if cause.code().0 as u32 == NOT_FOUND => Ok(None),
            Err(cause) => fail!(
                "HKCU\\{}: {cause}; ask whoever manages this computer",
                self.0
            ),
        }
    }
}
