use proptest::prelude::*;

use super::*;
use crate::core::base::random::seeded;
use crate::core::base::{Point, Size};

/// A filled square of side `2^level`, around the centre.
fn solid(level: usize) -> Result<Tree> {
    let mut nodes = Quadtree::<Square<2>>::default();
    let leaf = nodes.leaves.intern(Square([[1; 2]; 2]));
    let id = (2..=level).fold(leaf, |id, level| nodes.join(level, [id; 4]));
    nodes.set_root(Node { level, id });
    Tree::new(&nodes)
}

#[test]
fn a_giant_is_counted_and_drawn_without_being_unfolded() {
    let tree = solid(30).unwrap();
    let mut counts = [0; 2];
    tree.count_states(&mut counts);
    assert_eq!([tree.population(), counts[1]], [1 << 60; 2]);
    assert_eq!(tree.bounds().size(), Size::new(1 << 30, 1 << 30));
    assert!(tree.is_giant() && !tree.can_be_unfolded());

    // The squares do not line up with the nodes.
    let shrink = 10_000_019;
    let squares = tree.sample(tree.bounds().grown(2 * shrink as i64), shrink);
    let lit = squares.values().iter().filter(|&&state| state == 1).count();
    assert_eq!(lit, (1usize << 30).div_ceil(shrink).pow(2));

    let window = Rect::new(Point::new(-77, 12_345), Size::new(40, 2));
    let lengths = Vec::from_iter(tree.runs_within(window).map(Run::len));
    assert_eq!(lengths, [40, 40]);
}

#[test]
fn a_tree_that_cannot_be_counted_or_reached_is_refused() {
    let message = |level| solid(level).unwrap_err().to_string();
    assert!(message(40).contains("2^62 live cells"), "{}", message(40));
    for level in [62, 63, 100] {
        assert!(message(level).contains("on coordinates"));
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_fingerprint_is_of_the_cells_in_its_area_wherever_that_lies(
        cells in prop::collection::btree_map((0..40i64, 0..40i64), 1..5u8, 1..30),
        (row, col) in (-1i64 << 29..1 << 29, -300..300i64),
    ) {
        let runs = cells.iter().map(|(&(row, col), &state)| Run::new(Point::new(row, col), 1, state));
        let area = Rect::from(Size::new(40, 40));
        let expected = Tree::of_runs(runs.clone()).fingerprint(area);
        let shift = Point::new(row, col);
        let outside = Run::new(Point::new(3, 40), 5, 1);
        let moved = Tree::of_runs(runs.clone().chain([outside]).map(|run| run.moved(shift)));
        prop_assert_eq!(moved.fingerprint(area.moved(shift)), expected);
        prop_assert_ne!(Tree::of_runs(runs.skip(1)).fingerprint(area), expected);
    }
}
