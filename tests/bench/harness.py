"""Timing whole processes, and printing a row of the table."""

import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

ROUNDS = 11
# No new round is begun once the rounds have taken this long.
MAX_SECONDS = 40

# The seconds that some work took in each round.
Times = list[float]


def take_turns(*timers: Callable[[], float]) -> list[Times]:
    """The timers take turns, so that a slow spell of the machine hits them all."""
    times: list[Times] = [[] for _ in timers]
    while len(times[0]) < ROUNDS and sum(map(sum, times)) < MAX_SECONDS:
        for timer, its_times in zip(timers, times, strict=True):
            its_times.append(timer())
    return times


@dataclass
class Bench:
    binary: str
    folder: Path

    def run(self, command: list[str]) -> str:
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True, text=True).stdout

    def export(self, arguments: str) -> list[str]:
        return [self.binary, "export", *arguments.split()]

    def seconds(self, command: list[str]) -> float:
        start = time.perf_counter()
        self.run(command)
        return time.perf_counter() - start

    def in_turn(self, *commands: list[str]) -> list[Times]:
        return take_turns(*(partial(self.seconds, command) for command in commands))

    def seconds_if_it_works(self, command: list[str], limit: float) -> float | None:
        """The time of one run, unless it fails or takes more than `limit` seconds."""
        start = time.perf_counter()
        try:
            subprocess.run(command, cwd=self.folder, check=True, capture_output=True, timeout=limit)
        except subprocess.SubprocessError:
            return None
        return time.perf_counter() - start

    def megabytes(self, command: list[str]) -> float:
        """Peak resident memory."""
        self.run(["/usr/bin/time", "-f", "%M", "-o", "peak", *command])
        return int((self.folder / "peak").read_text()) * 1024 / 1e6

    def size(self, pattern: str) -> int:
        return sum(path.stat().st_size for path in self.folder.glob(pattern))


class Ratio:
    """How many times as long some work took as another, round by round."""

    def __init__(self, longer: Times, shorter: Times) -> None:
        self.each = [one / other for one, other in zip(longer, shorter, strict=True)]
        self.median = median(self.each)

    def __str__(self) -> str:
        places = 2 if self.median < 1 else 1
        return f"{self.median:.{places}f}x ({min(self.each):.{places}f} to {max(self.each):.{places}f})"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"


def row(work: str, peer: str, ours: str, ratio: str, goal: str, is_met: bool) -> None:
    print(f"| {work} | {peer} | {ours} | {ratio} | {goal} | {'met' if is_met else 'missed'} |", flush=True)


def faster(work: str, peer: str, theirs: Times, ours: Times, goal: float) -> None:
    ratio = Ratio(theirs, ours)
    peer = f"{peer}, {duration(median(theirs))}"
    row(work, peer, duration(median(ours)), f"{ratio} as fast", f"{goal}x", ratio.median >= goal)


def no_slower(work: str, peer: str, theirs: Times, ours: Times, goal: float) -> None:
    ratio = Ratio(ours, theirs)
    peer = f"{peer}, {duration(median(theirs))}"
    row(work, peer, duration(median(ours)), f"{ratio} the time", f"{goal}x", ratio.median <= goal)


def within(work: str, ours: Times, goal: float) -> None:
    """For work that has no peer."""
    spread = f"{duration(median(ours))} ({duration(min(ours))} to {duration(max(ours))})"
    row(work, "", spread, "", duration(goal), median(ours) <= goal)


def smaller(work: str, peer: str, theirs: int, ours: int, goal: float) -> None:
    ratio = ours / theirs
    row(work, f"{peer}, {theirs:,} B", f"{ours:,} B", f"{ratio:.3f} of the size", f"{goal:.2f}", ratio <= goal)
