//! The show's figures, for the benchmarks. They take minutes, even in a release build.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use super::measures::{Flashes, brightness, changed_share, lit_share};
use super::*;

const FULL_HD: Size = Size::new(1920, 1080);

/// A scene's pictures are taken at these shares of its longest time.
const STILLS: [f64; 3] = [0.1, 0.4, 0.85];

/// What a viewer sees who looks once a second.
#[derive(Default)]
struct Looks {
    last: Option<Raster<Color>>,
    count: usize,
    empty: usize,
    still: usize,
    brightness: f64,
}

impl Looks {
    fn take(&mut self, screen: &Raster<Color>) {
        self.count += 1;
        self.empty += usize::from(lit_share(screen) < 0.05);
        self.brightness += brightness(screen);
        let last = self.last.replace(screen.clone());
        self.still += usize::from(last.is_some_and(|last| changed_share(&last, screen) < 0.25));
    }

    fn figures(&self) -> String {
        let mean = |sum: f64| sum / self.count as f64;
        let empty = mean(self.empty as f64);
        let still = mean(self.still as f64);
        let brightness = mean(self.brightness);
        format!("empty={empty:.3} still={still:.3} brightness={brightness:.1}")
    }
}

fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    std::env::var(format!("SURVEY_{name}")).ok()?.parse().ok()
}

fn saver_for(playlist: Playlist, screen: Size) -> Saver {
    let mut preferences = Preferences {
        pace: setting("PACE").unwrap_or(1.0),
        time_cap: setting("SECONDS").unwrap_or(f64::INFINITY),
        has_captions: setting("CAPTIONS").unwrap_or(true),
        ..Preferences::default()
    };
    preferences.hold = setting("HOLD").unwrap_or(preferences.hold);
    if let Some(theme) = setting("THEME") {
        preferences.themes = vec![theme];
    }
    if setting("ECONOMY") == Some(true) {
        preferences.wants_economy = || true;
    }
    let mut saver = Saver::new(playlist, preferences, Controls::Keys);
    saver.resize(screen).unwrap();
    saver.finish_work();
    saver
}

#[test]
#[ignore = "is a benchmark"]
fn an_hour_of_the_default_show() {
    let mut saver = saver_for(shuffle(setting("SEED").unwrap_or(1), None), FULL_HD);
    let mut screen = Raster::filled(FULL_HD, Color::BLACK);
    let mut looks = Looks::default();
    let mut looks_at_life = 0;
    let mut clock = 0.0;
    while looks.count < 3600 {
        clock += saver.next_frame().as_secs_f64();
        saver.draw(&mut screen.canvas());
        if clock >= looks.count as f64 + 1.0 {
            looks.take(&screen);
            let scene = saver.stage.leading_scene().unwrap();
            looks_at_life += usize::from(scene.start.preset.rule == Default::default());
        }
    }
    let life = looks_at_life as f64 / looks.count as f64;
    let scenes = log(&mut saver).len();
    println!("\nhour {} life={life:.3} scenes={scenes}", looks.figures());
    assert!(looks.empty.max(looks.still) <= looks.count * 15 / 100);
}

/// Plays each scene once, and can save its pictures for a contact sheet, each with a run of the
/// frames that follow it.
#[test]
#[ignore = "is a benchmark"]
fn each_scene() {
    let size = setting("SCREEN").unwrap_or(FULL_HD);
    let load = |word: &str| Entry::loaded(Source::find(word.as_ref())?, &Default::default());
    let entries = match setting::<String>("SCENES") {
        Some(words) => words
            .split_whitespace()
            .map(|word| load(word).unwrap())
            .collect(),
        None => Finder::new(&Config::default(), Overrides::default()).usual(),
    };
    let frames_a_picture = setting("EVERY").unwrap_or(1);
    let mut worst = 0.0;
    for (seed, entry) in (setting("SEED").unwrap_or(1)..).zip(entries) {
        let name = entry.name();
        let mut saver = saver_for(Playlist::in_order(vec![entry], seed), size);
        let mut screen = Raster::filled(size, Color::BLACK);
        let mut looks = Looks::default();
        let mut flashes = Flashes::new(size);
        let (mut stills, mut drawn, mut drawing, mut smoothing) = (0, 0, Duration::ZERO, 0.0_f64);
        for frame in 0.. {
            let Scene {
                schedule, start, ..
            } = scene(&saver);
            let (clock, max_time) = (schedule.clock, start.settings.max_time);
            let is_a_still = STILLS
                .get(stills)
                .is_some_and(|share| clock >= share * max_time);
            let is_a_look = clock >= looks.count as f64 + 1.0;
            if frame % frames_a_picture == 0 || is_a_still || is_a_look {
                let start = Instant::now();
                saver.draw(&mut screen.canvas());
                drawing += start.elapsed();
                drawn += 1;
                smoothing = smoothing.max(saver.stage.flash_limiter.smoothing());
                flashes.observe(&screen, clock);
            }
            if is_a_look {
                looks.take(&screen);
            }
            stills += usize::from(is_a_still);
            if let Some(folder) = setting::<PathBuf>("PICTURES").filter(|_| is_a_still) {
                save(&screen, folder.join(format!("{name}-{stills}.png")));
                for later in 1..setting("RUN").unwrap_or(1) {
                    saver.next_frame();
                    saver.draw(&mut screen.canvas());
                    save(
                        &screen,
                        folder.join(format!("{name}-{stills}+{later:02}.png")),
                    );
                }
            }
            saver.next_frame();
            if !saver.log.is_empty() {
                break;
            }
        }
        let line = log(&mut saver).concat();
        let (figures, frame) = (looks.figures(), drawing / drawn);
        println!(
            "\nscene {line} seconds={} {figures} flashing={:.3} smoothing={smoothing:.3} frame={frame:.2?}",
            looks.count, flashes.worst
        );
        worst = flashes.worst.max(worst);
    }
    assert!(worst < 0.25);
}

/// The mean time of a frame, with its share of the steps, beside that of filling the screen.
#[test]
#[ignore = "is a benchmark"]
fn each_look() {
    const FRAMES: u32 = 600;
    let milliseconds = |frame: &mut dyn FnMut(u32)| {
        let start = Instant::now();
        (0..FRAMES).for_each(frame);
        1000.0 * start.elapsed().as_secs_f64() / f64::from(FRAMES)
    };
    for size in [FULL_HD, FULL_HD.map(|side| 2 * side)] {
        let mut screen = Raster::filled(size, Color::BLACK);
        for name in ["soup", "maze", "carpet", "reaction"] {
            let mut saver = saver_for(in_order(&[name], 1), size);
            saver.wait(20.0);
            let fill =
                milliseconds(&mut |frame| black_box(&mut screen).values_mut().fill(Color(frame)));
            let frame = milliseconds(&mut |_| {
                saver.next_frame();
                saver.draw(&mut screen.canvas());
            });
            let look = scene(&saver).style.look.name();
            println!(
                "\nlook name={look} scene={name} screen={size} frame={frame:.2} fill={fill:.2}"
            );
            assert!(lit_share(&screen) > 0.05);
        }
    }
}

fn save(screen: &Raster<Color>, path: PathBuf) {
    let Size { width, height } = screen.size();
    let bytes = Vec::from_iter(screen.values().iter().flat_map(|pixel| pixel.channels()));
    let kind = image::ColorType::Rgb8;
    image::save_buffer(path, &bytes, width as u32, height as u32, kind).unwrap();
}
