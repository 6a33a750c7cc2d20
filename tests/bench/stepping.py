"""Stepping, beside Golly and python-lifelib."""

import json
import shutil
import sys
from pathlib import Path

import golly
from harness import Bench, faster, no_slower, take_turns

SOUP = "soup --size 2048x2048 --seed 1"
SMALL_SOUP = "soup --size 1024x1024 --seed 1"
BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
LIFELIB = [sys.executable, str(Path(__file__).resolve().with_name("lifelib_peer.py"))]


def rows_of(bench: Bench, name: str) -> str:
    """An RLE file's cells. Both programs crop to the pattern and write the longest runs."""
    lines = (bench.folder / name).read_text().split("!")[0].splitlines()
    return "".join(line for line in lines if not line.startswith(("#", "x =")))


def figures_of(bench: Bench, name: str) -> list[int]:
    """The population and size of a giant, whose rows would fill the disk."""
    facts = json.loads(bench.run([bench.binary, "info", name, "--json", "--limit", "0"]))
    return [facts["population"], facts["width"], facts["height"]]


def race(bench: Bench, work: str, source: str, steps: int, goal: float, suffix: str = "rle") -> None:
    """Both programs read the file `source`, take the steps, and write a file with this `suffix`."""
    algorithm = golly.fastest(bench, source, steps, f"golly.{suffix}")
    peer = golly.command(algorithm, source, steps, f"golly.{suffix}")
    command = bench.export(f"{source} --skip {steps} -o ours.{suffix}")
    theirs, ours = bench.in_turn(peer, [*command, "--rules", str(golly.folder("Rules"))])
    read = rows_of if suffix == "rle" else figures_of
    assert read(bench, f"golly.{suffix}") == read(bench, f"ours.{suffix}"), work
    faster(work, algorithm, theirs, ours, goal)


def race_lifelib(bench: Bench, source: str, steps: int, goal: float, suffix: str = "rle") -> None:
    """Our whole process, which writes a file too, runs against lifelib's loading and stepping alone."""
    ours = bench.export(f"{source} --skip {steps} -o ours.{suffix}")
    bench.run(ours)
    population = figures_of(bench, f"ours.{suffix}")[0]

    def peer() -> float:
        seconds, its_population = bench.run([*LIFELIB, source, str(steps)]).split()[-2:]
        assert int(its_population) == population, source
        return float(seconds)

    theirs, our_times = take_turns(peer, lambda: bench.seconds(ours))
    faster("the same", "lifelib", theirs, our_times, goal)


def made(bench: Bench, arguments: str) -> str:
    bench.run(bench.export(f"{arguments} -n 1 -o in.rle"))
    return "in.rle"


def from_golly(bench: Bench, name: str) -> str:
    shutil.copy(next(golly.folder("Patterns").rglob(name)), bench.folder)
    return name


def run_life(bench: Bench) -> None:
    race(bench, "2048x2048 soup, torus, 1,000 steps", made(bench, SOUP), 1000, 20)
    race(bench, "the same soup, open plane", made(bench, f"{SOUP} --edges open"), 1000, 7)
    race(bench, "acorn, 100,000 steps", made(bench, "acorn"), 100_000, 1)
    race(bench, "Gosper gun, 20,000 steps", made(bench, "gosper-gun"), 20_000, 0.5)

    counted = f"{SOUP} --skip 1000 -n 1 -o counts.csv"
    for rule in ["rps", "345/2/4"]:
        life, other = bench.in_turn(bench.export(counted), bench.export(f"{counted} --rule {rule}"))
        no_slower(f"`{rule}`, 2048x2048, 1,000 steps", "our Life", life, other, 5)


def run_rules(bench: Bench) -> None:
    tlife = made(bench, f"{SMALL_SOUP} --rule B3/S2-i34q")
    race(bench, "`B3/S2-i34q`, 1024x1024 torus soup, 1,000 steps", tlife, 1000, 3)
    # A thinner soup would die at once, and there would be nothing to time.
    (bench.folder / "bosco.toml").write_text(f'rule = "{BOSCO}"\nsize = "1024x1024"\n[soup]\ndensity = 0.5\n')
    race(bench, "Bosco's rule, 1024x1024 torus soup, 200 steps", made(bench, "bosco.toml --seed 1"), 200, 5)
    race(bench, "Golly's Evoloop, 10,000 steps", from_golly(bench, "Evoloop.rle"), 10_000, 3)


def run_giants(bench: Bench) -> None:
    turing = from_golly(bench, "Turing-Machine-3-state.rle")
    race(bench, "Golly's Turing machine, 2^20 steps", turing, 2**20, 1.5)
    race_lifelib(bench, turing, 2**20, 2)
    galaxy = from_golly(bench, "metapixel-galaxy.mc.gz")
    race(bench, "Golly's metapixel galaxy, 2^20 steps", galaxy, 2**20, 1.5, "mc")
    race_lifelib(bench, galaxy, 2**20, 2, "mc")
    race(bench, "Gosper gun, 2^30 steps", made(bench, "gosper-gun"), 2**30, 0.5, "mc")
