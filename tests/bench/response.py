"""How soon a busy window obeys Esc, from the key to the end of the process."""

import os
import subprocess
import time

from harness import Bench, within

GOAL = 0.2
SLOW_START = 'edges = "open"\nrule = "B2/S"\nskip = 8000\n[[place]]\npreset = "acorn"\n'
GIANT = "soup --size 16384x16384"


def seconds_to_leave(bench: Bench, display: dict[str, str], arguments: str, keys: str) -> float:
    def xdotool(commands: str) -> None:
        subprocess.run(["xdotool", *commands.split()], env=display, check=True, capture_output=True)

    command = [bench.binary, *arguments.split(), "--seed", "1"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=display, cwd=bench.folder, stdout=quiet, stderr=quiet) as program:
        xdotool("search --sync --onlyvisible --name lifereel")
        xdotool(f"sleep 0.5 {keys} sleep 1")
        assert program.poll() is None, arguments
        start = time.perf_counter()
        xdotool("key --delay 0 Escape")
        assert program.wait() == 0, arguments
        return time.perf_counter() - start


def run(bench: Bench) -> None:
    (bench.folder / "slow.toml").write_text(SLOW_START)
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        display = {**os.environ, "DISPLAY": f":{int(server.stdout.readline())}"}
        try:
            subprocess.run(["xdotool", "mousemove", "700", "500"], env=display, check=True)
            for work, arguments, keys in [
                ("the saver, skipping 8,000 steps of `B2/S`", "saver slow.toml --fullscreen", ""),
                ("the saver, on a 16384x16384 soup", f"saver {GIANT} --fullscreen", ""),
                ("the preview, on the same skip", "preview slow.toml", ""),
                ("the preview, with ↑ held on that soup", f"preview {GIANT}", "key --repeat 30 Up"),
                ("the game, running on a board of that size", "play --size 16384x16384", "key e"),
            ]:
                within(f"Esc in {work}", [seconds_to_leave(bench, display, arguments, keys) for _ in range(5)], GOAL)
        finally:
            server.terminate()
