"""What someone would write with numpy and Pillow: step a torus, zoom it, and save the frames.

Usage: pillow_peer.py life|rps BOARDS.npy ZOOM OUTPUT, which is a .gif, a folder/, or .ffmpeg.gif.
The boards come from `generations`, beforehand, so that the stepping is not timed.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Board = NDArray[np.uint8]
PALETTES = {
    "life": [255, 255, 255, 0, 0, 0],
    "rps": [60, 55, 60, 255, 0, 255, 255, 255, 0, 0, 255, 255],
}


def neighbours(cells: Board) -> Board:
    rows = cells + np.roll(cells, 1, 0) + np.roll(cells, -1, 0)
    count: Board = rows + np.roll(rows, 1, 1) + np.roll(rows, -1, 1) - cells
    return count


def step_life(board: Board) -> Board:
    count = neighbours(board)
    return np.asarray((count == 3) | ((count == 2) & (board == 1)), np.uint8)


def step_rps(board: Board) -> Board:
    """For a full board: three neighbours of the next colour take a cell."""
    after = board.copy()
    for color in (1, 2, 3):
        rival = color % 3 + 1
        after[(board == color) & (neighbours((board == rival).astype(np.uint8)) >= 3)] = rival
    return after


def generations(rule: str, picture: str, count: int) -> NDArray[np.uint8]:
    marks, step = (".O", step_life) if rule == "life" else (".ABC", step_rps)
    boards = [np.array([[marks.index(mark) for mark in row] for row in picture.split()], np.uint8)]
    while len(boards) < count:
        boards.append(step(boards[-1]))
    return np.stack(boards)


def frames(rule: str, boards: NDArray[np.uint8], zoom: int) -> Iterator[Image.Image]:
    for board in boards:
        picture = Image.fromarray(board).resize(
            (board.shape[1] * zoom, board.shape[0] * zoom), Image.Resampling.NEAREST
        )
        picture.putpalette(PALETTES[rule])
        yield picture


def main() -> None:
    rule, source, zoom, output = sys.argv[1:]
    boards = np.load(source)
    pictures = frames(rule, boards, int(zoom))
    if output.endswith("/"):
        Path(output).mkdir(exist_ok=True)
        for number, picture in enumerate(pictures, 1):
            picture.save(f"{output}gen-{number:04}.png")
    elif output.endswith(".ffmpeg.gif"):
        size = f"{boards.shape[2] * int(zoom)}x{boards.shape[1] * int(zoom)}"
        command = f"ffmpeg -v error -y -f rawvideo -pix_fmt pal8 -s {size} -r 20 -i - {output}"
        rgb = np.array(PALETTES[rule], np.uint8).reshape(-1, 3)
        palette = b"".join(bytes([blue, green, red, 255]) for red, green, blue in rgb).ljust(1024, b"\0")
        with subprocess.Popen(command.split(), stdin=subprocess.PIPE) as ffmpeg:
            assert ffmpeg.stdin
            for picture in pictures:
                ffmpeg.stdin.write(picture.tobytes() + palette)
    else:
        next(pictures).save(output, save_all=True, append_images=pictures, duration=50, loop=0)


if __name__ == "__main__":
    main()
