"""Stepping, beside Golly's QuickLife."""

from harness import Bench, duration, faster, row

SOUP = "soup --size 2048x2048 --seed 1"


def rows_of(bench: Bench, name: str) -> str:
    """An RLE file's cells. Both programs crop to the pattern and write the longest runs."""
    lines = (bench.folder / name).read_text().splitlines()
    return "".join(line for line in lines if not line.startswith(("#", "x")))


def race(bench: Bench, work: str, source: str, steps: int, goal: float) -> None:
    bench.run(bench.export(f"{source} -n 1 -o in.rle"))
    theirs = bench.seconds(["bgolly", "-q", "-q", "-m", str(steps), "-o", "golly.rle", "in.rle"])
    ours = bench.seconds(bench.export(f"in.rle --skip {steps} -o ours.rle"))
    assert rows_of(bench, "golly.rle") == rows_of(bench, "ours.rle"), work
    faster(work, "bgolly", theirs, ours, goal)


def run(bench: Bench) -> None:
    race(bench, "2048x2048 soup, torus, 1,000 steps", SOUP, 1000, 80)
    race(bench, "the same soup, open plane", f"{SOUP} --edges open", 1000, 3)
    race(bench, "acorn, 100,000 steps", "acorn", 100_000, 2)
    race(bench, "Gosper gun, 20,000 steps", "gosper-gun", 20_000, 2)

    life = bench.seconds(bench.export(f"{SOUP} --skip 1000 -n 1 -o counts.csv"))
    for rule in ["rps", "345/2/4"]:
        other = bench.seconds(bench.export(f"{SOUP} --rule {rule} --skip 1000 -n 1 -o counts.csv"))
        work, ratio = f"`{rule}`, 2048x2048, 1,000 steps", other / life
        row(work, f"our Life, {duration(life)}", duration(other), f"{ratio:.1f}x the time", "5x", ratio <= 5)
