"""How long it takes to check a whole class, in which a third of the programs are wrong."""

import json
import subprocess

from harness import Bench, within

GOAL = 2.0
STUDENTS = 300
STYLES = [
    "",
    "--alive X --dead - --header",
    "--alive 1 --dead 0 --separator ,",
    "--alive true --dead false",
    "--alive # --dead _ --separator |",
]
MISTAKES = ["", "", "", "", "--rule B3/S12", "--skip 1"]


def run(bench: Bench) -> None:
    for work, exercise in [
        ("the prelab", "prelab"),
        ("20 generations of a 40x20 soup", "soup --size 40x20 --seed 1 -n 20"),
    ]:
        folder = bench.folder / f"class of {exercise}"
        folder.mkdir()
        for student in range(STUDENTS):
            flags = f"{STYLES[student % len(STYLES)]} {MISTAKES[student % len(MISTAKES)]}"
            (folder / f"{student}.txt").write_text(bench.run(bench.export(f"{exercise} {flags} -o -")))
        check = [bench.binary, "check", *exercise.split(), str(folder), "--json"]
        verdicts = subprocess.run(check, capture_output=True, check=False).stdout.splitlines()
        assert sum(json.loads(line)["ok"] for line in verdicts) == STUDENTS * 2 // 3
        # The status is 1 whenever a file is wrong, which is no failure here.
        [times] = bench.in_turn(["sh", "-c", '"$@" || [ $? = 1 ]', "sh", *check])
        within(f"checking {STUDENTS} students on {work}", times, GOAL)
