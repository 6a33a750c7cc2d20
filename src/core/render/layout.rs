//! Where the parts of a figure go: its panels with their labels and axes, its title and its legend.

use super::font::Font;
use super::legend::{Legend, LegendGroup};
use super::paragraph::{LEADING, Paragraph};
use super::{Annotations, Rank, View, numbered};
use crate::core::base::{Point, Rect, Result, Size, fail, limits};

// These lengths are in ems.
pub const AXIS_TYPE: f32 = 0.62;
const MARGIN: f32 = 0.8;
const TITLE_TYPE: f32 = 1.25;
const GUTTER: f32 = 0.9;
const TITLE_GAP: f32 = 0.4;
const CAPTION_TYPE: f32 = 0.9;
const CAPTION_GAP: f32 = 0.9;
const LABEL_BAND: f32 = 1.45;
/// A label may widen a narrow panel this far before it is wrapped.
const MIN_LABEL_ROOM: f32 = 7.5;
const AXIS_BAND: f32 = 1.05;
const AXIS_GAP: f32 = 0.4;
const BESIDE_GAP: f32 = 1.6;
const LEGEND_GAP: f32 = 0.4;
/// Words may widen a narrow figure this far before they are wrapped.
const MIN_ROOM: f32 = 21.0;

/// The panels of a figure, which are all alike.
#[derive(Debug, Clone, Copy)]
pub struct Panels {
    pub view: View,
    pub count: usize,
    pub columns: usize,
    /// The highest number that a label must have room for.
    pub last_generation: u64,
    /// The grid's width in pixels, which is 0 for no grid.
    pub line: usize,
    /// The size of the type in pixels, which every gap is measured by.
    pub em: f32,
}

pub struct FigureLayout {
    pub size: Size,
    /// The pixels of each panel's cells.
    pub places: Vec<Rect>,
    /// Where the room beside a panel starts, from the corner of its cells.
    pub beside: Point,
    /// Without a frame, the cells of the one panel fill the picture exactly.
    pub is_framed: bool,
    /// The pixels that a line of a label may take.
    pub label_room: f32,
    pub title: Paragraph,
    pub title_top: usize,
    pub legend: Legend,
    pub legend_top: i64,
    pub caption: Paragraph,
    pub caption_top: usize,
}

impl FigureLayout {
    /// Each panel has room `beside` it, which may be none.
    pub fn new(
        panels: Panels,
        annotations: &Annotations,
        legend: &[LegendGroup],
        beside: Size,
    ) -> Result<Self> {
        let Panels {
            view,
            count,
            columns,
            line,
            em,
            ..
        } = panels;
        let Annotations {
            ref title,
            ref font,
            labels,
            axes,
            ..
        } = *annotations;
        let cells = view.pixels().map(|side| side.saturating_add(line));
        check_picture_size(cells)?;
        let has_words = title.is_some() || annotations.caption.is_some();
        let is_framed = count > 1
            || has_words
            || annotations.has_border
            || labels
            || axes
            || annotations.legend;
        let pixels = |ems: f32| (ems * em).round() as usize;
        let pixels_if = |is_wanted: bool, ems: f32| if is_wanted { pixels(ems) } else { 0 };

        // A slot holds a panel with its label and axes, and the gutter after them.
        let axis_width = pixels_if(axes, row_numbers_width(view, font) + AXIS_GAP);
        let label = label_size(panels, annotations, cells.width);
        let label_height = pixels_if(labels, LABEL_BAND + (label.height - 1) as f32 * LEADING);
        let panel_width = cells.width.max(if labels { label.width } else { 0 });
        let gutter = pixels(GUTTER);
        let beside_gap = pixels_if(beside.width > 0, BESIDE_GAP);
        let panel_height = label_height + cells.height + pixels_if(axes, AXIS_BAND);
        let slot = Size::new(
            axis_width + panel_width + beside_gap + beside.width + gutter,
            panel_height.max(beside.height) + gutter,
        );
        let slots = Size::new(
            columns * slot.width - gutter,
            count.div_ceil(columns) * slot.height - gutter,
        );

        let room = match annotations.frame_width {
            Some(width) => (width as f32 - 3.0 * MARGIN * em).max(em),
            None => (slots.width as f32).max(MIN_ROOM * em),
        };
        let title_gap = pixels_if(title.is_some(), TITLE_GAP);
        let title = title.as_deref().unwrap_or_default();
        let title_type = (TITLE_TYPE * em).floor();
        let title = Paragraph::heading(Rank::Document, title, font, title_type, room);
        let caption_gap = pixels_if(annotations.caption.is_some(), CAPTION_GAP);
        let caption = annotations.caption.as_deref().unwrap_or_default();
        let caption = Paragraph::new(caption, font, (CAPTION_TYPE * em).floor(), room);
        let width = slots.width.max(title.size.width).max(caption.size.width);

        let legend = Legend::new(legend, font, em, room);
        let margin = pixels_if(is_framed, MARGIN);
        let top = margin + title.size.height + title_gap;
        let legend_top = top + slots.height + pixels_if(legend.size().height > 0, LEGEND_GAP);
        let caption_top = legend_top + legend.size().height + caption_gap;
        let size = Size::new(
            width.max(legend.size().width) + 2 * margin,
            caption_top + caption.size.height + margin,
        );
        check_picture_size(size)?;

        let left = (size.width - slots.width) / 2 + axis_width + (panel_width - cells.width) / 2;
        let place = |index: usize| {
            let y = top + label_height + index / columns * slot.height;
            let x = left + index % columns * slot.width;
            Rect::new(Point::new(y as i64, x as i64), cells)
        };
        Ok(Self {
            size,
            places: (0..count).map(place).collect(),
            beside: Point::new(
                -(label_height as i64),
                ((panel_width + cells.width) / 2 + beside_gap) as i64,
            ),
            is_framed,
            label_room: label_room(cells.width, em),
            title,
            title_top: margin,
            legend,
            legend_top: legend_top as i64,
            caption,
            caption_top,
        })
    }
}

