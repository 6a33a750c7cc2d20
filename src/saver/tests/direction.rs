//! Which seeds and scenes are shown, how they vary, and when they end.

use super::*;

/// Most seeds of this die at once.
const RISKY: &str = "edges = 'open'\n[soup]\nregion = '7x7'\n[saver]\nmax-time = 10";

fn lasts(saver: &Saver) -> bool {
    let later = scene(saver).start.opening.after(100).unwrap();
    let bounds = later.bounds();
    later.fingerprint(bounds) != later.after(2).unwrap().fingerprint(bounds)
}

#[test]
fn duds_are_dropped_unless_the_seed_was_asked_for() {
    let mut duds = 0;
    let mut chosen_duds = 0;
    for seed in 0..30 {
        let asked_for = playing(in_order(&[RISKY], seed).with_final_seeds());
        assert_eq!(scene(&asked_for).start.seed, seed);
        duds += usize::from(!lasts(&asked_for));

        let chosen = playing(in_order(&[RISKY], seed));
        chosen_duds += usize::from(!lasts(&chosen));
        let replay = playing(in_order(&[RISKY], scene(&chosen).start.seed).with_final_seeds());
        let frame = |saver: &Saver| scene(saver).player.moment().frame.clone();
        assert!(frame(&replay) == frame(&chosen), "the logged seed replays");
    }
    assert!(duds >= 10, "{duds}");
    assert!(chosen_duds <= 3, "{chosen_duds}");
}

#[test]
fn a_scene_ends_when_little_is_left_moving() {
    let soup = "[soup]\n[saver]\nspeed = 60\nspan = 150\nmax-time = 600";
    let mut saver = playing(in_order(&[soup], 1));
    let line = std::iter::repeat_with(|| {
        saver.wait(1.0);
        log(&mut saver).pop()
    });
    let line = line.flatten().next().unwrap();
    assert!(line.ends_with("end=quiet"), "{line}");
}

#[test]
fn showings_differ_in_scale_symmetry_and_matrix() {
    let kinds = |name: &str, trait_of: fn(&Scene) -> String| {
        let of_seed = |seed| trait_of(scene(&playing(in_order(&[name], seed))));
        HashSet::<String>::from_iter((0..24).map(of_seed)).len()
    };
    assert!(kinds("spaceships", |scene| scene.start.geometry.board.to_string()) >= 2);
    let matrix = |scene: &Scene| format!("{:?}", scene.start.preset.rule.strengths());
    assert_eq!(kinds("nautilus", matrix), 3);
    let is_mirrored = |scene: &Scene| {
        let opening = &scene.start.opening;
        let cells = opening.sample(opening.extent(), 1);
        let mirrored = cells.rows().all(|row| row.iter().eq(row.iter().rev()));
        mirrored.to_string()
    };
    assert_eq!(kinds("tendrils", is_mirrored), 2);
}

#[test]
fn a_shuffle_plays_everything_once_a_round_and_keeps_look_alikes_apart() {
    let round = Finder::new(&Config::default(), Overrides::default())
        .usual()
        .len();
    let mut neighbours_alike = 0;
    for seed in 0..20 {
        let mut playlist = shuffle(seed, None);
        let mut played = Vec::new();
        for _ in 0..2 * round {
            played.push(playlist.entry().clone());
            playlist.advance();
        }
        for entries in played.chunks(round) {
            let names: HashSet<String> = entries.iter().map(Entry::name).collect();
            assert_eq!(names.len(), round);
        }
        let pairs = played.windows(2);
        neighbours_alike += pairs.filter(|pair| pair[0].looks_like(&pair[1])).count();
    }
    assert_eq!(neighbours_alike, 0);
}

#[test]
fn a_pattern_is_turned_only_as_its_rule_allows() {
    let orientations = |rule: &str| {
        let text = format!("rule = '{rule}'\nsize = '9x9'\ncells = '[1][2] [1][3] [2][2] [1][4]'");
        let of_seed = |seed| {
            let saver = playing(in_order(&[&text], seed));
            let opening = &scene(&saver).start.opening;
            opening.sample(opening.extent(), 1).values().to_vec()
        };
        HashSet::<Vec<u8>>::from_iter((0..64).map(of_seed)).len()
    };
    assert_eq!(orientations("B3/S23"), 8);
    assert_eq!(orientations("WireWorld"), 1);
    assert_eq!(orientations("B2/S34H"), 4);
    assert_eq!(orientations("Langtons-Ant"), 1);
    assert_eq!(orientations("W30"), 1);
}

#[test]
fn a_shuffle_starts_with_one_of_its_openers() {
    let first = |seed| shuffle(seed, None).entry().clone();
    assert!((0..12).map(first).all(|entry| entry.is_an_opener()));
    assert!(HashSet::<String>::from_iter((0..12).map(|seed| first(seed).name())).len() > 2);
}

#[test]
fn copies_start_out_of_phase_in_the_show_and_as_they_are_in_an_export() {
    // The pulsar's three phases have 48, 56 and 72 cells.
    let text = "size = '120x120'\n[[place]]\npreset = 'pulsar'\ncopies = 12";
    let exported = preset(text).start(Size::new(120, 120), 1).unwrap();
    let shown = scene(&playing(in_order(&[text], 1))).start.opening.clone();
    assert_eq!(exported.population(), 12 * 48);
    assert!(shown.population() > 12 * 48);
    let in_a_period = (0..3).map(|steps| shown.after(steps).unwrap().population());
    assert_eq!(in_a_period.sum::<u64>(), 12 * (48 + 56 + 72));
}

#[test]
fn copies_that_are_out_of_phase_still_keep_clear_of_each_other() {
    for (name, period) in [
        ("blossoms", 5520),
        ("oscillators", 120),
        ("shoal", 3),
        ("migration", 4),
        ("spaceships", 4),
    ] {
        for seed in 0..8 {
            let mut saver = playing(in_order(&[name], seed).with_final_seeds());
            saver.screenshot(Size::new(1920, 1080));
            let opening = &scene(&saver).start.opening;
            assert_eq!(
                opening.after(10 * period).unwrap().population(),
                opening.population(),
                "{name} {seed}"
            );
        }
    }
}
