"""The three modes of lifereel.scr."""

from collections import Counter

from desk import (
    BUILT,
    CHALK_BACKGROUND,
    CHALK_CELL,
    DESKTOP,
    LIFEREEL,
    MONITORS,
    SCR,
    Desk,
    Program,
    focus,
    inside,
    output,
    sees,
    xdotool,
)

# These are the colours of dialog.c.
DIALOG = 0x0000FF
LITTLE_MONITOR = 0x00FF00


def is_a_scene(seen: Counter[int]) -> bool:
    is_covered = not seen.keys() & {DESKTOP, DIALOG, LITTLE_MONITOR}
    return is_covered and seen[CHALK_CELL] > 100 and seen[CHALK_BACKGROUND] > 100


class Screensaver(Desk):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "config.toml").write_text('scenes = ["pulsar"]\nthemes = ["chalk"]\n')
        self.lifereel("install")
        self.addCleanup(self.lifereel, "uninstall")

    def preview(self, switch: str) -> tuple[Program, Program]:
        dialog = self.start(BUILT / "dialog.exe")
        assert dialog.stdout
        handle = dialog.stdout.readline().strip()
        focus("^dialog$")
        sees("the little monitor is empty", None, lambda seen: seen[LITTLE_MONITOR] == 152 * 112)
        saver = self.start(SCR, switch + handle)
        self.sees_the_little_monitor_filled(152, 112)
        return dialog, saver

    def sees_the_little_monitor_filled(self, width: int, height: int) -> None:
        left, top, right, bottom = dialog = inside(focus("^dialog$"))
        sees("the preview is drawn", (left + 20, top + 20, left + 20 + width, top + 20 + height), is_a_scene)
        rest = (right - left) * (bottom - top) - width * height
        sees("the rest of the dialog is untouched", dialog, lambda seen: seen[DIALOG] == rest)

    def test_only_the_exe_has_a_console(self) -> None:
        self.assertIn("(Windows CUI)", output(f"x86_64-w64-mingw32-objdump -p '{LIFEREEL}'"))
        self.assertIn("(Windows GUI)", output(f"x86_64-w64-mingw32-objdump -p '{SCR}'"))

    def test_s_covers_both_monitors_until_a_key(self) -> None:
        saver = self.start(SCR, "/S")
        for monitor in MONITORS:
            sees("the monitor has a scene", monitor, is_a_scene)
        xdotool("key x")
        self.ends(saver)

    def test_s_is_understood_after_a_path_with_a_space_and_no_quotes(self) -> None:
        copy = self.folder / "Jo Ann" / "lifereel.scr"
        copy.parent.mkdir()
        copy.write_bytes(SCR.read_bytes())
        saver = self.start(BUILT / "launch.exe", f"'Z:{copy} /s'")
        sees("the monitor has a scene", MONITORS[0], is_a_scene)
        xdotool("key x")
        self.ends(saver)

    def test_try_it_works_from_the_screensaver_s_own_settings(self) -> None:
        settings = self.start(SCR, "/c")
        window = focus("settings")
        sees("the settings are drawn", inside(window), lambda seen: seen[CHALK_CELL] > 100)
        xdotool(f"mousemove --window {window} 1056 27 click 1")
        sees("the second monitor has a scene", MONITORS[1], is_a_scene)
        xdotool("key x")
        sees("the second monitor is bare", MONITORS[1], lambda seen: set(seen) == {DESKTOP})
        focus("settings")
        xdotool("key Escape")
        self.ends(settings)

    def test_p_fills_the_little_monitor_and_ends_with_it(self) -> None:
        dialog, saver = self.preview("/p ")
        xdotool("key g")
        self.sees_the_little_monitor_filled(304, 224)
        xdotool("key d")
        self.ends(saver)
        self.assertIsNone(dialog.poll())

    def test_p_ends_when_the_dialog_is_killed(self) -> None:
        dialog, saver = self.preview("-P:")
        dialog.kill()
        self.ends(saver)

    def test_p_with_no_such_window_fails_with_no_box(self) -> None:
        self.assertIn("there is no window 12345678", self.ends(self.start(SCR, "/p 12345678"), 1))

    def test_c_and_no_argument_open_the_settings(self) -> None:
        for arguments in ["/c", "/C:65570", ""]:
            settings = self.start(SCR, arguments)
            sees("the settings are drawn", inside(focus("settings")), lambda seen: seen[CHALK_CELL] > 100)
            xdotool("key Escape")
            self.ends(settings)

    def test_a_wrong_argument_is_refused_in_a_box(self) -> None:
        saver = self.start(SCR, "/x")
        sees("the box is drawn", inside(focus("lifereel: error")), lambda seen: len(seen) > 10)
        xdotool("key Return")
        self.assertIn("give /s", self.ends(saver, 2))
