"""The screensaver's cost at 1920x1080, client and X server together, beside XScreenSaver's cloudlife."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from harness import Bench, row

CLOUDLIFE = ["/usr/libexec/xscreensaver/cloudlife", "--root"]
SCENES = 32
SCENE_SECONDS = 15


def processor_seconds(process: subprocess.Popen[bytes]) -> float:
    """Reads Linux's processor clock for a whole process, which counts the threads that have ended too."""
    return time.clock_gettime(~process.pid << 3 | 2)


def share_of_a_core(command: list[str], seconds: float) -> float:
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        display = {**os.environ, "DISPLAY": f":{int(server.stdout.readline())}"}
        before = processor_seconds(server)
        with subprocess.Popen(command, env=display, stderr=subprocess.DEVNULL) as client:
            time.sleep(seconds)
            assert client.poll() is None, command
            used = processor_seconds(client) + processor_seconds(server) - before
            client.terminate()
        server.terminate()
    return used / seconds


def run(bench: Bench) -> None:
    # Short scenes get through the whole playlist, and overstate the cost of dissolves and captions.
    show = [bench.binary, "saver", "--seed", "1", "--root", "--time-cap", str(SCENE_SECONDS)]
    before = share_of_a_core(CLOUDLIFE, 15)
    with ThreadPoolExecutor() as pool:
        costs = list(pool.map(share_of_a_core, [show, [*show, "--economy"]], [SCENES * SCENE_SECONDS] * 2))
    theirs = (before + share_of_a_core(CLOUDLIFE, 15)) / 2
    works = [f"hosted, the whole playlist at {SCENE_SECONDS} s a scene", "the same, with `--economy`"]
    for work, ours, goal in zip(works, costs, [3.0, 0.4], strict=True):
        peer, ratio = f"cloudlife, {theirs:.1%} of a core", ours / theirs
        row(work, peer, f"{ours:.1%}", f"{ratio:.2f} of the cost", f"{goal:.2f}", ratio <= goal)
