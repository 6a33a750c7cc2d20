use super::*;
use crate::core::base::{Color, Orientation, Point, Rng, Size};

fn table(states: usize, grid: &str, symmetry: &str, rows: &str) -> Result<Rule> {
    let settings = format!("n_states:{states}\nneighborhood:{grid}\nsymmetries:{symmetry}");
    read("Trial", &format!("@TABLE\n{settings}\n{rows}"), None)
}

/// Every way to give `cells` cells one of the given number of `states`.
fn every_input(states: usize, cells: usize) -> impl Iterator<Item = Vec<State>> {
    let digit = move |number: usize, place| (number / states.pow(place) % states) as State;
    let digits = move |number| {
        (0..cells as u32)
            .map(|place| digit(number, place))
            .collect()
    };
    (0..states.pow(cells as u32)).map(digits)
}

#[test]
fn the_first_match_wins_and_an_unmatched_cell_stays() {
    let rule = table(3, "oneDimensional", "none", "0102\n0101\n1 0 0 0 # spaces").unwrap();
    assert_eq!(rule.next(0, &[1, 0]), 2);
    assert_eq!(rule.next(1, &[0, 0]), 0);
    assert_eq!(rule.next(2, &[0, 1]), 2);
}

#[test]
fn a_variable_that_is_used_twice_has_one_value() {
    let rule = table(
        200,
        "oneDimensional",
        "none",
        "var a={1,150}\nvar b={a,7}\n0,b,b,b",
    )
    .unwrap();
    assert_eq!(rule.next(0, &[150, 150]), 150);
    assert_eq!(rule.next(0, &[7, 7]), 7);
    assert_eq!(rule.next(0, &[1, 7]), 0);
}

#[test]
fn where_a_symmetry_gives_a_choice_a_variables_first_value_wins() {
    for symmetry in ["reflect", "permute"] {
        let rule = table(
            3,
            "oneDimensional",
            symmetry,
            "var a={2,1}\nvar b=a\n0,a,b,a",
        )
        .unwrap();
        assert_eq!(rule.next(0, &[1, 2]), 2);
        assert_eq!(rule.next(0, &[2, 1]), 2);
    }
}

#[test]
fn each_symmetry_gives_its_arrangements_and_only_true_turns() {
    let cases = [
        ("Moore", "none", 1, 1),
        ("Moore", "rotate4", 4, 4),
        ("Moore", "rotate8", 8, 4),
        ("Moore", "reflect_horizontal", 2, 2),
        ("Moore", "rotate4reflect", 8, 8),
        ("Moore", "rotate8reflect", 16, 8),
        ("Moore", "permute", 56, 8),
        ("vonNeumann", "rotate4", 4, 4),
        ("vonNeumann", "reflect_horizontal", 2, 2),
        ("vonNeumann", "rotate4reflect", 8, 8),
        ("vonNeumann", "permute", 12, 8),
        ("hexagonal", "rotate2", 2, 2),
        ("hexagonal", "rotate3", 3, 1),
        ("hexagonal", "rotate6", 6, 2),
        ("hexagonal", "rotate6reflect", 12, 4),
        ("hexagonal", "permute", 30, 4),
        ("oneDimensional", "none", 1, 2),
        ("oneDimensional", "reflect", 2, 4),
    ];
    for (grid, symmetry, arrangements, turns) in cases {
        let ring = table(3, grid, symmetry, "").unwrap().neighbourhood().len();
        let row = format!("012{}1", "0".repeat(ring - 2));
        let rule = table(3, grid, symmetry, &row).unwrap();
        let births = every_input(3, ring).filter(|input| rule.next(0, input) == 1);
        let births = Vec::from_iter(births);
        assert_eq!(births.len(), arrangements, "{grid} {symmetry}");
        assert_eq!(rule.symmetries().len(), turns, "{grid} {symmetry}");
        for &turn in rule.symmetries() {
            let turned = turned(&births[0], rule.neighbourhood(), turn);
            assert!(births.contains(&turned), "{grid} {symmetry} {turn:?}");
        }
    }
}

fn turned(neighbours: &[State], ring: &[Point], turn: Orientation) -> Vec<State> {
    let state_at = |&offset: &Point| {
        let moved = turn.apply(offset, Size::new(1, 1));
        neighbours[ring.iter().position(|&other| other == moved).unwrap()]
    };
    ring.iter().map(state_at).collect()
}

#[test]
fn wireworld_as_a_table_is_the_built_in_one() {
    let mut rows = String::new();
    for index in 1..=8 {
        rows += &format!("var a{index}={{0,1,2,3}}\nvar n{index}={{0,2,3}}\n");
    }
    rows += "1,a1,a2,a3,a4,a5,a6,a7,a8,2\n2,a1,a2,a3,a4,a5,a6,a7,a8,3\n";
    rows += "3,1,a1,n1,n2,n3,n4,n5,n6,1";
    let written = table(4, "Moore", "permute", &rows).unwrap();
    let built_in = Rule::built_in_table("wireworld").unwrap();
    let mut rng = Rng::new(1);
    for _ in 0..5000 {
        let [cell, neighbours @ ..] = [(); 9].map(|()| rng.below(4) as State);
        assert_eq!(
            written.next(cell, &neighbours),
            built_in.next(cell, &neighbours)
        );
    }
}

