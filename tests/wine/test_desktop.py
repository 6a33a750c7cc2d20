"""What Windows desktops differ in: their scale, and their drives."""

import os
from pathlib import Path

from desk import CHALK_CELL, LIFEREEL, Desk, focus, inside, sees, xdotool

DESKTOP_KEY = r"HKCU\Control Panel\Desktop"


class Scaled(Desk):
    def set_dpi(self, dpi: int) -> None:
        self.ends(self.start("reg", f"add '{DESKTOP_KEY}' /v LogPixels /t REG_DWORD /d {dpi} /f"))

    def test_a_window_is_larger_and_its_cells_are_sharp(self) -> None:
        self.addCleanup(self.set_dpi, 96)
        # At 200% the window would be wider than the monitor.
        for dpi, width, cell in [(120, 1075, 25), (192, 1280, 40)]:
            self.set_dpi(dpi)
            preview = self.start(LIFEREEL, "preview blinker --cell 20 --no-grid --theme chalk")
            left, _, right, _ = inside(focus("lifereel"))
            self.assertAlmostEqual(right - left, width, delta=2 if dpi == 120 else 20)
            sees("the cells are larger", None, lambda seen, cell=cell: seen[CHALK_CELL] == 3 * cell * cell)
            xdotool("key Escape")
            self.ends(preview)


class MappedDrive(Desk):
    def test_the_input_is_not_overwritten_under_another_name(self) -> None:
        drive = Path(os.environ["WINEPREFIX"], "dosdevices/m:")
        drive.symlink_to(self.folder)
        self.addCleanup(drive.unlink)
        (self.folder / "x.rle").write_text("3o!")
        for source, target in [("x.rle", "M:/x.rle"), ("M:/x.rle", "x.rle"), ("M:/x.rle", "M:/new/../X.RLE")]:
            self.assertIn("error", self.lifereel(f"export {source} -o {target}", 1))
        self.assertEqual((self.folder / "x.rle").read_text(), "3o!")
