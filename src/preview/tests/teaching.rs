//! Marks, numbers, neighbourhoods, and a view for a projector.

use super::*;
use crate::core::render::Drawing;
use crate::core::render::{HIGHLIGHT, Item, NEIGHBOUR};

fn words(preview: &Preview) -> Vec<String> {
    let items = preview.board().items.into_iter();
    let words = items.filter_map(|item| match item {
        Item::Text(text) => Some(text.words),
        _ => None,
    });
    words.collect()
}

fn point_at(preview: &mut Preview, cell: (i64, i64)) {
    preview.send(&[Input::Pointer(pixel_of(preview, cell))]);
}

#[test]
fn x_counts_the_neighbours_of_the_cells_that_matter_and_a_numbers_the_board() {
    let mut preview = preview("prelab");
    assert_eq!(words(&preview), [""; 0]);
    preview.type_keys("x");
    assert_eq!(words(&preview).concat(), "13233233231");
    preview.type_keys("xa");
    assert_eq!(words(&preview).concat(), "0123456789".repeat(2));
}

#[test]
fn n_asks_about_the_question_under_the_pointer_and_then_answers() {
    let mut preview = preview("prelab");
    point_at(&mut preview, (3, 4));
    assert_eq!(preview.about_the_pointer().unwrap(), "[3][4] alive");
    for expected in [
        Some("What happens to [3][4]?"),
        Some("[3][4] has 2 neighbours and survives"),
        None,
    ] {
        preview.type_keys("n");
        assert_eq!(preview.about_the_question().as_deref(), expected);
    }
}

#[test]
fn a_neighbourhood_crosses_an_edge_only_if_that_wraps() {
    for (edges, outlined, answer) in [("wrap", 8, "is born"), ("dead", 3, "stays dead")] {
        let mut preview = preview(&format!(
            "size = '6x6'\nedges = '{edges}'\ncells = [[5, 5], [5, 0], [0, 5]]"
        ));
        point_at(&mut preview, (0, 0));
        preview.type_keys("nn");
        assert!(preview.about_the_question().unwrap().ends_with(answer));
        let picture = preview.screenshot(WINDOW);
        assert!(picture.values().contains(&HIGHLIGHT));
        let is_outlined = |cell: &Point| {
            let middle = pixel_of(&preview, (cell.row, cell.col));
            let near = Rect::around(middle, Size::new(1, 1))
                .grown(preview.viewer.camera().zoom() as i64 / 2 - 3);
            near.points().any(|pixel| picture[pixel] == NEIGHBOUR)
        };
        let board = Rect::from(Size::new(6, 6));
        assert_eq!(board.points().filter(is_outlined).count(), outlined);
    }
}

#[test]
fn t_keeps_a_ship_in_sight_forwards_and_back_until_the_hand_takes_over() {
    let mut preview = preview("glider");
    let is_in_sight = |preview: &Preview| {
        let moment = preview.subject.player.moment();
        moment.frame.region.area.encloses(moment.extent)
    };
    preview.type_keys("t ");
    for _ in 0..40 {
        preview.wait(1.0);
        assert!(is_in_sight(&preview));
    }
    preview.type_keys("r");
    preview.wait(1.0);
    assert!(is_in_sight(&preview));
    drag(&mut preview, Point::new(0, 10));
    preview.type_keys(" ");
    preview.wait(40.0);
    assert!(!is_in_sight(&preview));
}

#[test]
fn k_has_a_reload_keep_the_generation() {
    let mut preview = preview("3o!");
    for (keys, generation) in [("", "generation 1 "), ("k", "generation 11 ")] {
        preview.type_keys(keys);
        preview.send(&[Input::Key(Key::Up)]);
        reload(&mut preview, "4o!");
        assert!(
            preview.status().contains(generation),
            "{}",
            preview.status()
        );
    }
}

