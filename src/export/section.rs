//! One board's part in an export.

use super::Plan;
use super::annotations::paragraph;
use crate::core::base::Rect;
use crate::core::preset::{Flow, Preset};
use crate::core::render::numbered;

/// The title and the caption of a figure that shares its sheet with other presets.
#[derive(Clone)]
pub struct Opening {
    pub title: String,
    pub caption: Option<String>,
}

/// One board's generations, and how they go on a sheet.
pub struct Section {
    /// The index of the subject that it is made from.
    pub subject: usize,
    pub plan: Plan,
    pub flow: Flow,
    /// How many sections go side by side, if they are panels.
    pub across: usize,
    pub heading: Option<String>,
    /// Only the first section of such a figure has this.
    pub opening: Option<Opening>,
    /// Which of the presets it is a part of, unless that is a plain pattern.
    pub figure: Option<usize>,
    pub starts_a_page: bool,
    /// If it can be a worksheet, the place and the fingerprint of the cells before any step.
    pub pattern: Option<(Rect, u128)>,
    /// This many panels are filled in, and the rest are left to a student.
    pub given_panels: usize,
}

impl Opening {
    /// A plain pattern has none.
    pub fn of(preset: &Preset) -> Option<Self> {
        let title = paragraph(&preset.export.title);
        let caption = paragraph(&preset.export.caption);
        let is_a_figure = title.is_some() || caption.is_some() || !preset.parts.is_empty();
        is_a_figure.then(|| Self {
            title: title.unwrap_or_else(|| preset.name.clone()),
            caption,
        })
    }

    /// All its text, for finding a font that has it.
    pub fn words(&self) -> String {
        self.title.clone() + self.caption.as_deref().unwrap_or_default()
    }
}

impl Section {
    /// The words above it, where it stands beside others.
    pub fn title(&self) -> Option<String> {
        let opening = self.opening.iter().map(|opening| opening.title.as_str());
        let lines = Vec::from_iter(opening.chain(self.heading.as_deref()));
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// The section as one of the boards of a quiz. Each student has a worksheet of their own.
    pub fn into_variant(self, number: usize) -> Self {
        let settings = &self.plan.settings;
        Self {
            flow: Flow::Row,
            figure: None,
            heading: Some(numbered(settings.annotations.words.get("variant"), number)),
            starts_a_page: settings.is_worksheet,
            ..self
        }
    }
}
