"""Hands and eyes for Windows programs, on the display and in the Wine prefix that `.ci/wine` sets up."""

import os
import shlex
import subprocess
import tempfile
import time
import unittest
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PIL import Image, ImageGrab

T = TypeVar("T")
Box = tuple[int, int, int, int]
Program = subprocess.Popen[str]

WINE = os.environ["WINE"]
BUILT = Path(os.environ["BUILT"])
PACKAGE = Path(os.environ["PACKAGE"])
LIFEREEL = PACKAGE / "lifereel.exe"
(HOME,) = (user for user in Path(os.environ["WINEPREFIX"], "drive_c/users").iterdir() if user.name != "Public")
SCR = HOME / "AppData/Local/lifereel/lifereel.scr"

# These are the two monitors, and the colour of the bare desktop.
MONITORS = [(0, 0, 1280, 900), (1280, 100, 1920, 580)]
DESKTOP = 0xFE01FD

CHALK_BACKGROUND = 0x14171A
CHALK_CELL = 0xF4F4EE

# This is generous, because a busy machine must not fail a test. Only a real failure waits it out.
WAIT_LIMIT = 60
POLL_INTERVAL = 0.05


def eventually(what: str, look: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + WAIT_LIMIT
    while not (found := look()):
        if time.monotonic() > deadline:
            screenshot().save(BUILT / f"never {what}.png")
            raise AssertionError(f"gave up waiting until {what}; there is a screenshot in {BUILT}")
        time.sleep(POLL_INTERVAL)
    return found


def screenshot(box: Box | None = None) -> Image.Image:
    return ImageGrab.grab(box, xdisplay=os.environ["DISPLAY"])


def colours(picture: Image.Image) -> Counter[int]:
    """How many pixels have each colour, as 0xRRGGBB."""
    found = picture.convert("RGB").getcolors(picture.width * picture.height) or []
    return Counter({int.from_bytes(bytes(colour)): count for count, colour in found})


def colours_in(path: Path) -> Counter[int]:
    with Image.open(path) as picture:
        return colours(picture)


def sees(what: str, box: Box | None, is_it: Callable[[Counter[int]], bool]) -> None:
    eventually(what, lambda: is_it(colours(screenshot(box))))


def sees_it_carry_on(box: Box, frames: int = 2) -> None:
    """Waits until a moving show has dealt with what came before. The first frame may have been under way."""
    for _ in range(frames):
        before = screenshot(box)
        eventually("a new frame is drawn", lambda before=before: screenshot(box) != before)


def output(line: str) -> str:
    return subprocess.run(shlex.split(line), capture_output=True, text=True, check=False).stdout


def xdotool(commands: str) -> None:
    subprocess.run(["xdotool", *commands.split()], check=True)


def focus(title: str) -> str:
    """Waits for a window whose title matches, and gives it the keyboard."""
    search = f"xdotool search --onlyvisible --name '{title}'"
    window = eventually(f"'{title}' opens", lambda: output(search).split())[0]
    xdotool(f"windowactivate --sync {window}")
    return window


def inside(window: str) -> Box:
    lines = (line.strip().partition(": ") for line in output(f"xwininfo -id {window}").splitlines())
    facts = {name: value for name, _, value in lines}
    left = int(facts["Absolute upper-left X"])
    top = int(facts["Absolute upper-left Y"])
    return left, top, left + int(facts["Width"]), top + int(facts["Height"])


class Desk(unittest.TestCase):
    """A test with an empty folder, whose programs do not outlive it."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = os.environ | {"LIFEREEL_CONFIG": f"Z:{self.folder}/config.toml"}
        xdotool("mousemove 640 450")
        sees("the desktop is bare", None, lambda seen: set(seen) == {DESKTOP})

    def start(self, program: Path | str, arguments: str = "") -> Program:
        command = [WINE, str(program), *shlex.split(arguments)]
        pipe = subprocess.PIPE
        running = subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdout=pipe, stderr=pipe, text=True, errors="replace"
        )
        self.enterContext(running)
        self.addCleanup(running.kill)
        return running

    def ends(self, program: Program, status: int = 0) -> str:
        """Waits for a program to end, and gives all that it printed."""
        eventually("the program ends", lambda: program.poll() is not None)
        printed = "".join(program.communicate(timeout=WAIT_LIMIT))
        self.assertEqual(program.returncode, status, printed)
        return printed

    def lifereel(self, arguments: str, status: int = 0) -> str:
        return self.ends(self.start(LIFEREEL, arguments), status)

    def saved(self, name: str) -> Path:
        path = self.folder / "output" / name
        eventually(f"{name} is saved", lambda: path.exists() and path.stat().st_size > 0)
        return path
