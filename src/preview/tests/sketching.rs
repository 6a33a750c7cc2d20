//! Drawing, undoing, and not losing what was drawn.

use super::*;
use crate::core::base::Raster;

const GLIDER: [(i64, i64); 5] = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];

fn blank(rule: &str, size: Option<Size>) -> Preview {
    let flags = Overrides {
        rule: Some(rule.parse().unwrap()),
        size,
        ..Overrides::default()
    };
    let mut preview = Preview::new(Preset::blank(&flags).unwrap(), 1, 1, Aids::default()).unwrap();
    preview.resize(WINDOW).unwrap();
    preview
}

fn cells(preview: &Preview) -> Vec<(i64, i64)> {
    let runs = preview.subject.player.world().unwrap().runs();
    runs.flat_map(|run| run.rect().points())
        .map(|cell| (cell.row, cell.col))
        .collect()
}

fn stroke(preview: &mut Preview, from: (i64, i64), to: (i64, i64)) {
    let [from, to] = [from, to].map(|cell| pixel_of(preview, cell));
    preview.send(&[Input::Press(from), Input::Pointer(to), Input::Release]);
}

fn press(preview: &mut Preview, keys: &[Key]) {
    keys.iter()
        .for_each(|&key| preview.send(&[Input::Key(key)]));
}

fn warns(preview: &mut Preview) -> bool {
    let picture: Raster<Color> = preview.screenshot(WINDOW);
    has_accent(preview, &picture)
}

#[test]
fn a_click_toggles_a_cell_even_with_a_shaky_hand_and_never_off_the_board() {
    let mut preview = preview("prelab");
    click(&mut preview, (2, 4));
    let at = pixel_of(&preview, (0, 9));
    preview.send(&[
        Input::Press(at),
        Input::Pointer(at + Point::new(2, -3)),
        Input::Release,
    ]);
    click(&mut preview, (5, -1));
    assert_eq!(cells(&preview), [(0, 9), (3, 4), (4, 4), (5, 4), (6, 4)]);
}

#[test]
fn a_stroke_has_no_gaps_is_erased_and_is_undone_as_a_whole() {
    let mut preview = blank("Life", None);
    stroke(&mut preview, (1, 1), (3, 5));
    let drawn = [(1, 1), (2, 2), (2, 3), (3, 4), (3, 5)];
    assert_eq!(cells(&preview), drawn);
    preview.type_keys("e");
    stroke(&mut preview, (2, 0), (2, 9));
    assert_eq!(cells(&preview), [(1, 1), (3, 4), (3, 5)]);
    preview.type_keys("zzz");
    assert_eq!(cells(&preview), []);
    preview.type_keys("ym");
    stroke(&mut preview, (9, 9), (12, 12));
    assert_eq!(cells(&preview), drawn, "with the hand, a drag only pans");
}

#[test]
fn clearing_and_filling_are_undone_and_a_fill_is_the_same_when_redone() {
    let mut preview = blank("Life", Some(Size::new(20, 20)));
    preview.type_keys("o");
    let soup = cells(&preview);
    assert!((100..180).contains(&soup.len()), "{}", soup.len());
    preview.type_keys("c");
    assert_eq!(cells(&preview), []);
    preview.type_keys("zzy");
    assert_eq!(cells(&preview), soup);
    preview.type_keys("o");
    assert_ne!(cells(&preview), soup);
}

#[test]
fn each_edit_stays_in_its_generation_however_far_one_goes_back_and_forth() {
    let mut preview = blank("Life", None);
    GLIDER
        .into_iter()
        .for_each(|cell| click(&mut preview, cell));
    press(&mut preview, &[Key::Up; 4]);
    let block = [(0, 20), (0, 21), (1, 20), (1, 21)];
    block.into_iter().for_each(|cell| click(&mut preview, cell));
    let flown = |by: i64| GLIDER.map(|(row, col)| (row + by, col + by));
    press(&mut preview, &[Key::Up; 8]);
    assert_eq!(cells(&preview), [&block[..], &flown(30)].concat());
    press(&mut preview, &[Key::Down; 8]);
    assert_eq!(cells(&preview), [&block[..], &flown(10)].concat());
    press(&mut preview, &[Key::Left; 4]);
    assert_eq!(cells(&preview), flown(9));
    preview.type_keys("r");
    assert_eq!(cells(&preview), GLIDER);
    preview.type_keys("c");
    press(&mut preview, &[Key::Up; 8]);
    assert_eq!(cells(&preview), block);
    preview.type_keys("z");
    assert_eq!(cells(&preview), GLIDER, "undo goes to where it can be seen");
}

