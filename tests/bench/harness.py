"""Timing whole processes, and printing a row of the table."""

import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 11
# No new round is begun once the rounds have taken this long.
MOST_SECONDS = 40


@dataclass
class Bench:
    binary: str
    folder: Path

    def run(self, command: list[str]) -> str:
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True, text=True).stdout

    def export(self, arguments: str) -> list[str]:
        return [self.binary, "export", *arguments.split()]

    def seconds(self, command: list[str]) -> float:
        return self.in_turn(command)[0]

    def in_turn(self, *commands: list[str]) -> list[float]:
        """Each command's best time. They take turns, so that a slow spell of the machine hits them all."""
        times: list[list[float]] = [[] for _ in commands]
        while len(times[0]) < ROUNDS and sum(map(sum, times)) < MOST_SECONDS:
            for command, its_times in zip(commands, times, strict=True):
                start = time.perf_counter()
                self.run(command)
                its_times.append(time.perf_counter() - start)
        return [min(its_times) for its_times in times]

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


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"


def row(work: str, peer: str, ours: str, ratio: str, goal: str, is_met: bool) -> None:
    print(f"| {work} | {peer} | {ours} | {ratio} | {goal} | {'met' if is_met else 'MISSED'} |", flush=True)


def faster(work: str, peer: str, theirs: float, ours: float, goal: float) -> None:
    ratio = theirs / ours
    row(work, f"{peer}, {duration(theirs)}", duration(ours), f"{ratio:.1f}x as fast", f"{goal}x", ratio >= goal)


def smaller(work: str, peer: str, theirs: int, ours: int, goal: float) -> None:
    ratio = ours / theirs
    row(work, f"{peer}, {theirs:,} B", f"{ours:,} B", f"{ratio:.3f} of the size", f"{goal:.2f}", ratio <= goal)
