//! What an option may need of a format.

/// Something that some formats can hold and others cannot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Feature {
    /// Cells drawn in colours, with type around them.
    Pictures,
    /// Words that lifereel sets itself.
    Fonts,
    /// Boards drawn cell by cell. A chart is a picture without any.
    Boards,
    /// Generations side by side on one sheet.
    Panels,
    /// A way to keep the answers from a student who is to work them out.
    Blanks,
    /// More than one board.
    Several,
    /// A plot of the population, in place of the boards.
    Charts,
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

impl Feature {
    /// What a format without it lacks, in words that follow "has no".
    pub fn words(self) -> &'static str {
        match self {
            Self::Pictures => "pictures",
            Self::Fonts => "font of its own",
            Self::Boards => "boards",
            Self::PartialFrames => "partial frames",
            Self::Panels => "panels",
            Self::Blanks => "way to hide answers",
            Self::Several => "room for several boards",
            Self::Charts => "charts",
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