#[test]
fn w_saves_a_picture_that_loads_as_the_board_on_the_screen() {
    for (rule, size, rows) in [
        ("Life", None, ".O.\n..O\nOOO\n"),
        ("rps", Some(Size::new(4, 3)), ".B..\n..B.\nBBB.\n"),
        ("23/3/20", None, ".B$2.B$3B!"),
    ] {
        let mut preview = blank(rule, size);
        preview.type_keys("2");
        GLIDER
            .into_iter()
            .for_each(|cell| click(&mut preview, cell));
        preview.type_keys("w");
        let text = preview.saved_preset();
        assert!(text.contains(rows), "{text}");
        let saved = load(&text).unwrap();
        let saved = saved.start(saved.natural_size(), 0).unwrap();
        let shown = preview.subject.player.world().unwrap();
        assert!(saved.runs().eq(shown.runs()), "{text}");
        assert_eq!(
            (saved.rule(), saved.surface()),
            (shown.rule(), shown.surface())
        );
    }
}

#[test]
fn the_buttons_do_what_their_keys_do() {
    let mut preview = blank("rps", None);
    let y = WINDOW.height as i64 - 20;
    for (key, expected) in [('3', (Tool::Draw, 3)), ('e', (Tool::Erase, 3))] {
        let mut pixels = (0..640).map(|x| Point::new(y, x));
        let at = pixels
            .find(|&at| preview.button_at(at) == Some(Key::Char(key)))
            .unwrap();
        preview.send(&[Input::Press(at), Input::Release]);
        assert_eq!((preview.tool, preview.state), expected);
    }
    assert_eq!(cells(&preview), []);
}

#[test]
fn esc_warns_of_an_unsaved_drawing_until_it_is_really_saved() {
    let mut preview = preview("prelab");
    click(&mut preview, (0, 0));
    press(&mut preview, &[Key::Escape]);
    assert!(!preview.has_quit() && warns(&mut preview));
    preview.type_keys("w");
    preview.save_failed();
    press(&mut preview, &[Key::Escape]);
    assert!(!preview.has_quit());
    preview.type_keys("wq");
    assert!(preview.has_quit());
}

#[test]
fn saving_a_drawing_that_has_died_out_does_not_count_as_saving_it() {
    let mut preview = blank("Life", None);
    click(&mut preview, (0, 0));
    press(&mut preview, &[Key::Right, Key::Char('w'), Key::Escape]);
    assert!(preview.requests().is_empty());
}

#[test]
fn a_second_esc_gives_the_drawing_up_and_a_closed_window_saves_it() {
    let mut preview = preview("prelab");
    press(&mut preview, &[Key::Right]);
    click(&mut preview, (0, 0));
    preview.type_keys("r");
    assert!(kept(&preview)[0].contains("O.........\n"));
    click(&mut preview, (0, 1));
    press(&mut preview, &[Key::Escape; 2]);
    assert!(preview.has_quit());
    assert_eq!(kept(&preview), [""; 0]);
}

/// The presets that would be saved if the program ended now.
fn kept(preview: &Preview) -> Vec<String> {
    let text = |replay: Replay| match replay.run().unwrap() {
        Some(Document::Preset(draft)) => draft.finish().unwrap(),
        _ => panic!("the drawing is no preset"),
    };
    preview.unsaved().into_iter().map(text).collect()
}

