//! What the settings file and the keys change about the show.

use super::*;

const BLINKER: &str = "[[place]]\npattern = '3o!'\n[saver]\nspeed = 1\nshowpiece = true";

fn colors(picture: &Raster<Color>) -> HashSet<Color> {
    picture.values().iter().copied().collect()
}

fn on_chalk() -> Preferences {
    Preferences {
        themes: vec!["chalk".parse().unwrap()],
        ..Preferences::default()
    }
}

#[test]
fn a_pace_multiplies_each_scenes_own_speed_and_a_cap_lengthens_no_scene() {
    let lasting = |seconds| format!("name = 'x'\n{BLINKER}\nmax-time = {seconds}");
    let preferences = Preferences {
        pace: 3.0,
        time_cap: 10.1,
        ..Preferences::default()
    };
    let mut saver = preferring(&[&lasting(5.1), &lasting(60.0)], preferences);
    saver.wait(17.0);
    let steps = |line: &String| line.split(' ').nth(2).unwrap().to_owned();
    assert_eq!(
        Vec::from_iter(log(&mut saver).iter().map(steps)),
        ["steps=15", "steps=30"]
    );
}

#[test]
fn brightness_dims_the_cells_the_backdrop_and_the_caption() {
    let mut saver = preferring(
        &[BLINKER],
        Preferences {
            brightness: 0.5,
            ..on_chalk()
        },
    );
    saver.wait(4.0);
    let seen = colors(&saver.screenshot(SCREEN));
    let has_luma = |luma| seen.iter().any(|color| color.luma() == luma);
    assert!(has_luma(Color(0x7a7a77).luma()), "half of chalk's white");
    assert!(has_luma(Color(0x0a0c0d).luma()), "half of its slate");
    assert!(seen.len() > 10, "the caption is there");
    assert!(seen.iter().all(|color| color.channels()[0] <= 0x80));
}

#[test]
fn with_no_captions_and_in_economy_there_is_only_ever_a_whole_step_on_the_screen() {
    let plain = Preferences {
        has_captions: false,
        wants_economy: || true,
        ..on_chalk()
    };
    let mut saver = preferring(&[BLINKER], plain);
    saver.wait(3.0);
    for _ in 0..4 {
        assert!(saver.next_frame() > Duration::from_millis(900));
        assert_eq!(colors(&saver.screenshot(SCREEN)).len(), 2);
    }
}

#[test]
fn scenes_take_turns_at_the_preferred_themes() {
    let themes = vec!["ocean".parse().unwrap(), "ember".parse().unwrap()];
    let mut saver = preferring(
        &["soup"],
        Preferences {
            themes,
            ..Preferences::default()
        },
    );
    let mut pages = Vec::new();
    for _ in 0..4 {
        saver.wait(1.5);
        pages.push(scene(&saver).player.shading().page.0);
        saver.type_keys("n");
    }
    assert_ne!(pages[0], pages[1]);
    assert!(pages.iter().all(|page| [0x020814, 0x0c0504].contains(page)));
}

#[test]
fn d_asks_for_the_scene_to_be_excluded_and_never_plays_it_again() {
    let preferences = Preferences {
        time_cap: 2.0,
        ..Preferences::default()
    };
    let mut saver = preferring(&["acorn", "soup", "pulsar"], preferences);
    saver.type_keys("dd");
    let ([Change::Exclude(entries)], [_]) = (&saver.changes.clone()[..], &log(&mut saver)[..])
    else {
        panic!("one scene should have been dropped")
    };
    assert_eq!(entries[0].id().unwrap(), "acorn");
    saver.wait(9.0);
    let lines = log(&mut saver);
    let names: Vec<&str> = lines.iter().map(|line| name_in(line)).collect();
    assert_eq!(names, ["soup", "pulsar", "soup", "pulsar"]);
}

#[test]
fn when_every_scene_fails_the_reserve_is_played() {
    let doomed = "rule = 'B0/S/C3'\nedges = 'open'\ncells = [[0, 0]]";
    let mut saver = playing(in_order(&[doomed], 1).with_reserve(entries(&["pulsar"])));
    saver.type_keys("n");
    assert_eq!(name_in(&log(&mut saver)[0]), "pulsar");
}

#[test]
fn a_saved_scene_fills_any_screen_lies_as_it_did_and_keeps_its_length() {
    for name in ["spirals", "gosper-gun"] {
        let mut saver = preferring(
            &[name],
            Preferences {
                pace: 2.0,
                ..Preferences::default()
            },
        );
        saver.type_keys("s");
        let text = saver.saved_preset();
        assert_eq!(
            preset(&text).saver.max_time.unwrap().0,
            preset(name).saver.max_time.unwrap().0
        );
        assert_eq!(
            preset(&text).saver.speed.unwrap().0,
            preset(name).saver.speed.unwrap().0
        );

        let mut replay = playing(in_order(&[&text], 9));
        let frame = |saver: &Saver| scene(saver).player.moment().frame.clone();
        assert!(frame(&replay) == frame(&saver), "{name}");
        replay.wait(1.5);
        let screen = Size::new(1400, 900);
        replay.screenshot(screen);
        let frame = frame(&replay);
        let lattice = scene(&replay).viewpoint.lattice(frame.region);
        assert!(
            lattice.pixels(frame.shades.rect()).encloses(screen.into()),
            "{name}"
        );
    }
}

#[test]
fn a_kiosk_is_ended_by_escape_and_by_nothing_else() {
    let mut saver = starting(in_order(&["soup"], 1), Controls::Kiosk);
    saver.finish_work();
    saver.wait(1.0);
    saver.type_keys("qndst ");
    saver.send(&[
        Input::Pointer(Point::ORIGIN),
        Input::Pointer(Point::new(300, 300)),
        Input::Press(Point::ORIGIN),
    ]);
    assert!(saver.requests().is_empty());
    saver.send(&[Input::Key(Key::Escape)]);
    assert!(saver.has_quit());
}

#[test]
fn a_clock_drifts_about_the_top_and_keeps_the_caption_below() {
    let clock_at = |time_of_day: fn() -> u32| {
        let preferences = Preferences {
            time_of_day: Some(time_of_day),
            ..Preferences::default()
        };
        let mut saver = preferring(&["soup"], preferences);
        saver.wait(4.0);
        let picture = saver.stage.scene.as_mut().unwrap().picture();
        assert!(picture.caption.unwrap().words().top > SCREEN.centre().row);
        picture.clock.unwrap().words()
    };
    let places = [
        clock_at(|| 36_000),
        clock_at(|| 36_300),
        clock_at(|| 86_399),
    ];
    let top = Rect::from(SCREEN).with_rows(0..80);
    assert!(
        places.iter().all(|&place| top.encloses(place)),
        "{places:?}"
    );
    assert_ne!(places[0].corner(), places[1].corner());
}
