//! What is asked of an export, before the preset and the format have had their say.

use std::path::PathBuf;

use super::{Feature, Format};
use crate::preset::ExportOptions;

#[derive(Clone, Default)]
pub struct Options {
    pub output: Option<PathBuf>,
    pub format: Option<&'static Format>,
    /// The number of generations was asked for, and is not just the preset's own.
    pub has_a_count: bool,
    /// These win over the `[export]` table. The flags for a preset's other keys are in it already.
    pub asked: ExportOptions,
    /// The flags that were given and that some formats have no use for.
    pub flags: Vec<Flag>,
}

#[derive(Debug, Clone, Copy)]
pub struct Flag {
    /// The flag as it is typed, such as `--title`.
    pub name: &'static str,
    pub needs: Feature,
}