#[test]
fn a_drawing_is_kept_even_if_only_a_later_generation_was_saved() {
    let mut preview = blank("Life", None);
    for cell in GLIDER {
        click(&mut preview, cell);
    }
    press(&mut preview, &[Key::Right, Key::Char('w'), Key::Escape]);
    assert!(preview.has_quit());
    let [drawing] = &kept(&preview)[..] else {
        panic!("one drawing should be kept");
    };
    assert!(drawing.contains(".O.\n..O\nOOO\n"), "{drawing}");

    press(&mut preview, &[Key::Left, Key::Char('w')]);
    assert_eq!(kept(&preview), [""; 0]);
}

#[test]
fn a_drawing_is_kept_beside_what_was_later_made_of_it() {
    let mut preview = blank("Life", None);
    for cell in GLIDER {
        click(&mut preview, cell);
    }
    press(&mut preview, &[Key::Right]);
    click(&mut preview, (8, 8));
    let cells = |text: &String| text.matches('O').count();
    assert_eq!(Vec::from_iter(kept(&preview).iter().map(cells)), [5, 6]);
}

#[test]
fn a_reload_waits_until_the_drawing_is_saved_or_given_up() {
    for key in [Key::Enter, Key::Char('w')] {
        let mut preview = preview("3o!");
        click(&mut preview, (2, 2));
        reload(&mut preview, "7o!");
        assert!(warns(&mut preview) && preview.status().ends_with("population 4"));
        press(&mut preview, &[key]);
        preview.wait(0.1);
        assert!(!warns(&mut preview) && preview.status().ends_with("population 7"));
    }
}

#[test]
fn a_huge_board_is_drawn_on_and_saved_in_the_background() {
    let mut preview = preview("size = '8000x8000'\ncell = 10\n[[place]]\npreset = 'glider'");
    preview.finish_work();
    click(&mut preview, (3990, 3990));
    preview.type_keys("w");
    assert!(preview.saved_preset().contains("at = [3990, 3990]"));
}

#[test]
fn a_tables_states_are_drawn_and_filled_in() {
    let mut preview = blank("WireWorld", Some(Size::new(20, 20)));
    let census = |preview: &Preview| preview.subject.player.world().unwrap().census();
    preview.type_keys("3");
    stroke(&mut preview, (1, 1), (1, 5));
    assert_eq!(census(&preview)[1..], [0, 0, 5]);
    preview.type_keys("o");
    assert!(census(&preview)[1..].iter().all(|&count| count > 20));
}

#[test]
fn the_wheel_ends_a_stroke() {
    let mut preview = blank("B3/S23", None);
    let [from, to] = [(0, 0), (0, 3)].map(|cell| pixel_of(&preview, cell));
    preview.send(&[Input::Press(from), Input::Pointer(to)]);
    zoom(&mut preview, -25, to);
    preview.send(&[Input::Pointer(Point::ORIGIN), Input::Release]);
    assert_eq!(cells(&preview).len(), 4);
}

#[test]
fn a_drawing_on_an_inverted_board_is_not_taken_for_saved_and_is_rescued() {
    let mut preview = preview("x = 3, y = 3, rule = B017/S1\nbo$2bo$3o!");
    press(&mut preview, &[Key::Right]);
    click(&mut preview, (0, 0));
    preview.type_keys("w");
    assert!(preview.requests().is_empty() && preview.sketch.is_unsaved());
    assert!(kept(&preview)[0].contains("B017/S1"));
}

#[test]
fn what_a_preset_cannot_hold_is_saved_as_a_macrocell_file() {
    let branch = |level| format!("{level} {0} {0} {0} {0}\n", level - 3);
    let blinkers = format!("[M2]\n$$.***$\n{}", String::from_iter((4..=15).map(branch)));
    let far_apart =
        "edges = 'open'\ncells = [[0, -1_000_000_000_000_000_000], [0, 1_000_000_000_000_000_000]]";
    for (text, population) in [(blinkers.as_str(), 3 << 24), (far_apart, 2)] {
        let mut preview = preview(text);
        preview.finish_work();
        preview.type_keys("w");
        let [Request::Save(_, Document::Macrocell(world))] = &preview.requests()[..] else {
            panic!("no macrocell file was asked for");
        };
        assert_eq!(world.population(), population);
    }
}
