use std::fs;

use tempfile::TempDir;

use super::families::Family;
use super::starter::Wish;
use super::*;
use crate::core::base::{Error, Point};
use crate::core::show::Key;
use crate::core::show::test_driver::{TestDriver, UNPAINTED};
use crate::platform::status::Status;

/// The window, and the file that it changes.
struct Desk {
    window: SettingsWindow,
    folder: TempDir,
}

impl Desk {
    /// The settings may list `mine`, a folder of 40 patterns.
    fn with(settings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("mine")).unwrap();
        for number in 10..50 {
            fs::write(folder.path().join(format!("mine/{number}.rle")), "3o!").unwrap();
        }
        let path = folder.path().join("config.toml");
        fs::write(&path, settings).unwrap();
        let mut window = SettingsWindow::new(Config::read(&path));
        window.screenshot(WINDOW);
        Self { window, folder }
    }

    fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.window.send(&[Input::Key(key)]);
        }
    }

    fn pixels_of(&self, control: Control) -> Rect {
        let layout = &self.window.layout;
        layout.place(control).scaled(layout.scale)
    }

    fn click(&mut self, control: Control) {
        self.window.layout.reveal(control);
        let middle = self.pixels_of(control).centre();
        self.window.send(&[Input::Press(middle), Input::Release]);
    }

    fn tick(&mut self, control: Control) {
        let layout = &mut self.window.layout;
        layout.reveal(control);
        let tick_box = layout::tick_box(layout::label(control, layout.place(control)));
        let middle = tick_box.scaled(layout.scale).centre();
        self.window.send(&[Input::Press(middle), Input::Release]);
    }

    fn scene(&self, name: &str) -> Control {
        let mut scenes = self.window.form.scenes.iter();
        Control::Scene(scenes.position(|scene| scene.item.name() == name).unwrap())
    }

    /// The file, once the changes that were asked for have been made.
    fn saved(&mut self) -> String {
        let path = self.folder.path().join("config.toml");
        for change in self.window.changes.drain(..) {
            change.save(&path).unwrap();
        }
        fs::read_to_string(path).unwrap()
    }

    fn shows(&mut self, color: Color) -> bool {
        self.window.is_stale = true;
        self.window.picture_now(WINDOW).values().contains(&color)
    }
}

#[test]
fn a_click_on_a_box_ticks_and_any_other_only_shows_at_any_size_of_window() {
    for size in [WINDOW, Size::new(700, 400), Size::new(3000, 1300)] {
        let settings = "themes = ['moss'] # green";
        let mut desk = Desk::with(settings);
        desk.window.screenshot(size);
        desk.click(desk.scene("soup"));
        desk.click(Control::Theme(1));
        assert_eq!(Control::Scene(desk.window.sample_scene), desk.scene("soup"));
        assert_eq!(desk.window.sample_theme, 1);
        assert_eq!(desk.saved(), settings);

        desk.tick(desk.scene("soup"));
        desk.tick(desk.scene("acorn"));
        desk.tick(Control::Theme(1));
        assert_eq!(
            desk.saved(),
            "themes = ['moss', \"ember\"] # green\nexclude = [\"soup\"]\nscenes = [\"built-in\", \"acorn\"]\n"
        );
        desk.click(Control::Done);
        assert!(desk.window.has_quit());
    }
}

#[test]
fn all_and_none_tick_a_family_or_every_scene() {
    let mut desk = Desk::with("");
    let played = |desk: &mut Desk| {
        desk.saved();
        let config = Config::read(&desk.folder.path().join("config.toml"));
        let entries = config::Finder::new(&config, Default::default()).configured();
        Vec::from_iter(entries.iter().map(config::Entry::name))
    };
    desk.click(Control::None(None));
    assert_eq!(played(&mut desk), [""; 0]);
    desk.click(Control::All(Some(Family::Machines)));
    assert_eq!(
        played(&mut desk),
        ["circuit", "ants", "rule-30", "turmites"]
    );
    desk.click(Control::All(None));
    assert_eq!(played(&mut desk).len(), desk.window.form.scenes.len());
}

#[test]
fn lessons_and_paper_are_offered_only_to_somebody_who_has_them() {
    for (settings, is_offered) in [
        ("", false),
        ("scenes = ['prelab']\nthemes = ['paper']", true),
    ] {
        let form = Desk::with(settings).window.form;
        assert_eq!(
            form.scenes
                .iter()
                .any(|scene| scene.item.name() == "prelab"),
            is_offered
        );
        assert_eq!(
            form.themes.iter().any(|theme| theme.item.name == "paper"),
            is_offered
        );
    }
}

#[test]
fn the_keys_alone_change_everything() {
    use Key::*;
    let mut desk = Desk::with("# Mine.");
    desk.press(&[
        Right,
        Char(' '),
        Tab,
        Enter,
        Tab,
        Left,
        Left,
        Down,
        Left,
        Down,
        Left,
        Down,
        Right,
        Right,
        Enter,
    ]);
    desk.press(&[Tab, Tab, Tab, Enter, Tab, Right, Tab, Enter]);
    assert_eq!(
        desk.saved(),
        "# Mine.\nexclude = [\"inkblot\"]\n\
         themes = [\"ember\", \"ocean\", \"orchid\", \"moss\", \"neon\", \"gilt\", \"coral\", \"onyx\"]\n\
         pace = 0.5\nbrightness = 0.9\nscene-time = 60\nclock = true\nidle-after = 180\n"
    );
    assert_eq!(
        desk.window.starter.wishes,
        [Wish::TurnOn(120), Wish::SetWait(180), Wish::TryIt]
    );
}

