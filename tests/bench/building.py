"""The first build, beside that of an earlier release."""

import os
import subprocess
import time
from pathlib import Path

from harness import Bench, no_slower

EARLIER = "2e5f7fe"
ROOT = Path(__file__).resolve().parents[2]


def seconds_to_build(bench: Bench, commit: str) -> float:
    """From a new clone, with the crates already fetched."""
    clone = bench.folder / f"clone of {commit}"
    bench.run(["git", "clone", "--quiet", "--no-checkout", str(ROOT), str(clone)])
    bench.run(["git", "-C", str(clone), "checkout", "--quiet", commit])
    environment = os.environ | {"CARGO_TARGET_DIR": "target"}
    subprocess.run(["cargo", "fetch", "--quiet", "--locked"], cwd=clone, check=True)
    start = time.perf_counter()
    subprocess.run(["cargo", "build", "--quiet", "--locked", "--release"], cwd=clone, env=environment, check=True)
    return time.perf_counter() - start


def run(bench: Bench) -> None:
    theirs, ours = ([seconds_to_build(bench, commit)] for commit in [EARLIER, "HEAD"])
    no_slower("a first `cargo build --release`", f"commit {EARLIER}", theirs, ours, 0.85)
