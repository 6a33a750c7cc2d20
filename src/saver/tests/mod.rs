mod camera;
mod direction;
mod keys;
mod looks;
mod measures;
mod preferences;
mod safety;
mod survey;

use std::collections::HashSet;

use super::*;
use crate::core::automaton::World;
use crate::core::base::{Point, Raster};
use crate::core::preset::{Overrides, Preset, Seconds, Source, library};
use crate::core::show::test_driver::{TestDriver, UNPAINTED};
use crate::core::show::{NOTICEABLE_WAIT, overlay};
use crate::saver::config::{Config, Entry, Finder};
use crate::saver::drawing::painter::Painter;

const SCREEN: Size = Size::new(640, 360);

/// Its skip would take years.
const ENDLESS: &str = "rule = 'Seeds'\nsize = '64x64'\nskip = 1_000_000_000_000_000\n[soup]";

fn source(name_or_text: &str) -> Source {
    Source::built_in(name_or_text).unwrap_or_else(|_| Source::Text(name_or_text.into()))
}

fn preset(name_or_text: &str) -> Preset {
    Preset::load(&source(name_or_text), &Overrides::default()).unwrap()
}

/// The default show, with scenes of `seconds` seconds if that is given.
fn shuffle(seed: u64, seconds: Option<f64>) -> Playlist {
    let overrides = Overrides {
        max_time: seconds.map(Seconds),
        ..Overrides::default()
    };
    Playlist::shuffled(Finder::new(&Config::default(), overrides).usual(), seed)
}

fn entries(names: &[&str]) -> Vec<Entry> {
    let entry = |name: &&str| Entry::loaded(source(name), &Default::default()).unwrap();
    names.iter().map(entry).collect()
}

fn in_order(names: &[&str], seed: u64) -> Playlist {
    Playlist::in_order(entries(names), seed)
}

fn preferring(names: &[&str], preferences: Preferences) -> Saver {
    let mut saver = Saver::new(in_order(names, 1), preferences, Controls::Keys);
    saver.screenshot(SCREEN);
    saver
}

/// A saver that has only just started on its first scene.
fn starting(playlist: Playlist, controls: Controls) -> Saver {
    let mut saver = Saver::new(playlist, Preferences::default(), controls);
    saver.resize(SCREEN).unwrap();
    saver
}

fn playing(playlist: Playlist) -> Saver {
    let mut saver = starting(playlist, Controls::Keys);
    saver.finish_work();
    saver
}

fn scene(saver: &Saver) -> &Scene {
    saver.stage.scene.as_ref().unwrap()
}

fn log(saver: &mut Saver) -> Vec<String> {
    std::mem::take(&mut saver.log)
}

fn name_in(line: &str) -> &str {
    line.split(' ').next().unwrap()
}

/// The start of the preset that S saves.
fn saved_opening(saver: &mut Saver) -> World {
    saver.type_keys("s");
    let saved = preset(&saver.saved_preset());
    saved.start(saved.natural_size(), 0).unwrap()
}

#[test]
fn named_presets_play_in_order_and_a_finished_board_is_held() {
    let mut saver = playing(in_order(&["prelab", "diehard", "pulsar"], 1));
    // The prelab is seen to repeat after 8 steps at 2 a second, and is then held for 4 seconds.
    saver.wait(7.9);
    assert_eq!(log(&mut saver), [""; 0]);
    saver.wait(0.2);
    assert_eq!(log(&mut saver), ["prelab seed=1 steps=8 end=oscillator"]);
    saver.wait(56.0);
    let brief = |line: &String| format!("{} {}", name_in(line), line.rsplit('=').next().unwrap());
    assert_eq!(
        Vec::from_iter(log(&mut saver).iter().map(brief)),
        ["diehard extinct", "pulsar time", "prelab oscillator"]
    );
}

