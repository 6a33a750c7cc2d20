//! What is asked of an export, before the preset and the format have had their say.

use std::path::{Path, PathBuf};

use super::Format;
use crate::core::preset::ExportOptions;
use crate::core::preset::export::Flag;

#[derive(Clone, Default)]
pub struct Options {
    pub output: Option<PathBuf>,
    pub format: Option<&'static Format>,
    /// Where to write the key, if this is a worksheet.
    pub answers: Option<PathBuf>,
    /// The number of generations was asked for, and is not just the preset's own.
    pub has_a_count: bool,
    /// These win over the `[export]` table. The flags for a preset's other keys are in it already.
    pub asked: ExportOptions,
    /// Every flag that was given, so that none is dropped in silence.
    pub flags: Vec<Flag>,
}

impl Options {
    /// The options for the key to this worksheet. The flags were for that, so none is missed here.
    pub(super) fn for_a_key(&self, path: &Path) -> Self {
        let asked = ExportOptions {
            worksheet: Some(false),
            ..self.asked.clone()
        };
        Self {
            output: Some(path.to_owned()),
            has_a_count: true,
            asked,
            ..Self::default()
        }
    }
}