#[test]
fn rows_past_the_first_word_of_bits_are_found() {
    let values = Vec::from_iter((0..20).map(|state| state.to_string())).join(",");
    let rows = format!("var a={{{values}}}\nvar b=a\nvar c=a\na,a,b,b\n1,b,c,19");
    let rule = table(20, "oneDimensional", "none", &rows).unwrap();
    for input in every_input(20, 3) {
        let expected = match input[..] {
            [cell, west, east] if cell == west => east,
            [1, ..] => 19,
            _ => input[0],
        };
        assert_eq!(rule.next(input[0], &input[1..]), expected);
    }
}

/// Each cell takes the state of its western neighbour, which is the second to be asked about.
const DRIFT: &str = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n\
                     1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6";

#[test]
fn a_tree_asks_about_its_neighbours_in_gollys_order() {
    let rule = read("Drift", DRIFT, None).unwrap();
    assert_eq!(rule.neighbourhood()[1], Point::new(0, -1));
    for input in every_input(2, 5) {
        assert_eq!(rule.next(input[4], &input[..4]), input[1]);
    }
}

#[test]
fn colours_and_names_are_read_and_nonsense_is_skipped() {
    let labels = "@COLORS\n0 0 0 200 100 0\n2 1 2 3 dark\n9 0 0 0\nred\n\
                  @ICONS\n1 9 9 9\n@NAMES\n1 wire #1\n9 none";
    let rule = table(5, "Moore", "none", labels).unwrap();
    let colors = [0, 1, 2, 4].map(|state| rule.label(state).color.unwrap());
    assert_eq!(colors, [0x303030, 0x000000, 0x010203, 0xc86400].map(Color));
    assert_eq!(rule.label(1).name, "wire #1");
    assert_eq!(rule.label(2).name, "state 2");
}

#[test]
fn a_bad_table_is_refused_with_its_line() {
    let huge = "var a={0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16}\n\
                var b=a\nvar c=a\nvar d=a\nvar e=a\na,a,b,b,c,c,d,d,e,e";
    let faults = [
        (
            table(1, "Moore", "none", ""),
            "line 2, column 10: a rule cannot have '1' states",
        ),
        (
            table(2, "Margolus", "none", ""),
            "line 3, column 14: 'Margolus' is not known",
        ),
        (
            table(2, "hexagonal", "rotate4", ""),
            "write none, rotate2, ",
        ),
        (
            table(2, "Moore", "none", "0,1,1"),
            "line 5, column 1: this transition has only 3",
        ),
        (
            table(2, "oneDimensional", "none", "0120"),
            "line 5, column 3: there is no state 2",
        ),
        (
            table(2, "oneDimensional", "none", "0,q,0,1"),
            "line 5, column 3: 'q' is neither",
        ),
        (
            table(2, "oneDimensional", "none", "var a={0,1}\n0,0,0,a"),
            "any of several",
        ),
        (
            table(2, "oneDimensional", "none", "var a={}"),
            "has no states",
        ),
        (
            table(2, "oneDimensional", "none", "0101\nn_states:3"),
            "comes too late",
        ),
        (
            table(17, "Moore", "permute", huge),
            "line 10, column 1: here the table is past the limit",
        ),
        (
            read("Trial", "@TABLE\n0101", None),
            "has not given its n_states",
        ),
        (read("Trial", "@COLORS", None), "no @TABLE or @TREE"),
        (
            read("Trial", &DRIFT.replace("4 4 5", "4 4 1"), None),
            "no node 1 of level 3",
        ),
        (
            read("Trial", &DRIFT.replace("1 1 1", "1 1 2"), None),
            "no state 2",
        ),
        (
            read("Trial", &DRIFT.replace("5 6 6", "4 4 4"), None),
            "no root",
        ),
        (
            read("Trial", &DRIFT.replace("5 6 6", ""), None),
            "has 7 nodes",
        ),
    ];
    for (result, words) in faults {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_tables_text_opens_with_a_name_that_a_header_can_hold() {
    for (name, fit) in [
        ("Drift", "Drift"),
        ("my rule", "my_rule"),
        ("Maze", "Maze-table"),
    ] {
        let rule = read(name, &format!("# Mine\n@RULE Old\n{DRIFT}"), None).unwrap();
        let expected = format!("@RULE {fit}\n# Mine\n{DRIFT}\n");
        assert_eq!(rule.file_text(), Some(expected.as_str()));
    }
}
