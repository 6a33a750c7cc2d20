//! What is asked of an export, before the preset and the format have had their say.

use std::path::{Path, PathBuf};

use super::{Feature, Format};
use crate::core::base::Result;
use crate::core::preset::ExportOptions;

#[derive(Clone, Default)]
pub struct Options {
    pub output: Option<PathBuf>,
    pub format: Option<&'static Format>,
    /// Where to write the key, if this is a worksheet.
    pub answers: Option<PathBuf>,
    /// The number of generations was asked for, and is not just the preset's own.
    pub has_a_count: bool,
    /// The steps to skip were asked for, and are not just the preset's own.
    pub has_a_skip: bool,
    /// These win over the `[export]` table. The flags for a preset's other keys are in it already.
    pub asked: ExportOptions,
    /// The flags that were given and that some formats have no use for.
    pub flags: Vec<Flag>,
}

impl Options {
    /// The options for the key to this worksheet. Those that lay out a sheet are left out where its
    /// format has no use for them.
    pub(super) fn for_a_key(&self, path: &Path) -> Result<Self> {
        let (path, format) = Format::choose(Some(path), None, "")?;
        let mut asked = self.asked.clone();
        asked.worksheet = Some(false);
        asked.paper.take_if(|_| !format.holds(Feature::Pages));
        asked.columns.take_if(|_| !format.holds(Feature::Panels));
        Ok(Self {
            output: Some(path),
            has_a_count: true,
            asked,
            ..Self::default()
        })
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Flag {
    /// The flag as it is typed, such as `--title`.
    pub name: &'static str,
    pub needs: Feature,
}
