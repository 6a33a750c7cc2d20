//! The questions that can be asked of a format. The answers are in the table in `formats/`.

/// Something that some formats can hold and others cannot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Feature {
    /// Cells drawn in colours, with type around them.
    Pictures,
    /// Boards drawn cell by cell. A chart is a picture without any.
    Boards,
    /// Generations side by side on one sheet.
    Panels,
    /// Shapes that stay sharp at any size.
    Vectors,
    /// Generations one after another in the same place, so that the view can move.
    Motion,
    /// A rate at which to play.
    Timing,
    /// Frames that hold only what has changed.
    PartialFrames,
    /// A say in whether it plays again.
    Repeats,
    /// A colour that lets what is behind it show.
    Transparency,
    /// Colour that is kept for squares of two by two pixels, so that the sides must be even.
    Subsampling,
    /// H.264, which players take only within certain sizes.
    H264,
    /// Several pages.
    Pages,
    /// A chosen rectangle of cells, rather than the whole board.
    Area,
    /// The number of each generation.
    Numbers,
    /// The rule, with one generation to run it from.
    Rule,
    /// The text of a rule table, where Golly will look for it.
    Table,
    /// Cells as characters that can be chosen.
    Marks,
    /// Nothing but text, so that it can go to a terminal.
    Text,
}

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
        features: &[Feature::Pictures, Feature::Numbers, Feature::Transparency],
        usual_generations: 100,
        fastest: None,
    };

    pub fn hold(self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }
}

impl Feature {
    /// What a format without it lacks, in words that follow "has no".
    pub fn words(self) -> &'static str {
        match self {
            Self::Pictures => "pictures",
            Self::Boards => "boards",
            Self::PartialFrames => "partial frames",
            Self::Panels => "panels",
            Self::Vectors => "vectors",
            Self::Motion => "motion",
            Self::Timing => "timing",
            Self::Repeats => "say in whether it repeats",
            Self::Transparency => "transparency",
            Self::Subsampling => "subsampling",
            Self::H264 => "H.264",
            Self::Pages => "pages",
            Self::Area => "view",
            Self::Numbers => "generation numbers",
            Self::Rule => "rule",
            Self::Table => "place for a rule table",
            Self::Marks => "characters for cells",
            Self::Text => "text",
        }
    }
}
