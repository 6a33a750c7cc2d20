"""Runs a pattern with python-lifelib, and prints the seconds that it took and the population.

Usage: lifelib_peer.py PATTERN STEPS. Only loading and stepping are timed: starting Python is not,
nor is the compiling that lifelib does on its first use.
"""

import sys
import time

import lifelib  # type: ignore[import-not-found]


def main() -> None:
    source, steps = sys.argv[1:]
    tree = lifelib.load_rules("b3s23").lifetree(n_layers=1)
    start = time.perf_counter()
    later = tree.load(source)[int(steps)]
    print(time.perf_counter() - start, later.population)


if __name__ == "__main__":
    main()