#[test]
fn words_and_cells_keep_their_share_of_a_large_screen() {
    let mut preview = preview("prelab");
    preview.type_keys("a");
    let screen = Size::new(3840, 2160);
    assert!(!preview.screenshot(screen).values().contains(&UNPAINTED));
    assert!(preview.viewer.camera().zoom() > 120.0);
    for item in preview.window().items {
        if let Item::Text(text) = item {
            assert!(text.size > screen.height as f32 / 60.0, "{}", text.words);
        }
    }
}

#[test]
fn only_what_is_in_sight_is_numbered_while_the_frame_is_out_of_date() {
    let mut preview = preview("glider");
    preview.type_keys("a");
    zoom(&mut preview, -30, Point::ORIGIN);
    preview.fit(None);
    preview.viewer.tick(Duration::from_secs(5));
    assert!(words(&preview).len() < 100);
}

fn click_on(preview: &mut Preview, key: Key) {
    let bar = Rect::from(WINDOW).with_rows(preview.viewport().height as i64..WINDOW.height as i64);
    let mut pixels = bar
        .points()
        .filter(|pixel| pixel.row % 12 == 0 && pixel.col % 8 == 0);
    let at = pixels
        .find(|&at| preview.button_at(at) == Some(key))
        .unwrap();
    preview.send(&[Input::Press(at), Input::Release]);
}

#[test]
fn the_buttons_and_a_clicker_run_and_step_the_board() {
    let mut preview = preview("prelab");
    let step = |preview: &Preview| preview.subject.player.step();
    preview.send(&[Key::PageDown, Key::PageDown, Key::PageDown, Key::PageUp].map(Input::Key));
    assert_eq!(step(&preview), 2);
    for (key, expected) in [(Key::Right, 3), (Key::Left, 2), (Key::Char('r'), 0)] {
        click_on(&mut preview, key);
        assert_eq!(step(&preview), expected);
    }
    click_on(&mut preview, Key::Char('+'));
    click_on(&mut preview, Key::Char(' '));
    preview.wait(2.1);
    assert_eq!(step(&preview), 8);
}

#[test]
fn under_a_matrix_a_click_asks_and_the_next_works_out_the_product() {
    let mut preview = preview("rps-matrix");
    let is_worked_out =
        |preview: &Preview| preview.draw_product(&mut Drawing::clear(WINDOW)).is_some();
    click_on(&mut preview, Key::Char('i'));
    click(&mut preview, (1, 1));
    assert!(!is_worked_out(&preview));
    preview.send(&[Input::OtherButton]);
    assert!(is_worked_out(&preview) && !preview.sketch.can_undo());
    assert_eq!(
        preview.about_the_question().unwrap(),
        "[1][1] is taken by yellow"
    );
}

#[test]
fn another_preset_starts_afresh_and_a_drawing_on_the_last_is_saved() {
    let mut preview = preview("prelab");
    preview.preset_list = PresetList::new(0, 3);
    click(&mut preview, (0, 0));
    preview.type_keys("++ ");
    click_on(&mut preview, Key::Backspace);
    assert!(preview.preset_list.take_move() && preview.preset_list.index == 2);
    preview.open(|| load("blinker")).unwrap();
    preview.finish_work();
    assert_eq!(
        preview.status(),
        "Blinker   B3/S23   generation 1   population 3"
    );
    assert_eq!(
        (preview.is_running, preview.subject.player.step_timer.speed),
        (false, 10.0)
    );
    assert!(matches!(
        preview.requests()[..],
        [Request::Save(_, Document::Replay(_))]
    ));
}

#[test]
fn the_window_of_a_tall_pattern_fits_a_small_desktop() {
    let laptop = Size::new(1366, 700);
    for cell in ["", "cell = 40"] {
        let tall = format!("size = '10x300'\n{cell}\ncells = [[0, 0]]");
        let mut preview = Preview::new(load(&tall).unwrap(), 1, 1, Aids::default()).unwrap();
        assert!(laptop.holds(preview.window_size(Some(laptop))), "{cell}");
    }
}
