"""GIFs and PNG frames, beside Pillow, ffmpeg and gifsicle."""

import hashlib
import sys
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image, ImageSequence

import pillow_peer
from harness import Bench, faster, no_slower, row, smaller, within

PEER = [sys.executable, pillow_peer.__file__]
BARE = "--seed 1 --fps 20 --no-labels"
LIFE = "soup --size 320x180"
SCENES = {
    "life": ("Life soup 320x180 at `--cell 4`", LIFE, 4),
    "rps": ("rps soup 160x120 at `--cell 6`", "rps.toml --size 160x120", 6),
}
OTHERS = {
    "gun": ("gun with a grid", "gosper-gun --cell 6 --grid"),
    "trails": ("soup with trails", "soup --size 160x90 --cell 6 --no-grid --theme ember"),
}


def pixels(*paths: Path) -> list[bytes]:
    frames = (frame for path in paths for frame in ImageSequence.Iterator(Image.open(path)))
    return [hashlib.sha1(frame.convert("RGB").tobytes()).digest() for frame in frames]


def prepare(bench: Bench, rule: str) -> tuple[str, list[str]]:
    """Our arguments and the peer's command for 300 frames of the same soup, both less the output."""
    _, source, cell = SCENES[rule]
    (bench.folder / "rps.toml").write_text('rule = "rps"\n[soup]\ndensity = 1\n')
    start = bench.run(bench.export(f"{source} --seed 1 -n 1 -o -"))
    np.save(bench.folder / "boards.npy", pillow_peer.generations(rule, start, 300))
    return f"{source} {BARE} --no-grid --cell {cell} -n 300", [*PEER, rule, "boards.npy", str(cell)]


def against_gifsicle(bench: Bench, work: str) -> tuple[int, int]:
    assert pixels(bench.folder / "ours.gif") == pixels(bench.folder / "pillow.gif"), work
    bench.run(["gifsicle", "-O3", "pillow.gif", "-o", "gifsicle.gif"])
    sizes = bench.size("gifsicle.gif"), bench.size("ours.gif")
    smaller(f"GIF size: {work}", "gifsicle -O3", *sizes, 1)
    return sizes


def run_gifs(bench: Bench) -> None:
    sizes = []
    for rule, (work, _, _) in SCENES.items():
        arguments, peer = prepare(bench, rule)
        ours = bench.export(f"{arguments} -o ours.gif")
        pillow, ffmpeg, times = bench.in_turn([*peer, "pillow.gif"], [*peer, "by.ffmpeg.gif"], ours)
        best, name = min((pillow, "Pillow"), (ffmpeg, "ffmpeg"), key=lambda peer: median(peer[0]))
        faster(f"300-frame GIF: {work}", name, best, times, 10)
        assert pixels(bench.folder / "ours.gif") == pixels(bench.folder / "by.ffmpeg.gif"), work
        peak = bench.megabytes(ours)
        row("its peak memory", "", f"{peak:.0f} MB", "", "64 MB", peak < 64)
        sizes.append(against_gifsicle(bench, work))
    for name, (work, source) in OTHERS.items():
        for output in [f"{name}/", "ours.gif"]:
            bench.run(bench.export(f"{source} {BARE} -n 300 -o {output}"))
        first, *rest = (Image.open(path) for path in sorted(bench.folder.glob(f"{name}/*.png")))
        first.save(bench.folder / "pillow.gif", save_all=True, append_images=rest, duration=50, loop=0)
        sizes.append(against_gifsicle(bench, work))
    smaller("GIF size: all four", "gifsicle -O3", sum(s[0] for s in sizes), sum(s[1] for s in sizes), 0.97)
    [prelab] = bench.in_turn(bench.export("prelab"))
    within("`export prelab`", prelab, 0.02)


def run_frames(bench: Bench) -> None:
    arguments, peer = prepare(bench, "life")
    theirs, ours = bench.in_turn([*peer, "pillow/"], bench.export(f"{arguments} -o ours/"))
    assert pixels(*sorted(bench.folder.glob("ours/*"))) == pixels(*sorted(bench.folder.glob("pillow/*")))
    faster("300 PNG frames of the Life soup", "Pillow", theirs, ours, 3)
    smaller("their size", "Pillow", bench.size("pillow/*"), bench.size("ours/*"), 1)


def run_scaling(bench: Bench) -> None:
    def command(arguments: str) -> list[str]:
        return bench.export(f"{arguments} {BARE} --no-grid --cell 4 -o ours.gif")

    usual = command(f"{LIFE} -n 300")
    megabytes = bench.megabytes(usual)
    for work, arguments, max_memory in [
        ("ten times the frames", f"{LIFE} -n 3000", 1.2),
        ("ten times the cells", "soup --size 1012x569 -n 300", 10),
    ]:
        times, more_times = bench.in_turn(usual, command(arguments))
        no_slower(work, "the Life GIF", times, more_times, 10)
        more = bench.megabytes(command(arguments))
        memory = more / megabytes
        peer, ratio = f"the Life GIF, {megabytes:.0f} MB", f"{memory:.1f}x the memory"
        row("its peak memory", peer, f"{more:.0f} MB", ratio, f"{max_memory}x", memory <= max_memory)
