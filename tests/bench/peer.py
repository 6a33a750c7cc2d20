"""What someone would write with numpy and Pillow: step a torus, zoom it, and save the frames.

Usage: peer.py life|rps PICTURE.txt ZOOM FRAMES OUTPUT, which is a .gif, a folder/, or .ffmpeg.gif.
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


def frames(rule: str, board: Board, zoom: int, count: int) -> Iterator[Image.Image]:
    for _ in range(count):
        picture = Image.fromarray(board).resize(
            (board.shape[1] * zoom, board.shape[0] * zoom), Image.Resampling.NEAREST
        )
        picture.putpalette(PALETTES[rule])
        yield picture
        board = step_life(board) if rule == "life" else step_rps(board)


def main() -> None:
    rule, source, zoom, count, output = sys.argv[1:]
    marks = ".O" if rule == "life" else ".ABC"
    board = np.array([[marks.index(mark) for mark in row] for row in Path(source).read_text().split()], np.uint8)
    pictures = frames(rule, board, int(zoom), int(count))
    if output.endswith("/"):
        Path(output).mkdir(exist_ok=True)
        for number, picture in enumerate(pictures, 1):
            picture.save(f"{output}gen-{number:04}.png")
    elif output.endswith(".ffmpeg.gif"):
        size = f"{board.shape[1] * int(zoom)}x{board.shape[0] * int(zoom)}"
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
