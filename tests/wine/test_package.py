"""The zip, used as its read-me says."""

import re

from PIL import Image

from desk import (
    BUILT,
    CHALK_CELL,
    DESKTOP,
    LIFEREEL,
    MONITORS,
    PACKAGE,
    SCR,
    Desk,
    eventually,
    focus,
    inside,
    output,
    sees,
    xdotool,
)

GALLERY = 0x121317

# Every Windows 10 has these, and the API sets whose names begin with "api-ms-win-core-".
SYSTEM_LIBRARIES = {
    "advapi32",
    "bcryptprimitives",
    "combase",
    "dwmapi",
    "gdi32",
    "imm32",
    "kernel32",
    "msvcrt",
    "ntdll",
    "oleaut32",
    "powrprof",
    "shell32",
    "user32",
    "userenv",
}


class Package(Desk):
    def test_it_needs_only_windows_own_libraries(self) -> None:
        self.assertEqual(list(PACKAGE.rglob("*.dll")), [])
        headers = output(f"x86_64-w64-mingw32-objdump -p '{LIFEREEL}'").lower()
        needed = set(re.findall(r"dll name: (\S+)\.dll", headers))
        self.assertIn("kernel32", needed)
        self.assertEqual({name for name in needed - SYSTEM_LIBRARIES if not name.startswith("api-ms-win-core-")}, set())

    def test_the_read_me_makes_a_handout(self) -> None:
        for arguments in re.findall(r"^    lifereel (export .*)", (PACKAGE / "README.txt").read_text(), re.MULTILINE):
            self.lifereel(arguments)
        for name in ["worksheet.pdf", "key.pdf"]:
            self.assertTrue((self.folder / name).read_bytes().startswith(b"%PDF"), name)
        with Image.open(self.saved("prelab.gif")) as animation:
            self.assertEqual(animation.n_frames, 8)

    def test_install_copies_its_screensaver_unchanged(self) -> None:
        self.lifereel("install")
        self.addCleanup(self.lifereel, "uninstall")
        self.assertTrue((PACKAGE / "lifereel.scr").read_bytes() == SCR.read_bytes())

    def test_the_program_alone_makes_the_same_screensaver(self) -> None:
        alone = self.folder / "lifereel.exe"
        alone.write_bytes(LIFEREEL.read_bytes())
        self.ends(self.start(alone, "install"))
        self.addCleanup(self.lifereel, "uninstall")
        packaged = (PACKAGE / "lifereel.scr").read_bytes()
        checksum = int.from_bytes(packaged[0x3C:0x40], "little") + 88
        self.assertTrue(packaged[:checksum] + bytes(4) + packaged[checksum + 4 :] == SCR.read_bytes())

    def test_both_have_an_icon_a_version_and_a_manifest(self) -> None:
        version = self.lifereel("--version").split()[1]
        for program in [LIFEREEL, PACKAGE / "lifereel.scr"]:
            self.assertIn("type=group_icon", output(f"wrestool --list '{program}'"))
            self.assertIn("PerMonitorV2", output(f"wrestool --extract --raw --type=24 '{program}'"))
            self.assertIn(f"ProductVersion\0{version}".encode("utf-16-le"), program.read_bytes())

    def test_a_double_click_leads_to_the_switch_that_turns_it_on_and_off(self) -> None:
        self.addCleanup(self.lifereel, "uninstall")
        program = self.start(BUILT / "launch.exe", f"Z:{LIFEREEL}")
        window = focus("lifereel settings")
        sees("the settings are drawn", inside(window), lambda seen: seen[GALLERY] > 10_000)
        for is_on in [True, False]:
            xdotool(f"mousemove --window {window} 42 27 click 1")
            eventually("the switch has worked", lambda is_on=is_on: SCR.exists() == is_on)
        xdotool("key Escape")
        self.ends(program)

    def test_its_screensaver_runs_with_no_other_file(self) -> None:
        (self.folder / "config.toml").write_text('scenes = ["pulsar"]\nthemes = ["chalk"]\n')
        alone = self.folder / "lifereel.scr"
        alone.write_bytes((PACKAGE / "lifereel.scr").read_bytes())
        saver = self.start(alone, "/s")
        sees("the monitor is covered", MONITORS[0], lambda seen: seen[CHALK_CELL] > 100 and not seen[DESKTOP])
        xdotool("key x")
        self.ends(saver)
