"""Runs lifereel and its peers in turn on the same work, checks that they agree, and prints ratios.

Start it with `tests/bench/run`, which builds lifereel first. Name groups to run only those.
"""

import os
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import building
import golly
import grading
import pictures
import response
import saver
import show
import stepping
from harness import Bench

GROUPS = {
    "stepping": stepping.run_life,
    "rules": stepping.run_rules,
    "giants": stepping.run_giants,
    "gif": pictures.run_gifs,
    "png": pictures.run_frames,
    "scaling": pictures.run_scaling,
    "saver": saver.run,
    "looks": show.run_looks,
    "show": show.run_hour,
    "flashes": show.run_flashes,
    "response": response.run,
    "check": grading.run,
    "build": building.run,
}


def main() -> None:
    binary, *chosen = sys.argv[1:]
    if unknown := set(chosen) - set(GROUPS):
        sys.exit(f"no group called {', '.join(unknown)}; the groups are {', '.join(GROUPS)}")
    print(f"The peers are {golly.version()}, Pillow {version('pillow')} and lifelib {version('python-lifelib')}.\n")
    print("| work | peer | lifereel | ratio | goal | |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LIFEREEL_CONFIG"] = str(Path(folder) / "config.toml")
        for name in chosen or GROUPS:
            GROUPS[name](Bench(str(Path(binary).resolve()), Path(folder)))


if __name__ == "__main__":
    main()
