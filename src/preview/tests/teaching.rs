//! Marks, numbers, neighbourhoods, and a view for a projector.

use super::*;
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
            let near = Rect::around(middle, Size::new(44, 44));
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
