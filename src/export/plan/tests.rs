use super::*;
use crate::core::base::Unwatched;
use crate::core::preset::export::Viewport;
use crate::core::preset::{ExportOptions as Options, Overrides, Places, Preset, Source, Within};
use crate::core::render::Appearance;
use crate::export::Format;
use crate::export::panels::panel;

struct Case {
    world: World,
    settings: Settings,
}

impl Case {
    fn new(name: &str, theme: &str, skip: u64, format: &str, options: Options) -> Self {
        let overrides = Overrides {
            skip: Some(skip),
            appearance: Appearance {
                theme: Some(theme.parse().unwrap()),
                ..Appearance::default()
            },
            ..Overrides::default()
        };
        let preset = Preset::load(&Source::built_in(name).unwrap(), &overrides).unwrap();
        Self::of_preset(&preset, format, options)
    }

    fn of_text(text: &str, format: &str, options: Options) -> Self {
        let preset = Preset::load(&Source::Text(text.into()), &Overrides::default()).unwrap();
        Self::of_preset(&preset, format, options)
    }

    fn of_preset(preset: &Preset, format: &str, options: Options) -> Self {
        let can = Format::named(format).unwrap().capabilities;
        Self {
            world: preset.start(preset.natural_size(), 0).unwrap(),
            settings: Settings::resolve(preset, &options, can, None, &Unwatched).unwrap(),
        }
    }

    fn plan(&self) -> Plan {
        Plan::new(&self.world, &self.settings, &Unwatched).unwrap()
    }
}

fn looping() -> Options {
    Options {
        r#loop: Some(true),
        ..Options::default()
    }
}

fn rect(row: i64, col: i64, width: usize, height: usize) -> Rect {
    Rect::new(Point::new(row, col), Size::new(width, height))
}

#[test]
fn the_generations_are_the_presets_or_else_those_that_suit_the_format() {
    let count = |name, format| {
        Case::new(name, "paper", 0, format, Options::default())
            .plan()
            .count
    };
    assert_eq!(count("prelab", "gif"), 8);
    assert_eq!(count("pulsar", "frames"), 100);
    assert_eq!(count("pulsar", "pdf"), 8);
    assert_eq!(count("pulsar", "rle"), 1);
}

#[test]
fn an_open_area_holds_every_generation_shown_and_no_other() {
    let options = Options {
        every: Some(Within(8)),
        margin: Some(Within(1)),
        ..Options::default()
    };
    // The 8 generations of a sheet take the glider from 10 cells along to 24.
    for theme in ["paper", "ember"] {
        let case = Case::new("glider", theme, 40, "png", options.clone());
        assert_eq!(case.plan().area, rect(9, 9, 19, 19), "{theme}");
        assert_eq!(case.plan().last_step(), 96);
    }
}

#[test]
fn a_loop_ends_where_its_stride_first_meets_its_period() {
    for (every, count, cells) in [(1, 4, 1), (2, 2, 1), (3, 4, 3), (8, 1, 2)] {
        let options = Options {
            every: Some(Within(every as usize)),
            ..looping()
        };
        let case = Case::new("glider", "paper", 0, "gif", options);
        assert_eq!(case.plan().count, count, "{every}");
        assert_eq!(case.plan().travel(), Point::new(cells, cells), "{every}");
    }
}

#[test]
fn a_loop_starts_after_its_lead_in_counted_from_the_skip() {
    assert_eq!(
        Case::new("prelab", "paper", 2, "gif", looping())
            .plan()
            .first_step,
        6
    );
    assert_eq!(
        Case::new("prelab", "paper", 9, "gif", looping())
            .plan()
            .first_step,
        9
    );
}

#[test]
fn a_view_is_kept_by_every_format_and_moves_only_in_an_animation() {
    let view = rect(-5, -5, 20, 20);
    for (format, cells) in [("text", 0), ("svg", 0), ("frames", 1)] {
        let options = Options {
            view: Some(Viewport(view)),
            ..looping()
        };
        let case = Case::new("glider", "paper", 0, format, options);
        assert_eq!(case.plan().area, view, "{format}");
        assert_eq!(case.plan().travel(), Point::new(cells, cells), "{format}");
    }
}

#[test]
fn a_theme_changes_neither_the_cells_of_a_loop_nor_their_places() {
    for format in ["svg", "gif"] {
        let opening = |theme| {
            let case = Case::new("glider", theme, 0, format, looping());
            let plan = case.plan();
            let region = Region {
                area: plan.area,
                shrink: 1,
            };
            let playback = plan.playback(region, &Unwatched).unwrap();
            (plan.area, Vec::from_iter(playback.world().runs()))
        };
        assert_eq!(opening("ember"), opening("paper"), "{format}");
    }
}

#[test]
fn an_open_area_holds_all_of_a_wide_neighbourhood_that_is_marked() {
    let options = Options {
        neighbours: Some(Places(vec![Point::ORIGIN])),
        margin: Some(Within(1)),
        ..Options::default()
    };
    let text = "rule = 'Bugs'\nedges = 'open'\ncells = [[0, 0]]";
    let case = Case::of_text(text, "png", options);
    assert_eq!(case.plan().area, rect(-6, -6, 13, 13));
}

#[test]
fn only_a_panel_that_shows_every_cell_has_marks() {
    let options = Options {
        explain: Some(true),
        ..Options::default()
    };
    let case = Case::new("glider", "paper", 0, "png", options);
    let plan = case.plan();
    for (shrink, has_marks) in [(1, true), (3, false)] {
        let region = Region {
            area: plan.area,
            shrink,
        };
        let mut playback = plan.playback(region, &Unwatched).unwrap();
        let panel = panel(&plan, &mut playback, 0, region, &Unwatched).unwrap();
        assert_eq!(!panel.marks.is_empty(), has_marks, "{shrink}");
    }
}
