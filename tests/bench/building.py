"""The first build, beside that of an earlier release."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from harness import Bench, no_slower

EARLIER = "2e5f7fe"
ROUNDS = 3
ROOT = Path(__file__).resolve().parents[2]


def seconds_to_build(bench: Bench, commit: str) -> float:
    """From a new clone, with the crates already fetched."""
    clone = tempfile.mkdtemp(dir=bench.folder)
    bench.run(["git", "clone", "--quiet", "--no-checkout", str(ROOT), clone])
    bench.run(["git", "-C", clone, "checkout", "--quiet", commit])
    environment = os.environ | {"CARGO_TARGET_DIR": "target"}
    subprocess.run(["cargo", "fetch", "--quiet", "--locked"], cwd=clone, check=True)
    start = time.perf_counter()
    subprocess.run(["cargo", "build", "--quiet", "--locked", "--release"], cwd=clone, env=environment, check=True)
    return time.perf_counter() - start


def run(bench: Bench) -> None:
    theirs, ours = [], []
    for _ in range(ROUNDS):
        theirs.append(seconds_to_build(bench, EARLIER))
        ours.append(seconds_to_build(bench, "HEAD"))
    no_slower("a first `cargo build --release`", f"commit {EARLIER}", theirs, ours, 0.85)
