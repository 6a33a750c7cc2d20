//! On Windows a new file takes its permissions from its folder, and no path stands for a
//! descriptor.

use std::fs::Metadata;
use std::path::Path;

pub fn copy_owner(_from: &Metadata, _to: &Path) {}

pub fn descriptor(_path: &Path) -> Option<u32> {
    None
}
