//! The questions that can be asked of a format. The answers are in the table in `formats/`.

use crate::core::preset::Feature::{self, *};

#[derive(Debug, Clone, Copy)]
pub struct Capabilities {
    /// What messages call the format.
    pub title: &'static str,
    pub features: &'static [Feature],
    /// How many generations to write when nobody says.
    pub usual_generations: u64,
    /// The most frames a second that browsers will play.
    pub fastest: Option<f64>,
}

impl Capabilities {
    /// A sheet's format holds only this much when it is to hold a chart.
    pub const CHART: Self = Self {
        title: "a chart",
        features: &[Pictures, Fonts, Numbers, Transparency, Several, Charts],
        usual_generations: 100,
        fastest: None,
    };

    /// A web page holds only this much when it is a worksheet, since the student sets its pace.
    pub const PRACTICE: Self = Self {
        title: "a practice page",
        features: &[
            Pictures, Boards, Area, Numbers, Several, Blanks, Vectors, Text,
        ],
        usual_generations: 8,
        fastest: None,
    };

    pub fn hold(self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }
}