fn label_room(panel_width: usize, em: f32) -> f32 {
    (panel_width as f32).max(MIN_LABEL_ROOM * em)
}

/// The pixels across the widest label, and the lines of the tallest.
fn label_size(panels: Panels, annotations: &Annotations, panel_width: usize) -> Size {
    let Panels {
        last_generation,
        em,
        ..
    } = panels;
    let font = &annotations.font;
    let mut size = Size::new(font.width(&last_generation.to_string(), em) as usize, 1);
    for form in &annotations.label_forms {
        let lines = font.wrap(
            &numbered(form, last_generation),
            em,
            label_room(panel_width, em),
        );
        let widths = lines
            .iter()
            .map(|line| font.width(line, em).ceil() as usize);
        size = size.max(Size::new(widths.max().unwrap_or(0), lines.len()));
    }
    size
}

/// The width in ems of the widest row number.
fn row_numbers_width(view: View, font: &Font) -> f32 {
    let width = |row: i64| font.width(&row.to_string(), AXIS_TYPE);
    width(view.area.top).max(width(view.area.bottom - 1))
}

pub fn check_picture_size(size: Size) -> Result<()> {
    if size.longer_side() > limits::PICTURE_SIDE {
        fail!(
            "a picture of {size} pixels is past the limit of {} a side; \
             choose a smaller --cell or --view, other --columns, or a shorter --title",
            limits::PICTURE_SIDE
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn panels(count: usize, columns: usize) -> Panels {
        Panels {
            view: View::new(Size::new(10, 6).into(), 20),
            count,
            columns,
            last_generation: 8,
            line: 0,
            em: 20.0,
        }
    }

    fn titled(title: &str) -> FigureLayout {
        let annotations = Annotations {
            title: Some(title.to_owned()),
            ..Annotations::default()
        };
        FigureLayout::new(panels(1, 1), &annotations, &[], Size::default()).unwrap()
    }

    #[test]
    fn a_bare_panel_is_exactly_its_cells_and_the_closing_grid_line() {
        for (line, size) in [(0, Size::new(200, 120)), (1, Size::new(201, 121))] {
            let bare = Panels {
                line,
                ..panels(1, 1)
            };
            let layout =
                FigureLayout::new(bare, &Annotations::default(), &[], Size::default()).unwrap();
            assert_eq!(layout.size, size);
            assert_eq!(layout.places, [size.into()]);
        }
    }

    #[test]
    fn panels_go_in_reading_order_with_room_for_their_labels_and_axes() {
        let annotations = Annotations {
            labels: true,
            axes: true,
            ..Annotations::default()
        };
        let FigureLayout { size, places, .. } =
            FigureLayout::new(panels(5, 3), &annotations, &[], Size::default()).unwrap();
        assert!(places.is_sorted_by_key(|place| place.corner()));
        assert_eq!(places[0].top, places[2].top);
        assert_eq!(places[0].left, places[3].left);
        assert!(
            places[3].top - places[0].bottom > 2 * 20,
            "two lines of type fit between rows"
        );
        for place in places {
            assert!(Rect::from(size).encloses(place.grown(16)), "{place:?}");
        }
    }

    #[test]
    fn a_label_wider_than_its_panel_pushes_the_next_panel_away() {
        let tiny = Panels {
            view: View::new(Size::new(1, 1).into(), 4),
            last_generation: 1_000_000,
            ..panels(2, 2)
        };
        let annotations = Annotations {
            labels: true,
            ..Annotations::default()
        };
        let places = FigureLayout::new(tiny, &annotations, &[], Size::default())
            .unwrap()
            .places;
        assert!((places[1].left - places[0].left) as f32 > Font::default().width("1000000", 20.0));
    }

    #[test]
    fn a_long_title_is_wrapped_and_a_newline_starts_a_line() {
        let one_line = titled("Life").size;
        let two_lines = titled("Life\nLab 3").size;
        assert_eq!(two_lines, Size::new(one_line.width, one_line.height + 34));
        let long = titled("Five cells in a column become four blinkers").size;
        assert_eq!(long.height, two_lines.height);
        let longer = titled(&"Five cells in a column. ".repeat(9)).size;
        assert!(longer.width <= 21 * 20 + 2 * 16, "{longer}");
    }

    #[test]
    fn a_figure_too_large_is_refused_by_its_whole_size() {
        let error = FigureLayout::new(
            panels(100, 100),
            &Annotations::default(),
            &[],
            Size::default(),
        )
        .err()
        .unwrap();
        assert!(error.to_string().contains("limit of 16384 a side"));
    }
}
