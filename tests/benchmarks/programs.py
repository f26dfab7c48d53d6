"""Users' programs: a class beside one check, and the window while a program is followed."""

import subprocess
import sys
from itertools import islice
from time import perf_counter, sleep

import numpy as np

from tests.benchmarks.timing import median_times, row, seconds, shown
from tests.programs.library import BEGIN, BFS, OTHERS, RIGHT, WRONG, changed, saved
from tests.support import ROOT
from tests.user import User

ORDINARY_MISTAKES = (
    "a stack",
    "a mistyped jump",
    "two-sided, with bounds that count from 1",
    "the count rises for each square taken",
    "every row of the grid is the same list",
    "an index past the end of the grid",
    "start = end is not handled",
    "a call for each square",
    "marks when it takes, and skips nothing",
)


def command(*arguments):
    return lambda: subprocess.run(
        [sys.executable, ROOT / "main.py", *arguments], capture_output=True, check=True
    )


def a_class(folder):
    """Twenty right ones, five of them compiled, and ten wrong ones, two of which run out of time."""
    compiled = [("c", OTHERS["C"])] * 3 + [("java", OTHERS["Java"])] * 2
    texts = [*islice(RIGHT.values(), 15), *map(WRONG.get, ORDINARY_MISTAKES)]
    texts.append(changed(BEGIN, f"    while True: pass\n{BEGIN}"))
    for number, (suffix, text) in enumerate([*(("py", it) for it in texts), *compiled]):
        saved(folder / "class", text, f"student{number}.{suffix}")
    check = command("check", saved(folder, BFS))
    before = median_times(3, check)
    grading = seconds(command("grade", folder / "class", "--out", folder / "marks"))
    checking = (before[0] + median_times(3, check)[0]) / 2
    target = f"at most 60×: {'met' if grading <= 60 * checking else 'MISSED'}"
    ratio = f"{grading / checking:.0f}× the time"
    row(
        "`grade`, 30 programs, 10 of them wrong",
        shown(grading),
        "one `check` that passes",
        shown(checking),
        ratio,
        target,
    )


def watching(folder):
    for size in (8, 300):
        user = User(size=size, start="0,0", end=f"{size - 1},{size - 1}")
        user.drop(saved(folder, BFS))
        began, frames = perf_counter(), []
        user.click("Run")
        while user.app.screen.your_code.state.is_busy:
            frames.append(seconds(user.frame))
            frames[-1] += max(
                0, seconds(lambda: sleep(0.01)) - 0.01
            )  # the wait for the interpreter counts too
        took, typical = perf_counter() - began, np.percentile(frames, 90)
        row(f"from **Run** to a Python BFS's search, {size} × {size}", shown(took), "")
        if size > 8:
            row(
                "the frames meanwhile: 90th percentile, and longest",
                f"{shown(typical)}, {shown(max(frames))}",
                "",
            )
        user.close()
