"""Timing whole processes, and printing a row of the table."""

import subprocess
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Bench:
    binary: str
    folder: Path

    def run(self, command: list[str]) -> str:
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True, text=True).stdout

    def export(self, arguments: str) -> list[str]:
        return [self.binary, "export", *arguments.split()]

    def seconds(self, command: list[str]) -> float:
        """The best of seven runs, or of as many as start within five seconds."""
        times: list[float] = []
        while len(times) < 7 and sum(times) < 5:
            start = time.perf_counter()
            self.run(command)
            times.append(time.perf_counter() - start)
        return min(times)

    def megabytes(self, command: list[str]) -> float:
        """Peak resident memory."""
        self.run(["/usr/bin/time", "-f", "%M", "-o", "peak", *command])
        return int((self.folder / "peak").read_text()) * 1024 / 1e6

    def size(self, pattern: str) -> int:
        return sum(path.stat().st_size for path in self.folder.glob(pattern))


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def row(work: str, peer: str, ours: str, ratio: str, goal: str, is_met: bool) -> None:
    print(f"| {work} | {peer} | {ours} | {ratio} | {goal} | {'met' if is_met else 'MISSED'} |", flush=True)


def faster(work: str, peer: str, theirs: float, ours: float, goal: float) -> None:
    ratio = theirs / ours
    row(work, f"{peer}, {duration(theirs)}", duration(ours), f"{ratio:.1f}x as fast", f"{goal}x", ratio >= goal)


def smaller(work: str, peer: str, theirs: int, ours: int, goal: float) -> None:
    ratio = ours / theirs
    row(work, f"{peer}, {theirs:,} B", f"{ours:,} B", f"{ratio:.3f} of the size", f"{goal:.2f}", ratio <= goal)
