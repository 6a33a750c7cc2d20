"""What the default show looks like to a viewer, and whether it flashes. The Rust tests in `survey.rs` play it."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

from harness import Bench, row

SURVEY = ["cargo", "test", "--release", "--locked", "--lib", "--"]
PACES = ["0.25", "0.35", "0.5", "0.7", "1", "1.4", "2", "3", "4"]


def survey(test: str, **settings: str) -> list[dict[str, str]]:
    """The figures of each line that the test prints. It fails where a goal is missed, but prints them first."""
    environment = os.environ | {f"SURVEY_{name.upper()}": value for name, value in settings.items()}
    command = [*SURVEY, f"survey::{test}", "--ignored", "--nocapture"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    lines = [line.split() for line in done.stdout.splitlines() if line.startswith(("hour ", "scene ", "look "))]
    assert "test result" in done.stdout and lines, done.stderr
    return [dict(word.split("=") for word in words if "=" in word) for words in lines]


def at_most(work: str, share: float, goal: float) -> None:
    row(work, "", f"{share:.1%}", "", f"{goal:.0%}", share <= goal)


def run_looks(_: Bench) -> None:
    for look in survey("each_look"):
        work = f"a frame of {look['name']}: `{look['scene']}` at {look['screen']}"
        ratio = float(look["frame"]) / float(look["fill"])
        print(f"| {work} | a fill, {look['fill']} ms | {look['frame']} ms | {ratio:.1f}x the time | | |")


def run_hour(_: Bench) -> None:
    for mode, economy in [("", "false"), (", with `--economy`", "true")]:
        [hour] = survey("an_hour_of_the_default_show", economy=economy)
        at_most(f"looks with under 5% of the screen lit{mode}", float(hour["empty"]), 0.15)
        at_most(f"looks with change in under a quarter of the tiles{mode}", float(hour["still"]), 0.15)
        life = float(hour["life"])
        row(f"looks at Life itself{mode}", "", f"{life:.1%}", "", "a third", life >= 1 / 3)


def run_flashes(_: Bench) -> None:
    def worst(pace: str) -> float:
        return max(float(scene["flashing"]) for scene in survey("each_scene", pace=pace, seconds="15"))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for pace, share in zip(PACES, pool.map(worst, PACES), strict=True):
            at_most(f"the most of a field that flashes, at pace {pace}", share, 0.25)
