"""Golly's command-line program as a peer, at whichever of its algorithms is fastest for the work."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from harness import Bench

PROGRAM = str(Path(shutil.which(os.environ.get("BGOLLY", "bgolly")) or "bgolly").absolute())
ALGORITHMS = ["HashLife", "QuickLife", "Generations", "Larger than Life", "RuleLoader"]

# Once one algorithm has finished, another is stopped when it has taken this many times as long.
MAX_SLOWDOWN = 2
# Until then, each is given this many seconds, and then twice as many.
FIRST_TIMEOUT = 2


def version() -> str:
    banner = subprocess.run([PROGRAM], capture_output=True, text=True).stdout
    found = re.search(r"bgolly \S+", banner)
    return found.group() if found else "bgolly"


def folder(name: str) -> Path:
    """Golly's `Patterns` or `Rules`, which lie beside a bgolly that was built from source."""
    beside = Path(PROGRAM).with_name(name)
    return beside if beside.is_dir() else Path("/usr/share/golly") / name


def command(algorithm: str, source: str, steps: int, output: str) -> list[str]:
    """All the steps are asked for at once, which lets a hashing algorithm take them in one jump."""
    options = ["-a", algorithm, "-s", f"{folder('Rules')}/", "-i", str(steps), "-m", str(steps)]
    return [PROGRAM, "-q", "-q", *options, "-o", output, source]


def fastest(bench: Bench, source: str, steps: int, output: str) -> str:
    """The name of the best algorithm."""
    times: dict[str, float] = {}
    limit: float = FIRST_TIMEOUT
    while not times:
        assert limit < 1000, f"bgolly cannot run {source}"
        for algorithm in ALGORITHMS:
            seconds = bench.seconds_if_it_works(command(algorithm, source, steps, output), limit)
            if seconds is not None:
                times[algorithm] = seconds
                limit = min(limit, MAX_SLOWDOWN * seconds)
        limit *= 2
    return min(times, key=lambda algorithm: times[algorithm])