#[test]
fn a_scene_time_that_is_given_up_leaves_its_comments() {
    let mut desk = Desk::with("# Short.\nScene_Time = 45 # For now.\npace = 2\n");
    desk.window
        .focus(Control::Slider(Slider::SceneTime))
        .unwrap();
    desk.press(&[Key::Right]);
    assert_eq!(
        desk.saved(),
        "# Short.\nScene_Time = 60 # For now.\npace = 2\n"
    );
    desk.press(&[Key::Right]);
    assert_eq!(desk.saved(), "pace = 2\n# Short.\n# For now.\n");
}

#[test]
fn the_switch_moves_at_once_and_goes_back_if_the_system_refuses() {
    let mut desk = Desk::with("");
    let report = |outcome| Report {
        outcome,
        status: Status {
            wait: 600,
            wait_set_in: Some("a policy"),
            ..Status::default()
        },
    };
    desk.click(Control::StartWhenIdle);
    desk.window.hear(report(None));
    assert!(desk.window.starter.is_on());
    desk.window.hear(report(Some(Err(Error::new("refused")))));
    assert!(!desk.window.starter.is_on());
    assert!(desk.shows(panel::TROUBLE));
    desk.click(Control::Slider(Slider::Wait));
    assert_eq!((desk.window.form.wait(), desk.saved().as_str()), (600, ""));
}

#[test]
fn a_dragged_slider_follows_the_pointer_until_it_is_let_go() {
    let mut desk = Desk::with("pace = 1.0");
    let middle = desk.pixels_of(Control::Slider(Slider::Pace)).centre();
    let far_right = Input::Pointer(Point::new(0, 5000));
    desk.window.send(&[
        Input::Press(middle),
        far_right,
        Input::Release,
        Input::Pointer(middle),
    ]);
    assert_eq!(desk.saved(), "pace = 4.0\n");
}

#[test]
fn a_long_list_scrolls_by_the_wheel_and_follows_the_focus() {
    let mut desk = Desk::with("scenes = ['built-in', 'mine']");
    let last = desk.scene("49");
    let is_in_sight = |desk: &Desk| !desk.window.layout.in_sight(last).is_empty();
    assert!(!is_in_sight(&desk));
    desk.window.send(&[Input::Wheel(-99, Point::ORIGIN)]);
    assert!(is_in_sight(&desk));
    desk.tick(last);
    assert!(desk.saved().contains("49.rle"));
    desk.tick(last);
    assert!(desk.saved().ends_with("exclude = []\n"));
    for _ in 0..40 {
        desk.window.input(Input::Key(Key::Up)).unwrap();
    }
    assert_eq!(desk.window.layout.scroll, 0);
    let [bar, _] = desk.window.layout.scroll_bar();
    desk.window.send(&[
        Input::Press(bar.corner()),
        Input::Pointer(Point::new(5000, 0)),
    ]);
    assert!(is_in_sight(&desk));
}

#[test]
fn the_last_theme_stays_ticked() {
    let settings = "themes = ['aurora']";
    let mut desk = Desk::with(settings);
    desk.tick(Control::Theme(0));
    assert_eq!(desk.saved(), settings);
    assert!(desk.window.notice.words().is_some());
}

#[test]
fn each_scene_in_sight_has_a_picture_of_its_own() {
    let desk = Desk::with("");
    let picture = |index| desk.window.thumbnails.picture(index, layout::THUMBNAIL);
    let pictures = Vec::from_iter((0..12).map(|index| picture(index).unwrap()));
    assert!(pictures.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(picture(40).is_none());
}

#[test]
fn the_preview_shows_the_focused_theme_at_the_chosen_brightness() {
    let mut desk = Desk::with("scenes = ['pulsar']\nthemes = ['ember']\nbrightness = 0.6");
    desk.press(&[Key::Tab, Key::Right]);
    desk.window.wait(3.0);
    let ocean = Color(0x020814);
    assert!(desk.shows(Color::BLACK.mix(ocean, 0.6)));
    desk.press(&[
        Key::Tab,
        Key::Tab,
        Key::Right,
        Key::Right,
        Key::Right,
        Key::Right,
    ]);
    assert!(desk.shows(ocean));
}

#[test]
fn a_broken_file_is_shown_and_a_broken_scene_does_not_close_the_window() {
    assert!(Desk::with("pace = fast").shows(overlay::ERROR_COLOR));
    let mut desk = Desk::with("scenes = ['built-in', 'mine/10.rle']");
    fs::write(desk.folder.path().join("mine/10.rle"), "3o%!").unwrap();
    desk.window.focus(desk.scene("10")).unwrap();
    desk.window.finish_work();
    assert_eq!(desk.window.rest(), IDLE);
    assert!(!desk.window.has_quit());
}

#[test]
fn a_window_of_any_size_is_painted_all_over() {
    let mut desk = Desk::with("");
    for size in [
        Size::new(1, 1),
        Size::new(3, 500),
        Size::new(900, 20),
        WINDOW,
    ] {
        assert!(
            !desk.window.screenshot(size).values().contains(&UNPAINTED),
            "{size}"
        );
    }
}

#[test]
fn it_has_the_habits_of_every_window() {
    let mut desk = Desk::with("");
    desk.press(&[Key::Char(' '), Key::Char('?'), Key::Escape, Key::F11]);
    assert!(!desk.window.is_animating() && !desk.window.shows_keys);
    assert!(matches!(
        desk.window.requests()[..],
        [Request::ToggleFullscreen(_)]
    ));
    desk.press(&[Key::Escape]);
    assert!(desk.window.has_quit());
}
