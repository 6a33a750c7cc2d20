"""The commands of lifereel.exe that open windows, and one that does not."""

import subprocess

from desk import (
    BUILT,
    CHALK_BACKGROUND,
    CHALK_CELL,
    DESKTOP,
    LIFEREEL,
    MONITORS,
    Desk,
    Program,
    colours,
    colours_in,
    eventually,
    focus,
    inside,
    screenshot,
    sees,
    sees_it_carry_on,
    xdotool,
)

BLACK = 0x000000
EMPTY_TILE = 0x3C373C


class Fullscreen(Desk):
    def cover(self, flag: str = "--fullscreen") -> Program:
        saver = self.start(LIFEREEL, f"saver pulsar --theme chalk --seed 1 {flag}")
        for monitor in MONITORS:
            sees(
                "the monitor is covered in chalk",
                monitor,
                lambda seen: seen[CHALK_CELL] > 1000 and seen[CHALK_BACKGROUND] > 1000 and not seen[DESKTOP],
            )
        return saver

    def test_the_monitors_are_covered_to_the_pixel(self) -> None:
        self.cover()
        whole = screenshot()
        covered = sum((right - left) * (bottom - top) for left, top, right, bottom in MONITORS)
        self.assertEqual(colours(whole)[DESKTOP], whole.width * whole.height - covered)

    def test_any_input_on_the_second_monitor_ends_it(self) -> None:
        for touch in ["click 1", "click 3", "click 4", "key shift", "key alt", "mousemove 1700 400"]:
            with self.subTest(touch):
                xdotool("mousemove 1500 300")
                saver = self.cover()
                sees_it_carry_on(MONITORS[1], frames=12)
                xdotool(touch)
                self.ends(saver)

    def test_a_key_held_since_the_launch_and_a_bumped_desk_do_not_end_it(self) -> None:
        self.start(BUILT / "dialog.exe")
        focus("^dialog$")
        self.addCleanup(xdotool, "keyup x")
        xdotool("keydown x")
        saver = self.cover()
        xdotool("mousemove_relative 3 3")
        sees_it_carry_on(MONITORS[0], frames=12)
        xdotool("keyup x")
        sees_it_carry_on(MONITORS[0])
        self.assertIsNone(saver.poll())
        xdotool("key x")
        self.ends(saver)

    def test_only_escape_ends_a_kiosk(self) -> None:
        saver = self.cover("--kiosk")
        xdotool("key x alt mousemove 1500 300 click 1")
        sees_it_carry_on(MONITORS[1], frames=4)
        self.assertIsNone(saver.poll())
        xdotool("key Escape")
        self.ends(saver)


class Windowed(Desk):
    def preview(self) -> tuple[Program, str]:
        (self.folder / "x.rle").write_text("5o!")
        preview = self.start(LIFEREEL, "preview x.rle --cell 20 --no-grid")
        window = focus("x - lifereel")
        self.sees_cells(window, 5)
        return preview, window

    def sees_cells(self, window: str, count: int, side: int = 20) -> None:
        # The window may still be on its way to its place.
        what = f"there are {count} cells of {side} pixels"
        eventually(what, lambda: colours(screenshot(inside(window)))[BLACK] == count * side**2)

    def test_the_preview_steps_zooms_saves_and_closes(self) -> None:
        preview, window = self.preview()
        xdotool("key --delay 0 ctrl+q Right Right Left")
        self.sees_cells(window, 9)
        xdotool(f"mousemove --window {window} 320 210 click 4")
        self.sees_cells(window, 9, side=25)
        xdotool("key s")
        self.assertEqual(colours_in(self.saved("x-1.png"))[BLACK], 9 * 25**2)
        xdotool("key alt+F4")
        self.ends(preview)

    def test_f_fills_the_monitor_and_gives_the_window_back(self) -> None:
        self.start(LIFEREEL, "saver pulsar")
        window = focus("lifereel")
        # The window manager would undo a resize that came while it was still placing the window.
        sees_it_carry_on(inside(window), frames=6)
        before = inside(window)
        xdotool("key f")
        eventually("the window fills its monitor", lambda: inside(window) == (0, 0, 1280, 900))
        xdotool("key f")
        eventually("the window is back", lambda: inside(window) == before)

    def test_a_still_picture_comes_back_after_being_minimised(self) -> None:
        _, window = self.preview()
        xdotool(f"windowminimize --sync {window}")
        sees("the window is gone", None, lambda seen: set(seen) == {DESKTOP})
        xdotool(f"windowactivate --sync {window}")
        self.sees_cells(window, 5)

    def test_letter_keys_work_on_a_russian_layout(self) -> None:
        self.addCleanup(subprocess.run, ["setxkbmap", "us"], check=True)
        # Wine names keys as Windows does only if a Latin layout comes first.
        subprocess.run(["setxkbmap", "us,ru"], check=True)
        preview, _ = self.preview()
        # These are on the keys of S and Q, and xdotool switches to the layout that has them.
        xdotool("key Cyrillic_yeru")
        self.saved("x-1.png")
        xdotool("key Cyrillic_shorti")
        self.ends(preview)

    def test_instant_clicks_and_keys_keep_their_order_and_their_cells_after_a_resize(self) -> None:
        game = self.start(LIFEREEL, "play --size 20x20 --cell 30 --tiles 50")
        window = focus("rock, paper")
        sees("the game is drawn", inside(window), lambda seen: len(seen) > 10)
        xdotool(f"windowsize --sync {window} 687 444")
        left, top, _, _ = inside(window)
        beside_the_board = (left + 420, top + 2, left + 560, top + 8)
        sees("the board has shrunk", beside_the_board, lambda seen: EMPTY_TILE not in seen)

        def click(row: int, col: int) -> str:
            return f"mousemove {left + col * 20 + 10} {top + row * 20 + 10} mousedown 1 mouseup 1"

        turns = (f"{click(0, col)} keydown --delay 0 u keyup --delay 0 u {click(19, col)}" for col in range(20))
        xdotool(f"{' '.join(turns)} key --delay 0 s Escape")
        self.assertIn("pink 7\nyellow 7\nblue 6\n", self.ends(game))
        self.assertIn("....\nABCABCABCABCABCABCAB\n", self.lifereel("export output/game-1.toml -o -"))

    def test_a_large_game_opens_no_larger_than_the_monitor(self) -> None:
        self.start(LIFEREEL, "play --size 150x120")
        left, top, right, bottom = inside(focus("rock, paper"))
        self.assertLess(right - left, 1280)
        self.assertLess(bottom - top, 900)

    def test_an_export_has_the_themes_colours(self) -> None:
        self.lifereel("export pulsar --theme chalk -o pulsar.gif")
        seen = colours_in(self.folder / "pulsar.gif")
        self.assertGreater(seen[CHALK_CELL], 1000)
        self.assertGreater(seen[CHALK_BACKGROUND], seen[CHALK_CELL])
