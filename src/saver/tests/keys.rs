//! Captions, and the keys of a window.

use super::*;

fn caption_area(saver: &mut Saver) -> Option<Rect> {
    saver.screenshot(SCREEN);
    let overlay = saver.stage.scene.as_mut().unwrap().picture().caption;
    overlay.map(|overlay| overlay.words())
}

fn words(saver: &Saver) -> CaptionText {
    scene(saver).caption.as_ref().unwrap().words.clone()
}

#[test]
fn a_caption_gives_name_description_and_discoverer_and_then_goes() {
    let mut saver = playing(in_order(&["gosper-gun"], 1));
    saver.wait(2.0);
    assert_eq!(caption_area(&mut saver), None);
    saver.wait(2.0);
    assert!(caption_area(&mut saver).is_some());
    let said = words(&saver);
    assert_eq!(said.title.unwrap(), "Gosper glider gun");
    assert!(said.description.unwrap().contains("every 30 steps"));
    assert_eq!(said.credit.unwrap(), "Bill Gosper, 1970");
    saver.wait(12.0);
    assert_eq!(caption_area(&mut saver), None);
}

#[test]
fn a_caption_keeps_clear_of_the_subject() {
    let screen = Size::new(1280, 720);
    for name in ["pulsar", "diehard", "r-pentomino", "gosper-gun", "circuit"] {
        for seed in 0..6 {
            let mut saver = playing(in_order(&[name], seed));
            saver.screenshot(screen);
            saver.wait(4.0);
            let scene = saver.stage.scene.as_mut().unwrap();
            let words = scene.picture().caption.unwrap().words();
            assert!(words.size().height < 60, "{name} has a name and one line");
            let frame = &scene.player.moment().frame;
            let lattice = scene.viewpoint.lattice(frame.region);
            let shades = lattice
                .cells_under(words)
                .points()
                .filter_map(|cell| frame.shades.get(cell));
            let hidden = shades.filter(|&shade| scene.player.shading().state(shade) != 0);
            assert_eq!(hidden.count(), 0, "{name} {seed}");
        }
    }
}

#[test]
fn i_recalls_the_caption_and_a_question_mark_lists_the_keys_until_pressed_again() {
    let mut saver = playing(in_order(&["gosper-gun"], 1));
    saver.wait(15.0);
    saver.type_keys("i");
    assert!(caption_area(&mut saver).is_some());
    assert_eq!(words(&saver).title.unwrap(), "Gosper glider gun");

    let shows_a_card =
        |saver: &mut Saver| saver.screenshot(SCREEN).values().contains(&overlay::PANEL);
    saver.type_keys("?");
    saver.wait(15.0);
    assert!(shows_a_card(&mut saver));
    saver.send(&[Input::Key(Key::Escape)]);
    assert!(!shows_a_card(&mut saver) && !saver.has_quit());
    saver.send(&[Input::Key(Key::F11)]);
    assert!(matches!(
        saver.requests()[..],
        [Request::ToggleFullscreen(_)]
    ));
}

#[test]
fn p_goes_back_to_the_scene_before_with_the_cells_that_it_had() {
    let mut saver = playing(shuffle(4, None));
    let showing = |saver: &Saver| {
        let Scene { start, .. } = scene(saver);
        let cells = start.opening.fingerprint(start.opening.extent());
        (start.preset.slug.clone(), start.seed, cells)
    };
    let mut seen = Vec::new();
    for _ in 0..3 {
        seen.push(showing(&saver));
        saver.type_keys("n");
    }
    // At the first scene, P starts it again.
    for index in [2, 1, 0, 0] {
        saver.type_keys("p");
        assert_eq!(showing(&saver), seen[index]);
    }
    saver.send(&[Input::Key(Key::Right)]);
    assert_eq!(showing(&saver), seen[1]);
}

#[test]
fn the_arrows_change_the_pace_of_this_scene_and_the_next() {
    let mut saver = playing(in_order(&["gosper-gun"], 1));
    let speed = |saver: &Saver| scene(saver).player.step_timer.speed;
    let own = speed(&saver);
    saver.send(&[Input::Key(Key::Up); 2]);
    assert_eq!(speed(&saver), 2.0 * own);
    assert_eq!(words(&saver), CaptionText::notice("Pace 2×"));
    saver.send(&[Input::Key(Key::Down); 20]);
    saver.type_keys("n");
    assert_eq!(speed(&saver), PACES[0] * own);
}

#[test]
fn f_asks_for_fullscreen_with_no_pointer() {
    let mut saver = playing(in_order(&["pulsar"], 1));
    saver.type_keys("f");
    assert!(matches!(
        saver.requests()[..],
        [Request::ToggleFullscreen(Pointer::Hidden)]
    ));
}

#[test]
fn a_save_that_is_asked_for_between_scenes_waits_for_the_next() {
    let mut saver = playing(in_order(&["gosper-gun", "acorn"], 1));
    for key in ['n', 's'] {
        saver.input(Input::Key(Key::Char(key))).unwrap();
    }
    saver.finish_work();
    assert!(saver.saved_preset().contains("name = \"Acorn\""));
}

#[test]
fn only_the_first_scene_has_the_hint_even_with_no_captions() {
    let preferences = Preferences {
        has_a_hint: true,
        has_captions: false,
        ..Preferences::default()
    };
    let mut saver = preferring(&["pulsar", "glider"], preferences);
    let hint = scene(&saver).caption.as_ref().unwrap().words.hint.unwrap();
    assert!(hint.contains('?'), "{hint}");
    saver.type_keys("n");
    assert!(scene(&saver).caption.is_none());
}
