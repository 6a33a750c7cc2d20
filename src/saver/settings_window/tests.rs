use std::fs;

use tempfile::TempDir;

use super::*;
use crate::core::show::test_driver::{TestDriver, UNPAINTED};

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
        layout.pixels(layout.place(control).unwrap())
    }

    fn click(&mut self, control: Control) {
        let middle = self.pixels_of(control).centre();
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
fn clicks_tick_scenes_and_themes_at_any_size_of_window() {
    for size in [WINDOW, Size::new(700, 400), Size::new(3000, 1900)] {
        let mut desk = Desk::with("themes = ['moss'] # green");
        desk.window.screenshot(size);
        desk.click(desk.scene("bugs"));
        desk.click(desk.scene("acorn"));
        desk.click(Control::Theme(1));
        assert_eq!(
            desk.saved(),
            "themes = ['moss', \"ember\"] # green\nexclude = [\"bugs\"]\nscenes = [\"built-in\", \"acorn\"]\n"
        );
        desk.click(Control::Done);
        assert!(desk.window.has_quit());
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
        Right,
        Enter,
    ]);
    assert_eq!(
        desk.saved(),
        "# Mine.\nexclude = [\"blossoms\"]\n\
         themes = [\"ember\", \"ocean\", \"orchid\", \"moss\", \"neon\", \"gilt\", \"coral\", \"onyx\"]\n\
         pace = 0.5\nbrightness = 0.9\ncaptions = false\n"
    );
    desk.press(&[Down, Enter]);
    assert!(desk.window.has_quit());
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
    assert_eq!(desk.window.layout.place(last), None);
    desk.window.send(&[Input::Wheel(-99, Point::ORIGIN)]);
    desk.click(last);
    assert!(desk.saved().contains("49.rle"));
    desk.click(last);
    assert!(desk.saved().ends_with("exclude = []\n"));
    desk.press(&[Key::Up; 99]);
    assert_eq!(desk.window.layout.scroll, 0);
}

#[test]
fn the_last_scene_and_the_last_theme_stay_ticked() {
    let settings = "scenes = ['soup']\nthemes = ['aurora']";
    let mut desk = Desk::with(settings);
    desk.click(desk.scene("soup"));
    desk.click(Control::Theme(0));
    assert_eq!(desk.saved(), settings);
    assert!(desk.window.notice.words().is_some());
}

#[test]
fn the_preview_shows_the_focused_theme_at_the_chosen_brightness() {
    let mut desk = Desk::with("scenes = ['pulsar']\nthemes = ['ember']\nbrightness = 0.6");
    desk.press(&[Key::Tab, Key::Right]);
    desk.window.wait(2.0);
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
