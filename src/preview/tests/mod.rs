mod sketching;
mod teaching;

use super::*;
use crate::core::preset::{Overrides, Source};
use crate::core::render::grid_color;
use crate::core::show::test_driver::{TestDriver, UNPAINTED};
use crate::core::show::{Document, Key, NOTICEABLE_WAIT, overlay};

const WINDOW: Size = Size::new(640, 480);

/// Its skip would take years.
const ENDLESS: &str = "rule = 'Seeds'\nsize = '64x64'\nskip = 1_000_000_000_000_000\n[soup]";

fn load(text: &str) -> Result<Preset> {
    let source = Source::built_in(text).unwrap_or_else(|_| Source::Text(text.into()));
    Preset::load(&source, &Overrides::default())
}

fn preview(text: &str) -> Preview {
    let mut preview = Preview::new(load(text).unwrap(), 1, 1, Aids::default()).unwrap();
    preview.resize(WINDOW).unwrap();
    preview
}

fn reload(preview: &mut Preview, text: &'static str) {
    preview.reload(|| load(text)).unwrap();
    preview.finish_work();
}

fn black_pixels(preview: &mut Preview) -> Vec<Point> {
    let picture = preview.screenshot(WINDOW);
    let is_black = |&pixel: &Point| picture[pixel] == Color::BLACK;
    picture.rect().points().filter(is_black).collect()
}

fn drag(preview: &mut Preview, by: Point) {
    preview.send(&[
        Input::Press(Point::ORIGIN),
        Input::Pointer(by),
        Input::Release,
    ]);
}

/// The middle of `cell`, in the window.
fn pixel_of(preview: &Preview, cell: (i64, i64)) -> Point {
    let area = Rect::at(Point::new(cell.0, cell.1));
    let region = crate::core::playback::Region { area, shrink: 1 };
    let lattice = preview.viewer.camera().lattice(region, preview.viewport());
    lattice.pixels(Size::new(1, 1).into()).centre()
}

fn click(preview: &mut Preview, cell: (i64, i64)) {
    preview.send(&[Input::Press(pixel_of(preview, cell)), Input::Release]);
}

fn zoom(preview: &mut Preview, notches: i32, at: Point) {
    preview.send(&[Input::Wheel(notches, at)]);
    preview.wait(0.5);
}

/// Lets a noticeable time pass without waiting for the work in hand.
fn looks_busy(preview: &mut Preview) -> bool {
    preview.tick(NOTICEABLE_WAIT).unwrap();
    let picture = preview.picture_now(WINDOW);
    has_accent(preview, &picture)
}

/// The button that runs the board has that colour too, so only the board is looked at.
fn has_accent(preview: &Preview, picture: &crate::core::base::Raster<Color>) -> bool {
    Rect::from(preview.viewport())
        .points()
        .any(|pixel| picture[pixel] == overlay::ACCENT)
}

#[test]
fn it_opens_paused_on_generation_1_and_space_runs_it() {
    let mut preview = preview("prelab");
    preview.wait(5.0);
    assert_eq!(
        preview.status(),
        "prelab   B3/S23   generation 1   population 5"
    );
    preview.type_keys(" ++-");
    preview.wait(1.25);
    assert_eq!(
        preview.status(),
        "prelab   B3/S23   generation 6   population 20"
    );
    preview.type_keys("r");
    assert!(preview.status().contains("generation 1 "));
}

#[test]
fn the_arrows_step_and_go_back_no_further_than_the_skip() {
    let mut preview = preview("skip = 50\nedges = 'open'\n[[place]]\npreset = 'acorn'");
    preview.send(&[Key::Up, Key::Right, Key::Right, Key::Left].map(Input::Key));
    assert_eq!(preview.subject.player.step(), 61);
    preview.send(&[Key::Down, Key::Down, Key::Right].map(Input::Key));
    assert_eq!(preview.subject.player.step(), 51);
}

#[test]
fn dragging_moves_the_cells_with_the_pointer_and_f_fits_again() {
    let mut preview = preview("glider");
    let fitted = black_pixels(&mut preview);
    let by = Point::new(20, -7);
    drag(&mut preview, by);
    preview.send(&[Input::Pointer(Point::ORIGIN)]);
    let moved: Vec<Point> = fitted.iter().map(|&pixel| pixel + by).collect();
    assert!(black_pixels(&mut preview) == moved);
    preview.type_keys("f");
    assert!(black_pixels(&mut preview) == fitted);
}

