use super::*;
use crate::core::analysis::samples::{BLINKER, GLIDER, GOSPER_GUN, R_PENTOMINO, world};
use crate::core::base::{Size, Unwatched};

fn search(rows: &str, view: Option<Rect>, margin: i64) -> Result<Loop> {
    let search = LoopSearch {
        start: &world(rows, Surface::Plane),
        limit: None,
        view,
        margin,
        progress: &Unwatched,
    };
    search.run()
}

fn square(row: i64, col: i64, side: usize) -> Option<Rect> {
    Some(Rect::new(Point::new(row, col), Size::new(side, side)))
}

fn refusal(rows: &str, view: Option<Rect>) -> String {
    search(rows, view, 2).unwrap_err().to_string()
}

#[test]
fn an_oscillator_loops_after_its_lead_in_and_needs_no_view() {
    let found = search("o$o$o$o$o!", None, 2).unwrap();
    let expected = "loop: an oscillator of period 2, after a lead-in of 6 steps";
    assert_eq!(found.to_string(), expected);
    assert_eq!(found.view, None);
    let view = square(0, 0, 2);
    assert_eq!(search(BLINKER, view, 2).unwrap().view, view);
}

#[test]
fn a_ship_stays_in_its_view_all_the_way_round() {
    let found = search(GLIDER, None, 0).unwrap();
    assert_eq!(found.shift, Point::new(1, 1));
    let at_the_start = found.view.unwrap();
    let always_seen = at_the_start.intersection(at_the_start.moved(found.shift));
    for step in 0..found.period {
        let ship = world(GLIDER, Surface::Plane).after(step).unwrap();
        assert!(always_seen.encloses(ship.bounds()), "{step}");
    }
}

#[test]
fn a_gun_loops_from_the_first_step_that_its_view_comes_round_to_however_wide_the_margin() {
    for margin in [0, 2, 500] {
        let found = search(GOSPER_GUN, None, margin).unwrap();
        assert_eq!(found.period, 30);
        let gun = world(GOSPER_GUN, Surface::Plane);
        let seen = |step| gun.after(step).unwrap().sample(found.view.unwrap(), 1);
        assert!(seen(found.lead_in) == seen(found.lead_in + 30), "{margin}");
        assert!(
            seen(found.lead_in - 1) != seen(found.lead_in + 29),
            "{margin}"
        );
    }
}

#[test]
fn debris_loops_only_within_a_view() {
    assert!(refusal(R_PENTOMINO, None).contains("try a --view"));
    let found = search(R_PENTOMINO, square(-25, -25, 50), 2).unwrap();
    assert_eq!(found.period, 2);
}

#[test]
fn a_view_that_is_left_empty_is_blamed_and_no_other_is_advised() {
    // The blinker stays behind, out of view, and the glider crosses the view and leaves.
    let both = "bo$2bo$3o8$40b3o!";
    let message = refusal(both, square(0, 0, 10));
    assert!(message.contains("the view ends up empty"), "{message}");
    assert!(!message.contains("--view"), "{message}");
    assert!(refusal(both, square(-50, 0, 10)).contains("is empty, and stays so"));
}

#[test]
fn a_view_too_far_off_to_wait_for_names_the_limit() {
    let message = refusal(GOSPER_GUN, square(1 << 20, 1 << 20, 10));
    assert!(message.contains("limit of 1,000,000"), "{message}");
}

#[test]
fn a_giant_gun_is_refused_without_going_through_its_cells() {
    let search = LoopSearch {
        start: &world(GOSPER_GUN, Surface::Plane).after(1 << 30).unwrap(),
        limit: Some(128),
        view: None,
        margin: 2,
        progress: &Unwatched,
    };
    let message = search.run().unwrap_err().to_string();
    assert!(message.contains("limit of 1,000,000"), "{message}");
}