#[test]
fn a_seed_replays_the_show_and_no_preset_plays_twice_running() {
    let show = |seed| {
        let mut saver = playing(shuffle(seed, Some(0.4)));
        saver.wait(15.2);
        (log(&mut saver), saver.screenshot(SCREEN))
    };
    let first = show(7);
    let names: Vec<&str> = first.0.iter().map(|line| name_in(line)).collect();
    assert!(names.len() > 20);
    assert!(names.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(show(7) == first);
    assert!(show(8) != first);
}

#[test]
fn painting_only_the_changes_gives_the_same_picture_as_painting_everything() {
    let thrifty = Preferences {
        wants_economy: || true,
        time_cap: 4.0,
        ..Preferences::default()
    };
    let mut saver = preferring(&["maze", "gosper-gun", "circuit", "carpet"], thrifty);
    saver.resize(SCREEN).unwrap();
    let mut canvas = Raster::filled(SCREEN, UNPAINTED);
    let mut sent = canvas.clone();
    let mut partial_frames = 0;
    for frame in 0..150 {
        saver.next_frame();
        let damage = saver.draw(&mut canvas.canvas());
        partial_frames += usize::from(damage.len() > 1);
        for area in damage {
            for row in area.rows() {
                let pixels = canvas.row_within(row, area);
                sent.row_within_mut(row, area).copy_from_slice(pixels);
            }
        }
        assert!(sent == canvas, "frame {frame}");
        if let Some(picture) = saver.stage.painter.shown.clone() {
            let mut whole = Raster::filled(SCREEN, UNPAINTED);
            Painter::default().paint(picture, None, None, &mut whole.canvas());
            assert!(sent == whole, "frame {frame}");
        }
    }
    assert!(partial_frames > 40, "{partial_frames}");
}

#[test]
#[ignore = "takes a minute"]
fn the_whole_picture_never_throbs() {
    // The guideline counts swings of 10% of full brightness, and this is a fifth of that.
    const SWING: f32 = 0.02;
    let linear: Vec<f32> = (0..=255)
        .map(|grey| Color::from_channels([grey; 3]).luminance())
        .collect();
    let light = |color: &Color| {
        let [red, green, blue] = color.channels().map(|value| linear[usize::from(value)]);
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    };
    let mut saver = playing(shuffle(5, Some(5.0)));
    let mut screen = Raster::filled(SCREEN, Color::BLACK);
    let mut clock = 0.0;
    let mut times_of_swings = Vec::new();
    let mut extreme = 0.0;
    let mut is_rising = true;
    let mut scenes = 0;
    while scenes < library::staged().count() {
        clock += saver.next_frame().as_secs_f64();
        saver.draw(&mut screen.canvas());
        scenes += log(&mut saver).len();
        let samples = screen.values().iter().step_by(7);
        let brightness = samples.clone().map(light).sum::<f32>() / samples.len() as f32;
        if (brightness > extreme) == is_rising {
            extreme = brightness;
        } else if (brightness - extreme).abs() > SWING {
            extreme = brightness;
            is_rising = !is_rising;
            times_of_swings.push(clock);
            let seventh_last = times_of_swings.iter().rev().nth(6);
            let name = &scene(&saver).start.preset.slug;
            assert!(seventh_last.is_none_or(|then| clock - then > 1.0), "{name}");
        }
    }
    assert!(times_of_swings.len() > 4);
}

#[test]
fn every_preset_fits_every_screen() {
    let cells_on = |saver: &Saver, screen: Size| {
        let frame = &scene(saver).player.moment().frame;
        let lattice = scene(saver).viewpoint.lattice(frame.region);
        lattice
            .pixels(frame.shades.rect())
            .intersection(screen.into())
    };
    let screens = [(1, 1), (2, 900), (200, 150), (540, 960), (1720, 720)];
    for name in library::names() {
        for (width, height) in screens {
            let screen = Size::new(width, height);
            let mut saver =
                Saver::new(in_order(&[name], 1), Preferences::default(), Controls::Keys);
            saver.resize(screen).unwrap();
            saver.finish_work();
            if preset(name).size.is_none() && screen.shorter_side() >= 150 {
                assert_eq!(cells_on(&saver, screen), screen.into(), "{name}");
            }
            saver.wait(1.3);
            let on_its_side = Size::new(height / 4 + 1, width / 4 + 1);
            let picture = saver.screenshot(on_its_side);
            assert!(!picture.values().contains(&UNPAINTED), "{name} on {screen}");
            assert!(
                !cells_on(&saver, on_its_side).is_empty(),
                "{name} on {screen}"
            );
        }
    }
}

#[test]
fn a_scene_is_turned_anew_each_time() {
    let mut shapes = HashSet::new();

    for seed in 0..60 {
        let mut saver = playing(in_order(&["gosper-gun"], seed));
        let gun = saved_opening(&mut saver);
        shapes.insert(gun.fingerprint(gun.bounds()));
    }
    assert_eq!(shapes.len(), 8);
}

#[test]
fn space_pauses_n_skips_and_s_saves_a_preset_that_replays_the_scene() {
    let mut saver = playing(in_order(&["spirals", "soup"], 1));
    saver.wait(2.0);
    saver.type_keys(" ");
    let paused = saver.screenshot(SCREEN);
    saver.wait(5.0);
    assert!(saver.screenshot(SCREEN) == paused);

    let opening = saved_opening(&mut saver);
    let player = &scene(&saver).player;
    let frame = &player.moment().frame;
    let mut replayed = frame.region.sample(&opening.after(frame.step).unwrap());
    player.shading().keep(&mut replayed, &frame.shades);
    assert!(
        replayed == frame.shades,
        "every cell has a shade of its replayed state"
    );

    saver.type_keys("n");
    assert!(log(&mut saver)[0].ends_with("end=skipped"));
    saver.type_keys("q");
    assert!(saver.has_quit());
}

#[test]
fn a_scene_that_is_slow_to_come_says_so_and_n_passes_it_over() {
    let mut saver = starting(in_order(&[ENDLESS, "pulsar"], 1), Controls::Keys);
    assert!(
        !saver
            .picture_now(SCREEN)
            .values()
            .contains(&overlay::ACCENT)
    );
    saver.tick(NOTICEABLE_WAIT).unwrap();
    assert!(
        saver
            .picture_now(SCREEN)
            .values()
            .contains(&overlay::ACCENT)
    );
    saver.type_keys("n");
    assert_eq!(scene(&saver).start.preset.slug, "pulsar");
}

#[test]
fn fullscreen_leaves_on_a_real_touch_even_before_its_first_scene() {
    let cases = [
        (0.0, Input::Key(Key::Escape), true),
        (0.1, Input::Key(Key::Char('a')), true),
        (0.1, Input::Key(Key::Other), false),
        (1.0, Input::Key(Key::Other), true),
        (0.1, Input::Pointer(Point::new(50, 90)), false),
        (1.0, Input::Pointer(Point::new(54, 47)), false),
        (1.0, Input::Pointer(Point::new(50, 90)), true),
        (1.0, Input::Press(Point::ORIGIN), true),
        (1.0, Input::OtherButton, true),
    ];
    for (seconds, input, leaves) in cases {
        let mut saver = starting(in_order(&[ENDLESS], 1), Controls::LeaveOnTouch);
        saver.input(Input::Pointer(Point::new(50, 50))).unwrap();
        saver.tick(Duration::from_secs_f64(seconds)).unwrap();
        saver.input(input).unwrap();
        assert_eq!(saver.has_quit(), leaves, "{input:?} after {seconds} s");
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "weighs the whole process, so it must run apart from the other tests"]
fn memory_is_flat_over_a_day() {
    let mut entries = Finder::new(&Config::default(), Overrides::default()).usual();
    // In a build for tests, these two would take several times as long as all the rest.
    entries.retain(|entry| !["maelstrom", "reaction"].contains(&entry.name().as_str()));
    let mut saver = playing(Playlist::shuffled(entries, 1));
    let mut screen = Raster::filled(SCREEN, Color::BLACK);
    // The peak depends on which scenes happen to meet, but a leak would raise the least too.
    let mut min_kilobytes_in = |hours: u32| {
        let mut least = u64::MAX;
        for second in 0..hours * 3600 {
            saver.tick(Duration::from_secs(1)).unwrap();
            saver.finish_work();
            // Drawing is most of the time, and each scene still has several frames.
            if second % 11 == 0 {
                saver.draw(&mut screen.canvas());
                let status = std::fs::read_to_string("/proc/self/status").unwrap();
                let mut words = status
                    .split_whitespace()
                    .skip_while(|&word| word != "VmRSS:");
                least = least.min(words.nth(1).unwrap().parse().unwrap());
            }
            saver.requests();
        }
        least
    };
    let least = Vec::from_iter((0..6).map(|_| min_kilobytes_in(4)));
    println!("The least kB in each four hours: {least:?}");
    // In the first hours, the allocator comes to keep what the largest scenes have needed.
    let [early, late] = [least[2], least[5]];
    assert!(late < early + 2000);
}

#[test]
fn a_pattern_of_any_width_is_played_and_saved() {
    let wide = "x = 0, y = 0\n3o1000000000000b3o!";
    let mut saver = playing(in_order(&[wide], 1));
    assert_eq!(saved_opening(&mut saver).population(), 6);

    let vast = "#CXRLE Pos=-1000000000000000000,0\nx = 0, y = 0\n3o2000000000000000000b3o!";
    let saver = playing(in_order(&[vast], 1));
    assert_eq!(scene(&saver).start.opening.population(), 6);
}