#[test]
fn trails_are_as_they_were_after_a_pan_away_and_back() {
    let mut preview = preview("theme = 'ember'\nedges = 'open'\n[[place]]\npreset = 'acorn'");
    preview.send(&[Input::Key(Key::Right); 8]);
    let before = preview.screenshot(WINDOW);
    drag(&mut preview, Point::new(0, 900));
    assert!(preview.screenshot(WINDOW) != before);
    drag(&mut preview, Point::new(0, -900));
    assert!(preview.screenshot(WINDOW) == before);
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_a_lone_cell_never_vanishes() {
    let mut preview = preview("#Life 1.06\n0 0\n200000 150000");
    let specks = black_pixels(&mut preview);
    assert_eq!(specks.len(), 2 * 4);
    let near = Rect::around(specks[0], Size::new(12, 12));
    for notches in [1, 1, -3, -60] {
        zoom(&mut preview, notches, specks[0]);
        let pixels = black_pixels(&mut preview);
        assert!(
            pixels.iter().any(|&pixel| near.contains(pixel)),
            "{notches}"
        );
    }
}

#[test]
fn a_zoom_glides_through_the_sizes_between_and_rests_on_whole_pixels() {
    let mut preview = preview("cell = 20\ngrid = false\nedges = 'open'\ncells = [[0, 0]]");
    preview.send(&[Input::Wheel(1, Point::new(200, 300))]);
    preview.wait(0.06);
    let half_way = black_pixels(&mut preview).len();
    assert!((21 * 21..24 * 24).contains(&half_way), "{half_way}");
    preview.wait(0.5);
    assert_eq!(black_pixels(&mut preview).len(), 25 * 25);
}

#[test]
fn a_broken_save_shows_its_error_and_keeps_the_board() {
    let has_alarm = |preview: &mut Preview| {
        preview
            .screenshot(WINDOW)
            .values()
            .contains(&overlay::ERROR_COLOR)
    };
    let mut preview = preview("3o!");
    let board = black_pixels(&mut preview);
    reload(&mut preview, "3o%!");
    assert_eq!(black_pixels(&mut preview), board);
    assert!(has_alarm(&mut preview));
    reload(&mut preview, "4o!");
    assert!(preview.status().ends_with("population 4"));
    assert!(!has_alarm(&mut preview));
}

#[test]
fn an_endless_skip_is_shown_as_work_and_a_later_save_replaces_it() {
    let mut preview = preview(ENDLESS);
    assert!(looks_busy(&mut preview));
    reload(&mut preview, "3o!");
    assert!(!looks_busy(&mut preview));

    preview.reload(|| load(ENDLESS)).unwrap();
    assert!(looks_busy(&mut preview));
    assert!(preview.status().ends_with("population 3"));
    preview.input(Input::Key(Key::Escape)).unwrap();
    assert!(preview.has_quit());
}

#[test]
fn steps_asked_of_a_giant_are_counted_down_and_r_calls_them_off() {
    let mut preview = preview("size = '8000x8000'\n[[place]]\npreset = 'glider'");
    for _ in 0..10_000 {
        preview.input(Input::Key(Key::Up)).unwrap();
    }
    preview.tick(NOTICEABLE_WAIT).unwrap();
    assert!(
        preview.activity().ends_with(" steps to go"),
        "{}",
        preview.activity()
    );
    preview.type_keys("r");
    assert_eq!(preview.subject.player.step(), 0);
    assert_eq!(preview.activity(), "paused");
}

#[test]
fn the_true_rate_is_shown_when_a_giant_cannot_keep_up_and_only_then() {
    for (size, expected) in [
        ("64x64", "640 a second"),
        ("16000x16000", "0.5 a second, of 640 asked"),
    ] {
        let mut preview = preview(&format!("size = '{size}'\ncells = [[0, 0]]"));
        preview.type_keys("++++++ ");
        // One frame has room for one step of the giant, however long it lasts.
        preview.tick(Duration::from_secs(2)).unwrap();
        preview.finish_work();
        assert_eq!(preview.activity(), expected);
    }
}

#[test]
fn the_bar_groups_numbers_of_five_digits_or_more() {
    let mut preview = preview("prelab");
    for (number, expected) in [(9999, "9999"), (10_000, "10,000")] {
        preview.number_from = number;
        assert!(
            preview
                .status()
                .contains(&format!("generation {expected} "))
        );
    }
    preview.type_keys(" ");
    for (speed, expected) in [(2.5, "2.5"), (5120.0, "5120"), (488_281.25, "488,281")] {
        preview.subject.player.step_timer.speed = speed;
        assert_eq!(preview.activity(), format!("{expected} a second"));
    }
}

#[test]
fn s_saves_what_the_window_shows_and_g_toggles_its_grid() {
    let mut preview = preview("prelab");
    for has_grid in [false, true] {
        preview.type_keys("gs");
        let [Request::Save(_, Document::Picture(picture))] = &preview.requests()[..] else {
            panic!("nothing was saved")
        };
        let window = preview.screenshot(WINDOW);
        assert!(window.values().starts_with(picture.values()));
        assert_eq!(
            picture.values().contains(&grid_color(Color::WHITE)),
            has_grid
        );
    }
}

#[test]
fn a_window_of_any_size_is_painted_all_over_from_any_view() {
    let mut preview = preview("prelab");
    preview.type_keys("?");
    for (pan, notches) in [(0, 0), (100_000, 40), (-900_000, -90)] {
        drag(&mut preview, Point::new(pan, 0));
        zoom(&mut preview, notches, Point::ORIGIN);
        for size in [Size::new(1, 1), Size::new(3, 500), WINDOW] {
            let picture = preview.screenshot(size);
            assert!(!picture.values().contains(&UNPAINTED), "{size} at {pan}");
        }
    }
}

#[test]
fn a_step_that_fails_is_shown_until_the_next_key() {
    let last = crate::core::base::limits::STEPS;
    let mut preview = preview(&format!(
        "skip = {last}\nedges = 'open'\n[[place]]\npreset = 'blinker'"
    ));
    preview.finish_work();
    let is_alarmed = |preview: &mut Preview| {
        preview
            .screenshot(WINDOW)
            .values()
            .contains(&overlay::ERROR_COLOR)
    };
    preview.send(&[Input::Key(Key::Right)]);
    assert!(is_alarmed(&mut preview));
    preview.send(&[Input::Key(Key::Left)]);
    assert!(!is_alarmed(&mut preview));
}

#[test]
fn a_board_that_strobes_runs_slowly_at_first() {
    for (rule, speed) in [("B0/S", 5.0), ("B3/S23", 10.0)] {
        let preview = preview(&format!("rule = '{rule}'\npicture = '.O.'"));
        assert_eq!(preview.subject.player.step_timer.speed, speed, "{rule}");
    }
}

#[test]
fn a_look_moves_between_steps_rests_on_a_whole_one_and_gives_way_to_the_grid() {
    let mut flags = Overrides::default();
    flags.appearance.look = Some(Look::Beads);
    let preset = Preset::load(&Source::built_in("prelab").unwrap(), &flags).unwrap();
    let mut beads = Preview::new(preset, 1, 1, Aids::default()).unwrap();
    let mut squares = preview("prelab");
    assert!(!black_pixels(&mut beads).is_empty());
    assert!(black_pixels(&mut beads).len() < black_pixels(&mut squares).len());

    beads.type_keys(" ");
    beads.wait(0.6);
    assert!(beads.is_animating());
    let early = black_pixels(&mut beads);
    beads.wait(0.2);
    assert_ne!(black_pixels(&mut beads), early);
    beads.type_keys(" ");
    let paused = black_pixels(&mut beads);
    beads.send(&[Input::Key(Key::Left), Input::Key(Key::Right)]);
    assert_eq!(black_pixels(&mut beads), paused);

    beads.type_keys("g");
    squares.send(&[Input::Key(Key::Right)]);
    assert_eq!(black_pixels(&mut beads), black_pixels(&mut squares));
    beads.type_keys("g");
    assert_eq!(black_pixels(&mut beads), paused);
}
